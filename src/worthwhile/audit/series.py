"""Totals for charts: spend over time, and funding by priority."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from worthwhile.audit.records import Allocation
from worthwhile.audit.scope import Scope

MOST_BARS = 42
_STEPS = [timedelta(minutes=size) for size in (1, 10, 60, 360, 1440, 7 * 1440, 30 * 1440)]


@dataclass(frozen=True)
class Band:
    label: str
    tasks: int
    funded: int


@dataclass(frozen=True)
class Series:
    unit: str
    """`dollars`, or `starts` where no cost is known."""
    times: tuple[datetime, ...]
    """When each period begins."""
    by_kind: Mapping[str, list[float]]
    by_origin: Mapping[str, list[float]]
    bands: tuple[Band, ...]
    """Highest priority first."""
    by_priority: Mapping[str, list[float]]
    """Dollars, including those that were joined to no task."""


def series(scope: Scope) -> Series:
    times = _periods(scope) if scope.timed and scope.outlays else []
    edges = [each.timestamp() for each in times]

    def by(group: Callable[[Allocation], str | None]) -> dict[str, list[float]]:
        totals: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(edges))
        for each, weight in zip(scope.allocations, scope.weights, strict=True):
            if each.started_at is not None:
                period = max(bisect_right(edges, each.started_at) - 1, 0)
                totals[group(each) or "unknown"][period] += weight
        return {name: [round(each, 6) for each in totals[name]] for name in sorted(totals)}

    kinds, origins = by(lambda each: each.standing.kind), by(lambda each: each.origin)
    priorities: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(edges))
    for outlay in scope.outlays:
        if outlay.at is not None and outlay.usd:
            totals = priorities[scope.priority_of(outlay.task_id)]
            period = max(bisect_right(edges, outlay.at) - 1, 0)
            totals[period] = round(totals[period] + outlay.usd, 6)
    unit = "dollars" if priorities else scope.currency
    return Series(unit, tuple(times), kinds, origins, _bands(scope), dict(priorities))


def _periods(scope: Scope) -> list[datetime]:
    first, last = scope.moment(scope.start), scope.moment(scope.end)
    fitting = (step for step in _STEPS if (last - first) / step <= MOST_BARS)
    step = next(fitting, timedelta(days=math.ceil((last - first).days / MOST_BARS)))
    midnight = first.replace(hour=0, minute=0, second=0)
    first = midnight + (first - midnight) // step * step
    return [first + step * number for number in range((last - first) // step + 1)]


def _bands(scope: Scope) -> tuple[Band, ...]:
    groups: dict[str, list[str]] = defaultdict(list)
    for task_id, rank in scope.ranks.items():
        groups[rank].append(task_id)
    funded = {each.task_id for each in scope.allocations}
    return tuple(
        Band(label, len(ids), len(funded.intersection(ids))) for label, ids in groups.items()
    )
