"""Last Rites, the final review of a fading concern: its work is funded or it is discarded."""

from worthwhile.allocation.model.snapshot import Reason
from worthwhile.core.times import show_duration
from worthwhile.engine.concerns import claims, signals
from worthwhile.engine.state.restorations import STARVED
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import allowances, proposals
from worthwhile.motives.concern_events import (
    STARVATION,
    ConcernCrossed,
    LastRitesTriggered,
    Receipt,
)
from worthwhile.motives.concerns import LAST_RITES, OPEN, ConcernRecord

# A task has been passed over only if this much other work was funded while it waited.
GRANTS_MISSED = 5
_POINTLESS = (Reason.NOT_WORTHWHILE, Reason.DEADLINE)


def raise_starved(turn: Turn) -> None:
    """Raise a concern, due its Last Rites, for each task of the engine's own long passed over."""
    state, settings = turn.state, turn.state.settings
    actions = {each.action_id for each in state.concerns.live.values()}
    own_rules = {signals.ORIGIN, *allowances.of(settings)}
    since = turn.now - settings.concerns.starved_after
    for entry in state.tasks.marked("proposed"):
        task_id, wait = entry.id, state.decisions.passed_over.get(entry.id)
        if wait is None or wait.since > since or entry.status != "open":
            continue
        if task_id in actions or entry.origin in own_rules:
            continue
        key = f"starved:{task_id}"[:256]
        missed = state.decisions.grants - wait.grants
        if entry.task.pinned or missed < GRANTS_MISSED or key in state.concerns.live:
            continue
        fact = ConcernCrossed(
            key=key,
            origin=STARVATION,
            text=f"{task_id} has been passed over for {missed} other grants",
            value=None,
            charge=settings.concerns.extinction / 2,
            action_id=task_id,
        )
        turn.record(fact, wait.decision)


def review(turn: Turn) -> None:
    """Start the Last Rites of each concern that is due them, and close those that are decided."""
    for concern in list(turn.state.concerns.live.values()):
        action = turn.state.tasks[concern.action_id] if concern.action_id else None
        if concern.origin == STARVATION and action and not action.origin:
            # Earlier releases raised these for the owner's tasks too.
            detail = f"{action.id} is the owner's task, and may wait for as long as it has to"
            receipt = Receipt(kind="task", ref=action.id, detail=detail, position=action.position)
            claims.discard(turn, concern, receipt)
            continue
        if concern.status == OPEN and _is_due(turn, concern, action):
            charge = concern.charge_at(turn.now, turn.state.settings.concerns.half_life)
            turn.record(LastRitesTriggered(key=concern.key, charge=charge), concern.trail[-1])
        if concern.status == LAST_RITES:
            _conclude(turn, concern, action)


def _is_due(turn: Turn, concern: ConcernRecord, action: TaskRecord | None) -> bool:
    settings = turn.state.settings.concerns
    # Age alone must not end a concern whose action has had no chance yet.
    early = action and (action.task.not_before or turn.now) > turn.now
    if action and not action.finished and (action.running or early):
        return False
    old = turn.now - (concern.crossed_at or turn.now) >= settings.starved_after
    return old or concern.charge_at(turn.now, settings.half_life) < settings.extinction


def _conclude(turn: Turn, concern: ConcernRecord, action: TaskRecord | None) -> None:
    if action is None:
        last = turn.state.learning.problems.attempts.get(concern.key, [])[-1:]
        detail = "its attempts have ended, and nothing else is on offer"
        for each in last:
            receipt = Receipt(
                kind="experiment", ref=each.task_id, detail=detail, position=each.position
            )
            claims.discard(turn, concern, receipt)
    elif action.finished:
        claims.end_with(turn, concern, action)
    elif not action.running and (lost := _lost(turn, concern, action)):
        position = claims.discard(turn, concern, lost)
        if concern.origin == STARVATION and not action.finished:
            reason = f"{STARVED}{lost.detail} (event {lost.position})"
            proposals.withdraw(turn, action.id, reason, position)


def _lost(turn: Turn, concern: ConcernRecord, action: TaskRecord) -> Receipt | None:
    """Return a receipt for the decision that shows the action is not worth funding, if any."""
    decisions, settings = turn.state.decisions, turn.state.settings.concerns
    denials = decisions.denials.get(action.id)
    if not denials or concern.rites_at is None or action.task.pinned:
        return None
    latest = denials[-1]
    if latest.denial.reason in _POINTLESS and latest.decision > action.position:
        detail = f"{action.id} does not pay. {latest.denial.detail}"
        return Receipt(
            kind="event", ref=str(latest.decision), detail=detail, position=latest.decision
        )
    # Only losing to other work counts, not a pause, an empty budget or a prerequisite.
    competing = latest.denial.reason in (*Reason.ON_MERIT, Reason.OVER_BUDGET)
    decision, at = decisions.last_funding or (0, concern.rites_at)
    if (
        competing
        and action.id in decisions.passed_over
        and at - concern.rites_at >= settings.hearing
    ):
        detail = f"better work has outbid {action.id} for {show_duration(settings.hearing)} more"
        return Receipt(kind="event", ref=str(decision), detail=detail, position=decision)
    return None
