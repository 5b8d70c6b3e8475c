"""Reserving the worst-case cost of a model call before it is made, and booking it afterwards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from worthwhile.allocation.model.snapshot import Blocker
from worthwhile.core.amounts import (
    UNLIMITED,
    ZERO,
    Quantities,
    lacking,
    less,
    rounded,
    show,
    smallest,
    total,
)
from worthwhile.core.model import FrozenDict
from worthwhile.engine.state.grant_events import HoldRaised, Stop
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.reports import METERED, Metered
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import allowances, governor, reporting
from worthwhile.engine.work.holds import Holds, still_to_come

NO_CALLS = FrozenDict(dict.fromkeys(METERED, ZERO))


@dataclass(frozen=True)
class CallBound:
    """The most that a call can cost, given a cap on the tokens of its reply."""

    input: Quantities
    per_token: Quantities
    least: int
    """The lowest cap at which the reply is still useful."""
    most: int
    """The cap that the call asks for."""

    def at(self, cap: int) -> dict[str, Decimal]:
        return {n: rounded(size + cap * self.per_token[n]) for n, size in self.input.items()}

    def cap_within(self, room: Quantities) -> int | None:
        """Return the highest useful cap that fits, if one does."""
        if lacking(self.at(self.least), room):
            return None
        caps = (
            int((room[name] - self.input[name]) / rate)
            for name, rate in self.per_token.items()
            if rate and room.get(name, UNLIMITED) != UNLIMITED
        )
        return max(min([self.most, *caps]), self.least)


@dataclass(frozen=True)
class Admission:
    """The answer to a call. With neither a cap nor a refusal, it should ask again soon."""

    cap: int | None = None
    refusal: Blocker | None = None


@dataclass(frozen=True)
class _Limit:
    """The budget, an allowance or a task's own limit, with the open grants that share it."""

    unspent: Quantities
    records: Sequence[GrantRecord]


def begin(turn: Turn, record: GrantRecord) -> None:
    """Note that the grant's worker is behind the gateway."""
    report = turn.report_of(record)
    turn.note_report(record.id, report.model_copy(update={"metered": report.metered or Metered()}))


def reserve(
    turn: Turn, record: GrantRecord, call: str, bound: CallBound, *, may_lower: bool, may_wait: bool
) -> Admission:
    """Reserve a call's cost, tell it to wait, or stop its run.

    A call waits rather than have its cap lowered on account of other calls, unless `may_lower`.
    """
    if _metered(turn, record).reserved.get(call):
        # The request is repeated, since the database's answer was lost.
        return Admission(bound.cap_within(_metered(turn, record).reserved[call]))
    limits = _limits(turn, record)
    reporting.apply_cut_off(turn, record, _count(turn, record))
    has_hold = not (record.closed or record.stop) and _top_up(turn, record, limits)
    if record.stop:
        return Admission(refusal=Blocker(record.stop.reason, record.stop.detail))
    if record.closed:
        return Admission(refusal=Blocker(Stop.SETTLED, "Its grant has ended."))

    def promised(limit: _Limit) -> Quantities:
        return Holds.of(turn, limit.records).promised

    def without_calls(limit: _Limit) -> Quantities:
        return less(promised(limit), total(turn.report_of(e).reserved for e in limit.records))

    def spent(limit: _Limit) -> Quantities:
        return total(turn.report_of(each).cost for each in limit.records)

    cap = bound.cap_within(_room(limits, promised)) if has_hold else None
    if cap is not None:
        if may_lower or cap == bound.most or cap == bound.cap_within(_room(limits, without_calls)):
            _note_call(turn, record, call, bound.at(cap))
            return Admission(cap)
        return Admission()
    if may_wait and bound.cap_within(_room(limits, spent)) is not None:
        return Admission()
    refusal = _out_of_money(bound, _room(limits[:1], spent), _room(limits, promised))
    reporting.ask_to_stop(turn, record, *refusal, record.position)
    return Admission(refusal=refusal)


def book(turn: Turn, record: GrantRecord, call: str, cost: Quantities | None) -> None:
    """Replace a call's reservation by its cost. If that is not known, the reservation is booked."""
    metered = _metered(turn, record)
    if call not in metered.reserved:
        return
    reserved = dict(metered.reserved)
    reservation = reserved.pop(call)
    spent = total([turn.report_of(record).cost, reservation if cost is None else cost])
    _update(turn, record, spent, reserved=reserved, estimated=metered.estimated or cost is None)
    # It is held at once, so that it counts in the budget's present window.
    limited = {name for limit in _limits(turn, record) for name in limit.unspent}
    over = {n: size for n, size in less(spent, record.hold).items() if size > 0 and n in limited}
    _raise_hold(turn, record, over)


def book_open_calls(turn: Turn, record: GrantRecord) -> None:
    """Book the reservation of each call whose cost will now never be known."""
    for call in _metered(turn, record).reserved:
        book(turn, record, call, None)


def _metered(turn: Turn, record: GrantRecord) -> Metered:
    return turn.report_of(record).metered or Metered()


def _count(turn: Turn, record: GrantRecord) -> Quantities:
    """Return what the gateway has booked to the grant."""
    cost = turn.report_of(record).cost
    return {name: cost[name] for name in METERED} if _metered(turn, record).calls else NO_CALLS


def _update(turn: Turn, record: GrantRecord, cost: Quantities, **changes: Any) -> None:
    metered = _metered(turn, record).model_copy(update=changes)
    report = turn.report_of(record).model_copy(
        update={"cost": FrozenDict(cost), "metered": metered}
    )
    turn.note_report(record.id, report)


def _note_call(turn: Turn, record: GrantRecord, call: str, reservation: Quantities) -> None:
    metered, cost = _metered(turn, record), {**turn.report_of(record).cost, **_count(turn, record)}
    reserved = {**metered.reserved, call: reservation}
    _update(turn, record, cost, calls=metered.calls + 1, reserved=reserved)


def _limits(turn: Turn, record: GrantRecord) -> list[_Limit]:
    """Return the limits on a grant, with its task's own first."""
    state, origin, running = turn.state, record.granted.origin, turn.state.grants.open()
    return [
        _Limit(governor.task_room(state, state.tasks[record.task_id]), [record]),
        _Limit(
            allowances.unspent(turn, origin), [e for e in running if e.granted.origin == origin]
        ),
        _Limit(less(governor.unspent(turn), governor.kept_from(state, record.task_id)), running),
    ]


def _room(limits: Sequence[_Limit], taken: Callable[[_Limit], Quantities]) -> Quantities:
    """Return the least that any limit has left of each resource."""
    return smallest(*(less(each.unspent, taken(each)) for each in limits if each.unspent))


def _top_up(turn: Turn, record: GrantRecord, limits: Sequence[_Limit]) -> bool:
    """Raise a hold that is used up, if finishing is worth it. Return whether any hold is left."""
    hold, limited = record.hold, {name for limit in limits for name in limit.unspent}
    to_come = {
        name: still_to_come(record, name, size, turn.report_of(record).progress)
        for name, size in _count(turn, record).items()
        if name in limited and size and size >= hold.get(name, ZERO)
    }
    if not to_come:
        return True
    if refusal := reporting.not_worth_it(turn, record, to_come):
        reporting.ask_to_stop(turn, record, *refusal, record.position, to_come)
        return False
    free = smallest(*(Holds.of(turn, each.records).free(each.unspent) for each in limits))
    if any(free[name] <= 0 for name in to_come):
        return False
    _raise_hold(turn, record, {name: min(size, free[name]) for name, size in to_come.items()})
    return True


def _raise_hold(turn: Turn, record: GrantRecord, added: Quantities) -> None:
    if any(added.values()):
        report = turn.report_of(record)
        fact = HoldRaised(
            grant_id=record.id,
            task_id=record.task_id,
            reported=report.cost,
            added=added,
            progress=report.progress,
        )
        turn.record(fact, record.position)


def _out_of_money(bound: CallBound, own_room: Quantities, room: Quantities) -> Blocker:
    needed = bound.at(bound.least)
    reason, where = Stop.OVER_BUDGET, "the budget"
    if lacking(needed, own_room):
        reason, where, room = Stop.OVER_TASK_LIMIT, "the limit for one task", own_room
    if (name := lacking(needed, room)) is None:
        return Blocker(reason, "It has used its hold, and the rest is held for other runs.")
    left = show(name, max(room[name], ZERO))
    return Blocker(
        reason, f"Its next call could cost {show(name, needed[name])}, and {where} has {left} left."
    )
