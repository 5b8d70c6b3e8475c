"""Adding the money that is kept for urgent and pinned work to a plan that has such work."""

from collections.abc import Iterable
from dataclasses import replace

from worthwhile.allocation.model.chains import replacing
from worthwhile.allocation.model.snapshot import Snapshot
from worthwhile.allocation.solver.screening import over_budget, screen
from worthwhile.core.amounts import NOTHING, ZERO, Quantities, lacking, less, total
from worthwhile.estimates.estimate import Estimate


def with_kept_money(snapshot: Snapshot) -> Snapshot:
    """Release as much of `kept` as the urgent and pinned tasks need beyond `remaining`.

    They are funded first, so none of it is left for ordinary work.
    """
    if not snapshot.kept:
        return snapshot
    snapshot = _without_the_unaffordable(snapshot)
    lacked = less(_needed_first(snapshot), snapshot.remaining)
    freed = {n: min(size, max(lacked.get(n, ZERO), ZERO)) for n, size in snapshot.kept.items()}
    return replace(
        snapshot, remaining=total([snapshot.remaining, freed]), kept=less(snapshot.kept, freed)
    )


def _in_reach(snapshot: Snapshot, ways: Iterable[Estimate]) -> list[Estimate]:
    """Return the ways that all the money could pay for. An agent's run can be capped to fit."""
    refunds = (run.work.refund for run in snapshot.running.values() if run.work)
    reach = total([snapshot.remaining, snapshot.kept, *refunds])
    return [way for way in ways if way.agent or not lacking(way.cost, reach)]


def _without_the_unaffordable(snapshot: Snapshot) -> Snapshot:
    """Block the urgent and pinned tasks that even the kept money cannot pay for, and say so."""
    whole = replace(snapshot, remaining=total([snapshot.remaining, snapshot.kept]), kept=NOTHING)
    blocked = {
        each.task.id: replace(each, blocker=over_budget(each.best, whole))
        for each in snapshot.candidates
        if each.comes_first and not each.blocker and not _in_reach(snapshot, each.ways)
    }
    return replacing(snapshot, blocked)


def _needed_first(snapshot: Snapshot) -> Quantities:
    """Return the cost of the urgent and pinned tasks that wait for no ordinary one."""
    first = tuple(each for each in snapshot.candidates if each.comes_first)
    costs = []
    for each in screen(replace(snapshot, candidates=first, remaining={})).contenders:
        if within := _in_reach(snapshot, (mode.estimate for mode in each.modes)):
            costs.append(max(within, key=lambda way: way.net_value).cost)
    return total(costs)
