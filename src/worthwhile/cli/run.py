"""The `run` command."""

import re
import signal
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Any

import typer

from worthwhile.adapters.backlogs import read_backlog
from worthwhile.adapters.reading import BY_CONTENT, Reading
from worthwhile.cli import importing, options, output
from worthwhile.cli.closing import show_rehearsal, show_summary
from worthwhile.cli.importing import Follower, take_in, told
from worthwhile.cli.live import LiveView
from worthwhile.cli.options import DEFAULT_HOME, Many, repeated
from worthwhile.core.budgets import NO_BUDGET, Calendar
from worthwhile.core.errors import InputError
from worthwhile.core.task import Task
from worthwhile.core.times import duration, moment
from worthwhile.engine.engine import Engine
from worthwhile.engine.home import settings_at
from worthwhile.workers.commands import split
from worthwhile.workers.orders import Orders
from worthwhile.workers.runner import Runner
from worthwhile.workers.summary import End, Summary

EXITS = {End.FAILING: 1, End.INTERRUPTED: 130}


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _flag(name: str, help: str) -> Any:
    return typer.Option(name, help=help)


def run(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A backlog. Without one, the tasks already in the home.")
    ] = None,
    budget: options.Budget = None,
    slots: options.Slots = None,
    capacity: options.Capacity = None,
    max_per_task: options.MaxPerTask = None,
    cost_from: Annotated[
        Many, repeated("--cost-from", "NAME=PATH", "Read a cost from the agent's JSON result.")
    ] = None,
    timeout: Annotated[str | None, _text("TIME", "Stop any command that runs longer.")] = None,
    grace: Annotated[str, _text("TIME", "From TERM to KILL.")] = "5s",
    until: Annotated[str | None, _text("TIME", "End at 07:00, at a date, or after 8h.")] = None,
    wait: Annotated[bool, _flag("--wait", "Stay for new work and new budget windows.")] = False,
    dry_run: Annotated[bool, _flag("--dry-run", "Show what would start; write nothing.")] = False,
    new_envelope: Annotated[
        bool, _flag("--new-envelope", "Do not resume a run that was cut short.")
    ] = False,
    only: options.Only = None,
    skip: options.Skip = None,
    before: Annotated[str | None, _text("COMMAND", "Run first, in the slot's folder.")] = None,
    check: Annotated[str | None, _text("COMMAND", "If it fails, the task has failed.")] = None,
    after: Annotated[str | None, _text("COMMAND", "Run last, and told {outcome}.")] = None,
    cwd: Annotated[str, _text("DIR", "Where workers run. It may hold {slot}.")] = ".",
    assume: options.Assume = None,
    price: options.Prices = None,
    timezone: options.Timezone = None,
    lease: options.Lease = None,
    format: importing.Format = None,
    prefix: importing.Prefix = None,
    mapping: importing.Map = None,
    means: importing.Means = None,
    dates: importing.Dates = None,
    home: options.Home = DEFAULT_HOME,
    as_json: options.Json = False,
) -> None:
    """Launch the best affordable work, and hold it to the budget.

    In the command after --, {id}, {title}, {prompt}, {slot} and {usd} are filled in.
    """
    settings = options.settings_from(
        budget=budget,
        slots=slots,
        capacity=capacity,
        max_per_task=max_per_task,
        assume=assume,
        prices=price,
        timezone=timezone,
        lease=lease,
    )
    orders = Orders(
        command=options.command_of(context),
        before=() if before is None else split(before, "--before"),
        check=() if check is None else split(check, "--check"),
        after=() if after is None else split(after, "--after"),
        cwd=cwd,
        cost_from=options.named("--cost-from", cost_from, bare="usd"),
        timeout=None if timeout is None else _length("--timeout", timeout),
        grace=_length("--grace", grace),
        until=None if until is None else end_time(until, settings_at(home, settings).zone),
        wait=wait,
        new_envelope=new_envelope,
        only=tuple(only or ()),
        skip=tuple(skip or ()),
    )
    reading = importing.reading_from(
        format=format, prefix=prefix, mapping=mapping, means=means, dates=dates
    )
    summary = conduct(file, home, settings, orders, reading=reading, dry_run=dry_run, quiet=as_json)
    if as_json:
        output.print_json(summary)
    raise typer.Exit(EXITS.get(summary.ended, 0))


def conduct(
    file: Path | None,
    home: options.Home,
    settings: Mapping[str, Any],
    orders: Orders,
    *,
    reading: Reading = BY_CONTENT,
    dry_run: bool = False,
    quiet: bool = False,
) -> Summary:
    """Everything is checked before the home is touched. `quiet` prints nothing on stdout."""
    coming = settings_at(home, settings)
    if not coming.budget:
        raise InputError(NO_BUDGET)
    if "slots" not in coming.capacity:
        settings = {**settings, "capacity": {**settings.get("capacity", {}), "slots": 1}}
    backlog = read_backlog(file, zone=coming.zone, reading=reading) if file else None
    if backlog is None and not orders.wait:
        options.existing_ledger(home)
    orders.verify()
    orders.verify_budget(coming, backlog.tasks if backlog else _on_record(home))
    if not orders.command and not dry_run:
        # Which tasks lack a command is known only once they are merged with what is on record.
        with options.journal_at(home, settings, scratch=True, create=True) as rehearsal:
            if backlog:
                take_in(rehearsal, backlog)
            orders.verify_own_commands(Engine(rehearsal).tasks())

    with options.journal_at(home, settings, scratch=dry_run, create=True) as journal:
        if backlog:
            output.note(told(backlog, take_in(journal, backlog)))
        view = LiveView()
        follower = Follower(file, journal, coming.zone, reading) if file and orders.wait else None
        runner = Runner(journal, home, orders, view, follower)
        for warning in orders.warnings(runner.engine.settings, runner.engine.tasks()):
            output.warn(warning)
        summary = runner.rehearse() if dry_run else _attended(runner, view)
        if not quiet:
            (show_rehearsal if dry_run else show_summary)(summary, runner.engine)
        elif summary.ended == End.FAILING:
            output.complain("three workers in a row failed at once, so the run has stopped")
    return summary


def _on_record(home: options.Home) -> Sequence[Task]:
    with options.journal_at(home, {}, scratch=True, create=True) as journal:
        return Engine(journal).tasks()


def _attended(runner: Runner, view: LiveView) -> Summary:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        # Under nohup, a hang-up stays ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda *_: runner.interrupt())
    with view.watching(runner):
        return runner.run()


def _length(option: str, text: str) -> timedelta:
    try:
        return duration(text, bare="s")
    except ValueError as error:
        raise InputError(f"{option}: {error} (got {text!r})") from None


def end_time(text: str, zone: tzinfo, now: datetime | None = None) -> datetime:
    now = now or datetime.now(UTC)
    try:
        if clock := re.fullmatch(r"\s*(\d\d?):(\d\d)(?::(\d\d))?\s*", text):
            hour, minute, second = (int(part or 0) for part in clock.groups())
            return Calendar("day", time(hour, minute, second)).around(now, zone)[1]
        if not re.match(r"\s*\d{4}-", text):
            return now + duration(text)
        when = moment(text)
    except ValueError:
        raise InputError(
            f"--until: should look like 07:00, 8h or 2026-03-01T07:00 (got {text!r})"
        ) from None
    when = when if when.tzinfo else when.replace(tzinfo=zone)
    if when <= now:
        raise InputError(f"--until: {text} has already passed")
    return when
