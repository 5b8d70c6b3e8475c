"""A benchmark suite as a source of cases for an experiment."""

from collections.abc import Collection, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from worthwhile.core.errors import InputError
from worthwhile.core.events import canonical, digest
from worthwhile.core.text import counted
from worthwhile.lab.experiments.definition import Cases, NamedVariant
from worthwhile.lab.experiments.trials import Batches, Trial
from worthwhile.lab.harness.digest import edition
from worthwhile.lab.harness.play import Chooser, Play
from worthwhile.lab.harness.results import CaseResult
from worthwhile.lab.harness.run import played_by
from worthwhile.lab.harness.selection import CaseSpec, Selection
from worthwhile.lab.harness.subject import Subject
from worthwhile.lab.measures.measure import Tally, Unit
from worthwhile.lab.motivation.engine_subject import Player
from worthwhile.lab.subjects.model import ModelSubject
from worthwhile.lab.subjects.naming import policy_named
from worthwhile.lab.subjects.policy import Oracle
from worthwhile.lab.suite import suite_named

ANSWER_SECONDS, MODEL_SECONDS, MODEL_TOKENS = 30, 120, 4096
_THE_CASES_OWN = {"budget", "capacity", "prices", "timezone", "lease"}


@dataclass(frozen=True)
class RunResources:
    """The folder, processes, money and time that a run may use. None changes a result."""

    folder: Path = Path()
    jobs: int = 1
    model_budget: Mapping[str, Any] | None = None
    model_seconds: float = MODEL_SECONDS
    """How long a model may take over one reply."""


class _Variant(Subject):
    """An engine variant as a subject. A crash is unscored, so a bug cannot pass for a low score."""

    parallel = True

    def __init__(self, variant: NamedVariant) -> None:
        self.name, self._variant = variant.name, variant

    def chooser(self, play: Play) -> Chooser:
        # Its errors are not caught, unlike a policy's, so the harness counts them as suite errors.
        return Player(self._variant.components(), self._variant.set)


@cache
def _measures_of(suite: str, key: str) -> list[str]:
    """Return the names of a family's measures, found by playing one case of each variant."""
    family = suite_named(suite).family(key)
    specs = (CaseSpec(suite_named(suite), "dev", 0, key, n) for n in range(len(family.variants)))
    results = [Play(spec).through(Oracle().chooser) for spec in specs]
    return sorted({name for result in results for name in result.measures})


@cache
def _edition_of(suite: str) -> str:
    return edition(suite_named(suite)).digest


class SuiteCases:
    span: tuple[int, int] | None = None

    def __init__(self, cases: Cases, means: RunResources) -> None:
        suite = suite_named(cases.suite or "")
        self._selection = Selection(suite, cases.families, cases.count, cases.split, cases.seed)
        self._means, self._counts = means, self._selection.counts()
        self._specs = {f"{t.family}-{t.index}": t for t in self._selection.specs()}
        self.cases = list(self._specs)
        self.description = (
            f"{counted(len(self.cases), 'case')} of the {suite.name} suite v{suite.version} "
            f"({', '.join(self._counts)}), {cases.split}, seed {cases.seed}"
        )
        scores = tuple(f"{key}.score" for key in self._counts)
        self.usual = ("score", *scores) if len(scores) > 1 else scores

    @property
    def digest(self) -> str:
        chosen = self._selection
        drawn = [_edition_of(chosen.suite.name), self._counts, chosen.split, chosen.seed]
        return digest(canonical(drawn))[:16]

    @property
    def units(self) -> Mapping[str, Unit]:
        units: dict[str, Unit] = {"score": "points"}
        for key in self._counts:
            units[f"{key}.score"] = "points"
            for name in _measures_of(self._selection.suite.name, key):
                units[f"{key}.{name}"] = "number"
        return units

    def check(self, variant: NamedVariant) -> None:
        given = {name.partition(".")[0] for name in variant.variables()}
        if variant.model:
            allowed = {"model", "base_url", "max_tokens"}
        elif variant.policy or self._selection.suite.name != "motivation":
            allowed = {"policy", "without"}
        else:
            allowed = {"without", "set", "force_in", "force_out"}
        for name in sorted(given - allowed):
            raise InputError(f"{name}: here a variant can only have {', '.join(sorted(allowed))}")
        for name in sorted(variant.set.keys() & _THE_CASES_OWN):
            raise InputError(f"set.{name}: each case of a suite has its own")
        if not variant.model:
            self._subject(variant).close()

    def _subject(self, variant: NamedVariant) -> Subject:
        chosen, means = self._selection, self._means
        if variant.model:
            return ModelSubject(
                variant.model,
                chosen,
                home=means.folder,
                budget=means.model_budget,
                base_url=variant.base_url,
                timeout=means.model_seconds,
                max_tokens=variant.max_tokens or MODEL_TOKENS,
            )
        if variant.policy or chosen.suite.name != "motivation":
            name = variant.policy or "engine"
            return policy_named(chosen.suite, name, variant.without, ANSWER_SECONDS)
        return _Variant(variant)

    def play(self, variant: NamedVariant, cases: Collection[str]) -> Batches:
        specs = [self._specs[case] for case in cases]
        with (
            closing(self._subject(variant)) as subject,
            closing(played_by(specs, subject, self._means.jobs)) as played,
        ):
            before = _dollars(subject)
            for _, result in played:
                spent, before = _dollars(subject) - before, _dollars(subject)
                yield [self._trial(result).model_copy(update={"model_usd": spent})]

    def _trial(self, result: CaseResult) -> Trial:
        key = result.family
        trial = Trial(case=f"{key}-{result.index}", stratum=key)
        if result.score is None:
            return trial.model_copy(update={"unscored": result.cause, "notes": (result.detail,)})
        weight = self._selection.suite.family(key).weight / self._counts[key]
        figures = {"score": result.score, **result.measures}
        tallies = {f"{key}.{name}": Tally(figure, 1) for name, figure in figures.items()}
        tallies["score"] = Tally(weight * result.score, weight)
        return trial.model_copy(update={"tallies": tallies, "forfeited": result.cause})


def _dollars(subject: Subject) -> float:
    return (subject.spent() or {}).get("usd", 0.0)
