"""Prints experiments, replays and measures as text.

`lab.experiments` and `lab.forks` take about 0.3 s to import, so only the functions that need them
do so.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from worthwhile.cli.common import output
from worthwhile.core.documents import document
from worthwhile.core.text import counted
from worthwhile.engine import Home
from worthwhile.lab.measures.catalogue import MEASURES, Readings
from worthwhile.lab.measures.figures import figure

if TYPE_CHECKING:
    from worthwhile.lab.experiments.mechanisms import Earning
    from worthwhile.lab.experiments.notebook import ExperimentStatus
    from worthwhile.lab.experiments.report import Report
    from worthwhile.lab.forks.counterfactual import Counterfactual
    from worthwhile.lab.forks.differences import Seen

LISTED = 6


def document_of(standing: "ExperimentStatus") -> dict[str, Any]:
    return {**document(standing), "decision": standing.decision}


def listing(standings: Sequence["ExperimentStatus"]) -> None:
    from worthwhile.lab.experiments import words

    rows = [
        (f"#{e.position}", e.name, f"{e.at:%Y-%m-%d}", words.verdict(e), words.headline(e))
        for e in standings
    ]
    if rows:
        output.table(("No.", "Experiment", "Date", "Status", "Effect"), rows)
    else:
        output.say("No experiment has been registered or run here.")


def show(standing: "ExperimentStatus", home: Home) -> None:
    from worthwhile.lab.experiments import words

    output.say(f"#{standing.position} {standing.name}: {words.verdict(standing)}", "bold")
    output.say(words.explanation(standing))
    if command := words.command(standing, home):
        output.say(f"Run it with: {command}")
    if standing.report:
        _show_report(standing.report)
    if fields := words.entry(standing) | words.notes(standing):
        output.say()
    for name, lines in fields.items():
        for number, line in enumerate(lines):
            output.say(f"{'' if number else name:19}{output.one_line(line)}")


def _show_report(report: "Report") -> None:
    from worthwhile.lab.experiments import words

    output.say()
    for name, text in words.protocol(report).items():
        output.say(f"{name:19}{output.one_line(text)}")
    for comparison in report.comparisons:
        output.say()
        headings = ("Measure", report.variants[0].name, comparison.variant, "Difference")
        rows = ((name, *words.cells(each)) for name, each in report.in_order(comparison.effects))
        output.table((*headings, "95% interval"), rows)
        for line in words.likeness(comparison):
            output.say(line)
    if remarks := words.remarks(report):
        output.say("\n" + "\n".join(map(output.one_line, remarks)))


def earnings(found: Sequence["Earning"]) -> None:
    from worthwhile.lab.experiments import words
    from worthwhile.lab.experiments.mechanisms import conformance_notes

    rows = []
    for each in found:
        figures = words.cells(each.effect) if each.effect else ("", "", "void", "")
        count = str(each.effect.pairs) if each.effect else ""
        rows.append((each.part, each.cases, count, each.measure, *figures))
    output.table(
        ("Part", "On", "Pairs", "Measure", "Without", "With", "Earns", "95% interval"), rows
    )
    for note in conformance_notes(found):
        output.say(note)
    for each in (each for each in found if each.failures):
        output.warn(
            f"{each.part} on {each.cases}: {counted(each.failures, 'case')} lost or unscored"
        )


def _cited(seen: "Seen | None") -> str:
    if seen is None:
        return "nothing"
    return f"{seen.text}{' (estimate)' * seen.estimated} [{seen.position}]"


def show_counterfactual(report: "Counterfactual", *, everything: bool) -> None:
    from worthwhile.lab.forks.counterfactual import ALWAYS_SHOWN

    span = f"events {report.start + 1} to {report.end}"
    output.say(f"Replayed {report.mind}, {span}: {output.one_line(report.change)}.", "bold")
    same = f"{report.reproduced:,} of {report.decisions:,}"
    output.say(f"With nothing changed, {same} recorded decisions are made again.")
    if report.differing:
        count, first = len(report.differing), report.differing[0]
        output.say(f"In this replay {count:,} differ{'s' * (count == 1)}, from event {first} on.")
    output.say()
    rows = []
    for name, each in report.measures.items():
        figures = [figure(value, MEASURES[name].unit) for value in (each.original, each.fork)]
        if name in ALWAYS_SHOWN or (figures[0] != figures[1] and (everything or name in _HEADLINE)):
            rows.append((name, *figures))
    output.table(("Measure", "Original", "Fork"), rows)
    differing = {name: found for name, found in report.differences.items() if found}
    for category, found in differing.items():
        output.say(f"\n{category.capitalize()}: {counted(len(found), 'difference')}", "bold")
        for change in found if everything else found[:LISTED]:
            line = f"{change.subject}: {_cited(change.original)} -> {_cited(change.fork)}"
            output.say(f"  {output.one_line(line)}")
        if found[LISTED:] and not everything:
            output.say(f"  and {len(found) - LISTED:,} more, which --all lists")
    output.say()
    if alike := [name for name in report.differences if name not in differing]:
        output.say(f"No difference in {', '.join(alike)}.")
    if differing:
        output.say(
            "Each line is the original, then the fork. [N] is an event in that one's ledger."
        )
    for note in report.notes:
        output.say(note, "yellow")


_HEADLINE = (
    "concern_spend",
    "drive_spend",
    "estimated_outcomes",
    "self_model_accuracy_before",
    "self_model_accuracy",
    "correction_latency",
)


def show_measures(readings: Readings, *, with_calibration: bool) -> None:
    from worthwhile.lab.experiments.words import calibration_rows

    output.say(f"{readings.mind}, events {readings.start + 1} to {readings.end}\n", "bold")
    rows = (
        (
            name,
            figure(each.value, each.unit),
            "" if each.samples is None else str(each.samples),
            each.definition,
        )
        for name, each in readings.measures.items()
    )
    output.table(("Measure", "Value", "Of", "Definition"), rows)
    for holder, found in readings.calibration.items() if with_calibration else ():
        if found.all.beliefs:
            output.say()
            headings = (f"The {holder}'s beliefs", "Tested", "Confidence", "Revised", "Brier")
            output.table(headings, calibration_rows(found))
