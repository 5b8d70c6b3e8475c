"""The governor: no grant and no top-up goes past a limit. It checks, and never chooses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from worthwhile.allocation.screening import Bar
from worthwhile.allocation.snapshot import Pick, Reason, Rejection
from worthwhile.core.amounts import UNLIMITED, ZERO, Quantities, lacking, less, show, total
from worthwhile.core.budgets import Limit
from worthwhile.core.model import FrozenDict
from worthwhile.engine import allowances
from worthwhile.engine.grants import GrantRecord
from worthwhile.engine.journal import Turn
from worthwhile.engine.state import State
from worthwhile.engine.tasks import Entry


@dataclass(frozen=True)
class Balance:
    """One limit, in its current window: limit = spent + held + remaining."""

    resource: str
    spec: str
    limit: Decimal
    spent: Decimal
    held: Decimal
    remaining: Decimal
    refills_at: datetime | None


@dataclass(frozen=True)
class Admitted:
    pick: Pick
    hold: Quantities


def balances(turn: Turn) -> list[Balance]:
    state, zone = turn.state, turn.state.settings.zone
    holds = total(record.hold for record in state.grants.open())

    def balance(name: str, limit: Limit) -> Balance:
        spent, held = state.books.spent(name, limit, turn.now, zone), holds.get(name, ZERO)
        refills_at = state.books.refills_at(name, limit, turn.now, zone)
        left = limit.amount - spent - held
        return Balance(name, str(limit), limit.amount, spent, held, left, refills_at)

    return [
        balance(name, each) for name, limits in state.settings.budget.items() for each in limits
    ]


def remaining(turn: Turn) -> Mapping[str, Decimal]:
    tightest: dict[str, Decimal] = {}
    for each in balances(turn):
        tightest[each.resource] = min(each.remaining, tightest.get(each.resource, UNLIMITED))
    return FrozenDict(tightest)


def limited(ceilings: Quantities) -> Quantities:
    return FrozenDict({name: size for name, size in ceilings.items() if size != UNLIMITED})


def free_capacity(state: State) -> Quantities:
    in_use = total(record.granted.needs for record in state.grants.open())
    return less(limited(state.settings.capacity), in_use)


def tries(state: State, entry: Entry) -> list[GrantRecord]:
    """Its grants since it was last reopened."""
    return [state.grants[grant_id] for grant_id in entry.grants[entry.reopened_after :]]


def task_room(state: State, entry: Entry) -> Quantities:
    """What `max_per_task` still lets this task spend."""
    spent = total(record.closed.actual_cost for record in tries(state, entry) if record.closed)
    return less(state.settings.max_per_task, spent)


def shortfall(reason: str, wanted: Quantities, available: Quantities) -> Bar | None:
    name = lacking(wanted, available)
    if name is None:
        return None
    needed, left = show(name, wanted[name]), show(name, max(available[name], ZERO))
    where = {Reason.NO_CAPACITY: "free", Reason.OVER_TASK_LIMIT: "left of its own limit"}
    return reason, f"It needs {needed}, with {left} {where.get(reason, 'left')}."


def _not_ready(turn: Turn, entry: Entry, opens: datetime | None) -> Bar | None:
    if entry.status == "held":
        return Reason.HELD, f"It is held: {entry.task.reason or 'no reason was given'}."
    if entry.status != "open":
        return Reason.NOT_OPEN, f"Its status is {entry.status}."
    for other in entry.task.after:
        prerequisite = turn.state.tasks.entries.get(other)
        if prerequisite is None:
            return Reason.MISSING_PREREQUISITE, f"It waits for {other}, which is not known."
        if prerequisite.status != "completed":
            return Reason.BLOCKED, f"It waits for {other}, whose status is {prerequisite.status}."
    if opens and opens > turn.now:
        return Reason.NOT_YET, f"It cannot start before {opens.isoformat()}."
    return None


def admit(turn: Turn, picks: Sequence[Pick]) -> tuple[list[Admitted], list[Rejection]]:
    """A pick is admitted when its expected cost fits. Its hold is clipped to what then remains."""
    if not picks:
        return [], []
    state = turn.state
    money, capacity = remaining(turn), free_capacity(state)
    origins = {state.tasks[pick.task.id].origin for pick in picks}
    rooms = {origin: allowances.room(turn, origin) for origin in origins}
    passed: dict[str, Pick] = {}
    refused = []
    for pick in picks:
        entry, way = state.tasks[pick.task.id], pick.estimate
        if entry.id in passed:
            continue
        bar = (
            state.controls.bar(turn.now, state.settings.zone)
            or _not_ready(turn, entry, way.not_before)
            or shortfall(Reason.OVER_TASK_LIMIT, way.cost, task_room(state, entry))
            or shortfall(Reason.OVER_BUDGET, way.cost, money)
            or allowances.shortfall(entry.origin, way.cost, rooms[entry.origin])
            or shortfall(Reason.NO_CAPACITY, way.needs, capacity)
        )
        if bar:
            refused.append(pick.rejected(*bar))
        else:
            passed[entry.id] = pick
            money, capacity = less(money, way.cost), less(capacity, way.needs)
            rooms[entry.origin] = less(rooms[entry.origin], way.cost)

    admitted = []
    for task_id, pick in passed.items():
        entry = state.tasks[task_id]
        cost, own = pick.estimate.cost, task_room(state, entry)
        hold = {}
        for name, size in cost.items():
            spare = min(money.get(name, UNLIMITED), rooms[entry.origin].get(name, UNLIMITED))
            room = min(size + spare, own.get(name, UNLIMITED))
            hold[name] = max(size, min(pick.estimate.hold[name], room))
        money = less(money, less(hold, cost))
        rooms[entry.origin] = less(rooms[entry.origin], less(hold, cost))
        admitted.append(Admitted(pick, FrozenDict(hold)))
    return admitted, refused
