"""The `concerns` command, and showing a concern in the terminal."""

from datetime import tzinfo
from typing import Annotated

import typer

from worthwhile.cli.common import options, output
from worthwhile.cli.common.options import DEFAULT_HOME, Home, Json
from worthwhile.core.amounts import dollars
from worthwhile.core.text import clipped
from worthwhile.core.times import show_moment
from worthwhile.engine import Concern

LONGEST_TEXT = 40
_ALARMS = {
    "garbage_collector_salience": "over 80% of recent concerns were discarded: the signals may be "
    "noise, or the budget too small for any of them",
    "compulsory_salience": "hardly any recent concern was discarded: noise may be becoming work",
}


def concerns(
    everything: Annotated[
        bool, typer.Option("--all", help="Also list those that have ended.")
    ] = False,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """List the concerns, most pressing first."""
    with options.engine_at(home) as engine:
        listed, alarms, zone = engine.concerns(), engine.status().alarms, engine.settings.zone
    if as_json:
        output.print_json({"concerns": listed, "alarms": alarms})
        return
    rows = [_row(each, zone) for each in listed if everything or not each.closed_at]
    if rows:
        output.table(("Key", "Status", "Charge", "At stake", "Seen", "About", "Now"), rows)
    else:
        ended = f" {len(listed):,} have ended; --all lists them." if listed else ""
        output.say(f"There are no concerns.{ended}")
    for alarm in alarms:
        output.warn(_ALARMS[alarm])


def _row(concern: Concern, zone: tzinfo) -> tuple[str, ...]:
    stake = "" if concern.value is None else dollars(concern.value)
    figures = f"{concern.charge:.2f}", stake, str(concern.sightings)
    about = clipped(concern.text.partition("\n")[0], LONGEST_TEXT)
    return concern.key, _status(concern), *figures, about, _standing(concern, zone)


def _status(concern: Concern) -> str:
    return concern.status + (", urgent" if concern.urgent and not concern.closed_at else "")


def _standing(concern: Concern, zone: tzinfo) -> str:
    if concern.evidence:
        return concern.evidence.detail
    if concern.cleared_by:
        return f"{concern.cleared_by} says that its cause is gone"
    if concern.status == "unsolved":
        return f"last tried by {concern.resolved_by}"
    if concern.resolved_by or concern.claimed_by:
        return f"by {concern.resolved_by or concern.claimed_by}"
    if concern.action_id:
        return f"its action is {concern.action_id}"
    if concern.opens_at:
        return f"it opens at {show_moment(concern.opens_at, zone)}, if it is still firing"
    return "it has no task" if concern.crossed_at else "it needs more independent sightings"


def show(concern: Concern, zone: tzinfo, as_json: bool) -> None:
    if as_json:
        output.print_json(concern)
    else:
        state = f"{_status(concern)}, charge {concern.charge:.2f}; {_standing(concern, zone)}"
        output.say(output.one_line(f"{concern.key}: {state.rstrip('.')}."))
