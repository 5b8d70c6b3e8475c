"""The options that say how commands are run, which `run` and `worker` share."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Annotated, Any

import typer

from worthwhile.cli import options
from worthwhile.cli.options import Many, repeated
from worthwhile.core.budgets import Calendar
from worthwhile.core.errors import InputError
from worthwhile.core.times import duration, moment
from worthwhile.workers.commands import split
from worthwhile.workers.orders import Orders


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


CostFrom = Annotated[
    Many, repeated("--cost-from", "NAME=PATH", "Read a cost from the agent's JSON result.")
]
Timeout = Annotated[str | None, _text("TIME", "Stop any command that runs longer.")]
Grace = Annotated[str, _text("TIME", "From TERM to KILL.")]
Until = Annotated[str | None, _text("TIME", "End at 07:00, at a date, or after 8h.")]
Before = Annotated[str | None, _text("COMMAND", "Run first, in the slot's folder.")]
Check = Annotated[str | None, _text("COMMAND", "If it fails, the task has failed.")]
After = Annotated[str | None, _text("COMMAND", "Run last, and told {outcome}.")]
Cwd = Annotated[str, _text("DIR", "Where workers run. It may hold {slot}.")]


def orders_from(
    context: typer.Context,
    *,
    before: str | None,
    check: str | None,
    after: str | None,
    cost_from: Many,
    timeout: str | None,
    grace: str,
    only: Many,
    skip: Many,
    **others: Any,
) -> Orders:
    return Orders(
        command=options.command_of(context),
        before=() if before is None else split(before, "--before"),
        check=() if check is None else split(check, "--check"),
        after=() if after is None else split(after, "--after"),
        cost_from=options.named("--cost-from", cost_from, bare="usd"),
        timeout=None if timeout is None else _length("--timeout", timeout),
        grace=_length("--grace", grace),
        only=tuple(only or ()),
        skip=tuple(skip or ()),
        **others,
    )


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
