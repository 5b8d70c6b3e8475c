"""The engine's policy: adjust what each task is worth now, plan, and weigh any interruption."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from worthwhile.allocation.chains import discounted
from worthwhile.allocation.choose import best_first
from worthwhile.allocation.dispatch import dispatch
from worthwhile.allocation.market import Market, market_of
from worthwhile.allocation.pacing import Unpaced, paced
from worthwhile.allocation.portfolio import with_improvements, with_reserves
from worthwhile.allocation.snapshot import Choice, Pick, Rejection, Snapshot
from worthwhile.allocation.switching import Switching


@dataclass(frozen=True)
class Allocator:
    """Each step is a field, so that an experiment can assemble one with another in its place."""

    chains: Callable[[Snapshot], Snapshot] = discounted
    improvements: Callable[[Snapshot, Market], Snapshot] = with_improvements
    reserves: Callable[[Snapshot], tuple[Snapshot, set[str]]] = with_reserves
    pacing: Callable[[Snapshot, Market], Unpaced] = paced

    def __call__(self, snapshot: Snapshot, /) -> Choice:
        valued = self.chains(snapshot)
        looks_ahead = valued.outlook.windows or any(c.task.improves for c in valued.candidates)
        market = market_of(valued) if looks_ahead else Market("usd", None, 0.0, {})
        valued = self.improvements(valued, market)
        favoured, reserved = self.reserves(valued)
        pacing = self.pacing(favoured, market)
        choice = Switching(pacing.snapshot, dispatch, pacing.charged).choose()
        if pacing.snapshot is valued:
            return choice
        return _at_true_worth(choice, valued, pacing, reserved)


def _at_true_worth(choice: Choice, valued: Snapshot, pacing: Unpaced, reserved: set[str]) -> Choice:
    """Reserves and pacing steer the choice, but the record shows what work is expected to net."""
    true = {(c.task.id, way.option): way for c in valued.candidates for way in c.ways}
    steered = {(c.task.id, w.option): w.premium for c in pacing.snapshot.candidates for w in c.ways}

    def steer(task_id: str, option: str | None) -> float:
        return steered[task_id, option] - true[task_id, option].premium

    def picked(pick: Pick) -> Pick:
        name = pick.task.id, pick.estimate.option
        return replace(
            pick,
            estimate=true[name],
            net_value=pick.net_value if pick.informs else pick.net_value - steer(*name),
            unlocked_value=pick.unlocked_value + (name[0] not in reserved) * max(steer(*name), 0),
            reserved=pick.task.id in reserved,
        )

    planned = [pick.task.id for pick in choice.picks]
    planned += [each.task_id for each in choice.rejected if each.planned]
    pressing = any(map(pacing.is_pressing, planned))

    def rejected(each: Rejection) -> Rejection:
        if change := steer(each.task_id, each.option):
            each = replace(each, net_value=each.net_value - change)
            if bar := pacing.explained(each, pressing):
                return replace(each, reason=bar[0], detail=bar[1])
        return each

    return replace(
        choice,
        picks=tuple(map(picked, choice.picks)),
        rejected=best_first([rejected(each) for each in choice.rejected]),
        bound=None if any(steer(*name) for name in true) else choice.bound,
        shadow_price=pacing.price,
    )
