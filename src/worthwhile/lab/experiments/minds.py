"""Sources of cases that use a whole mind: simulated weeks, and replays of a real history."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from worthwhile.core.errors import InputError
from worthwhile.core.events import canonical, digest
from worthwhile.core.text import counted
from worthwhile.engine.api.engine import Engine
from worthwhile.engine.api.opening import open_journal
from worthwhile.engine.deciding.build import code_digest
from worthwhile.engine.state.decisions import CandidateRanked
from worthwhile.lab import streams
from worthwhile.lab.experiments.definition import Cases, NamedVariant
from worthwhile.lab.experiments.trials import Batches, Footprint, Trial
from worthwhile.lab.forks.change import Change
from worthwhile.lab.forks.counterfactual import caveats, other_builds
from worthwhile.lab.forks.fork import Fork
from worthwhile.lab.forks.omitting import omitted
from worthwhile.lab.forks.replay import replay
from worthwhile.lab.harness.play import error_line
from worthwhile.lab.history import History
from worthwhile.lab.measures.catalogue import MEASURES, tallies
from worthwhile.lab.measures.measure import Period, Tally, Unit
from worthwhile.lab.streams.simulator import WeekSimulator
from worthwhile.lab.streams.week import DAYS, SETTINGS, Week

Keeper = Callable[[NamedVariant, History], None]


class _Minds:
    units: Mapping[str, Unit] = {name: each.unit for name, each in MEASURES.items()}
    usual: tuple[str, ...] = (
        "net_value",
        "spend",
        "grants",
        "want_to_intention",
        "outcome_success",
    )

    def check(self, variant: NamedVariant) -> None:
        if variant.policy or variant.model or variant.base_url or variant.max_tokens:
            raise InputError("a policy or a model can only be tried on a suite")


def simulate_week(name: str, change: Change, days: int = DAYS) -> History:
    """Simulate a week in a fork of a new mind, and return its history."""
    simulator = WeekSimulator(Week(name))
    with closing(open_journal(None, SETTINGS, clock=simulator.clock).ledger) as ledger:
        new_mind = History.of(ledger)
    with closing(Fork(new_mind, len(new_mind), change, simulator.clock)) as fork:
        simulator.live(Engine(fork.journal), days)
        return fork.history()


class Weeks(_Minds):
    span: tuple[int, int] | None = None

    def __init__(self, cases: Cases) -> None:
        self.cases = [f"{cases.split}-{cases.seed}-{n}" for n in range(cases.weeks or 0)]
        self.description = (
            f"{counted(len(self.cases), 'simulated week')}, {cases.split}, seed {cases.seed}"
        )
        self.digest = digest(canonical([code_digest([Path(streams.__path__[0])]), self.cases]))[:16]

    def check(self, variant: NamedVariant) -> None:
        super().check(variant)
        if variant.omit:
            raise InputError("omit: only a history has events to leave out")

    def play(self, variant: NamedVariant, cases: Collection[str]) -> Batches:
        for name in cases:
            try:
                period = Period(simulate_week(name, variant), start=1)
            except Exception as error:
                yield [Trial(case=name, unscored="crashed", notes=(error_line(error),))]
                continue
            # A sum is given for the average week.
            figures = {
                measure: Tally(each.total, 1) if each.weight is None else each
                for measure, each in tallies(period).items()
            }
            yield [Trial(case=name, tallies=figures, footprint=Footprint.of(period))]


class Replays(_Minds):
    """Replays of one history. The variants are paired day by day."""

    def __init__(self, history: History, span: tuple[int, int], keep: Keeper | None) -> None:
        self._history, self._start, self._keep = history.until(span[1]), span[0], keep
        self.span: tuple[int, int] | None = span
        self.cases = [history.mind]
        self.description = f"the history of {history.mind}, events {span[0] + 1} to {span[1]}"
        self.digest = digest(canonical([span[0], history[span[1]].event.hash]))[:16]

    def check(self, variant: NamedVariant) -> None:
        super().check(variant)
        omitted(self._history, variant.omit, self._start)

    def require_decisions(self) -> None:
        if not any(self._history.all(CandidateRanked, self._start)):
            raise InputError(
                f"{self._history.mind} has made no decision since event {self._start}, "
                "so there is nothing to compare yet"
            )

    def play(self, variant: NamedVariant, cases: Collection[str]) -> Batches:
        for name in cases:
            played = replay(self._history, self._start, variant)
            if self._keep:
                self._keep(variant, played.fork)
            period = Period(played.fork, self._start)
            notes = other_builds(self._history, self._start)
            notes += [f"{variant.name}: {each}" for each in caveats(played)]
            if not variant.variables():
                notes.append(f"{variant.name}: {played.fidelity}")
            first, *rest = self._days(name, period)
            whole = {"footprint": Footprint.of(period), "notes": tuple(notes)}
            yield [first.model_copy(update=whole), *rest]

    def _days(self, case: str, period: Period) -> list[Trial]:
        lines, zone = self._history.lines, self._history.settings.zone
        first, last = (lines[index].at.astimezone(zone).date() for index in (self._start, -1))
        values: dict[tuple[date, str], list[float]] = defaultdict(list)
        for name, measure in MEASURES.items():
            for at, value in measure.samples(period):
                values[min(max(at.astimezone(zone).date(), first), last), name].append(value)
        days = (first + timedelta(days=number) for number in range((last - first).days + 1))
        return [
            Trial(
                case=case,
                block=day.isoformat(),
                tallies={name: each.tally(values[day, name]) for name, each in MEASURES.items()},
            )
            for day in days
        ]
