"""The `bench` command."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from worthwhile.cli.common import options, output
from worthwhile.cli.common.options import DEFAULT_HOME, Many, Without, repeated, valued
from worthwhile.cli.common.progress import progress_bar, signals_as_interrupt
from worthwhile.cli.lab.recorded import Recorded, bench_recorded, refuse_stray_flags
from worthwhile.cli.lab.versions import bench_history
from worthwhile.core.errors import InputError
from worthwhile.core.model import located
from worthwhile.lab.harness.digest import edition
from worthwhile.lab.harness.results import SUITE_ERROR, Edition, Result
from worthwhile.lab.harness.run import run_suite
from worthwhile.lab.harness.scores import check_comparable, compare
from worthwhile.lab.harness.selection import Selection
from worthwhile.lab.harness.subject import Subject
from worthwhile.lab.report import words
from worthwhile.lab.report.page import page
from worthwhile.lab.subjects.command import Command
from worthwhile.lab.subjects.model import ModelSubject
from worthwhile.lab.subjects.naming import policy_named
from worthwhile.lab.subjects.treated import Treated
from worthwhile.lab.suite import Guard, suite_named

ANSWER_SECONDS, MODEL_SECONDS = 30, 180


def bench(
    context: typer.Context,
    replay: Recorded,
    policy: Annotated[
        str | None,
        valued(
            "NAME",
            "What to score: engine (the default), oracle, a baseline such as fifo, or module:name.",
        ),
    ] = None,
    without: Without = None,
    model: Annotated[
        str | None, valued("NAME", "Score a language model, named as provider:model.")
    ] = None,
    base_url: Annotated[
        str | None, valued("URL", "An OpenAI-compatible server for --model.")
    ] = None,
    budget: Annotated[
        Many,
        repeated("--budget", "NAME=N", "The spending limit for --model: usd=5 or tokens=2000000."),
    ] = None,
    max_tokens: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most tokens in a model's reply.")
    ] = 4096,
    timeout: Annotated[
        str | None,
        valued("TIME", "The time allowed for one answer. Default: 30s, or 3m for a model."),
    ] = None,
    suite: Annotated[str, valued("NAME", "The suite: motivation or attention.")] = "motivation",
    families: Annotated[str | None, valued("A,B", "Only these families of cases.")] = None,
    cases: Annotated[int | None, valued("N", "How many cases to play in each family.")] = None,
    split: Annotated[str, valued("NAME", "The set of cases: dev or heldout.")] = "dev",
    seed: Annotated[int, valued("N", "Another seed draws other cases.")] = 0,
    against: Annotated[
        str | None, valued("OTHER", "Compare with a policy, or with a file saved by --out.")
    ] = None,
    treated: Annotated[
        bool,
        typer.Option(
            "--treated", help="In the attention suite, compare with and without focus blocks."
        ),
    ] = False,
    arm: Annotated[
        str | None,
        valued(
            "NAME",
            "In the attention suite, compare the announced or production arm with the unprompted.",
        ),
    ] = None,
    history: Annotated[
        Path | None,
        valued("DIR", "Play nothing: show the scores over versions, from files saved by --out."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many processes a built-in policy may use."),
    ] = None,
    out: Annotated[Path | None, valued("FILE", "Save the result as JSON.")] = None,
    report: Annotated[Path | None, valued("FILE", "Write an HTML report.")] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the JSON Schema of observations and choices.")
    ] = False,
    home: options.Home = DEFAULT_HOME,
    as_json: options.Json = False,
) -> None:
    """Score a policy, a model or a command on simulated cases, or replay recorded runs.

    A command after -- reads one JSON observation on each line, and answers each with one JSON
    choice on a line.
    """
    if history is not None:
        bench_history(context, history, report=report, as_json=as_json)
        return
    refuse_stray_flags(context, replay)
    jobs = jobs or os.cpu_count() or 1
    if replay.recorded is not None:
        bench_recorded(replay, seed=seed, jobs=jobs, out=out, report=report, as_json=as_json)
        return
    chosen = suite_named(suite)
    if schema:
        output.print_json(chosen.schema())
        return
    command = options.command_of(context)
    _refuse_clashes(
        (
            sum(map(bool, (policy, model, command))) > 1,
            "give one subject: --policy, --model or a command after --",
        ),
        (without and (model or command), "--without: only the engine has parts to leave out"),
        ((base_url or budget) and not model, "--base-url and --budget go with --model"),
        (treated and arm is not None, "give --treated or --arm, not both"),
    )
    options.check_outputs([out, report])
    selection = Selection(
        chosen, None if families is None else families.split(","), cases, split, seed
    )
    seconds = seconds_of(timeout)

    with signals_as_interrupt(), ExitStack() as stack:
        subject: Subject
        if model:
            subject = ModelSubject(
                model,
                selection,
                home=home.folder,
                budget=options.settings_from(budget=budget).get("budget"),
                base_url=base_url,
                timeout=seconds or MODEL_SECONDS,
                max_tokens=max_tokens,
            )
        elif command:
            subject = Command(command, seconds or ANSWER_SECONDS)
        else:
            name = "engine" if policy is None else policy
            subject = policy_named(chosen, name, without or (), seconds or ANSWER_SECONDS)
        stack.enter_context(closing(subject))
        ours = edition(chosen)
        baseline = None if against is None else _baseline(against, selection, ours, seconds, stack)
        if treated or arm is not None:
            subject, baseline = Treated(chosen, subject, arm=arm), baseline or subject
        # The guards judge whether a treatment may ship. An arm is only a measurement.
        guards = chosen.guards if arm is None else ()
        result = _run_and_compare(selection, ours, subject, baseline, guards, jobs)
    _publish(result, selection, out, report, as_json=as_json)


def _refuse_clashes(*clashes: tuple[object, str]) -> None:
    for present, message in clashes:
        if present:
            raise InputError(message)


def seconds_of(timeout: str | None) -> float | None:
    return options.length_of("--timeout", timeout).total_seconds() if timeout else None


def _baseline(
    name: str, selection: Selection, ours: Edition, seconds: float | None, stack: ExitStack
) -> Result | Subject:
    with located("--against"):
        if name.endswith(".json") or Path(name).is_file():
            saved = Result.load(Path(name))
            check_comparable(selection, ours, saved)
            return saved
        subject = policy_named(selection.suite, name, (), seconds or ANSWER_SECONDS)
        return stack.enter_context(closing(subject))


def _run_and_compare(
    selection: Selection,
    ours: Edition,
    subject: Subject,
    baseline: Result | Subject | None,
    guards: Sequence[Guard],
    jobs: int,
) -> Result:

    def watched(subject: Subject) -> Result:
        done, total = count(1), len(selection.specs()) + len(selection.controls())
        with progress_bar(subject.name) as tell:
            tell(0, total)
            return run_suite(
                selection, subject, ours, jobs=jobs, on_case=lambda: tell(next(done), total)
            )

    result = watched(subject)
    if isinstance(baseline, Result):
        return result.model_copy(update={"comparison": compare(result, baseline, guards)})
    if baseline is None or result.interrupted:
        return result
    other = watched(baseline)
    changes = {"comparison": compare(result, other, guards), "interrupted": other.interrupted}
    return result.model_copy(update=changes)


def _publish(
    result: Result,
    selection: Selection,
    out: Path | None,
    report: Path | None,
    *,
    as_json: bool,
) -> None:
    if out:
        out.write_text(result.model_dump_json(indent=2) + "\n", encoding="utf-8")
    if as_json:
        output.print_json(result.model_dump(mode="json"))
    else:
        output.say(f"{output.one_line(result.subject)} on {words.provenance(result)}\n", "bold")
        output.table(*words.table(result))
        if measures := words.measures(result):
            output.say("\n" + "\n".join(measures))
        output.say(f"\n{words.headline(result)}", "bold")
        for line in words.remarks(result):
            output.say(line)
    for line in words.warnings(result):
        output.note(line, "yellow")
    if report:
        report.write_text(page(result, selection), encoding="utf-8")
        output.note(f"The report is in {report}.")
    if result.interrupted:
        raise typer.Exit(130)
    guards = result.comparison.guards if result.comparison else ()
    breached = any(guard.passed is False for guard in guards)
    if result.score is None or SUITE_ERROR in result.unscored or breached:
        raise typer.Exit(1)
