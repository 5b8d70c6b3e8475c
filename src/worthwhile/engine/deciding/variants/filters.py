"""Snapshot filters, which change what competes in a decision. The governor still checks it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from worthwhile.allocation.model.snapshot import Blocker, Candidate, Reason, Running, Snapshot
from worthwhile.core.amounts import UNLIMITED, ZERO, lacking, less
from worthwhile.core.budgets import Calendar, Limit, Rolling
from worthwhile.core.events import tiebreak
from worthwhile.core.steering import matches
from worthwhile.engine.deciding.components import SnapshotFilter
from worthwhile.engine.deciding.variants.estimates import shuffled_label
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.estimates.estimate import Estimate

# Forcing a task in lifts only these blockers, which are the engine's own judgement. The others
# are the operator's limits, or facts.
_JUDGEMENTS = (
    Reason.CLAIMED,
    Reason.FLAPPING,
    Reason.NOT_STUCK,
    Reason.STUCK,
    Reason.AWAITING_ANSWER,
)
_NEAR_ZERO = 0.001


def each_candidate(change: Callable[[Turn, Candidate], Candidate]) -> SnapshotFilter:
    def changed(turn: Turn, snapshot: Snapshot) -> Snapshot:
        candidates = tuple(change(turn, each) for each in snapshot.candidates)
        return replace(snapshot, candidates=candidates)

    return changed


def _restated(candidate: Candidate, **fields: object) -> Candidate:
    return replace(candidate, task=candidate.task.model_copy(update=fields))


def _excluded(candidate: Candidate, detail: str) -> Candidate:
    return replace(candidate, blocker=Blocker(Reason.EXCLUDED, detail))


def excluding(test: Callable[[Turn, Candidate], object], detail: str) -> SnapshotFilter:
    return each_candidate(lambda turn, each: _excluded(each, detail) if test(turn, each) else each)


def excluding_options(test: Callable[[Candidate, Estimate], bool], detail: str) -> SnapshotFilter:
    """Return a filter that removes matching options, and excludes a task that has none left."""

    def narrowed(turn: Turn, each: Candidate) -> Candidate:
        kept = tuple(way for way in each.ways if not test(each, way))
        return replace(each, ways=kept) if kept else _excluded(each, detail)

    return each_candidate(narrowed)


def forcing(inward: Sequence[str], outward: Sequence[str]) -> SnapshotFilter:
    """Return a filter that pins `inward` tasks and excludes `outward` ones. Exclusion wins."""

    def forced(turn: Turn, each: Candidate) -> Candidate:
        for selector in outward:
            if matches(each.task, selector):
                return _excluded(each, f"This fork forces it out, because it matches {selector}.")
        if any(matches(each.task, selector) for selector in inward):
            lifted = each.blocker is None or each.blocker.reason in _JUDGEMENTS
            return replace(_restated(each, pinned=True), blocker=None if lifted else each.blocker)
        return each

    return each_candidate(forced)


def uninformative(turn: Turn, each: Candidate) -> Candidate:
    return _restated(each, informs=None) if each.task.informs else each


def relabelled(turn: Turn, each: Candidate) -> Candidate:
    return _restated(each, priority=shuffled_label(each.task, turn.state.settings.seed))


def reordered(turn: Turn, snapshot: Snapshot) -> Snapshot:
    """Shuffle the tasks, giving each the place and creation date of another."""
    given, seed = snapshot.candidates, f"arrival:{snapshot.seed}"
    shuffled = sorted(given, key=lambda each: tiebreak(seed, each.task.id))
    pairs = zip(shuffled, given, strict=True)
    redated = (_restated(each, created_at=other.task.created_at) for each, other in pairs)
    return replace(snapshot, candidates=tuple(redated))


def uncommitted(turn: Turn, snapshot: Snapshot) -> Snapshot:
    """Unpin every task, and make interrupting running work almost free."""

    def loose(task_id: str, run: Running) -> Running:
        if run.work is None:
            return run
        record = turn.state.grants[turn.state.tasks[task_id].running or ""]
        work = replace(
            run.work,
            candidate=_restated(run.work.candidate, pinned=False),
            penalty=_NEAR_ZERO,
            protected=not record.launched or record.stop is not None,
        )
        return replace(run, work=work)

    return replace(
        snapshot,
        candidates=tuple(_restated(each, pinned=False) for each in snapshot.candidates),
        running={task_id: loose(task_id, run) for task_id, run in snapshot.running.items()},
    )


def divided(turn: Turn, snapshot: Snapshot) -> Snapshot:
    """Give each source an equal share of every limit, spent on its best value for money."""
    open_ = [each for each in snapshot.candidates if not each.blocker]
    rooms = _shares_left(turn, {_source(turn, each.task.id) for each in open_})
    blocked = {}
    for each in sorted(open_, key=lambda c: (-_yield(c), tiebreak(snapshot.seed, c.task.id))):
        source = _source(turn, each.task.id)
        if lacking(each.best.cost, rooms[source]):
            detail = f"The fixed share of {source or 'tasks with no source'} is taken."
            blocked[each.task.id] = replace(each, blocker=Blocker(Reason.OVER_ALLOWANCE, detail))
        elif each.best.net_value > 0:
            rooms[source] = dict(less(rooms[source], each.best.cost))
    candidates = tuple(blocked.get(each.task.id, each) for each in snapshot.candidates)
    return replace(snapshot, candidates=candidates)


def _source(turn: Turn, task_id: str) -> str:
    return turn.state.tasks[task_id].task.source or ""


def _yield(candidate: Candidate) -> float:
    return candidate.best.net_value / max(candidate.best.price, _NEAR_ZERO)


def _shares_left(turn: Turn, asking: set[str]) -> dict[str, dict[str, Decimal]]:
    rooms: dict[str, dict[str, Decimal]] = {source: {} for source in asking}
    for name, limits in turn.state.settings.budget.items():
        for limit in limits:
            used: dict[str, Decimal] = defaultdict(Decimal)
            for record in _within(turn, name, limit):
                charge = record.closed.actual_cost if record.closed else record.hold
                used[_source(turn, record.task_id)] += charge.get(name, ZERO)
            for source, room in rooms.items():
                left = limit.amount / len(asking | used.keys()) - used.get(source, ZERO)
                room[name] = min(room.get(name, UNLIMITED), left)
    return rooms


def _within(turn: Turn, name: str, limit: Limit) -> Iterator[GrantRecord]:
    """Yield the grants in the limit's current window, newest first."""
    state = turn.state
    envelope = state.accounts.envelopes.get(name)
    for number in range(len(state.grants.records), 0, -1):
        record = state.grants[f"g{number}"]
        match limit.window:
            case Calendar() as window:
                inside = record.granted_at >= window.around(turn.now, state.settings.zone)[0]
            case Rolling(length):
                inside = record.granted_at > turn.now - length
            case None:
                inside = envelope is not None and record.position > envelope.position
        if not inside:
            return
        yield record
