"""Where a waiting task stands now, and what would get it funded."""

from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal

from worthwhile.allocation.model.snapshot import Reason, Rejection
from worthwhile.core.amounts import ZERO, lacking, less, show
from worthwhile.core.steering import matches
from worthwhile.core.times import from_micros, show_moment
from worthwhile.engine.deciding.assembly import components_of
from worthwhile.engine.deciding.components import EngineComponents
from worthwhile.engine.deciding.cycle import Cycle
from worthwhile.engine.deciding.snapshot import DecisionOptions
from worthwhile.engine.state.decisions import CandidateRanked
from worthwhile.engine.state.reviews import QUESTION
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Journal, Turn
from worthwhile.engine.work import governor
from worthwhile.engine.work.results import Decision, rejections_of

READY, PLANNED, LEFT_OUT = "ready", "planned", "left_out"
_RANK_HIGHER = "Pin it, raise its value or lower its cost"
_REMEDIES = {
    Reason.NOT_WORTHWHILE: f"{_RANK_HIGHER}.",
    Reason.OUTBID: f"{_RANK_HIGHER}, or raise the budget.",
    Reason.PACED: f"{_RANK_HIGHER}, or raise the budget.",
    Reason.CAN_WAIT: "Pin it, raise the budget, or wait for a later window.",
    Reason.NO_TIME: "Give the run more time or more slots, or lower the task's minutes.",
    Reason.NO_CAPACITY: "Raise the capacity, or lower what the task needs.",
    Reason.OVER_BUDGET: "Raise the budget.",
    Reason.OVER_TASK_LIMIT: "Raise max_per_task, or lower the task's cost.",
    Reason.OVER_ALLOWANCE: "Raise the allowance for such work, or lower the task's cost.",
    Reason.DEADLINE: "Move or remove its deadline.",
    Reason.NOT_YET: "Wait until then, or remove its not_before.",
    Reason.BLOCKED: "Get the task that it waits for done, or remove that from its after.",
    Reason.MISSING_PREREQUISITE: "Add the missing task, or remove that from its after.",
    Reason.DEPENDENCY_CYCLE: "Break the loop, by removing one task from another's after.",
    Reason.AWAITING_ANSWER: "Let the check run, or drop the check.",
    Reason.CLAIMED: "Wait for the task that has claimed its concern, or drop that task.",
    Reason.NOT_STUCK: "Remove its strategy, or wait until the problem calls for it.",
    Reason.STUCK: "Give it the strategy that the problem now calls for.",
    Reason.NOTHING_NEW: "Edit it, reopen it, or run with another agent.",
    Reason.NO_IDEATOR: "Set up a model or a command for brainstorms.",
    Reason.HELD: "Lift the hold in its backlog, or override it with `add TASK --status open`.",
    Reason.TWIN: "Pin it, say that it differs from its twin, or wait for another night.",
    Reason.FLAPPING: "Pin it, or mend what keeps bringing the problem back.",
    Reason.EXCLUDED: "Start a run that does not leave it out.",
    Reason.PAUSED: "Resume spending.",
    Reason.QUOTA: "Wait for its agent to return, or resume once the cause is mended.",
    Reason.MIND_INACTIVE: "Enable the mind.",
    Reason.REVIEW_FULL: "Review the work that waits, or raise max_unreviewed.",
}


@dataclass(frozen=True)
class Standing:
    """What a decision made now would do with a waiting task."""

    state: str
    """`ready` to start, `planned` for later, or `left_out`."""
    reason: str | None
    detail: str
    remedy: str | None = None
    """What would remove this obstacle, if it is left out. Another may lie behind it."""
    in_words: str | None = None
    """The reason, as people are shown it."""


_NO_BUDGET = Standing(LEFT_OUT, Reason.OVER_BUDGET, "No budget is set.", "Set a budget.")


def next_decision(journal: Journal, components: EngineComponents | None = None) -> Decision | None:
    """Preview a decision on the terms of the last one. Return None if there is no budget."""
    with journal.reading() as turn:
        if not turn.state.settings.budget:
            return None
        terms = _latest_terms(turn)
    return Cycle(journal, components_of(journal, components)).preview(terms)


def _latest_terms(turn: Turn) -> DecisionOptions:
    """Return the last decision's agents and, while its run lasts, its filters and end time."""
    state = turn.state
    if state.decisions.last is None:
        return DecisionOptions()
    ranked, event = turn.recorded(state.decisions.last, CandidateRanked)
    terms = ranked.terms
    if terms is None or ranked.holder not in state.controls.runners:
        return DecisionOptions(roster=terms.roster if terms else None)
    left = from_micros(event.at) + terms.horizon - turn.now if terms.horizon else timedelta()
    horizon = left if left > timedelta() else None
    return DecisionOptions(horizon=horizon, only=terms.only, skip=terms.skip, roster=terms.roster)


def standing_of(journal: Journal, preview: Decision | None, task_id: str) -> Standing | None:
    """Return a task's standing in the result of `next_decision`, or None if it does not wait."""
    with journal.reading() as turn:
        entry = turn.state.tasks[task_id]
        return None if entry.finished or entry.running else _standing(turn, preview, entry)


def _standing(turn: Turn, preview: Decision | None, entry: TaskRecord) -> Standing | None:
    if preview is None:
        return _NO_BUDGET
    if any(each.task_id == entry.id for each in preview.grants):
        return Standing(READY, None, "The next decision would fund it.")
    rejection = rejections_of(preview).find(entry.id)
    if rejection is None:
        return None
    state = PLANNED if rejection.planned else LEFT_OUT
    remedy = None if rejection.planned else _remedy(turn, entry, rejection)
    return Standing(state, rejection.reason, rejection.detail, remedy, rejection.in_words)


def _remedy(turn: Turn, entry: TaskRecord, rejection: Rejection) -> str | None:
    waiting = turn.state.reviews.waiting.get(entry.id)
    if waiting and waiting.state == QUESTION:
        return "Answer its question."
    barred = [each for each in turn.state.settings.never if matches(entry.task, each)]
    if barred and rejection.reason == Reason.EXCLUDED:
        return f"Clear the rule, on the Steering page or with --prefer {barred[0]}=1."
    keep = governor.kept_from(turn.state, entry.id)
    short = lacking(rejection.cost, less(governor.remaining(turn), keep))
    if short and rejection.reason == Reason.OVER_BUDGET:
        return _more_money(turn, short, rejection.cost[short], keep.get(short, ZERO))
    if entry.task.pinned and rejection.reason in (Reason.OUTBID, Reason.PACED, Reason.CAN_WAIT):
        return "Unpin other work, lower this task's cost, or raise the budget."
    return _REMEDIES.get(rejection.reason)


def _more_money(turn: Turn, name: str, cost: Decimal, kept: Decimal) -> str:
    needed = cost + kept
    short = [e for e in governor.balances(turn) if e.resource == name and e.remaining < needed]
    left = min(each.remaining for each in short)
    ways = [f"Raise the budget by at least {show(name, needed - left)}"]
    if left > kept:
        ways.append(f"lower its cost to {show(name, left - kept)} or less")
    if left >= cost:
        ways.append("pin it, so that it may spend what is kept")
    refills = [each.refills_at for each in short if each.refills_at and each.limit >= needed]
    if len(refills) == len(short):
        ways.append(f"wait for the refill at {show_moment(max(refills), turn.state.settings.zone)}")
    return f"{', or '.join(ways)}."
