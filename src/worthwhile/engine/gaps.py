"""Knowledge gaps on record: one at a time for each decision."""

from worthwhile.allocation.screening import Bar
from worthwhile.allocation.snapshot import Reason
from worthwhile.core.bearings import Check, Question
from worthwhile.engine.journal import Turn
from worthwhile.engine.tasks import Entry


def _subject(gap: Check | Question | None) -> str | None:
    if gap is None:
        return None
    return f"task {gap.task}" if isinstance(gap, Check) else f"decision {gap.decision}"


def awaited_answers(turn: Turn) -> dict[str, Bar]:
    """By task: what must wait because an answer that bears on it is on its way."""
    tasks = turn.state.tasks
    asking = [tasks[each.task_id] for each in turn.state.grants.open() if not each.stop]
    subjects = {_subject(each.task.informs): each for each in asking if each.task.informs}
    bars = {}
    for entry in tasks.waiting() if subjects else ():
        first = subjects.get(f"task {entry.id}") or subjects.get(_subject(entry.task.informs))
        if first and not entry.task.pinned:
            bars[entry.id] = _waits_for(first)
    return bars


def _waits_for(first: Entry) -> Bar:
    return Reason.AWAITING_ANSWER, f"It waits for the answer of {first.id}, which may change it."
