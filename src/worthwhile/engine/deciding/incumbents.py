"""Running work as a policy sees it: what is left of it, and what stopping it would lose."""

from dataclasses import replace
from datetime import timedelta

from worthwhile.allocation.model.snapshot import Candidate, Incumbent, Interruption, Running
from worthwhile.core.amounts import NOTHING, ZERO, Quantities
from worthwhile.engine.deciding.estimating import Estimates
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import governor
from worthwhile.estimates.estimate import Adjustment, Estimate, price_of, scaled

# The cost of a stop, as shares of the work's expected gain: the default switch cost, ...
USUAL_SWITCH_COST = 0.1
# ... a margin that doubles with each stop, so that similar tasks do not keep swapping, ...
MARGIN = 0.02
# ... and the extra cost, besides its downside, of stopping irreversible work.
IRREVERSIBLE = 3.0
# Work that is past its expected end is taken to need this share of its time so far again.
OVERDUE = 0.25
_INTERRUPTIONS = (Interruption.PREEMPTED, Interruption.RESIZED, Interruption.AWAITING_ANSWER)


def running(turn: Turn, estimates: Estimates, record: GrantRecord) -> Running:
    """Return an open grant as a policy sees it."""
    granted, entry = record.granted, turn.state.tasks[record.task_id]
    ways, report = estimates.whole(entry), turn.report_of(record)
    way = next((way for way in ways if way.option == granted.option), None)
    elapsed = (turn.now - (record.started_at or record.granted_at)).total_seconds() / 60
    if way is None or entry.finished:
        left = max(granted.minutes - elapsed, OVERDUE * elapsed)
        return Running(granted.needs, _at_least_a_moment(left))

    if entry.task.deadline and report.progress is None and granted.minutes == granted.claim.minutes:
        # It was funded on its claimed duration, and has reported no progress to contradict it.
        way = replace(way, minutes=min(way.minutes, granted.minutes))
    rest, spent = _rest(turn, record, way, elapsed)
    unspent = {name: max(size - spent.get(name, ZERO), ZERO) for name, size in record.hold.items()}
    # A runner charges the whole hold for a worker that is stopped before it reports a cost.
    silent = granted.awaits_launch and not report.cost
    done = (report.progress or granted.resumed_from) * entry.task.resumable
    again = tuple(
        each.rest(1 - min(done, 0.99)).adjusted(Adjustment.CARRIED, granted.premium)
        for each in ways
    )
    if granted.agent:
        # A run is ended by its cut-off, and not for the sake of another agent.
        again = tuple(each for each in again if each.option == granted.option)
    statuses = (turn.state.tasks.entries.get(other) for other in entry.task.after)
    is_first = governor.comes_first(turn.state, entry.id)
    work = Incumbent(
        rest=rest.adjusted(Adjustment.CARRIED, granted.premium),
        candidate=Candidate(entry.task, again),
        unspent=unspent,
        refund=NOTHING if silent else unspent,
        penalty=_penalty(turn, entry, way) + silent * rest.price,
        stalled=any(other and other.status != "completed" for other in statuses),
        protected=is_first or not record.launched or record.stop is not None,
        stopping=record.stop is not None and record.stop.reason in _INTERRUPTIONS,
    )
    wait = max((way.not_before or turn.now) - turn.now, timedelta())
    return Running(granted.needs, wait + _at_least_a_moment(rest.minutes), work)


def _at_least_a_moment(minutes: float) -> timedelta:
    return max(timedelta(minutes=minutes), timedelta(seconds=1))


def _rest(
    turn: Turn, record: GrantRecord, way: Estimate, elapsed: float
) -> tuple[Estimate, Quantities]:
    """Return an estimate of the remaining work, and the amounts spent so far."""
    report = turn.report_of(record)
    if report.progress is not None and report.cost:
        return way.rest(1 - report.progress), report.cost
    this_run = way.rest(1 - record.granted.resumed_from)
    minutes = max(this_run.minutes - elapsed, OVERDUE * elapsed)
    if report.progress is not None:
        minutes = way.minutes * (1 - report.progress)
    share = elapsed / (elapsed + minutes) if elapsed else 0.0
    held = {name: min(size, record.hold.get(name, ZERO)) for name, size in this_run.cost.items()}
    spent = report.cost or {name: scaled(size, share) for name, size in held.items()}
    cost = {name: max(size - spent.get(name, ZERO), ZERO) for name, size in held.items()}
    price = price_of(cost, turn.state.settings.prices)
    return replace(way, cost=cost, price=price, minutes=minutes), spent


def _penalty(turn: Turn, entry: TaskRecord, way: Estimate) -> float:
    task, gain = entry.task, way.success * way.value
    stops = sum(each.stop is not None for each in governor.tries(turn.state, entry))
    penalty = USUAL_SWITCH_COST * gain if task.switch_cost is None else task.switch_cost
    if not task.reversible:
        penalty += task.downside + IRREVERSIBLE * gain
    return penalty + MARGIN * gain * 2.0 ** min(stops, 10) + 0.001
