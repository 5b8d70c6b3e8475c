"""The operator's commands on a home as a whole: status, pause and resume."""

from typing import Annotated

import typer

from worthwhile.cli.common import options, output
from worthwhile.cli.common.options import DEFAULT_HOME, Home, Json, valued
from worthwhile.cli.common.wording import balance_of
from worthwhile.core.amounts import plain, show_all
from worthwhile.core.text import counted
from worthwhile.core.times import show_moment
from worthwhile.engine import Settings, Status, overview_of, require_mind


def status(home: Home = DEFAULT_HOME, as_json: Json = False) -> None:
    """Show the budget, what is running and what is waiting."""
    # No `Engine` is opened, because importing the code that decides would slow this command.
    require_mind(home)
    with options.journal_at(home, {}) as journal:
        now = overview_of(journal)
    if as_json:
        output.print_json(
            {**vars(now.status), "remaining": now.status.remaining, "kept": now.status.kept}
        )
    else:
        _show(now.status, now.settings)


def pause(
    reason: Annotated[str | None, valued("TEXT", "Why, for the ledger.")] = None,
    stop: Annotated[bool, typer.Option("--stop", help="Also stop what is running.")] = False,
    keep_runners: Annotated[
        bool, typer.Option("--keep-runners", help="Let a run wait for `resume` instead of ending.")
    ] = False,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Start no new work until `resume`."""
    with options.engine_at(home) as engine:
        engine.pause(reason, stop_running=stop, keep_runners=keep_runners)
    status(home, as_json)


def resume(home: Home = DEFAULT_HOME, as_json: Json = False) -> None:
    """End a pause, including one for a quota or an outage."""
    with options.engine_at(home) as engine:
        engine.resume()
    status(home, as_json)


def _show_warnings(now: Status, settings: Settings) -> None:
    zone = settings.zone
    if now.mind_status != "active":
        output.say(f"This mind is {now.mind_status}. See: worthwhile mind enable", "yellow")
    if settings.variant is not None:
        output.say("This mind is a fork: it launches nothing, and its spend is not real.", "yellow")
    for warning in filter(None, (now.clock_warning, now.restored, now.write_back_problem)):
        output.say(warning, "yellow")
    if now.paused:
        output.say("Spending is paused. End the pause with: worthwhile resume", "yellow")
    for each in now.paused_agents:
        output.say(f"{each.detail} {each.remedy}", "yellow")
    if now.retry_at and now.retry_at not in (each.retry_at for each in now.paused_agents):
        output.say(f"A quota is used up until {show_moment(now.retry_at, zone)}.", "yellow")


def _show(now: Status, settings: Settings) -> None:
    zone = settings.zone
    _show_warnings(now, settings)
    for line in [balance_of(each, zone) for each in now.budget] or ["not set"]:
        output.say(f"Budget:   {line}")
    if now.kept:
        output.say(f"Kept:     {show_all(now.kept)} of what is left, for urgent or pinned work")
    for name, size in now.capacity.items():
        output.say(f"Capacity: {plain(now.free_capacity[name])} of {plain(size)} {name} free")
    counts = ", ".join(f"{count:,} {word}" for word, count in sorted(now.tasks.items()))
    output.say(f"Tasks:    {counts or 'none'}")
    if now.long_waits:
        output.say(f"Waiting:  {now.long_waits}")
    for agent in now.agents:
        output.say(f"Agent:    {agent}")
    output.say(f"Ledger:   {counted(now.events, 'event')}, head {now.head}")
    rows = [
        (
            grant.id,
            grant.task_id,
            show_all(grant.cost),
            show_all(grant.hold),
            show_moment(grant.granted_at, zone),
            f"told to stop: {grant.stop_reason}" if grant.stop else grant.holder or "",
        )
        for grant in now.running
    ]
    if rows:
        output.say()
        output.table(("Grant", "Task", "Reported", "Hold", "Since", "Holder"), rows)
