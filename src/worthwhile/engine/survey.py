"""From the state to the snapshot that a policy chooses from."""

from dataclasses import dataclass
from datetime import timedelta

from worthwhile.allocation.screening import held
from worthwhile.allocation.snapshot import Candidate, Reason, Running, Snapshot
from worthwhile.core.amounts import Quantities, lacking, largest
from worthwhile.core.budgets import NO_BUDGET
from worthwhile.core.errors import InputError
from worthwhile.engine import governor
from worthwhile.engine.grants import GrantRecord, Stop
from worthwhile.engine.journal import Turn
from worthwhile.engine.selectors import excluded
from worthwhile.engine.state import State
from worthwhile.engine.tasks import Entry
from worthwhile.estimates.estimate import Estimate, Estimator
from worthwhile.estimates.priors import Priors


@dataclass(frozen=True)
class Terms:
    """What the caller asks of one decision."""

    limit: int | None = None
    holder: str | None = None
    key: str | None = None
    horizon: timedelta | None = None
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()


def estimator_for(state: State) -> Estimator:
    settings = state.settings
    priors = Priors(settings.assume, settings.budget)
    return Estimator(
        priors, settings.prices, state.history, governor.limited(settings.max_per_task)
    )


def ways_of(state: State, estimator: Estimator, entry: Entry) -> tuple[Estimate, ...]:
    floors: dict[str | None, Quantities] = {}
    for record in governor.tries(state, entry):
        option = record.granted.option
        floors[option] = largest(floors.get(option, {}), _floor(record, entry))
    return estimator.ways(entry.task, floors)


def _floor(record: GrantRecord, entry: Entry) -> Quantities:
    """What one unfinished run shows that the task costs at least."""
    closed = record.closed
    if closed is None or closed.outcome == "completed":
        return {}
    if record.stop and record.stop.reason in Stop.TOO_DEAR:
        # A stop uses no attempt, so only this keeps the task from being funded and stopped again.
        return largest(closed.actual_cost, record.stop.still_to_come)
    if closed.outcome == "failed" and entry.task.under(record.granted.option).cost is None:
        # An agent that was capped at our guess and used it up would only fail there again.
        hold, known = record.hold, closed.known_cost
        return {name: 2 * size for name, size in known.items() if size >= hold.get(name, size + 1)}
    return {}


def _candidate(state: State, estimator: Estimator, entry: Entry, terms: Terms) -> Candidate:
    task, ways = entry.task, ways_of(state, estimator, entry)
    bar = held(task) or excluded(task, terms.only, terms.skip)
    if bar is None and state.settings.max_per_task:
        own = governor.allowance(state, entry)
        within = tuple(way for way in ways if not lacking(way.cost, own))
        if not within:
            cheapest = min(ways, key=lambda way: way.price)
            bar = governor.shortfall(Reason.OVER_TASK_LIMIT, cheapest.cost, own)
        ways = within or ways
    return Candidate(task, ways, bar)


def _running(turn: Turn, record: GrantRecord) -> Running:
    elapsed = turn.now - (record.started_at or record.granted_at)
    left = timedelta(minutes=record.granted.minutes) - elapsed
    # Work that is past its expected end still holds its capacity.
    return Running(record.granted.needs, max(left, timedelta(seconds=1)))


def survey(turn: Turn, terms: Terms) -> Snapshot:
    state, settings = turn.state, turn.state.settings
    if not settings.budget:
        raise InputError(NO_BUDGET)
    estimator = estimator_for(state)
    candidates = [_candidate(state, estimator, entry, terms) for entry in state.tasks.waiting()]
    entries = state.tasks.entries
    awaited = (entries.get(other) for each in candidates for other in each.task.after)
    return Snapshot(
        now=turn.now,
        candidates=tuple(candidates),
        remaining=governor.remaining(turn),
        capacity=governor.limited(settings.capacity),
        horizon=terms.horizon,
        running={record.task_id: _running(turn, record) for record in state.grants.open()},
        finished={entry.id: entry.finished for entry in awaited if entry and entry.finished},
        limit=terms.limit,
        seed=settings.seed,
        zone=settings.zone,
    )
