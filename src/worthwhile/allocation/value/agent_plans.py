"""Every plan for some classes of tasks as arrays, and the best of them at given prices."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from worthwhile.allocation.model.snapshot import Candidate, Snapshot
from worthwhile.allocation.value.agent_caps import AgentWay
from worthwhile.estimates.agent_model import CAPS, Floats
from worthwhile.estimates.estimate import Estimate
from worthwhile.estimates.roster import Prospects, with_surprise

# A second try counts for this share, so that valuable work does not wait to save a little money.
LATER = 0.98
_NEVER = -1e30


class Prices(NamedTuple):
    usd: float
    minutes: float


class Plans(NamedTuple):
    """The best plan of each class: its first run, and the totals with any second try."""

    way: NDArray[np.intp]
    cap: NDArray[np.intp]
    surplus: Floats
    usd: Floats
    minutes: Floats


class _Runs:
    """The figures of some runs. The last axis is the cap."""

    def __init__(self, *shape: int) -> None:
        self.net = np.full(shape, _NEVER)
        self.success, self.share, self.usd, self.minutes = np.zeros((4, *shape))

    def fill(
        self, place: tuple[int, ...], way: Estimate, prospects: Prospects, caps: slice
    ) -> None:
        (success, usd), whole = prospects, float(way.cost.get("usd", 0))
        share = usd / whole if whole else np.ones(len(usd))
        gain = success * (way.value + way.downside) - way.downside
        net = np.where(success >= 0, way.reach * (gain - way.price * share), _NEVER)
        self.net[place][caps] = net[caps]
        self.success[place], self.share[place], self.usd[place] = success, share, whole * share
        self.minutes[place] = way.minutes * np.minimum(share, 1)

    def flatten_seconds(self) -> int:
        """Join the axes of the second way and its cap, and return how many caps were kept.

        Every other cap is enough, beside those that are the only one of some run.
        """
        pays = self.net > 0
        is_only = pays & (pays.sum(axis=3, keepdims=True) == 1)
        kept = pays.any(axis=(0, 1, 2)) & (np.arange(len(CAPS)) % 2 == 0)
        kept |= is_only.any(axis=(0, 1, 2))
        kept[-1] = True
        figures = (each[..., kept] for each in (self.net, self.usd, self.minutes))
        self.net, self.usd, self.minutes = (each.reshape(*each.shape[:2], -1) for each in figures)
        return int(kept.sum())

    def surplus(self, prices: Prices, priced: Floats) -> Floats:
        charge = prices.usd * self.usd
        if prices.minutes:
            charge += prices.minutes * self.minutes
        surplus: Floats = self.net - priced.reshape(-1, 1, 1) * charge
        return surplus


class AgentPlans:
    """By class, way and cap. Each class comes with whether it has time for a second try."""

    def __init__(
        self, snapshot: Snapshot, classes: Sequence[tuple[Candidate, bool]], *, hopeful: bool
    ) -> None:
        """If `hopeful`, each agent gets the benefit of the doubt about it."""
        count, width = len(classes), max(len(each.ways) for each, _ in classes)
        self._firsts = _Runs(count, width, len(CAPS))
        self._seconds = _Runs(count, width, width, len(CAPS))
        self.success, self.share = self._firsts.success, self._firsts.share
        self._hopeful = hopeful
        self._priced = np.array([float(not each.comes_first) for each, _ in classes])
        for number, (candidate, has_time) in enumerate(classes):
            ways = [AgentWay.of(way, snapshot) for way in candidate.ways]
            caps = [way.caps(may_cut=not candidate.comes_first) for way in ways]
            for first, way in enumerate(ways):
                prospects = way.roster.prospects(way.name, way.terms, hopeful=hopeful)
                self._firsts.fill((number, first), way.estimate, prospects, caps[first])
                if has_time and way.terms.attempts > 1 and not candidate.comes_first:
                    self._fill_seconds((number, first), ways, caps)
        self._second_caps = self._seconds.flatten_seconds()

    def _fill_seconds(
        self, place: tuple[int, int], ways: list[AgentWay], caps: list[slice]
    ) -> None:
        first = ways[place[1]]
        surprise = first.roster.surprise(first.name, first.terms.ease)
        for second, way in enumerate(ways):
            if way is not first:
                terms = with_surprise(way.terms, surprise)
                prospects = way.roster.prospects(way.name, terms, hopeful=self._hopeful)
                self._seconds.fill((*place, second), way.estimate, prospects, caps[second])

    def at(self, prices: Prices) -> Plans:
        """Return the best plan of each class. Its first run has to pay by itself."""
        firsts, seconds = self._firsts, self._seconds
        own, later = firsts.surplus(prices, self._priced), seconds.surplus(prices, self._priced)
        gains = LATER * np.maximum(later.max(axis=2), 0)
        surplus = np.where(own > 0, own + (1 - firsts.success) * gains[:, :, None], _NEVER)
        rows = np.arange(len(surplus))
        ways, caps = np.divmod(surplus.reshape(len(rows), -1).argmax(axis=1), len(CAPS))
        first, second = (rows, ways, caps), (rows, ways, later[rows, ways].argmax(axis=1))
        again = (1 - firsts.success[first]) * (gains[rows, ways] > 0)
        usd = firsts.usd[first] + again * seconds.usd[second]
        minutes = firsts.minutes[first] + again * seconds.minutes[second]
        return Plans(ways, caps, surplus[first], usd, minutes)

    def second(self, number: int, way: int, prices: Prices) -> tuple[int, float]:
        """Return the way to try should this one fail, and its surplus. That is 0 if none pays."""
        seconds, place = self._seconds, (number, way)
        charge = prices.usd * seconds.usd[place] + prices.minutes * seconds.minutes[place]
        surplus = seconds.net[place] - charge
        return int(surplus.argmax()) // self._second_caps, LATER * max(float(surplus.max()), 0)

    def is_priced(self, number: int) -> bool:
        """Return whether the class has to earn the prices. Pinned tasks do not."""
        return bool(self._priced[number])

    def equals(self, number: int, way: int) -> list[int]:
        """Return the ways whose figures are the same as this one's."""
        nets = self._firsts.net[number]
        same: list[int] = np.flatnonzero((nets == nets[way]).all(axis=1)).tolist()
        return same

    def higher(self, number: int, way: int, cap: int, steps: int) -> int:
        """Return a cap up to `steps` higher, as far as it is allowed."""
        allowed = np.flatnonzero(self._firsts.net[number, way] > _NEVER)
        return min(cap + steps, int(allowed[-1]))
