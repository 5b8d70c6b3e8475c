"""From a task's claims to what is expected of each way to run it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from worthwhile.core.amounts import NOTHING, UNLIMITED, Quantities, largest, rounded
from worthwhile.core.model import FrozenDict
from worthwhile.core.task import Task
from worthwhile.estimates.history import CostHistory
from worthwhile.estimates.priors import Priors

DOLLARS_ONLY = FrozenDict(usd=Decimal(1))


@dataclass(frozen=True, slots=True)
class Estimate:
    option: str | None
    value: float
    success: float
    downside: float
    claimed: Quantities
    """The cost as stated or guessed, before anything learned."""
    cost: Quantities
    hold: Quantities
    price: float
    """The expected cost in dollars."""
    minutes: float
    needs: Quantities
    guessed: tuple[str, ...]
    not_before: datetime | None = None

    @property
    def net_value(self) -> float:
        return self.net_value_at(1.0)

    def net_value_at(self, share: float) -> float:
        """The expected net value if only this share of the value can still be had."""
        return self.success * self.value * share - (1 - self.success) * self.downside - self.price

    @property
    def uncertainty(self) -> float:
        """The standard deviation of the payoff, in dollars."""
        return math.sqrt(self.success * (1 - self.success)) * (self.value + self.downside)


def price_of(cost: Quantities, prices: Quantities) -> float:
    return sum((float(cost[name] * price) for name, price in prices.items() if name in cost), 0.0)


def _scaled(size: Decimal, factor: float) -> Decimal:
    return rounded(Decimal(f"{float(size) * factor:.4g}"))


def cost_group(task: Task, *, guessed: bool) -> str:
    """Tasks whose cost claims are taken to err alike."""
    return "guessed" if guessed else f"stated by {task.source or ''}"


@dataclass(frozen=True)
class Estimator:
    priors: Priors
    prices: Quantities
    history: CostHistory
    max_per_task: Quantities

    def ways(self, task: Task, floors: Mapping[str | None, Quantities]) -> tuple[Estimate, ...]:
        """`floors` is what earlier runs of each option have shown that it costs at least."""
        names: list[str | None] = [option.name for option in task.options] or [None]
        return tuple(self._estimate(task, name, floors.get(name, NOTHING)) for name in names)

    def _estimate(self, task: Task, option: str | None, floor: Quantities) -> Estimate:
        way = task.under(option)
        guessed = [name for name in ("value", "cost", "minutes") if getattr(way, name) is None]
        success = way.success
        if success is None and way.value is None:
            success = self.priors.success
            guessed.append("success")
        claimed = self.priors.cost(way) if way.cost is None else way.cost
        cost, hold = self._learned(cost_group(task, guessed=way.cost is None), claimed)
        if way.cost is None and self.max_per_task:
            # Our own guess must not shut a task out that the operator's cap would let try.
            caps = self.max_per_task
            cost = {name: min(size, caps.get(name, UNLIMITED)) for name, size in cost.items()}
        if floor:
            cost, hold = largest(cost, floor), largest(hold, floor)
        return Estimate(
            option=option,
            value=self.priors.value(way) if way.value is None else way.value,
            success=1.0 if success is None else success,
            downside=way.downside,
            claimed=claimed,
            cost=cost,
            hold=hold,
            price=price_of(cost, self.prices),
            minutes=self.priors.minutes if way.minutes is None else way.minutes,
            needs=way.needs,
            guessed=tuple(guessed),
            not_before=way.not_before,
        )

    def at_cost(self, way: Estimate, cost: Quantities) -> Estimate:
        """The estimate, with a cost that its requester vouches for. The rest is as stated."""
        if "cost" not in way.guessed:
            cost = {**way.cost, **cost}
        guessed = tuple(name for name in way.guessed if name != "cost")
        price = price_of(cost, self.prices)
        return replace(way, claimed=cost, cost=cost, hold=cost, price=price, guessed=guessed)

    def _learned(self, group: str, claimed: Quantities) -> tuple[Quantities, Quantities]:
        if group not in self.history.ratios:
            return claimed, claimed
        cost, hold = dict(claimed), dict(claimed)
        for name, size in claimed.items():
            mean, high = self.history.factors(group, name)
            if (mean, high) != (1, 1):
                cost[name] = _scaled(size, mean)
                hold[name] = _scaled(size, high)
        return cost, hold
