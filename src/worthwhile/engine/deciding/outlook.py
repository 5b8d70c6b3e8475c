"""Building the outlook that a policy uses to pace spending."""

from collections.abc import Iterator
from datetime import datetime

from worthwhile.allocation.model.outlook import Arrival, Outlook, Window
from worthwhile.core.budgets import Rolling
from worthwhile.engine.deciding.estimating import Estimates
from worthwhile.engine.state.arrivals import ClaimedArrival, length_of
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import governor
from worthwhile.estimates.learning import COST, Findings
from worthwhile.estimates.track_records import MINUTES, NO_EVIDENCE, SUCCESS, VALUE


def outlook_of(turn: Turn, estimates: Estimates) -> Outlook:
    history, settings = turn.state.arrival_history, turn.state.settings
    windows, now = tuple(_windows(turn)), turn.now.timestamp()
    prices = {name: float(price) for name, price in settings.prices.items()}

    def estimated(claims: list[ClaimedArrival]) -> list[Arrival]:
        return [
            _arrival(each, estimates.findings(each.profile, each.cost), prices, now)
            for each in (claims if windows else ())
        ]

    return Outlook(
        windows=windows,
        arrivals=estimated(history.arrivals),
        repairs=estimated(history.repairs),
        watched=0.0 if history.since is None else now - history.since,
        spent_by_kind=history.spent_by_kind,
        reserves={str(kind): share for kind, share in settings.reserves.items()},
    )


def _windows(turn: Turn) -> Iterator[Window]:
    """Yield each recurring limit as ordinary work has it, without the part that is kept."""
    budget, keep = turn.state.settings.budget, turn.state.settings.keep
    limits = (limit for each in budget.values() for limit in each)
    for limit, balance in zip(limits, governor.balances(turn), strict=True):
        length, kept = length_of(limit), keep.get(balance.resource, 0)
        if length is None or limit.amount <= kept:
            continue
        size, left = float(limit.amount - kept), max(float(balance.remaining - kept), 0.0)
        closes: datetime = balance.refills_at or turn.now
        if isinstance(limit.window, Rolling):
            # A rolling window never closes, so give what is left the time it lasts at an even pace.
            closes = turn.now + length * (left / size)
        yield Window(balance.resource, size, left, length, closes)


def _arrival(
    claimed: ClaimedArrival, found: Findings, prices: dict[str, float], now: float
) -> Arrival:
    value, success, cost, minutes = claimed.value, claimed.success, claimed.cost, claimed.minutes
    if found:
        value *= found.get(VALUE, NO_EVIDENCE).ratio
        success = min(success * found.get(SUCCESS, NO_EVIDENCE).ratio, 1.0)
        minutes *= found.get(MINUTES, NO_EVIDENCE).ratio
        cost = {n: size * found.get(COST + n, NO_EVIDENCE).ratio for n, size in cost.items()}
    net_value = success * value - (1 - success) * claimed.downside
    for name, price in prices.items():
        net_value -= price * cost.get(name, 0.0)
    return Arrival(
        now - claimed.at,
        claimed.patience,
        claimed.delay,
        claimed.profile.kind,
        success * value,
        net_value,
        cost,
        minutes,
        claimed.improves_by,
    )
