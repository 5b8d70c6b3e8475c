"""The `_lab` stream of a home, which records snapshots, registrations, runs and overrides."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from os import PathLike
from typing import Any, TypeVar

from worthwhile.core.errors import ConflictError, InputError, NotFoundError
from worthwhile.core.model import Argument, suggestion
from worthwhile.engine.state.lab_events import (
    DecisionOverridden,
    ExperimentAnnotated,
    ExperimentFinished,
    ExperimentRegistered,
    ExperimentStarted,
    LabFact,
    SnapshotTaken,
    TrialsPlayed,
)
from worthwhile.engine.store.home import Home, home_of, open_ledger
from worthwhile.engine.store.journal import Journal, Turn
from worthwhile.lab.experiments.definition import Remarks, Slug
from worthwhile.lab.experiments.report import Report
from worthwhile.lab.experiments.trials import Trial
from worthwhile.lab.history import History, Line

F = TypeVar("F", bound=LabFact)
STREAM = "_lab"
DECISIONS = ("keep", "modify", "revert")
_name = Argument("name", Slug)
_lessons = Argument("lessons", Remarks)
_sources = Argument("sources", Remarks)


@dataclass(frozen=True)
class Override:
    decision: str
    reason: str
    at: datetime
    position: int


@dataclass(frozen=True)
class ExperimentStatus:
    """The status of one registration, or of one unregistered run."""

    name: str
    position: int
    at: datetime
    status: str
    """`registered`, `unfinished`, `void` or `finished`."""
    registered: bool
    definition: dict[str, Any]
    report: Report | None = None
    overrides: tuple[Override, ...] = ()
    lapsed_overrides: tuple[Override, ...] = ()
    """Overrides of a void result that has since been played again. They decide nothing."""
    lessons: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    """Those of its file, and then those that were added later."""

    @property
    def decision(self) -> str | None:
        """The operator's latest override, or else the registered rule's decision."""
        if self.overrides:
            return self.overrides[-1].decision
        return self.report.entry.decision if self.report and self.report.entry else None


class Notebook:
    """A read-only copy of the `_lab` stream, as it was when it was read."""

    def __init__(self, history: History) -> None:
        self.history = history

    @classmethod
    def read(cls, home: Home) -> "Notebook":
        with closing(open_ledger(replace(home, mind=STREAM))) as ledger:
            return cls(History.of(ledger))

    @property
    def snapshots(self) -> dict[str, SnapshotTaken]:
        return {line.fact.name: line.fact for line in self.history.all(SnapshotTaken)}

    def registrations(self, name: str) -> list[Line[ExperimentRegistered]]:
        return [each for each in self.history.all(ExperimentRegistered) if each.fact.name == name]

    def runs(self) -> list[Line[ExperimentStarted]]:
        return list(self.history.all(ExperimentStarted))

    def runs_under(self, registration: int) -> list[Line[ExperimentStarted]]:
        return self._caused_by(ExperimentStarted, registration)

    def finish(self, run: int) -> Line[ExperimentFinished] | None:
        """Return a run's latest finish. A void run can be resumed, so there may be several."""
        return next(reversed(self._caused_by(ExperimentFinished, run)), None)

    def report(self, run: int) -> Report | None:
        finish = self.finish(run)
        return Report.model_validate(finish.fact.report) if finish else None

    def is_scored(self, run: int) -> bool:
        finish = self.finish(run)
        return finish is not None and not finish.fact.report["void"]

    def trials(self, run: int, variant: str) -> dict[str, list[Trial]]:
        """Return a variant's trials by case, leaving out unscored ones so that they rerun."""
        found: dict[str, list[Trial]] = {}
        for line in self._caused_by(TrialsPlayed, run):
            if line.fact.variant == variant:
                trials = [Trial.model_validate(each) for each in line.fact.trials]
                if not trials[0].unscored:
                    found.setdefault(trials[0].case, trials)
        return found

    def standings(self) -> list[ExperimentStatus]:
        """Return the status of every registration and unregistered run, oldest first."""
        found = [self._standing(each, each) for each in self.runs() if not each.event.caused_by]
        for registration in self.history.all(ExperimentRegistered):
            runs = self.runs_under(registration.position)
            found.append(self._standing(registration, runs[-1] if runs else None))
        return sorted(found, key=lambda each: each.position)

    def _standing(
        self,
        first: Line[ExperimentRegistered] | Line[ExperimentStarted],
        run: Line[ExperimentStarted] | None,
    ) -> ExperimentStatus:
        finish = self.finish(run.position) if run else None
        report = Report.model_validate(finish.fact.report) if finish else None
        status = ("void" if report.void else "finished") if report else "unfinished"
        finishes = self._caused_by(ExperimentFinished, run.position) if run else []
        overrides = [self._overrides(each.position) for each in finishes] or [()]
        notes = [each.fact for each in self._caused_by(ExperimentAnnotated, first.position)]
        sources = [*first.fact.definition.get("sources", ())]
        sources += [source for each in notes for source in each.sources]
        return ExperimentStatus(
            name=first.fact.name,
            position=first.position,
            at=(finish or run or first).at,
            status=status if run else "registered",
            registered=isinstance(first.fact, ExperimentRegistered),
            definition=first.fact.definition,
            report=report,
            overrides=overrides[-1],
            lapsed_overrides=tuple(each for earlier in overrides[:-1] for each in earlier),
            lessons=tuple(lesson for each in notes for lesson in each.lessons),
            sources=tuple(sources),
        )

    def _overrides(self, finish: int) -> tuple[Override, ...]:
        return tuple(
            Override(each.fact.decision, each.fact.reason, each.at, each.position)
            for each in self._caused_by(DecisionOverridden, finish)
        )

    def _caused_by(self, kind: type[F], cause: int) -> list[Line[F]]:
        return [each for each in self.history.all(kind, cause) if cause in each.event.caused_by]

    def find(self, name: str, *, decided: bool = False) -> ExperimentStatus:
        """Return an experiment by its number, or the latest of that name.

        With `decided`, one that has a decision is preferred.
        """
        wanted, standings = name.strip().lower().removeprefix("#"), self.standings()
        matching = [each for each in standings if wanted in (each.name, str(each.position))]
        if not matching:
            names = list(dict.fromkeys(each.name for each in standings))
            valid = f"use {', '.join(names)}" if names else "none has been run or registered here"
            hint = suggestion(wanted, names)
            raise NotFoundError(f"there is no experiment {name[:60]!r}{hint}; {valid}")
        return ([each for each in matching if each.decision and decided] or matching)[-1]


class NotebookWriter:
    """Writes to the `_lab` stream. Inside `writing`, `read` sees all that anyone has written."""

    def __init__(self, home: Home) -> None:
        self._ledger = open_ledger(replace(home, mind=STREAM), create=True)
        self._journal = Journal(self._ledger, self._ledger.now, lambda turn: None)

    @contextmanager
    def writing(self) -> Iterator[Turn]:
        with self._journal.writing() as turn:
            yield turn

    def read(self) -> Notebook:
        return Notebook(History.within_transaction(self._ledger))

    def close(self) -> None:
        self._ledger.close()


def take_snapshot(home: Home, name: str, history: History) -> SnapshotTaken:
    """Record a name for the history's last event."""
    last = history[len(history)].event
    fact = SnapshotTaken(
        name=_name(name), mind=history.mind, position=last.position, head=last.hash
    )
    if not fact.name[0].isalpha():
        raise InputError("name: should start with a letter, or it could be taken for a position")
    with closing(NotebookWriter(home)) as writer, writer.writing() as turn:
        known = writer.read().snapshots.get(fact.name)
        if known is None:
            turn.record(fact)
        elif known != fact:
            raise ConflictError(f"{fact.name} already names event {known.position} of {known.mind}")
    return fact


def override(
    home: Home, name: str, decision: str, reason: str, *, replacing: str | None = None
) -> ExperimentStatus:
    """Overrule a decision. With `replacing`, refuse unless that is still the decision."""
    decision = decision.strip().lower()
    if decision not in DECISIONS:
        raise InputError(f"decision: should be {', '.join(DECISIONS)} (got {decision[:60]!r})")
    if not 0 < len(reason.strip()) <= 10_000:
        raise InputError("reason: say why the rule is overruled, in up to 10,000 characters")
    number = str(Notebook.read(home).find(name, decided=True).position)
    with closing(NotebookWriter(home)) as writer, writer.writing() as turn:
        notebook = writer.read()
        standing = notebook.find(number)
        finish = notebook.finish(standing.report.run) if standing.report else None
        if finish is None or standing.decision is None:
            raise ConflictError(f"{standing.name} has no decision: register it, and then run it")
        if standing.decision == "void":
            raise ConflictError(
                f"{standing.name} is void, so there is no decision to override; "
                "run it again to play the missing cases"
            )
        if standing.decision == decision:
            raise ConflictError(f"the decision on {standing.name} is already {decision}")
        if replacing not in (None, standing.decision):
            raise ConflictError(
                f"the decision was changed elsewhere, from {replacing} to {standing.decision}; "
                "if you still want yours, send it again"
            )
        fact = DecisionOverridden(name=standing.name, decision=decision, reason=reason.strip())
        turn.record(fact, finish.position)
    return Notebook.read(home).find(number)


def annotate(
    home: str | PathLike[str] | Home,
    name: str,
    *,
    lessons: str | Sequence[str] = (),
    sources: str | Sequence[str] = (),
) -> ExperimentStatus:
    """Add lessons and sources to an experiment's record. One that it has already is skipped."""
    home, lessons, sources = home_of(home), _lessons(lessons), _sources(sources)
    if not lessons and not sources:
        raise InputError("give a lesson or a source")
    number = str(Notebook.read(home).find(name).position)
    with closing(NotebookWriter(home)) as writer, writer.writing() as turn:
        standing = writer.read().find(number)
        fact = ExperimentAnnotated(
            name=standing.name,
            lessons=_not_among(standing.lessons, lessons),
            sources=_not_among(standing.sources, sources),
        )
        if fact.lessons or fact.sources:
            turn.record(fact, standing.position)
    return Notebook.read(home).find(number)


def _not_among(known: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    return tuple(each for each in dict.fromkeys(given) if each not in known)
