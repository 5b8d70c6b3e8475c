"""Deciding whether to interrupt running work.

The plan is made again without that work, and must gain more than stopping loses. What is already
spent never counts. Lost progress counts as the cost of doing it again.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from worthwhile.allocation.model.snapshot import (
    Blocker,
    Candidate,
    Choice,
    Incumbent,
    Interruption,
    Reason,
    Running,
    Snapshot,
)
from worthwhile.core.amounts import ZERO, dollars, lacking, less, total
from worthwhile.core.relations import Check
from worthwhile.estimates.estimate import Estimate

MOST_TRIED = 4
"""The most runs that one decision considers stopping."""
# With no horizon, nothing else favours an earlier start, so waiting costs this share an hour ...
DELAY = 0.1
# ... but that counts only for work that is worth this many times what it would interrupt.
FAR_BETTER = 2.0
# Remaining cost and time are estimates, so work that is short by this factor may still finish.
ROUGHLY = Decimal("1.05")
_UNFUNDED = (
    Reason.OUTBID,
    Reason.OVER_BUDGET,
    Reason.NO_CAPACITY,
    Reason.NO_TIME,
    Reason.AWAITING_ANSWER,
    Reason.BLOCKED,
)

Planner = Callable[[Snapshot, Snapshot], Choice]
"""Plans in the first snapshot, and starts what there is room for in the second."""


@dataclass(frozen=True)
class Switching:
    """Chooses between keeping all running work and stopping some of it."""

    snapshot: Snapshot
    plan: Planner
    charged: Callable[[Estimate], Estimate]

    def choose(self) -> Choice:
        works = {name: run.work for name, run in self.snapshot.running.items() if run.work}
        if leaving := [name for name, work in works.items() if work.stopping]:
            # One interruption at a time, or two runs would make way for the same newcomer.
            return self._without(leaving)
        keeping = self.plan(self._released([]), self.snapshot)
        best, most = keeping, 0.0
        for names in self._worth_trying(keeping, works):
            choice = self._without(names)
            gain = self._gain(names, keeping, choice)
            if gain > most:
                stops = tuple(self._interruption(name, gain, keeping, choice) for name in names)
                best, most = replace(choice, stops=stops), gain
        return best

    def _work(self, name: str) -> Incumbent:
        work = self.snapshot.running[name].work
        assert work is not None
        return work

    def _worth_trying(self, keeping: Choice, works: dict[str, Incumbent]) -> Iterator[list[str]]:
        """Yield the sets of running tasks for which a plan without them is worth making."""
        names = [name for name, work in works.items() if not work.protected]
        names.sort(key=lambda name: (self._carrying_on(name) + works[name].penalty, name))
        if not names:
            return
        tasks = {each.task.id: each for each in self.snapshot.candidates}
        rivals = [
            (tasks[each.task_id], each.net_value)
            for each in keeping.rejected
            if each.reason in _UNFUNDED and tasks[each.task_id].may_interrupt
        ]
        checked = {getattr(each.task.informs, "task", None) for each in tasks.values()}
        timed = self.snapshot.horizon is not None
        cannot_wait = (net for each, net in rivals if timed or each.urgent or each.task.deadline)
        pressing = max(cannot_wait, default=0.0)
        strongest = max((net for _, net in rivals), default=0.0)
        contested = []
        for name in names[:MOST_TRIED]:
            work, worth = works[name], self._carrying_on(name)
            by_itself = worth <= 0 or len(work.candidate.ways) > 1 or name in checked
            if pressing > work.penalty or strongest > worth + work.penalty:
                contested.append(name)
                yield [name]
            elif by_itself:
                yield [name]
        # A newcomer may need what several runs hold.
        for count in range(2, len(contested) + 1):
            if strongest > sum(self._carrying_on(name) for name in contested[:count]):
                yield contested[:count]

    def _carrying_on(self, name: str) -> float:
        """Return the expected net value of letting a running task continue."""
        snapshot, work = self.snapshot, self._work(name)
        rest, task = self.charged(work.rest), work.candidate.task
        if work.stalled:
            return 0.0
        # A guessed duration is never the reason that a task is out of time.
        left = timedelta() if "minutes" in rest.guessed else snapshot.running[name].left
        left /= float(ROUGHLY)
        if snapshot.horizon is not None and left > snapshot.horizon:
            return -rest.price * (snapshot.horizon / left)
        money = {n: max(size, ZERO) for n, size in snapshot.remaining.items()}
        money = {n: (size + work.unspent.get(n, ZERO)) * ROUGHLY for n, size in money.items()}
        if "cost" not in rest.guessed and (short := lacking(rest.cost, money)):
            # It would spend all that is left, and then have to stop anyway.
            return -rest.price * float(money[short] / rest.cost[short]) - work.penalty
        late = task.deadline is not None and snapshot.now + left > task.deadline
        return rest.net_value_at(task.late if late else 1.0)

    def _money(self, names: Sequence[str]) -> dict[str, Decimal]:
        refund = total(self._work(name).refund for name in names)
        left = self.snapshot.remaining
        return {name: size + refund.get(name, ZERO) for name, size in left.items()}

    def _released(self, names: Sequence[str]) -> Snapshot:
        """Return the snapshot as it would be with `names` stopped and the rest paid for."""
        snapshot = self.snapshot
        running = {name: run for name, run in snapshot.running.items() if name not in names}
        works = (run.work for run in running.values() if run.work)
        shortfalls = (less(work.rest.cost, work.unspent) for work in works)
        owed = total({n: max(size, ZERO) for n, size in each.items()} for each in shortfalls)
        again = (self._work(name).candidate for name in names)
        again = (each.valued(map(self.charged, each.ways)) for each in again)
        return replace(
            snapshot,
            candidates=(*_without_late_checks(snapshot, running), *again),
            remaining=less(self._money(names), owed),
            running=running,
        )

    def _without(self, names: Sequence[str]) -> Choice:
        choice = self.plan(self._released(names), self.snapshot)
        rejected = tuple(each for each in choice.rejected if each.task_id not in names)
        return replace(choice, rejected=rejected)

    def _gain(self, names: Sequence[str], keeping: Choice, choice: Choice) -> float:
        kept = sum(self._carrying_on(name) for name in names)
        gain = choice.worth - keeping.worth - kept - sum(self._work(n).penalty for n in names)
        first = {(pick.task.id, pick.estimate.option) for pick in choice.first}
        for name in names:
            work = self._work(name)
            # Stopping only to start the same again gains nothing, whatever the figures say.
            if (name, work.rest.option) in first:
                return 0.0
        started = {pick.task.id for pick in keeping.first}
        newcomers = [pick for pick in choice.first if pick.task.id not in started]
        cannot_interrupt = {
            each.task.id for each in self.snapshot.candidates if not each.may_interrupt
        }
        if kept > 0 and any(pick.task.id in cannot_interrupt for pick in newcomers):
            return 0.0
        urgent = {each.task.id for each in self.snapshot.candidates if each.urgent}
        if emergencies := [pick for pick in newcomers if pick.task.id in urgent]:
            # Urgent work is taken to lose its whole value by waiting, even if it is in the plan.
            planned = {each.task_id for each in keeping.rejected if each.planned}
            gain += sum(pick.net_value for pick in emergencies if pick.task.id in planned)
        elif self.snapshot.horizon is None and newcomers:
            best = max(newcomers, key=lambda pick: pick.net_value)
            if best.net_value >= FAR_BETTER * kept > 0 and "value" not in best.estimate.guessed:
                sooner = min(self.snapshot.running[name].left for name in names)
                gain += best.net_value * _delay(sooner.total_seconds() / 60)
                gain -= kept * _delay(best.estimate.minutes)
        return gain

    def _interruption(
        self, name: str, gain: float, keeping: Choice, choice: Choice
    ) -> Interruption:
        started = {pick.task.id for pick in keeping.first}
        margin = f"That gains {dollars(gain)} after what stopping loses."
        for pick in choice.first:
            if pick.task.id == name:
                detail = f"It is better run by option {pick.estimate.option}. {margin}"
                return Interruption(name, Interruption.RESIZED, detail)
            if pick.informs == name:
                detail = f"It should wait for the answer of {pick.task.id}. {margin}"
                return Interruption(name, Interruption.AWAITING_ANSWER, detail)
        if others := [pick.task.id for pick in choice.first if pick.task.id not in started]:
            detail = f"It makes way for {', '.join(others)}. {margin}"
            return Interruption(name, Interruption.PREEMPTED, detail)
        detail = f"Finishing it no longer pays for what it would take. {margin}"
        return Interruption(name, Interruption.NO_LONGER_PAYS, detail)


def _without_late_checks(snapshot: Snapshot, running: Mapping[str, Running]) -> Iterator[Candidate]:
    """Yield the candidates, blocking any check on running work that cannot run beside it."""
    free = less(snapshot.capacity, total(run.needs for run in running.values()))
    for each in snapshot.candidates:
        gap = each.task.informs
        if isinstance(gap, Check) and gap.task in running and lacking(each.best.needs, free):
            detail = f"There is no room to run it while {gap.task}, which it checks, is running."
            yield replace(each, blocker=each.blocker or Blocker(Reason.NO_CAPACITY, detail))
        else:
            yield each


def _delay(minutes: float) -> float:
    return min(1.0, DELAY * minutes / 60)
