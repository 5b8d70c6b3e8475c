"""The `init` command."""

import os
import shlex
from collections.abc import Iterator, Mapping
from datetime import time
from decimal import Decimal
from pathlib import Path
from statistics import fmean
from typing import Annotated, Any

import typer

from worthwhile.adapters.tables.files import STDIN
from worthwhile.cli.common import options, output
from worthwhile.cli.common.groups import OptionGroup
from worthwhile.cli.common.run_options import end_time
from worthwhile.cli.common.saved import COMMAND, FOLDER, usual_folder
from worthwhile.cli.run.notify import VARIABLE, channel_from
from worthwhile.cli.run.set_up import Export, SetUp, SetUpFlags, read_source
from worthwhile.core.errors import InputError
from worthwhile.core.text import counted, first_few
from worthwhile.engine import Settings, Stated, overview_of, settings_at, write_tables
from worthwhile.workers.options import daily_limits, spent_twice

ALWAYS_SHOWN = ("budget", "capacity", "timezone", "lease")
"""The settings that `init` always prints. It prints any other only if it is not the default."""


def init(
    *,
    settings: Annotated[Stated, OptionGroup(options.settings_from)],
    set_up: SetUpFlags,
    from_logs: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER",
            resolve_path=True,
            help="Assume that a task costs what one did in these usage logs.",
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Create a home, change its settings, or save a run's options.

    A home is the folder or database that holds the ledger. Only what you name is changed. The
    options of `run` are saved in its worthwhile.toml, so that a bare `run` repeats them.
    """
    home, saved = set_up.home, set_up.saved
    if from_logs is not None:
        measured = _measured_costs(from_logs, set_up, settings)
        settings = settings | {"assume": measured | settings.get("assume", {})}
    values = _save(set_up, settings) if saved.kept or saved.typed or saved.unset else {}
    with options.journal_at(home, settings, create=True) as journal:
        in_force = overview_of(journal).settings
    for warning in _warnings(set_up, in_force) if values else ():
        output.warn(warning)
    shown = values | ({"notify": "(not shown)"} if "notify" in values else {})
    if as_json:
        now = in_force.model_dump(mode="json")
        output.print_json(
            {"home": str(home.absolute()), "mind": home.mind, "settings": now, "run": shown}
        )
        return
    output.say(f"Home: {home.absolute()}")
    output.say(f"Mind: {home.mind}")
    _show_settings(in_force)
    if shown:
        output.say(f"Saved in {saved.path}:")
        _show_options(shown)
        output.say(f"Try it: worthwhile run --dry-run{home.flags}", "cyan")


def _measured_costs(logs: Path, set_up: SetUp, stated: Stated) -> dict[str, str]:
    """Return the mean cost of a task in some usage logs, in each resource that is needed."""
    # Imported late, because these load NumPy.
    from worthwhile.adapters.logs.audit import read_sessions
    from worthwhile.audit.report import audit
    from worthwhile.audit.summary import money

    settings, source = settings_at(set_up.home, stated), set_up.source
    backlog = None
    if source is not None and source != STDIN:
        backlog = read_source(source, settings.zone, set_up.read_options)
    prices, processes = settings.model_prices, os.cpu_count() or 1
    history = read_sessions(logs, backlog, settings.zone, model_prices=prices, processes=processes)
    spend = audit(history).spend
    if not spend.usd or not spend.usd_per_task:
        raise InputError(f"--from-logs: {logs} shows no spend")
    if spend.unpriced_models:
        models = first_few(spend.unpriced_models, 3)
        output.warn(f"the price of {models} is a high guess; give --model-price MODEL=IN,OUT")
    sample = (
        counted(len(spend.by_task), "task") if spend.by_task else counted(spend.sessions, "session")
    )
    output.note(f"Measured {money(spend.usd_per_task)} for a task: the mean of {sample}.")
    costs = {"usd": f"{Decimal(f'{spend.usd_per_task:.4g}'):f}"}
    if "tokens" in settings.budget and spend.tokens:
        tokens = [each.tokens for each in spend.by_task] or [spend.tokens // spend.sessions]
        costs["tokens"] = str(round(fmean(tokens)))
    return costs


def _save(set_up: SetUp, settings: Stated) -> dict[str, Any]:
    """Check the options and write them to the file, with the settings that were typed."""
    saved = set_up.saved
    if saved.path is None:
        raise InputError("a PostgreSQL home has no worthwhile.toml; give these options to `run`")
    if set_up.source == STDIN:
        raise InputError("standard input cannot be saved; name its command with --export")
    with saved.naming_the_file():
        zone = settings_at(set_up.home, settings).zone
        set_up.run_options.verify()
        if isinstance(set_up.source, Export):
            set_up.source.verify()
        channel_from(set_up.notify)
        if set_up.until is not None:
            end_time(set_up.until, zone)
    values = {**saved.kept, **saved.typed}
    if values and Path.cwd() != usual_folder(set_up.home):
        values.setdefault(FOLDER, str(Path.cwd()))
    write_tables(saved.path, settings, values)
    if target := set_up.run_options.target:
        target.hide(set_up.home.folder)
    return values


def _warnings(set_up: SetUp, settings: Settings) -> Iterator[str]:
    if not settings.budget:
        yield "no budget is set; give one, such as --budget usd=20/day@12:00"
    for name, limit, day in daily_limits(settings):
        if day.edge == time.min:
            yield spent_twice(name, limit, day)
    if isinstance(set_up.source, Path) and not set_up.source.exists():
        yield f"there is no file {set_up.source} yet"
    if "://" in set_up.saved.typed.get("notify", ""):
        yield f"a webhook is a secret: do not commit {set_up.saved.path}, or use {VARIABLE}"
    yield from set_up.run_options.obstacles()


def _show_settings(settings: Settings) -> None:
    now = settings.model_dump(mode="json")
    changed = settings.model_dump(mode="json", exclude_defaults=True)
    for name, value in ({name: now[name] for name in ALWAYS_SHOWN} | changed).items():
        if isinstance(value, dict):
            specs = {key: each if isinstance(each, list) else [each] for key, each in value.items()}
            value = ", ".join(f"{key}={spec}" for key, each in specs.items() for spec in each)
        elif isinstance(value, list):
            value = ", ".join(value)
        output.say(f"  {name}: {'not set' if value == '' else value}")


def _show_options(values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        if isinstance(value, list):
            value = shlex.join(value) if key == COMMAND else ", ".join(value)
        output.say(f"  {key}: {str(value).lower() if isinstance(value, bool) else value}")
