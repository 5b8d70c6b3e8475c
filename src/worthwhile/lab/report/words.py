"""The sentences and figures that the table and the page share."""

from collections.abc import Mapping

from worthwhile.core.amounts import show
from worthwhile.core.text import counted
from worthwhile.lab.harness.results import (
    SUITE_ERROR,
    Difference,
    FamilyResult,
    GuardResult,
    Interval,
    Result,
)

NONE = "-"


def figure(number: float | None, sign: str = "") -> str:
    return NONE if number is None else f"{number:{sign}.1f}"


def span(interval: Interval | None, sign: str = "") -> str:
    return NONE if interval is None else " to ".join(figure(each, sign) for each in interval)


def spaced(name: str) -> str:
    return name.replace("_", " ")


def tally(causes: Mapping[str, int]) -> str:
    return ", ".join(f"{count} {spaced(cause)}" for cause, count in causes.items())


def provenance(result: Result) -> str:
    suite = result.suite
    return f"{suite.name} v{suite.version} ({suite.digest}), {result.split}, seed {result.seed}"


def headline(result: Result) -> str:
    if result.score is None:
        return "No case was scored."
    interval = f", 95% interval {span(result.interval)}" if result.interval else ""
    return f"Score {figure(result.score)}{interval} ({result.label})"


def family_name(family: FamilyResult) -> str:
    return f"{family.name} (conformance test)" if family.conformance_test else family.name


def conformance_note(key: str, explanation: str) -> str:
    return f"Family {key} is a conformance test. {explanation}"


def table(result: Result) -> tuple[list[str], list[list[str]]]:
    """Return the headings, and a row for each family."""
    versus = result.comparison.families if result.comparison else {}
    rows = [
        [
            f"{key} {family_name(family)}",
            str(family.weight),
            f"{family.scored}/{family.cases}",
            figure(family.score).rjust(5),
            span(family.interval),
            *(_gap(versus[key]) if versus else []),
        ]
        for key, family in result.families.items()
    ]
    headings = ["Family", "Weight", "Cases", "Score", "95% interval"]
    return [*headings, *(["Difference", "95% interval"] if versus else [])], rows


def _gap(versus: Difference) -> list[str]:
    return [figure(versus.difference, "+").rjust(6), span(versus.interval, "+")]


def measures(result: Result) -> list[str]:
    """Return a line of measures for each family. In the table, a terminal would cut them off."""
    return [
        f"{key}: " + ", ".join(f"{spaced(name)} {size:.2f}" for name, size in each.measures.items())
        for key, each in result.families.items()
        if each.measures
    ]


def warnings(result: Result) -> list[str]:
    """Return what a reader must know before trusting the score."""
    lines = []
    if result.interrupted:
        lines.append("The run was interrupted. The cases that had finished are kept.")
    if result.forfeited:
        lines.append(f"Forfeited, and scored zero: {tally(result.forfeited)}.")
    if result.unscored:
        lines.append(f"Unscored, and left out of the score: {tally(result.unscored)}.")
    if SUITE_ERROR in result.unscored:
        lines.append("A suite error is a bug in worthwhile, and no fault of the subject.")
    firsts = {case.cause: case for case in reversed(result.cases) if case.cause}
    return lines + [
        f"First {spaced(cause)}, {case.family}-{case.index}: {case.detail}"
        for cause, case in sorted(firsts.items())
    ]


def remarks(result: Result) -> list[str]:
    lines = [
        conformance_note(key, family.conformance_test)
        for key, family in result.families.items()
        if family.conformance_test
    ]
    if versus := result.comparison:
        interval = f"95% interval {span(versus.interval, '+')}, " if versus.interval else ""
        lines.append(
            f"Against {versus.against}: {figure(versus.difference, '+')} points "
            f"({interval}paired over {counted(versus.cases, 'case')})."
        )
        lines += map(_guard, versus.guards)
    if result.control.replayed:
        lines.append(
            f"Control: played again with only the surface changed, {result.control.held} of "
            f"{counted(result.control.replayed, 'case')} kept the same score."
        )
    if result.spent is not None:
        spent = " and ".join(show(name, size) for name, size in result.spent.items())
        lines.append(f"Counted against the cap so far: {spent}.")
    return [*lines, *result.notes]


def _guard(guard: GuardResult) -> str:
    if guard.passed is None:
        return f"Guard, {guard.name}: not measured."
    return (
        f"Guard, {guard.name}: {'passed' if guard.passed else 'FAILED'} "
        f"({spaced(guard.measure)} {guard.value:g}, against {guard.other:g})."
    )
