"""Adding the money that is kept for urgent and pinned work to a plan that has such work."""

from dataclasses import replace

from worthwhile.allocation.model.snapshot import Snapshot
from worthwhile.allocation.solver.screening import screen
from worthwhile.core.amounts import ZERO, Quantities, lacking, less, total


def with_kept_money(snapshot: Snapshot) -> Snapshot:
    """Release as much of `kept` as the urgent and pinned tasks need beyond `remaining`.

    They are funded first, so none of it is left for ordinary work.
    """
    if not snapshot.kept:
        return snapshot
    lacked = less(_needed_first(snapshot), snapshot.remaining)
    freed = {n: min(size, max(lacked.get(n, ZERO), ZERO)) for n, size in snapshot.kept.items()}
    return replace(
        snapshot, remaining=total([snapshot.remaining, freed]), kept=less(snapshot.kept, freed)
    )


def _needed_first(snapshot: Snapshot) -> Quantities:
    """Return the cost of the urgent and pinned tasks that wait for no ordinary one."""
    refunds = (run.work.refund for run in snapshot.running.values() if run.work)
    reach = total([snapshot.remaining, snapshot.kept, *refunds])
    first = tuple(each for each in snapshot.candidates if each.comes_first)
    costs = []
    for each in screen(replace(snapshot, candidates=first, remaining={})).contenders:
        # An agent's run can be capped at what is left.
        ways = [mode.estimate for mode in each.modes]
        if within := [way for way in ways if way.agent or not lacking(way.cost, reach)]:
            costs.append(max(within, key=lambda way: way.net_value).cost)
    return total(costs)
