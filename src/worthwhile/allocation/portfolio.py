"""Balancing the kinds of work: by what each adds to later work, and by a small reserve."""

import math
from collections import defaultdict
from datetime import timedelta

from worthwhile.allocation.chains import replacing
from worthwhile.allocation.market import Market
from worthwhile.allocation.snapshot import Candidate, Snapshot
from worthwhile.core.bearings import Improvement

# How far ahead an improvement is counted when nothing else bounds it.
LOOKAHEAD = timedelta(days=30)
# A kind that is owed its reserve has its best task counted at this many times its worth. So the
# reserve is never spent on work that is far worse than what it displaces.
RESERVE_WEIGHT = 3


def with_improvements(snapshot: Snapshot, market: Market) -> Snapshot:
    improvers = [each for each in snapshot.candidates if each.task.improves and not each.barred]
    repair = _cost_of_repair(snapshot, market, improvers) if improvers else math.inf
    changed = {}
    for each in improvers:
        effect = _effect(snapshot, market, each, repair)
        changed[each.task.id] = each.valued(w.plus(w.reach * w.success * effect) for w in each.ways)
    return replacing(snapshot, changed)


def _effect(snapshot: Snapshot, market: Market, candidate: Candidate, repair: float) -> float:
    """Dollars that later work gains, or loses, if the task completes."""
    task, way = candidate.task, candidate.best
    change = task.improves or Improvement(by=0)
    gains = sum(gain for kind, gain in market.gains.items() if kind in (change.kinds or [kind]))
    if market.window is None:
        own = way.success * way.value if task.kind in (change.kinds or [task.kind]) else 0
        return change.by * max(gains - own, 0)
    ahead = LOOKAHEAD if snapshot.horizon is None else snapshot.horizon
    ahead = max(ahead - timedelta(minutes=way.minutes), timedelta())
    lasts = ahead if change.days is None else min(ahead, timedelta(days=change.days))
    effect = change.by * gains * (lasts / market.window.length)
    if change.by >= 0:
        return effect
    # Debt costs the lesser of living with it, and bearing it for a window and then repairing it.
    return max(effect, change.by * gains + math.log1p(change.by) * repair)


def _cost_of_repair(snapshot: Snapshot, market: Market, improvers: list[Candidate]) -> float:
    """The least that repair work has lately cost for a unit of improvement, on a log scale."""
    offers = [
        (each.improves_by, each.net_value, each.cost.get(market.resource, 0))
        for each in snapshot.outlook.repairs
    ]
    offers += [
        (each.task.improves.by, each.best.net_value, market.size(each.best))
        for each in improvers
        if each.task.improves and each.task.kind == "repair"
    ]
    costs = (
        max(market.price * size - net_value, 0) / math.log1p(by)
        for by, net_value, size in offers
        if by > 0
    )
    return min(costs, default=math.inf)


def with_reserves(snapshot: Snapshot) -> tuple[Snapshot, set[str]]:
    """Also returns the tasks that a reserve speaks for."""
    outlook = snapshot.outlook
    spent = sum(outlook.spent_by_kind.values())
    owed = {
        kind: share * spent - outlook.spent_by_kind.get(kind, 0)
        for kind, share in outlook.reserves.items()
    }
    if all(size <= 0 for size in owed.values()):
        return snapshot, set()
    eligible: dict[str, list[Candidate]] = defaultdict(list)
    for each in snapshot.candidates:
        way = each.best
        if not each.barred and way.net_value > 0 < way.price <= owed.get(each.task.kind, 0):
            eligible[each.task.kind].append(each)
    changed = {}
    for candidates in eligible.values():
        best = max(candidates, key=lambda c: (c.best.net_value / c.best.price, c.task.id))
        ways = tuple(way.plus((RESERVE_WEIGHT - 1) * max(way.net_value, 0)) for way in best.ways)
        changed[best.task.id] = best.valued(ways)
    return replacing(snapshot, changed), set(changed)
