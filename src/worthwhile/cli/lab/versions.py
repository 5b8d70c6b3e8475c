"""`bench --history`."""

from pathlib import Path

import typer

from worthwhile.cli.common import options, output
from worthwhile.core.errors import InputError
from worthwhile.lab.versions.page import HEADINGS, page, rows
from worthwhile.lab.versions.scores import score_history

_FLAGS = ("history", "report", "as_json", "home")


def bench_history(
    context: typer.Context, folder: Path, *, report: Path | None, as_json: bool
) -> None:
    for each in context.command.params:
        source = context.get_parameter_source(each.name or "")
        if source and source.name == "COMMANDLINE" and each.name not in _FLAGS:
            raise InputError(f"{each.opts[0]} does not go with --history, which plays no cases")
    if options.command_of(context):
        raise InputError("a command after -- does not go with --history")
    options.check_outputs([report])
    panels = score_history(folder)
    if as_json:
        output.print_json({"panels": [each.model_dump(mode="json") for each in panels]})
    else:
        for number, panel in enumerate(panels):
            output.say("\n" * bool(number) + output.one_line(panel.title) + "\n", "bold")
            output.table(HEADINGS, rows(panel))
    if report:
        report.write_text(page(panels), encoding="utf-8")
        output.note(f"The chart is in {report}.")
