"""The wording of experiment results, shared by the command line and the dashboard."""

from collections.abc import Iterator, Mapping
from typing import Any

from worthwhile.core.text import counted
from worthwhile.engine.store.home import Home
from worthwhile.lab.experiments.decision_rule import RULES, UNSCORED
from worthwhile.lab.experiments.effects import FEWEST_PAIRS, Effect
from worthwhile.lab.experiments.notebook import ExperimentStatus, Override
from worthwhile.lab.experiments.report import Check, Comparison, Report
from worthwhile.lab.measures.calibration import Calibration
from worthwhile.lab.measures.figures import figure
from worthwhile.lab.report.words import tally

_LABELS = {
    "single_run": "Single run: this definition had not been run before.",
    "reproduced": "Reproduced: the same figures as its previous run.",
    "diverged": "Diverged: other figures than its previous run, whose code or cases differed.",
    "nondeterministic": "Nondeterministic: other figures from the same code and cases.",
}


def cells(effect: Effect) -> tuple[str, str, str, str]:
    return (
        figure(effect.baseline, effect.unit),
        figure(effect.value, effect.unit),
        figure(effect.difference, effect.unit, signed=True),
        effect.interval_in_words,
    )


def verdict(standing: ExperimentStatus) -> str:
    ruled = standing.report.entry.decision if standing.report and standing.report.entry else None
    if standing.overrides:
        return f"{standing.decision}, overriding {ruled}"
    return ruled or ("exploratory" if standing.status == "finished" else standing.status)


def headline(standing: ExperimentStatus) -> str:
    if standing.report is None or standing.report.void:
        return ""
    name = standing.report.protocol.measures[0]
    return f"{name} {standing.report.comparisons[0].effects[name]}"


def explanation(standing: ExperimentStatus) -> str:
    if standing.status == "registered":
        return "Its prediction is sealed, and it has not been run."
    if standing.status == "unfinished":
        return "Its run is under way, or was cut short. Running it again resumes it."
    if standing.status == "void":
        return "Not every case was scored, so it has no figures. Running it again plays the rest."
    if not standing.registered:
        return "It was not registered before it was run, so it decides nothing."
    return "It was registered before it was run, and judged by the rule that was sealed then."


def grounds(standing: ExperimentStatus) -> str:
    """Say in plain words why the decision is what it is."""
    report = standing.report
    if report is None or report.entry is None:
        return ""
    if standing.overrides:
        reason = standing.overrides[-1].reason
        return f"You overrode the rule, which said {report.entry.decision}: {reason}"
    effects = report.comparisons[0].effects
    missed = [effects[each.measure] for each in report.entry.prediction if not each.passed]
    reasons = list(dict.fromkeys(map(_shortfall, missed)))
    if broken := sum(not each.passed for each in report.entry.side_effects.guards):
        reasons.append(f"{counted(broken, 'limit')} on side effects did not hold.")
    return " ".join(reasons) or "It did what was predicted, and broke no limit on side effects."


def _shortfall(effect: Effect) -> str:
    if effect.difference is None:
        return "What was predicted could not be measured."
    if effect.interval is None:
        return f"There were too few cases to rule out chance: that takes {FEWEST_PAIRS} or more."
    if effect.is_clear or effect.interval == (0, 0):
        return "It did not do what was predicted."
    return "The difference could be chance."


def command(standing: ExperimentStatus, home: Home) -> str | None:
    """Return the command that runs or resumes an experiment, unless it has finished."""
    if standing.status == "finished":
        return None
    needs_cap = any("model" in each for each in standing.definition["variants"])
    return f"worthwhile experiment run {standing.name}{' --budget usd=5' * needs_cap}{home.flags}"


def certainty(effect: Effect) -> str:
    """Say what an effect's interval means."""
    if effect.difference is None:
        return ""
    if effect.interval is None:
        return "too few cases to tell"
    if effect.is_clear:
        return "a clear rise" if effect.difference > 0 else "a clear fall"
    return "no change" if effect.interval == (0, 0) else "could be chance"


def protocol(report: Report) -> dict[str, str]:
    stated = report.protocol
    return {
        "Kind": stated.kind.replace("_", "-"),
        "Cases": stated.cases,
        "Variants": "; ".join(f"{each.name} ({each.change})" for each in report.variants),
        "Independent": ", ".join(stated.independent) or "nothing",
        "Controlled": ", ".join(stated.controlled),
        "Digests": f"code {report.code}, cases {report.cases}",
    }


def likeness(comparison: Comparison) -> Iterator[str]:
    if comparison.overlaps:
        shares = (f"{name} {figure(each, 'share')}" for name, each in comparison.overlaps.items())
        yield f"Overlap: {', '.join(shares)}."
    if comparison.downstream_delta:
        counts = (f"{name} {each:+,}" for name, each in comparison.downstream_delta.items() if each)
        yield f"Downstream of the stimuli: {', '.join(counts) or 'no change'}."


def unscored(report: Report) -> list[str]:
    """Return a line for each variant whose cases were not all played to the end."""
    lines = []
    for each in report.variants:
        if each.unscored:
            lines.append(f"Cases not scored for {each.name}: {tally(each.unscored)}.")
        if each.forfeited and not report.void:
            lines.append(f"Forfeited in {each.name}, and scored zero: {tally(each.forfeited)}.")
    return lines


def remarks(report: Report) -> list[str]:
    lines = unscored(report)
    if report.architecture_share is not None:
        share = f"{report.architecture_share:.0%} of {counted(len(report.ranges), 'measure')}"
        lines.append(f"Architecture share: the variants agree within 5% on {share}.")
    if report.reproducibility:
        lines.append(_LABELS[report.reproducibility])
    return [*lines, *report.notes]


def _checked(check: Check) -> str:
    if check.found == UNSCORED:
        return f"{check.measure} {check.rule}: {UNSCORED}"
    return f"{check.measure} {check.rule}: {'yes' if check.passed else 'NO'}, {check.found}"


def _predicted(check: Check, effect: Effect | None) -> str:
    """Describe a prediction's result, and what was lacking if chance was not ruled out."""
    if effect is None or effect.difference is None or effect.is_clear:
        return _checked(check)
    needs = f"{_checked(check)}. The 95% interval must also exclude zero"
    if effect.interval is None:
        return f"{needs}, and that takes {FEWEST_PAIRS} pairs or more, and 2 in each family"
    return needs


def _overridden(override: Override, whose: str) -> str:
    return f"{override.decision}, by {whose} on {override.at:%Y-%m-%d}: {override.reason}"


def notes(standing: ExperimentStatus) -> dict[str, list[str]]:
    found = {"Lessons learned": standing.lessons, "Sources": standing.sources}
    return {name: list(lines) for name, lines in found.items() if lines}


def entry(standing: ExperimentStatus) -> dict[str, list[str]]:
    """Return the nine fields of the conclusion, or before the run, the registered ones."""
    report = standing.report
    if report is None or report.entry is None:
        return _sealed(standing.definition) if standing.registered else {}
    kept, effects = report.entry, report.comparisons[0].effects if report.comparisons else {}
    cost, moved = kept.cost, kept.side_effects.moved

    def levels(values: Mapping[str, float | None]) -> list[str]:
        shown = (
            f"{name} {figure(each, effects[name].unit)}" for name, each in report.in_order(values)
        )
        return [", ".join(shown) or UNSCORED]

    return {
        "Hypothesis": [kept.hypothesis],
        "Mechanism": [kept.mechanism],
        "Prediction": [_predicted(each, effects.get(each.measure)) for each in kept.prediction],
        "Baseline": levels(kept.baseline),
        "After": levels(kept.after),
        "Cost": [
            f"development: {cost.development or 'not stated'}; "
            f"models: {figure(cost.model_usd, 'usd')}; "
            f"latency: {cost.added_seconds:+.3f} s a case; compute: {cost.compute_seconds:.1f} s"
        ],
        "Side effects": [
            *map(_checked, kept.side_effects.guards),
            *(f"{name} moved: {each}" for name, each in moved.items()),
        ]
        or [UNSCORED if report.void else "no other measure clearly moved"],
        "Causal confidence": [kept.causal_confidence],
        "Decision": [
            *(_overridden(each, "an override of a void run") for each in standing.lapsed_overrides),
            f"{kept.decision}, by the sealed rule",
            *(_overridden(each, "the operator's override") for each in standing.overrides),
        ],
    }


def _sealed(definition: Mapping[str, Any]) -> dict[str, list[str]]:
    def said(rule: Mapping[str, Any]) -> str:
        limits = (f"{words} {rule[name]:g}" for name, words in RULES.items() if name in rule)
        return f"{rule['measure']} {' and '.join(limits)}"

    clear = f"with a 95% interval that excludes zero, from {FEWEST_PAIRS} pairs of cases or more"
    return {
        "Hypothesis": [definition["hypothesis"]],
        "Mechanism": [definition["mechanism"]],
        "Prediction": [f"{said(each)}, {clear}" for each in definition["prediction"]],
        "Guards": [said(each) for each in definition.get("guards", ())] or ["none"],
    }


def calibration_rows(found: Calibration) -> list[tuple[str, ...]]:
    return [
        (
            each.name,
            str(each.beliefs),
            figure(each.confidence, "share"),
            figure(each.revised, "share"),
            figure(each.brier, "number"),
        )
        for each in (found.all, *found.halves, *found.bands, *found.wording)
        if each.beliefs or each in found.halves
    ]
