"""The table of commands. Each is imported only when it is used, to keep start-up quick."""

from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from worthwhile.cli.common import output
from worthwhile.cli.common.groups import expanded
from worthwhile.cli.common.options import TakesCommand

# Each command is a function, or a `typer.Typer` of subcommands, in a module of this package.
# `--help` gives a line to each command in MAIN_SECTIONS, and only names those in OTHER_SECTIONS.
MAIN_SECTIONS = {
    "Start here": {
        "demo": "run.demo:demo",
        "plan": "work.plan:plan",
        "run": "run.command:run",
        "status": "work.control:status",
        "why": "audit.record:why",
        "audit": "audit.command:audit",
        "serve": "serve.command:serve",
    },
    "In the morning": {
        "review": "work.review:review",
        "accept": "work.review:accept",
        "reject": "work.review:reject",
        "answer": "work.review:answer",
    },
    "Backlog and budget": {
        "init": "run.init:init",
        "add": "work.backlog:add",
        "import": "work.backlog:import_",
        "tasks": "work.backlog:tasks",
        "drop": "work.backlog:drop",
        "pause": "work.control:pause",
        "resume": "work.control:resume",
    },
}
OTHER_SECTIONS = {
    "Backlog": {
        "reopen": "work.backlog:reopen",
        "learned": "work.learned:learned",
        "triage": "work.triage:triage",
    },
    "Your own loop": {
        "next": "work.grants:next_",
        "request": "work.grants:request",
        "report": "work.grants:report",
        "settle": "work.grants:settle",
        "measure": "work.grants:measure",
    },
    "Concerns": {
        "signal": "work.signals:signal",
        "resolve": "work.signals:resolve",
        "refute": "work.signals:refute",
        "concerns": "work.concerns:concerns",
        "brainstorms": "work.exploration:brainstorms",
        "ideate": "work.exploration:ideate",
    },
    "Minds": {
        "mind": "mind.command:app",
        "template": "mind.template:app",
        "prompt": "mind.prompt:prompt",
        "focus": "mind.focus:focus",
        "attention": "mind.attention:app",
    },
    "Ledger": {
        "verify": "audit.record:verify",
        "export": "audit.record:export",
        "restore": "audit.restore:restore",
    },
    "Connections": {
        "token": "serve.tokens:app",
        "mcp": "serve.mcp:mcp",
        "notify": "run.notify:notify",
        "worker": "run.worker:worker",
        "write-back": "work.write_back:write_back",
    },
    "Research": {
        "bench": "lab.bench:bench",
        "trips": "lab.trips:trips",
        "experiment": "lab.experiment:app",
    },
}
COMMANDS = {
    name: place
    for section in (MAIN_SECTIONS | OTHER_SECTIONS).values()
    for name, place in section.items()
}
TAKE_A_COMMAND = ("run", "init", "add", "bench", "worker", "trips")
_PLAIN: dict[str, Any] = {"add_completion": False, "rich_markup_mode": None}


def _all_expanded(group: typer.Typer) -> typer.Typer:
    """Expand the option groups of every command in `group` and its subgroups."""
    for each in (*group.registered_commands, group.registered_callback):
        if each and each.callback:
            each.callback = expanded(each.callback)
    for inner in group.registered_groups:
        if inner.typer_instance:
            _all_expanded(inner.typer_instance)
    return group


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(len(name) for names in MAIN_SECTIONS.values() for name in names)
        for title, names in MAIN_SECTIONS.items():
            helps = {name: self.get_command(ctx, name).get_short_help_str(90) for name in names}
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), text) for name, text in helps.items()])
        with formatter.section("More commands (see: worthwhile COMMAND --help)"):
            formatter.write_dl(
                [(title, ", ".join(names)) for title, names in OTHER_SECTIONS.items()]
            )

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        module, _, name = COMMANDS[cmd_name].partition(":")
        target = getattr(import_module(f"{__package__}.{module}"), name)
        holder = typer.Typer(**_PLAIN)
        if isinstance(target, typer.Typer):
            holder.add_typer(_all_expanded(target), name=cmd_name, no_args_is_help=True)
        else:
            kind = TakesCommand if cmd_name in TAKE_A_COMMAND else TyperCommand
            holder.command(cmd_name, cls=kind)(expanded(target))
        return typer.main.get_group(holder).commands[cmd_name]


app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    **_PLAIN,
)


def _version(asked: bool) -> None:
    if asked:
        # Imported late, because it would add about 25 ms to every command.
        from importlib.metadata import version

        output.say(f"worthwhile {version('worthwhile')}")
        raise typer.Exit


@app.callback()
def worthwhile(
    _: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Decide what an agent spends on, hold it to a budget, and keep a ledger."""
