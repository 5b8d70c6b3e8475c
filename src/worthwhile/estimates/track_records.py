"""What outcomes have shown about each source's claims. docs/allocation.md gives the method."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

from worthwhile.estimates.ratios import LATEST, Belief, Tally, ninetieth, refined

HOUR = 3600 * 10**6
HALF_LIFE_HOURS = 7 * 24
ENOUGH = 3
# Or one bill on a tiny claim would price its whole group out, and nothing would run to correct it.
LARGEST_RATIO = 10.0
SMALLEST_RATIO = 0.02
# A smaller correction is noise, and would only make choices flicker.
NEGLIGIBLE = 0.03
MOST_RECORDS = 20_000
# The prior chances that a source's claims are off, that a part of its work differs from the rest,
# and that it has lately changed.
OFF, PART_DIFFERS, CHANGED = 0.5, 0.25, 0.1
VALUE, SUCCESS, MINUTES = "value", "success", "minutes"


class Measure(NamedTuple):
    """One figure of one source. Our own guesses are judged apart from what was stated."""

    name: str
    """`value`, `success`, `minutes`, or `cost.` and a resource."""
    guessed: bool
    source: str
    parts: tuple[str, ...]
    """Ever narrower groups of the source's work: option, kind, type."""

    def groups(self) -> list[str]:
        keys = [f"{self.name}\n{self.guessed:d}\nof {self.source}"]
        for part in self.parts:
            keys.append(f"{keys[-1]}\n{part}")
        return keys

    @property
    def peers(self) -> str:
        """The same option and kind, from any source."""
        return "\n".join([self.name, f"{self.guessed:d}", "all", *self.parts[:2]])


@dataclass(frozen=True, slots=True)
class Evidence:
    """What to multiply a claim by."""

    ratio: float = 1.0
    error: float = 0.0
    """The standard deviation of `ratio`."""
    high: float = 1.0
    """The 90th percentile for one run."""
    runs: int = 0


NO_EVIDENCE = Evidence()


@dataclass(slots=True)
class Record:
    hour: int
    runs: int = 0
    sources: int = 0
    all: Tally = field(default_factory=Tally)
    latest: Tally = field(default_factory=Tally)

    def fade(self, hour: int) -> float:
        return math.pow(0.5, max(hour - self.hour, 0) / HALF_LIFE_HOURS)

    def add(self, ratio: float, weight: float, hour: int) -> None:
        left = self.fade(hour)
        self.all, self.latest = self.all.times(left), self.latest.times(left * (1 - 1 / LATEST))
        self.all.add(ratio, weight)
        self.latest.add(ratio, weight)
        self.hour, self.runs = max(hour, self.hour), self.runs + 1


@dataclass
class TrackRecords:
    records: dict[str, Record] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._hour = 0
        self._known: dict[Measure, Evidence] = {}

    def observe(self, measure: Measure, ratio: float, at: int, weight: float = 1.0) -> None:
        ratio, hour = max(-LARGEST_RATIO, min(ratio, LARGEST_RATIO / weight)), at // HOUR
        keys = measure.groups()
        newcomer = keys[:3][-1] not in self.records
        for key in [*keys, measure.peers]:
            self.records.setdefault(key, Record(hour)).add(ratio, weight, hour)
        self.records[measure.peers].sources += newcomer
        self._known = {}
        if len(self.records) > MOST_RECORDS:
            kept = sorted(self.records.items(), key=lambda each: -each[1].hour)
            self.records = dict(kept[: MOST_RECORDS // 2])

    def evidence(self, measure: Measure, at: int) -> Evidence:
        hour = at // HOUR
        if hour != self._hour:
            self._hour, self._known = hour, {}
        if measure not in self._known:
            self._known[measure] = self._weighed(measure, hour)
        return self._known[measure]

    def _weighed(self, measure: Measure, hour: int) -> Evidence:
        coin = measure.name == SUCCESS
        chain = [self.records[key] for key in measure.groups() if key in self.records]
        if not chain or chain[0].runs < ENOUGH:
            return self._of_peers(measure, hour, coin)
        belief, narrowest = Belief(), chain[0]
        for record in chain:
            first = record is chain[0]
            # A group with the same runs as the wider one has nothing to add.
            if first or ENOUGH - 1 <= record.runs < narrowest.runs:
                tally = record.all.times(record.fade(hour))
                belief = refined(belief, tally, OFF if first else PART_DIFFERS, coin=coin)
                narrowest = record
        if narrowest.all.runs > 1.5 * narrowest.latest.runs:
            latest = narrowest.latest.times(narrowest.fade(hour))
            belief = refined(belief, latest, CHANGED, coin=coin)
        widest = narrowest if narrowest.runs >= 2 * ENOUGH else chain[0]
        return _evidence(belief, widest, narrowest.runs, hour)

    def _of_peers(self, measure: Measure, hour: int, coin: bool) -> Evidence:
        """A new source is judged by its kind. Each other source counts once, however busy."""
        record = self.records.get(measure.peers)
        if record is None or record.sources < 2 or record.runs < ENOUGH:
            return NO_EVIDENCE
        tally = record.all.times(record.fade(hour))
        tally = tally.times(min(1.0, record.sources / max(tally.runs, 1e-9)))
        return _evidence(refined(Belief(), tally, PART_DIFFERS, coin=coin), record, 0, hour)


def _evidence(belief: Belief, scattered: Record, runs: int, hour: int) -> Evidence:
    ratio = max(float(f"{belief.ratio:.3g}"), SMALLEST_RATIO)
    if abs(ratio - 1) < NEGLIGIBLE:
        ratio = 1.0
    # What is known of the scatter fades too, back to a hold at the expected cost.
    known = min(1.0, scattered.all.runs * scattered.fade(hour))
    high = round(1 + known * (ninetieth(scattered.all) - 1), 2)
    return Evidence(ratio, round(math.sqrt(belief.variance), 3), ratio * max(high, 1.0), runs)
