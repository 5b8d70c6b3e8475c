"""What has been spent, and in which window it counts."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from decimal import Decimal

from worthwhile.core.amounts import ZERO, Amounts, Totals, less, total
from worthwhile.core.budgets import Calendar, Limit, Rolling
from worthwhile.core.events import Event, Fact
from worthwhile.core.model import FrozenDict
from worthwhile.core.times import from_micros
from worthwhile.engine.grants import GrantClosed, Grants, Reservation


class EnvelopeOpened(Fact):
    """Spend on these resources counts from zero again, for limits that have no window."""

    TYPE = "envelope_opened"

    resources: tuple[str, ...]


class Charged(Fact):
    """Spend that is known in full when it is made, and so needs no grant to hold it."""

    cost: Amounts


@dataclass
class Charge:
    settled_at: datetime
    parts: list[Reservation]
    """The cost, laid over the reservations that paid for it."""
    origin: str | None = None


@dataclass
class Envelope:
    position: int
    spent: Decimal = ZERO
    by_origin: dict[str, Decimal] = field(default_factory=dict)


def _laid_over(cost: Totals, reservations: list[Reservation]) -> list[Reservation]:
    """A top-up is paid from the window that allowed it; an overrun falls on the last of them."""
    parts = []
    for each in reservations[:-1]:
        paid = {name: min(size, each.amounts.get(name, ZERO)) for name, size in cost.items()}
        parts.append(Reservation(each.position, each.at, FrozenDict(paid)))
        cost = less(cost, paid)
    last = reservations[-1]
    return [*parts, Reservation(last.position, last.at, FrozenDict(cost))]


@dataclass
class Books:
    charges: dict[str, Charge] = field(default_factory=dict)
    """By grant, in the order in which they settled."""
    envelopes: dict[str, Envelope] = field(default_factory=dict)

    def apply(self, fact: Fact, event: Event, grants: Grants) -> None:
        if isinstance(fact, EnvelopeOpened):
            self.envelopes |= {name: Envelope(event.position) for name in fact.resources}
        elif isinstance(fact, Charged):
            at = from_micros(event.at)
            self._book(
                f"e{event.position}", Charge(at, [Reservation(event.position, at, fact.cost)])
            )
        elif isinstance(fact, GrantClosed):
            if fact.grant_id in self.charges:
                self._enter(self.charges.pop(fact.grant_id), -1)
            record = grants[fact.grant_id]
            parts = _laid_over(fact.actual_cost, record.reservations)
            self._book(record.id, Charge(from_micros(event.at), parts, record.granted.origin))

    def _book(self, grant_id: str, charge: Charge) -> None:
        self.charges[grant_id] = charge
        self._enter(charge, 1)

    def _enter(self, charge: Charge, sign: int) -> None:
        for name, envelope in self.envelopes.items():
            inside = total(
                part.amounts for part in charge.parts if part.position > envelope.position
            )
            size = sign * inside.get(name, ZERO)
            envelope.spent += size
            if charge.origin:
                envelope.by_origin[charge.origin] = envelope.by_origin.get(charge.origin, 0) + size

    def spent(
        self, name: str, limit: Limit, now: datetime, zone: tzinfo, origin: str | None = None
    ) -> Decimal:
        """By everything, or only by the tasks of one `origin`."""
        match limit.window:
            case Calendar() as window:
                start, _ = window.around(now, zone)
                parts = [
                    p for each in self._since(start, origin) for p in each.parts if p.at >= start
                ]
            case Rolling(length):
                recent = (
                    each
                    for each in self._since(now - length, origin)
                    if each.settled_at + length > now
                )
                parts = [part for each in recent for part in each.parts]
            case None:
                envelope = self.envelopes.get(name) or Envelope(0)
                return envelope.by_origin.get(origin, ZERO) if origin else envelope.spent
        return sum((part.amounts.get(name, ZERO) for part in parts), ZERO)

    def refills_at(self, name: str, limit: Limit, now: datetime, zone: tzinfo) -> datetime | None:
        """When some of what was spent stops counting."""
        match limit.window:
            case Calendar() as window:
                return window.around(now, zone)[1]
            case Rolling(length):
                ends = [
                    each.settled_at + length
                    for each in self._since(now - length)
                    if any(part.amounts.get(name) for part in each.parts)
                ]
                return min((end for end in ends if end > now), default=None)
        return None

    def _since(self, start: datetime, origin: str | None = None) -> Iterator[Charge]:
        for charge in reversed(self.charges.values()):
            if charge.settled_at < start:
                return
            if origin is None or charge.origin == origin:
                yield charge
