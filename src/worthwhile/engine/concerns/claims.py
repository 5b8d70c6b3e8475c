"""Tracking which task has claimed each concern, and closing a concern when its work is done."""

from collections import defaultdict
from collections.abc import Callable

from worthwhile.allocation.model.snapshot import Reason
from worthwhile.core.amounts import lacking
from worthwhile.engine.concerns import actions
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import proposals
from worthwhile.engine.work.intake import WORKER
from worthwhile.motives.concern_events import (
    SIGNAL,
    ClaimLapsed,
    ConcernClaimed,
    ConcernCleared,
    ConcernClosed,
    ConcernDiscarded,
    ConcernResolved,
    Receipt,
)
from worthwhile.motives.concerns import ConcernRecord

# A task rejected for one of these reasons is unlikely to run, so it cannot claim a concern.
_NO_CLAIM = (
    Reason.NOT_WORTHWHILE,
    Reason.DEADLINE,
    Reason.STUCK,
    Reason.NOT_STUCK,
    Reason.NO_IDEATOR,
    Reason.MISSING_PREREQUISITE,
    Reason.DEPENDENCY_CYCLE,
    Reason.OVER_TASK_LIMIT,
)
Claimants = Callable[[Turn], dict[str, list[TaskRecord]]]


def work_by_concern(turn: Turn) -> dict[str, list[TaskRecord]]:
    work: dict[str, list[TaskRecord]] = defaultdict(list)
    for entry in turn.state.tasks.marked("concern"):
        work[entry.stated("concern")].append(entry)
    for concern in turn.state.concerns.live.values():
        if (issue := actions.in_backlog(turn, concern)) and not issue.finished:
            work[concern.key].append(issue)
    return work


def review_claims(turn: Turn, claimants: Claimants) -> None:
    """Resolve each live concern whose work is done, and update the claims on the others."""
    live = turn.state.concerns.live
    work = claimants(turn) if live else {}
    for concern in list(live.values()):
        if not resolve_if_done(turn, concern):
            others = [each for each in work.get(concern.key, ()) if each.id != concern.action_id]
            able = [each for each in others if can_claim(turn, each)]
            if concern.urgent:
                able = [e for e in able if _can_start(turn, e) and _may_act(turn, concern, e)]
            _review_claim(turn, concern, able)
            action = turn.state.tasks.entries.get(concern.action_id or "")
            if action and not _may_act(turn, concern, action):
                actions.replace(turn, concern, None, concern.trail[-1])


def _may_act(turn: Turn, concern: ConcernRecord, entry: TaskRecord) -> bool:
    """Return whether a task may stand for a concern. An agent's cannot take on an emergency."""
    author = entry.added_by or (WORKER if entry.stated("source") == WORKER else None)
    return not concern.urgent or author in (None, *turn.state.settings.concerns.urgent_agents)


def _can_start(turn: Turn, entry: TaskRecord) -> bool:
    """Return whether a task is running or could be. An emergency cannot wait for any other."""
    task, entries = entry.task, turn.state.tasks.entries
    is_due = task.not_before is None or task.not_before <= turn.now
    is_free = all(each in entries and entries[each].finished == "completed" for each in task.after)
    refused = turn.state.decisions.last_reason(entry.id) in (Reason.EXCLUDED, Reason.OVER_BUDGET)
    return bool(entry.running) or (is_due and is_free and not refused)


def can_claim(turn: Turn, entry: TaskRecord) -> bool:
    refused = turn.state.decisions.last_reason(entry.id) in _NO_CLAIM
    if entry.running or entry.status != "open":
        return bool(entry.running)
    return not (refused or entry.task.informs or _is_stalled(turn, entry))


def _is_stalled(turn: Turn, entry: TaskRecord) -> bool:
    """Return whether a task is unlikely to run soon. Its claim would block the action."""
    state, task = turn.state, entry.task
    concern = state.concerns.live.get(task.concern or "")
    if concern is None or entry.origin:
        return False
    since = max(entry.seen_at, concern.crossed_at or entry.seen_at)
    if max(turn.now, task.not_before or turn.now) - since >= state.settings.concerns.hearing:
        return True
    awaited = (state.tasks.entries.get(other) for other in task.after)
    if any(each and each.finished in ("failed", "dropped") for each in awaited):
        return True
    most = {name: min(each.amount for each in all_) for name, all_ in state.settings.budget.items()}
    return all(lacking(way.cost, most) for way in state.configuration.estimator.ways(task, {}))


def _review_claim(turn: Turn, concern: ConcernRecord, claimants: list[TaskRecord]) -> None:
    if concern.claimed_by and all(each.id != concern.claimed_by for each in claimants):
        entry = turn.state.tasks[concern.claimed_by]
        reason = "it is not being funded" if entry.status == "open" else f"it is {entry.status}"
        turn.record(
            ClaimLapsed(key=concern.key, task_id=entry.id, reason=reason), concern.trail[-1]
        )
    if claimants and not concern.claimed_by:
        first = claimants[0]
        turn.record(ConcernClaimed(key=concern.key, task_id=first.id), first.position)


def finished_work(turn: Turn, concern: ConcernRecord) -> tuple[TaskRecord, int] | None:
    """Return the task that has dealt with a live concern, and the position of the news."""
    entries = turn.state.tasks.entries
    attempts = turn.state.learning.problems.attempts.get(concern.key, [])
    last = attempts[-1] if attempts and attempts[-1].position > concern.crossed_position else None
    if last and last.solves and _may_act(turn, concern, entries[last.task_id]):
        return entries[last.task_id], last.position
    partial = {each.task_id for each in attempts}
    for task_id in (concern.action_id, concern.claimed_by):
        # Completed without an attempt on record: closed at its source, or not marked as its work.
        if task_id and task_id not in partial and entries[task_id].finished == "completed":
            return entries[task_id], entries[task_id].position
    return None


def resolve_if_done(turn: Turn, concern: ConcernRecord) -> bool:
    """Resolve a concern whose work is done, unless it grew far worse after that work began."""
    if (done := finished_work(turn, concern)) is None:
        return False
    entry, cause = done
    if entry.grants and turn.state.grants[entry.grants[-1]].position < concern.grew_position:
        _withdraw_work(turn, concern, "its concern has a new action", cause)
        actions.replace(turn, concern, entry.id, cause)
        return False
    resolve(turn, concern, entry, cause)
    return True


def end_with(turn: Turn, concern: ConcernRecord, action: TaskRecord) -> None:
    """End a concern whose action has finished, in whatever way."""
    if action.finished == "dropped":
        detail = f"{action.id} was dropped: {action.reason}"
        receipt = Receipt(kind="task", ref=action.id, detail=detail, position=action.position)
        discard(turn, concern, receipt)
    else:
        resolve(turn, concern, action, action.position)


def after_run(turn: Turn, record: GrantRecord, position: int) -> None:
    """Resolve the concern that a run has dealt with, or withdraw a task whose concern cleared."""
    concerns, key = turn.state.concerns, record.granted.concern or ""
    entry = turn.state.tasks[record.task_id]
    if key in concerns.live:
        resolve_if_done(turn, concerns.live[key])
    elif key in concerns.closed and concerns.closed[key].cleared_by and _waits(entry):
        proposals.withdraw(turn, entry.id, actions.CLEARED, position)


def clear(turn: Turn, key: str, source: str, order: float | None = None) -> None:
    """End a concern because its cause is gone. Work under way may finish: it may be the cure."""
    concerns = turn.state.concerns
    if live := concerns.live.get(key):
        resolve_if_done(turn, live)
    concern, last = concerns.live.get(key) or concerns.watching.get(key), concerns.reports.get(key)
    if concern is None and (order is None or (last and not last.firing and order <= last.order)):
        return
    fact = ConcernCleared(
        key=key,
        origin=concern.origin if concern else SIGNAL,
        at_last_rites=bool(concern and concern.rites_at),
        source=source,
        order=last.order if order is None and last else order,
        task_id=_funded_task(turn, concern) if concern else None,
    )
    position = turn.record(fact)
    for entry in work_by_concern(turn).get(key, ()):
        if _waits(entry):
            proposals.withdraw(turn, entry.id, f"{actions.CLEARED}, says {source}", position)


def _waits(entry: TaskRecord) -> bool:
    """Return whether a task is one that the engine proposed, and is waiting."""
    return bool(entry.origin) and not (entry.finished or entry.running)


def _funded_task(turn: Turn, concern: ConcernRecord) -> str | None:
    """Return a task that has been funded for the concern since it last opened."""
    state = turn.state
    attempts = state.learning.problems.attempts.get(concern.key, [])
    named = [concern.action_id, concern.claimed_by, *(each.task_id for each in attempts[-1:])]
    named += [each.task_id for each in state.grants.open() if each.granted.concern == concern.key]
    for task_id in filter(None, named if concern.crossed_at else ()):
        grants = state.tasks[task_id].grants
        if grants and state.grants[grants[-1]].position > concern.crossed_position:
            return task_id
    return None


def resolve(turn: Turn, concern: ConcernRecord, entry: TaskRecord, cause: int) -> None:
    fact = ConcernResolved(
        key=concern.key,
        origin=concern.origin,
        at_last_rites=concern.rites_at is not None,
        task_id=entry.id,
        outcome=entry.status,
    )
    _close(turn, concern, fact, f"its concern was resolved by {entry.id}", cause)


def discard(turn: Turn, concern: ConcernRecord, evidence: Receipt, *, refuted: bool = False) -> int:
    fact = ConcernDiscarded(
        key=concern.key,
        origin=concern.origin,
        at_last_rites=concern.rites_at is not None,
        evidence=evidence,
        refuted=refuted,
    )
    causes = [evidence.position] if evidence.position else []
    return _close(turn, concern, fact, f"its concern was discarded: {evidence.detail}", *causes)


def _close(
    turn: Turn, concern: ConcernRecord, fact: ConcernClosed, reason: str, *causes: int
) -> int:
    position = turn.record(fact, concern.trail[-1], *causes)
    _withdraw_work(turn, concern, reason, position)
    return position


def _withdraw_work(turn: Turn, concern: ConcernRecord, reason: str, cause: int) -> None:
    for entry in work_by_concern(turn).get(concern.key, ()):
        # Only tasks that the engine proposed are withdrawn. The operator drops the others.
        if entry.origin:
            proposals.withdraw(turn, entry.id, reason, cause)
