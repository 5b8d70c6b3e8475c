"""The decision rule: keep a change only if every prediction is met and every guard holds."""

from collections.abc import Iterator
from operator import ge, le

from worthwhile.core.text import counted
from worthwhile.lab.experiments.comparing import Played
from worthwhile.lab.experiments.definition import Definition, Guard, Prediction
from worthwhile.lab.experiments.effects import Effect, effect
from worthwhile.lab.experiments.report import Check, Cost, Entry, Report, SideEffects
from worthwhile.lab.experiments.trials import Source
from worthwhile.lab.measures.figures import figure

UNSCORED = "not scored"
# The words for each field of a prediction or a guard.
RULES = {
    "rises": "rises by at least",
    "falls": "falls by at least",
    "max_rise": "rises by at most",
    "max_fall": "falls by at most",
    "at_most": "is at most",
    "at_least": "is at least",
}


def entry_of(
    definition: Definition, report: Report, played: Played, source: Source, looks: int
) -> Entry:
    """Apply the rule to a run. `looks` is the number of earlier runs on the same cases."""
    before, after = report.variants
    effects = {} if report.void else report.comparisons[0].effects
    predictions = tuple(
        _predicted(each, effects.get(each.measure), source.units[each.measure])
        for each in definition.prediction
    )
    guards = tuple(
        check
        for each in definition.guards
        for check in _guarded(each, effects.get(each.measure), source.units[each.measure])
    )
    unnamed = () if report.void else [n for n in source.units if n not in effects]
    baseline, changed = played.values()
    others = {name: effect(baseline, changed, name, source.units[name]) for name in unnamed}
    kept = all(each.passed for each in (*predictions, *guards))
    return Entry(
        hypothesis=definition.hypothesis,
        mechanism=definition.mechanism,
        prediction=predictions,
        baseline=before.measures,
        after=after.measures,
        cost=Cost(
            development=definition.cost,
            model_usd=before.model_usd + after.model_usd,
            added_seconds=round((after.seconds - before.seconds) / len(source.cases), 3),
            compute_seconds=round(before.seconds + after.seconds, 2),
        ),
        side_effects=SideEffects(
            guards=guards,
            # With one family, its score and the suite's are one figure under two names.
            moved={n: e for n, e in others.items() if e.is_clear and e not in effects.values()},
        ),
        causal_confidence=" ".join(_confidence(definition, report, looks)),
        decision="void" if report.void else "keep" if kept else "revert",
    )


def _predicted(prediction: Prediction, found: Effect | None, unit: str) -> Check:
    sign, least = (-1, prediction.falls or 0) if prediction.rises is None else (1, prediction.rises)
    shown = found is not None and found.is_clear and sign * (found.difference or 0) >= least
    words = RULES["rises" if sign > 0 else "falls"]
    return Check(
        measure=prediction.measure,
        rule=f"{words} {figure(least, unit)}",
        found=str(found or UNSCORED),
        passed=shown,
    )


def _guarded(guard: Guard, found: Effect | None, unit: str) -> Iterator[Check]:
    """Yield a check for each limit of a guard. One that cannot be measured fails."""
    change, value = (found.difference, found.value) if found else (None, None)
    moved, level = str(found or UNSCORED), figure(value, unit) if found else UNSCORED
    for words, limit, holds, measured, shown in (
        (RULES["max_rise"], guard.max_rise, le, change, moved),
        (RULES["max_fall"], guard.max_fall, le, change and -change, moved),
        (RULES["at_most"], guard.at_most, le, value, level),
        (RULES["at_least"], guard.at_least, ge, value, level),
    ):
        if limit is not None:
            yield Check(
                measure=guard.measure,
                rule=f"{words} {figure(limit, unit)}",
                found=shown,
                passed=measured is not None and holds(measured, limit),
            )


def _confidence(definition: Definition, report: Report, looks: int) -> Iterator[str]:
    varied, cases = report.protocol.independent, definition.cases
    if report.void:
        yield "None: the run is void."
        return
    if len(varied) == 1:
        yield f"Isolated: on the same cases, the variants differ only in {varied[0]}."
    elif varied:
        yield f"Not isolated: the variants differ in {', '.join(varied)} at once."
    else:
        yield "None: the variants do not differ."
    if cases.history:
        yield "It is a replay, in which work that was never done has an estimated outcome."
    else:
        yield "The cases are simulated."
    if looks:
        yield f"They had already been run {counted(looks, 'time')} when it was registered."
    if cases.split == "dev":
        yield "They are not held out."
    elif not looks:
        yield "They were held out, and scored once."
