"""The reasons for which a task that was proposed for a concern has to wait."""

from itertools import takewhile

from worthwhile.allocation.model.snapshot import Blocker, Reason
from worthwhile.core.times import show_moment
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.motives.appraising import next_fix_at
from worthwhile.motives.concerns import ConcernRecord


def held_back(turn: Turn, entry: TaskRecord) -> Blocker | None:
    """Block a proposed task whose concern other work covers, or keeps coming back."""
    concern = turn.state.concerns.live.get(entry.task.concern or "")
    if concern is None or not entry.origin:
        return None
    if concern.claimed_by and entry.id == concern.action_id:
        return Blocker(Reason.CLAIMED, f"Its concern is claimed by {concern.claimed_by}.")
    if entry.task.pinned:
        return None
    if graver := _graver_alert(turn, concern):
        return Blocker(Reason.CLAIMED, f"{graver.key} is the same alert at a higher severity.")
    if fix := _unmerged_fix(turn, concern):
        return Blocker(
            Reason.CLAIMED, f"Its last fix, {fix}, is not merged: it awaits your review."
        )
    until = next_fix_at(concern, turn.state.settings.concerns)
    if until and turn.now < until:
        when = show_moment(until, turn.state.settings.zone)
        detail = (
            f"The problem is back after {concern.streak} fixes in a row, so it waits until {when}."
        )
        return Blocker(Reason.FLAPPING, detail)
    return None


def _unmerged_fix(turn: Turn, concern: ConcernRecord) -> str | None:
    """Return a fix that cannot have had its effect yet. One for a warning holds up no emergency."""
    for fix in concern.fixes[-1:]:
        waiting = turn.state.reviews.waiting.get(fix.task_id)
        if waiting and waiting.is_unmerged and (fix.urgent or not concern.urgent):
            return fix.task_id
    return None


def _graver_alert(turn: Turn, concern: ConcernRecord) -> ConcernRecord | None:
    """Return a graver alert on the same subject that is live, or has only just ended."""
    subject, concerns = concern.alert and concern.alert.subject, turn.state.concerns
    if not subject:
        return None
    since = turn.now - turn.state.settings.concerns.burst
    recent = takewhile(lambda e: (e.closed_at or since) > since, reversed(concerns.closed.values()))
    for other in (*concerns.live.values(), *(each for each in recent if each.resolved_by)):
        is_graver = (other.value or 0) > (concern.value or 0)
        if is_graver and other.alert and other.alert.subject == subject:
            return other
    return None
