"""Closing a grant: settle its money, then pass its results to tasks, concerns and the mind."""

from contextlib import suppress
from dataclasses import replace

from worthwhile.core.errors import InputError
from worthwhile.engine.concerns import claims, ideas
from worthwhile.engine.mind import feelings
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import allowances, intake, proposals, settlement
from worthwhile.engine.work.settlement import Settlement
from worthwhile.motives.curiosity import read_answer


def settle(turn: Turn, record: GrantRecord, ending: Settlement) -> None:
    """Apply a holder's settlement. It replaces an expiry, and may be repeated."""
    ending = ideas.charge_allowance(record, ending)
    if record.closed is None or record.closed.outcome == settlement.EXPIRED:
        _close(turn, record, ending)
    else:
        settlement.amend(turn, record, record.closed, ending)


def expire(turn: Turn, record: GrantRecord, cause: str, *, excused: bool = False) -> None:
    """Close a grant whose holder has gone silent or died."""
    _close(turn, record, settlement.expiry(turn, record, cause, excused=excused))


def expire_leases(turn: Turn) -> None:
    """Close every grant whose lease has run out."""
    for record in turn.overdue():
        expire(turn, record, "its lease ran out")


def _close(turn: Turn, record: GrantRecord, ending: Settlement) -> None:
    brainstorm = ideas.result_of(turn, record, ending.follow_ups)
    offered = brainstorm.tasks if brainstorm else ending.follow_ups
    # A worker's follow-up never overwrites a task that is already known.
    new = {task.id: task for task in offered if task.id not in turn.state.tasks.entries}
    ending = replace(ending, follow_ups=tuple(new.values()))
    position = settlement.close(turn, record, ending)
    if brainstorm:
        ideas.note_end(turn, record, brainstorm, position)
    else:
        _add_follow_ups(turn, record, ending, position)
    if ending.outcome == "completed" and ending.answer is not None:
        _note_answer(turn, record, ending.answer, position)
    feelings.after_closing(turn, record, position)
    claims.after_run(turn, record, position)


def _add_follow_ups(turn: Turn, record: GrantRecord, ending: Settlement, cause: int) -> None:
    origin, settings = record.granted.origin, turn.state.settings
    if origin is not None and origin in allowances.of(settings):
        # A follow-up stays under the allowance that its parent was held to.
        for task in ending.follow_ups:
            proposals.propose(turn, task, origin, cause)
    else:
        intake.add(turn, [task.in_zone(settings.zone) for task in ending.follow_ups], cause)


def _note_answer(turn: Turn, record: GrantRecord, given: object, cause: int) -> None:
    gap = turn.state.tasks[record.task_id].task.informs
    # An unreadable answer must not keep the grant from being settled.
    with suppress(InputError):
        answer = read_answer(gap, given)
        if gap is not None:
            turn.record(turn.state.learning.knowledge.heard(record.task_id, gap, answer), cause)
