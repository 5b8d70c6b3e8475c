"""The `experiment` commands that register, run and show experiments.

`lab.experiments` and the ablations take about 0.3 s to import, so each command imports what it
needs. That keeps `experiment --help`, `state` and `measures` quick.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Annotated

import typer

from worthwhile.cli.common import options, output
from worthwhile.cli.common.options import DEFAULT_HOME, Many, repeated, valued
from worthwhile.cli.common.progress import progress_bar, signals_as_interrupt
from worthwhile.cli.lab import experiment_forks, experiment_record
from worthwhile.engine import home_of, minds_in
from worthwhile.lab.history import History

if TYPE_CHECKING:
    from worthwhile.lab.experiments.minds import Keeper
    from worthwhile.lab.experiments.notebook import ExperimentStatus
    from worthwhile.lab.experiments.running import Progress

app = typer.Typer(help="Replay a mind's history with changes, and run controlled experiments.")
for _command in experiment_forks.COMMANDS:
    app.command()(_command)

File = Annotated[
    str,
    typer.Argument(metavar="FILE", help="An experiment's file, or a name from `experiment list`."),
]
Name = Annotated[
    str, typer.Argument(metavar="NAME", help="A name or number from `experiment list`.")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="How many processes a suite may use.")
]


@contextmanager
def _watched(title: str, if_interrupted: str) -> Iterator["Progress"]:
    try:
        with signals_as_interrupt(), progress_bar(title) as progress:
            yield progress
    except KeyboardInterrupt:
        output.note(if_interrupted, "yellow")
        raise typer.Exit(130) from None


def _publish(standing: "ExperimentStatus", home: options.Home, *, as_json: bool) -> None:
    if as_json:
        output.print_json(experiment_record.document_of(standing))
    else:
        experiment_record.show(standing, home)


@app.command()
def register(file: File, home: options.Home = DEFAULT_HOME, as_json: options.Json = False) -> None:
    """Record an experiment's prediction before it is run.

    The hypothesis, guards, code and cases are sealed with it, and the run is refused if any has
    changed.
    """
    from worthwhile.lab.experiments.files import definition_of
    from worthwhile.lab.experiments.running import Lab
    from worthwhile.lab.experiments.suites import RunResources

    _publish(Lab(home, RunResources()).register(definition_of(file, home)), home, as_json=as_json)


@app.command()
def run(
    file: File,
    keep: Annotated[
        bool, typer.Option("--keep", help="Save each fork of a history as the mind NAME-VARIANT.")
    ] = False,
    budget: Annotated[
        Many, repeated("--budget", "NAME=N", "The spending limit for each model.")
    ] = None,
    timeout: Annotated[str, valued("DURATION", "How long a model may take over a reply.")] = "2m",
    jobs: Jobs = None,
    home: options.Home = DEFAULT_HOME,
    as_json: options.Json = False,
) -> None:
    """Compare an experiment's variants on the same cases.

    An interrupted run resumes. Exits 1 if the decision is revert, or the run is void.
    """
    from worthwhile.lab.experiments.files import definition_of
    from worthwhile.lab.experiments.running import Lab
    from worthwhile.lab.experiments.suites import RunResources

    definition = definition_of(file, home)
    cap = options.settings_from(budget=budget).get("budget")
    seconds = options.length_of("--timeout", timeout).total_seconds()
    means = RunResources(home.folder, jobs or os.cpu_count() or 1, cap, seconds)
    lab = Lab(home, means, _keeper(home, definition.name) if keep else None)
    with _watched(definition.name, "Interrupted. The same command resumes it.") as progress:
        standing = lab.run(definition, progress)
    _publish(standing, home, as_json=as_json)
    if standing.status == "void" or standing.decision == "revert":
        raise typer.Exit(1)


def _keeper(home: options.Home, name: str) -> "Keeper":
    """Return a function that saves a variant's fork as a mind, under an unused name."""
    from worthwhile.lab.experiments.definition import NamedVariant
    from worthwhile.lab.forks.fork import keep

    def kept(variant: NamedVariant, fork: History) -> None:
        wanted, taken = f"{name}-{variant.name}"[:56], minds_in(home)
        slugs = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        slug = next(each for each in slugs if each not in taken)
        keep(fork, home_of(home, slug))
        output.note(f"The fork of {variant.name} is kept as the mind {slug}.")

    return kept


@app.command("list")
def list_(home: options.Home = DEFAULT_HOME, as_json: options.Json = False) -> None:
    """List this home's experiments, and the built-in examples."""
    from worthwhile.lab.experiments.files import examples
    from worthwhile.lab.experiments.notebook import Notebook

    standings = Notebook.read(home).standings()
    if as_json:
        documents = [experiment_record.document_of(each) for each in standings]
        output.print_json({"experiments": documents, "examples": list(examples())})
        return
    experiment_record.listing(standings)
    output.say(f"\nReady to run: {', '.join(examples())}.")


@app.command()
def show(name: Name, home: options.Home = DEFAULT_HOME, as_json: options.Json = False) -> None:
    """Show an experiment's results and its decision."""
    from worthwhile.lab.experiments.notebook import Notebook

    _publish(Notebook.read(home).find(name), home, as_json=as_json)


@app.command()
def override(
    name: Name,
    decision: Annotated[str, typer.Argument(metavar="DECISION", help="keep, modify or revert.")],
    reason: Annotated[str, valued("TEXT", "Why you overrule the registered rule.")],
    home: options.Home = DEFAULT_HOME,
    as_json: options.Json = False,
) -> None:
    """Overrule an experiment's decision. Both stay on record."""
    from worthwhile.lab.experiments import notebook

    _publish(notebook.override(home, name, decision, reason), home, as_json=as_json)


@app.command()
def annotate(
    name: Name,
    lesson: Annotated[Many, repeated("--lesson", "TEXT", "What the experiment taught you.")] = None,
    source: Annotated[
        Many, repeated("--source", "TEXT", "A paper, note or link behind it.")
    ] = None,
    home: options.Home = DEFAULT_HOME,
    as_json: options.Json = False,
) -> None:
    """Add lessons learned and sources to an experiment's record."""
    from worthwhile.lab.experiments import notebook

    standing = notebook.annotate(home, name, lessons=lesson or (), sources=source or ())
    _publish(standing, home, as_json=as_json)


@app.command()
def example(
    name: Annotated[str, typer.Argument(metavar="NAME", help="An example from `experiment list`.")],
) -> None:
    """Print a built-in experiment's file, to copy and edit."""
    from worthwhile.lab.experiments.files import example_named

    output.say(example_named(name).read_text(encoding="utf-8").rstrip())


@app.command()
def parts(as_json: options.Json = False) -> None:
    """List the parts of the engine that --without can remove."""
    from worthwhile.engine import ABLATIONS

    if as_json:
        output.print_json(
            {"parts": [{"name": n, "effect": e.effect} for n, e in ABLATIONS.items()]}
        )
    else:
        output.table(("Part", "Without it"), ((n, each.effect) for n, each in ABLATIONS.items()))


@app.command()
def mechanisms(
    names: Annotated[Many, typer.Argument(metavar="PART", help="Only these parts.")] = None,
    cases: Annotated[
        int | None,
        typer.Option(
            min=1, max=1000, metavar="N", help="How many cases or weeks to play for each row."
        ),
    ] = None,
    seed: Annotated[int, valued("N", "Another seed draws other cases.")] = 0,
    jobs: Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Measure what each part of the engine earns.

    Each row plays the same cases with and without the part, and gives a paired 95% interval. All
    rows take several minutes.
    """
    from worthwhile.lab.experiments.mechanisms import earnings
    from worthwhile.lab.experiments.suites import RunResources

    means = RunResources(jobs=jobs or os.cpu_count() or 1)
    with _watched("mechanisms", "Interrupted. Name some parts for a shorter run.") as progress:
        found = list(earnings(names or (), means, count=cases, seed=seed, progress=progress))
    if as_json:
        output.print_json({"seed": seed, "mechanisms": found})
    else:
        experiment_record.earnings(found)
    if any(each.effect is None for each in found):
        raise typer.Exit(1)
