"""The governor: it checks every grant against the limits, and never chooses between tasks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from worthwhile.allocation.model.snapshot import Blocker, Pick, Reason, Rejection
from worthwhile.allocation.solver.screening import beside_kept
from worthwhile.core.amounts import (
    NOTHING,
    UNLIMITED,
    ZERO,
    Quantities,
    lacking,
    largest,
    less,
    show,
    smallest,
    total,
)
from worthwhile.core.budgets import Limit
from worthwhile.core.model import FrozenDict
from worthwhile.engine.state.fold import State
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.roster import Roster
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import allowances
from worthwhile.engine.work.holds import Holds, needed_to_finish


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
    """A pick that passed every limit, and the amounts to hold for it."""

    pick: Pick
    hold: Quantities


def balances(turn: Turn) -> list[Balance]:
    """Return the balance of every limit of the budget."""
    state, zone = turn.state, turn.state.settings.zone
    holds = Holds.of(turn, state.grants.open())

    def balance(name: str, limit: Limit) -> Balance:
        spent = state.accounts.spent(name, limit, turn.now, zone)
        held = holds.held(name, limit.amount - spent)
        refills_at = state.accounts.refills_at(name, limit, turn.now, zone)
        left = limit.amount - spent - held
        return Balance(name, str(limit), limit.amount, spent, held, left, refills_at)

    return [
        balance(name, each) for name, limits in state.settings.budget.items() for each in limits
    ]


def tightest(limits: Iterable[Balance]) -> Mapping[str, Decimal]:
    """Return the least that remains of each resource, over all of its limits."""
    return FrozenDict(smallest(*({each.resource: each.remaining} for each in limits)))


def remaining(turn: Turn) -> Mapping[str, Decimal]:
    """Return what can still be granted of each resource."""
    return tightest(balances(turn))


def unspent(turn: Turn) -> Mapping[str, Decimal]:
    """Return what closed grants have left of each resource."""
    return smallest(*({each.resource: each.limit - each.spent} for each in balances(turn)))


def comes_first(state: State, task_id: str) -> bool:
    """Return whether a task is pinned or urgent. A run that began as urgent stays so."""
    entry = state.tasks[task_id]
    began_urgent = entry.running is not None and state.grants[entry.running].granted.urgent
    return entry.task.pinned or began_urgent or task_id in state.concerns.urgent_work()


def kept_from(state: State, task_id: str) -> Quantities:
    """Return the part of the budget that this task must leave unspent."""
    keep = state.settings.keep
    return NOTHING if not keep or comes_first(state, task_id) else keep


def limited(ceilings: Quantities) -> Quantities:
    """Return the ceilings without those that are unlimited."""
    return FrozenDict({name: size for name, size in ceilings.items() if size != UNLIMITED})


def free_capacity(state: State) -> Quantities:
    in_use = total(record.granted.needs for record in state.grants.open())
    return less(limited(state.settings.capacity), in_use)


def tries(state: State, entry: TaskRecord) -> list[GrantRecord]:
    """Return the task's grants since it was last reopened."""
    return [state.grants[grant_id] for grant_id in entry.grants[entry.reopened_after :]]


def task_room(state: State, entry: TaskRecord) -> Quantities:
    """Return what `max_per_task` still lets this task spend."""
    spent = total(record.closed.actual_cost for record in tries(state, entry) if record.closed)
    return less(state.settings.max_per_task, spent)


def shortfall(reason: str, wanted: Quantities, available: Quantities) -> Blocker | None:
    """Return a blocker with this reason if `wanted` exceeds `available`, or else None."""
    name = lacking(wanted, available)
    if name is None:
        return None
    needed, left = show(name, wanted[name]), show(name, max(available[name], ZERO))
    where = {Reason.NO_CAPACITY: "free", Reason.OVER_TASK_LIMIT: "left of its own limit"}
    return Blocker(reason, f"It needs {needed}, with {left} {where.get(reason, 'left')}.")


def _not_ready(turn: Turn, entry: TaskRecord, opens: datetime | None) -> Blocker | None:
    if entry.status == "held":
        return Blocker(Reason.HELD, f"It is held: {entry.task.reason or 'no reason was given'}.")
    if entry.status != "open":
        return Blocker(Reason.NOT_OPEN, f"Its status is {entry.status}.")
    for other in entry.task.after:
        prerequisite = turn.state.tasks.entries.get(other)
        if prerequisite is None:
            return Blocker(
                Reason.MISSING_PREREQUISITE, f"It waits for {other}, which is not known."
            )
        if prerequisite.status != "completed":
            return Blocker(
                Reason.BLOCKED, f"It waits for {other}, whose status is {prerequisite.status}."
            )
    if opens and opens > turn.now:
        return Blocker(Reason.NOT_YET, f"It cannot start before {opens.isoformat()}.")
    return None


def admit(
    turn: Turn, picks: Sequence[Pick], roster: Roster | None = None
) -> tuple[list[Admitted], list[Rejection]]:
    """Return the picks whose expected cost fits every limit, and rejections for the others.

    Holds are raised above the expected cost only from what is left after all picks are admitted. A
    worker that takes a spending cap is given its hold as the cap, so the caps together fit the
    budget.
    """
    if not picks:
        return [], []
    state = turn.state
    money, capacity = remaining(turn), free_capacity(state)
    needed = needed_to_finish(turn, money)
    money, urgent = less(money, needed), state.concerns.urgent_work()
    origins = {state.tasks[pick.task.id].origin for pick in picks}
    rooms = {origin: allowances.room(turn, origin) for origin in origins}
    runs_under_way = any(record.granted.awaits_launch for record in state.grants.open())
    passed: dict[str, tuple[Pick, Quantities]] = {}
    refused = []
    for pick in picks:
        entry, way = state.tasks[pick.task.id], pick.estimate
        if entry.id in passed:
            continue
        keep = kept_from(state, entry.id)
        blocker = (
            state.controls.blocker(turn.now, state.settings.zone)
            or _not_ready(turn, entry, way.not_before)
            or shortfall(Reason.OVER_TASK_LIMIT, way.cost, task_room(state, entry))
            or _no_money(roster.least_to_start(pick) if roster else way.cost, money, needed, keep)
            or allowances.shortfall(entry.origin, way.cost, rooms[entry.origin])
            or shortfall(Reason.NO_CAPACITY, way.needs, capacity)
            or (None if entry.id in urgent else _review_is_full(state, roster, len(passed)))
        )
        least = way.cost
        cap = roster.least_cap(pick, state.configuration.estimator.priors) if roster else ZERO
        if cap and not blocker:
            limits = (task_room(state, entry), rooms[entry.origin])
            cap = min(cap, *(each.get("usd", UNLIMITED) for each in limits))
            left = less(money, keep).get("usd", UNLIMITED)
            blocker = _no_room_for_cap(cap, left, others=runs_under_way or bool(passed))
            least = largest(least, {"usd": min(cap, left)})
        if blocker:
            refused.append(pick.rejected(*blocker))
        else:
            passed[entry.id] = pick, least
            money, capacity = less(money, least), less(capacity, way.needs)
            rooms[entry.origin] = less(rooms[entry.origin], least)

    admitted = []
    for task_id, (pick, least) in passed.items():
        entry = state.tasks[task_id]
        own, hold = task_room(state, entry), {}
        free = smallest(less(money, kept_from(state, task_id)), rooms[entry.origin])
        for name, size in least.items():
            room = min(size + free.get(name, UNLIMITED), own.get(name, UNLIMITED))
            hold[name] = max(size, min(pick.estimate.hold.get(name, ZERO), room))
        money = less(money, less(hold, least))
        rooms[entry.origin] = less(rooms[entry.origin], less(hold, least))
        admitted.append(Admitted(pick, FrozenDict(hold)))
    return admitted, refused


def _review_is_full(state: State, roster: Roster | None, starting: int) -> Blocker | None:
    """Block work that could bring the branches that wait for review past their limit."""
    if roster is None or not roster.makes_branches:
        return None
    waiting, most = state.reviews.unmerged, state.settings.max_unreviewed
    if waiting >= most:
        detail = f"It waits until you review; max_unreviewed is {most}, and {waiting} wait."
        return Blocker(Reason.REVIEW_FULL, detail)
    if waiting + len(state.grants.open_ids) + starting >= most:
        return Blocker(Reason.NO_CAPACITY, "It waits, since running work may fill your review.")
    return None


def _no_money(
    cost: Quantities, money: Quantities, needed: Quantities, keep: Quantities
) -> Blocker | None:
    """Block a cost above `money` less `keep`. What is `needed` by running work may come back."""
    if not lacking(cost, less(money, keep)):
        return None
    left = total([money, needed])
    if (name := lacking(cost, less(left, keep))) is None:
        return Blocker(
            Reason.NO_CAPACITY, "It waits, since the runs under way may need what is left."
        )
    free = show(name, max(less(left, keep)[name], ZERO))
    beside = beside_kept(name, still_kept(left, keep))
    return Blocker(
        Reason.OVER_BUDGET, f"It needs {show(name, cost[name])}, with {free} left{beside}."
    )


def still_kept(left: Quantities, keep: Quantities) -> Quantities:
    """Return how much of `keep` is still there, when `left` is left in all."""
    return FrozenDict({n: max(min(size, left[n]), ZERO) for n, size in keep.items() if n in left})


def _no_room_for_cap(cap: Decimal, left: Decimal, *, others: bool) -> Blocker | None:
    """Block a cap that does not fit. It may be cut to fit if no other run could free money."""
    if min(cap, left) <= 0:
        return Blocker(
            Reason.OVER_BUDGET, "Its agent needs a cap, and no dollars are left for one."
        )
    if cap > left and others:
        return Blocker(Reason.NO_CAPACITY, f"It waits until its cap of {show('usd', cap)} is free.")
    return None
