"""Listing what needs the operator. It is computed afresh, so a solved matter is not sent."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import timedelta

from worthwhile.allocation.model.snapshot import Reason
from worthwhile.core.amounts import dollars, show
from worthwhile.core.events import digest
from worthwhile.core.outages import Cause
from worthwhile.core.text import brief_line
from worthwhile.engine.concerns.stuck import diagnosis_of
from worthwhile.engine.state.controls import GAVE_UP
from worthwhile.engine.state.decisions import Denial
from worthwhile.engine.state.notices import INTERRUPTIONS, REMIND_AFTER, Notice
from worthwhile.engine.state.reviews import QUESTION
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import governor
from worthwhile.engine.work.waits import restoration_note
from worthwhile.motives.concerns import LAST_RITES
from worthwhile.motives.stuckness import DEAD_END, GLOBALLY_STUCK
from worthwhile.persona.agenda import STANDING

FLAG, APPROVAL, ESCALATION = "flag", "approval", "escalation"
Flags = Mapping[str, str]
"""The audit's raised flags, each with its evidence."""
Notify = Callable[[Turn, Flags], Sequence[Notice]]
_OUT_OF_REACH = (
    Reason.OVER_BUDGET,
    Reason.OVER_TASK_LIMIT,
    Reason.DEADLINE,
    Reason.MISSING_PREREQUISITE,
    Reason.DEPENDENCY_CYCLE,
)
_IN_HAND = (Reason.NO_CAPACITY, Reason.CLAIMED, Reason.NOT_REQUESTED)


def current_notices(turn: Turn, flags: Flags) -> list[Notice]:
    """Return the notices, most urgent first, because a long message is cut short."""
    return [
        *filter(None, [turn.state.notices.digest]),
        *_overruns(turn),
        *_emergencies(turn),
        *_stopped_run(turn),
        *_agents_out(turn),
        *_flags(flags),
        *_questions(turn),
        *_approvals(turn),
        *_pinned(turn),
        *_lone_sightings(turn),
        *_concerns(turn),
        *_failures(turn),
        *_write_backs(turn),
        *_restored(turn),
    ]


def _brief(text: str) -> str:
    """Shorten text to one line, so that an agent's words cannot pass for another notice."""
    return brief_line(text, 120)


def _notice(kind: str, key: str, text: str) -> Notice:
    return Notice(key=key, kind=kind, text=brief_line(text, 600))


def _named(entry: TaskRecord) -> str:
    return f"{entry.id} ({_brief(entry.task.title)})" if entry.task.title else entry.id


def _overruns(turn: Turn) -> Iterator[Notice]:
    for each in governor.balances(turn):
        if each.spent > each.limit and each.resource != INTERRUPTIONS:
            window = each.refills_at.isoformat() if each.refills_at else ""
            spent = show(each.resource, each.spent)
            text = f"The budget {each.resource}={each.spec} is overspent: {spent} has gone."
            yield _notice(FLAG, f"overrun:{each.resource}:{each.spec}:{window}", text)


def _stopped_run(turn: Turn) -> Iterator[Notice]:
    at = turn.state.notices.gave_up_at
    if at and turn.now - at < REMIND_AFTER:
        text = f"A run has stopped, as {GAVE_UP[turn.state.notices.gave_up_for]}. See the logs."
        yield _notice(ESCALATION, f"run_failing:{at.isoformat()}", text)


def _agents_out(turn: Turn) -> Iterator[Notice]:
    # Include a pause that has just ended, or a short backoff could be missed between two checks.
    for pause in turn.state.controls.paused_agents.values():
        outage = pause.outage
        if outage.cause in Cause.NEED_THE_OWNER and turn.now - pause.retry_at < timedelta(
            minutes=1
        ):
            text = f"The agent {pause.agent} {outage.problem}. {outage.remedy}"
            yield _notice(ESCALATION, f"outage:{pause.key}:{outage.cause}:{turn.now:%F}", text)


def _flags(flags: Flags) -> Iterator[Notice]:
    for name, evidence in flags.items():
        text = f"The audit raises {name.replace('_', ' ')}. {evidence} See: worthwhile audit"
        yield _notice(FLAG, f"audit:{name}", text)


def _questions(turn: Turn) -> Iterator[Notice]:
    for task_id, waiting in turn.state.reviews.waiting.items():
        closed = turn.state.grants[waiting.grant_id].closed if waiting.state == QUESTION else None
        if closed and closed.question:
            asked = f"{_named(turn.state.tasks[task_id])} asks: {brief_line(closed.question, 300)}"
            text = f"The task {asked} See: worthwhile review"
            yield _notice(QUESTION, f"question:{waiting.grant_id}", text)


def _approvals(turn: Turn) -> Iterator[Notice]:
    settings, agenda = turn.state.settings.persona, turn.state.persona.agenda
    if settings.approval != "operator" or agenda.assessed is None:
        return
    taken = {each.proposal.key for each in agenda.open.values()}
    for each in agenda.assessed.proposals:
        refused = any(n.key in agenda.past and agenda.past[n.key].refused for n in each.needs)
        live = settings.drives == "active" or each.drive == STANDING
        if live and not refused and each.key not in taken:
            since = agenda.proposed_since[each.key].isoformat()
            text = f"{_brief(each.title)} ({each.key}) awaits you. See: worthwhile mind drives"
            yield _notice(APPROVAL, f"proposal:{each.key}:{since}", text)


def _last_denial(turn: Turn, entry: TaskRecord) -> Denial | None:
    """Return why a waiting task was last refused."""
    denials = turn.state.decisions.denials.get(entry.id)
    return denials[-1].denial if denials and not (entry.running or entry.finished) else None


def _pinned(turn: Turn) -> Iterator[Notice]:
    for entry in turn.state.tasks.marked("pinned"):
        if (denial := _last_denial(turn, entry)) and denial.reason in _OUT_OF_REACH:
            text = f"The pinned task {_named(entry)} cannot be funded. {denial.detail}"
            yield _notice(ESCALATION, f"pinned:{entry.id}:{denial.reason}", text)


def _emergencies(turn: Turn) -> Iterator[Notice]:
    for task_id in sorted(turn.state.concerns.urgent_work()):
        entry = turn.state.tasks[task_id]
        if entry.finished == "failed":
            text = f"The urgent task {_named(entry)} has failed its last attempt."
            yield _notice(ESCALATION, f"urgent:{task_id}:failed", text)
        elif (denial := _last_denial(turn, entry)) and denial.reason not in _IN_HAND:
            text = f"The urgent task {_named(entry)} cannot be funded. {denial.detail}"
            yield _notice(ESCALATION, f"urgent:{task_id}:{denial.reason}", text)


def _lone_sightings(turn: Turn) -> Iterator[Notice]:
    """Report a high stake that lacks a quorum, since it would be forgotten without a word."""
    high = turn.state.settings.concerns.severity["high"]
    for key, concern in turn.state.concerns.watching.items():
        if not concern.alert and concern.value and concern.value >= high:
            said = f" ({_brief(concern.text)})" if concern.text else ""
            text = (
                f"The source {concern.source} reports {key}{said}, with "
                f"{dollars(concern.value)} at stake. No other source has, so it has no task. "
                "If it is real, signal it with --urgent."
            )
            yield _notice(ESCALATION, f"watching:{key}:{concern.life}", text)


def _concerns(turn: Turn) -> Iterator[Notice]:
    state = turn.state
    for key in state.learning.problems.unsolved:
        found, last = diagnosis_of(turn, key), state.learning.problems.attempts[key][-1]
        if found.state in (GLOBALLY_STUCK, DEAD_END) and turn.now - last.at < REMIND_AFTER:
            how = "at a dead end" if found.state == DEAD_END else "stuck"
            text = f"The problem {key} is {how}: {found.detail}."
            yield _notice(ESCALATION, f"{found.state}:{key}", text)
    for key, concern in state.concerns.live.items():
        running = concern.action_id and state.tasks[concern.action_id].running
        if concern.status == LAST_RITES and not running:
            text = (
                f"The concern {key} ({_brief(concern.text)}) is at its Last Rites, and will be "
                "discarded unless its work is funded. See: worthwhile concerns"
            )
            yield _notice(ESCALATION, f"last_rites:{key}:{concern.life}", text)


def _failures(turn: Turn) -> Iterator[Notice]:
    for task_id, at in turn.state.notices.failed.items():
        if turn.now - at >= REMIND_AFTER:
            continue
        entry = turn.state.tasks[task_id]
        # The operator is not told when a task that the engine proposed fails.
        if entry.status == "failed" and entry.origin is None:
            cause = f": {_brief(entry.reason).rstrip('.')}" if entry.reason else ""
            text = f"The task {_named(entry)} has failed its last attempt{cause}."
            yield _notice(ESCALATION, f"failed:{task_id}:{entry.grants[-1]}", text)


def _write_backs(turn: Turn) -> Iterator[Notice]:
    if text := turn.state.write_backs.problem:
        yield _notice(ESCALATION, f"write-back:{digest(text)[:16]}", text)


def _restored(turn: Turn) -> Iterator[Notice]:
    if not turn.state.restorations.owed and (text := restoration_note(turn)):
        yield _notice(FLAG, "restored", text)
