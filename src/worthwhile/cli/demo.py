"""The `demo` command: a crowded day, through the real runner, with simulated bills."""

import shlex
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from worthwhile.cli import options, output
from worthwhile.cli.run import EXITS, conduct
from worthwhile.core.errors import InputError
from worthwhile.engine.engine import Engine
from worthwhile.engine.home import LEDGER, Home
from worthwhile.workers.orders import Orders

FILES = Path(__file__).with_name("crowded_day")
DULL_TASK = "schema"
SETTINGS = {"budget": {"usd": 6}, "capacity": {"slots": 2}}


def demo(
    home: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the ledger here, not in a temporary folder."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Run a crowded day with a stand-in worker. Its bills are simulated; nothing is spent."""
    home = home or Path(tempfile.mkdtemp(prefix="worthwhile-demo-"))
    if (home / LEDGER).exists():
        raise InputError(f"--home: {home} already has a ledger, and the demo's bills are not real")
    output.note("A crowded day: far more work than $6 and two slots can do.", "bold")
    output.note("The processes and the ledger are real. Every bill is SIMULATED.", "yellow")
    orders = Orders(
        command=(sys.executable, "-I", str(FILES / "worker.py")), cwd=str(home / "slot-{slot}")
    )
    summary = conduct(FILES / "backlog.yaml", Home(home), SETTINGS, orders, quiet=as_json)
    with Engine.open(home) as engine:
        check = engine.verify(head=summary.head)
        if as_json:
            extra = {"simulated": True, "home": str(home), "verified": check.ok}
            output.print_json(vars(summary) | extra)
        else:
            output.say()
            output.say(f"$ worthwhile why {DULL_TASK} --home {shlex.quote(str(home))}", "bold")
            output.say(engine.why(DULL_TASK).text)
            output.say()
            verdict = "is intact" if check.ok else f"fails its check: {check.problem}"
            output.say(f"The ledger {verdict} ({check.events} events). All bills were simulated.")
    raise typer.Exit(EXITS.get(summary.ended, not check.ok))
