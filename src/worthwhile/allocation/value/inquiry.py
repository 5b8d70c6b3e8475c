"""Deciding whether to run a check first. A check and its task are weighed as one option."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from worthwhile.allocation.model.chains import unfinished
from worthwhile.allocation.model.snapshot import (
    Candidate,
    Choice,
    Pick,
    Reason,
    Rejection,
    Snapshot,
)
from worthwhile.core.amounts import ZERO, Quantities, dollars, lacking, largest, less, total
from worthwhile.core.relations import Check
from worthwhile.estimates.estimate import Adjustment, Estimate
from worthwhile.estimates.information import foretold

# Work that needs up to this much more than a task is taken to fit in its place.
ROOM = 1.25
_PASSED_OVER = (Reason.OUTBID, Reason.NO_TIME, Reason.NO_CAPACITY)


def worth_of_check(ways: Sequence[Estimate], accuracy: float, instead: float = 0.0) -> float:
    """Return what a check adds to the choice between its task and other work worth `instead`."""
    blind = max(instead, *(way.net_value for way in ways))
    return max(0.0, max(_informed(way, accuracy, instead) for way in ways) - blind)


def _informed(way: Estimate, accuracy: float, instead: float) -> float:
    return sum(
        heard * max(instead, replace(way, success=success).net_value)
        for heard, success in foretold(way.success, accuracy).values()
    )


@dataclass(frozen=True)
class _Pair:
    check: Candidate
    way: Estimate
    gain: float
    answer: float
    """What the answer is worth, given the work that could replace the task."""


@dataclass(frozen=True)
class Inquiries:
    """A snapshot in which each check is merged with its task, and how to split them again."""

    snapshot: Snapshot
    """The snapshot without the checks, and with an extra option per check on its task."""
    checks: dict[str, list[Candidate]]
    pairs: dict[tuple[str, str | None], _Pair]

    @classmethod
    def of(cls, snapshot: Snapshot, draft: Choice | None = None) -> Self:
        """Merge the checks. Work that `draft` passed over can replace a task whose check fails."""
        checks = _checks(snapshot)
        if not checks:
            return cls(snapshot, {}, {})
        folded = {each.task.id for group in checks.values() for each in group}
        picks, rejected = (draft.picks, draft.rejected) if draft else ((), ())
        planned = {pick.task.id: pick.estimate.cost for pick in picks}
        spent = total(planned.values())
        passed_over = {each.task_id for each in rejected if each.reason in _PASSED_OVER}
        others = [each for each in snapshot.candidates if each.task.id in passed_over]
        pairs, candidates = {}, []
        for target in snapshot.candidates:
            ways = list(target.ways)
            for check in checks.get(target.task.id, ()):
                left = less(snapshot.remaining, check.best.cost)
                spare = less(left, less(spent, planned.get(target.task.id, {})))
                for way in target.ways:
                    # A bad answer frees the task's own money, and what the plan leaves unused.
                    money = {n: min(left[n], max(spare[n], way.cost.get(n, ZERO))) for n in left}
                    instead = _best_instead(target, way, others, money)
                    both, answer = _after_check(check, way, instead)
                    gain = both.net_value - max(way.net_value, 0)
                    pairs[target.task.id, both.option] = _Pair(check, way, gain, answer)
                    ways.append(both)
            if target.task.id not in folded:
                candidates.append(target.valued(ways))
        return cls(replace(snapshot, candidates=tuple(candidates)), checks, pairs)

    def unfolded(self, choice: Choice) -> Choice:
        """Split each pair again. If it was picked, the check starts and the task waits."""
        picks, rejected, used = [], [], set()
        for pick in choice.picks:
            if pair := self.pairs.get((pick.task.id, pick.estimate.option)):
                check, name = pair.check, pair.check.task.id
                way = check.best.worth(pair.answer)
                picks.append(Pick(check.task, way, pair.gain, informs=pick.task.id))
                waiting = replace(pick, estimate=pair.way, net_value=pair.way.net_value)
                detail = f"It is in the plan, if the answer of {name} is good."
                rejected.append(waiting.rejected(Reason.AWAITING_ANSWER, detail, planned=True))
                used.add(name)
            else:
                picks.append(pick)
        for each in choice.rejected:
            if pair := self.pairs.get((each.task_id, each.option)):
                rejected.append(replace(each, option=pair.way.option, cost=pair.way.cost))
                detail = f"It goes with {each.task_id}. {each.detail}"
                own = pair.check.rejected(each.reason, detail)
                rejected.append(replace(own, planned=each.planned))
                used.add(own.task_id)
            else:
                rejected.append(each)
        for target, checks in self.checks.items():
            rejected += [_needless(each, target) for each in checks if each.task.id not in used]
        return replace(choice, picks=tuple(picks), rejected=tuple(rejected))


def _checks(snapshot: Snapshot) -> dict[str, list[Candidate]]:
    """Return the checks that can be merged, by the task that they check.

    A check that is blocked, pinned, out of time, not yet open or part of a chain is weighed by
    itself.
    """
    asking = [each for each in snapshot.candidates if isinstance(each.task.informs, Check)]
    if not asking:
        return {}
    awaited = {other for each in snapshot.candidates for other in each.task.after}
    targets = {c.task.id for c in snapshot.candidates if not c.blocker and not c.task.informs}
    checks: dict[str, list[Candidate]] = {}
    for each in asking:
        task, opens = each.task, each.best.not_before
        ends = snapshot.now + timedelta(minutes=each.best.minutes)
        timed = (task.deadline or ends) < ends or (opens or snapshot.now) > snapshot.now
        chained = task.id in awaited or unfinished(snapshot, each)
        tied = each.blocker or each.comes_first or timed or chained
        if isinstance(task.informs, Check) and task.informs.task in targets and not tied:
            checks.setdefault(task.informs.task, []).append(each)
    return checks


def _best_instead(
    target: Candidate, way: Estimate, others: list[Candidate], money: Quantities
) -> float:
    """Return the net value of the best other work that fits in the task's place and in `money`."""
    fitting = (
        other.net_value
        for each in others
        for other in each.ways
        if each is not target
        if other.price <= ROOM * way.price and other.minutes <= ROOM * way.minutes
        if not lacking(other.cost, money)
    )
    return max(0.0, max(fitting, default=0.0))


def _after_check(check: Candidate, way: Estimate, instead: float) -> tuple[Estimate, float]:
    """Return the check and the task as one option, and what the answer is worth."""
    first = check.best
    accuracy = check.task.informs.accuracy if isinstance(check.task.informs, Check) else 1.0
    both = replace(
        way,
        # No option's name has a line break in it.
        option=f"{way.option or ''}\n{check.task.id}",
        cost=total([way.cost, first.cost]),
        minutes=way.minutes + first.minutes,
        needs=largest(way.needs, first.needs),
    )
    gain = _informed(way, accuracy, instead) - max(way.net_value, instead)
    worth = max(way.net_value, instead) + first.success * gain - first.price
    pays = first.success * gain > first.price
    change = worth - both.net_value if pays else -first.price
    return both.adjusted(Adjustment.INFORMATION, change), gain


def _needless(check: Candidate, target: str) -> Rejection:
    way = check.best
    worth = f"Its answer is worth {dollars(way.value)} to the choice about {target}"
    if way.net_value > 0:
        return check.rejected(Reason.OUTBID, f"{worth}, but the plan is better without it.")
    return check.rejected(Reason.NOT_WORTHWHILE, f"{worth}, and it costs {dollars(way.price)}.")
