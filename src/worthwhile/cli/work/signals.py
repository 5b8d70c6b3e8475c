"""Commands that tell of a concern: signal, resolve and refute."""

import sys
from collections import Counter
from typing import Annotated, Any

import typer

from worthwhile.adapters.webhooks.reader import json_object, webhook_in
from worthwhile.adapters.webhooks.stream import documents_in
from worthwhile.cli.common import options, output
from worthwhile.cli.common.options import DEFAULT_HOME, Home, Json, valued
from worthwhile.cli.work.concerns import show
from worthwhile.core.alerts import WebhookBody
from worthwhile.core.errors import InputError
from worthwhile.core.text import counted
from worthwhile.engine import Engine, Signal

MOST_COMPLAINTS = 10
Key = Annotated[str, typer.Argument(metavar="KEY", help="The concern's name.")]


def signal(
    key: Annotated[
        str,
        typer.Argument(
            metavar="KEY", help="The concern's name, or - for webhooks or JSON lines on stdin."
        ),
    ],
    source: Annotated[str | None, valued("NAME", "Who saw it.")] = None,
    text: Annotated[str | None, typer.Option("--text", help="What was seen.")] = None,
    value: Annotated[float | None, valued("USD", "The dollars at stake.")] = None,
    action: Annotated[
        str | None, valued("TITLE", "The smallest task that would address it.")
    ] = None,
    cost: Annotated[
        options.Many, options.repeated("--cost", "NAME=N", "What that task should cost.")
    ] = None,
    urgent: Annotated[
        bool, typer.Option("--urgent", help="Fund it first, with no quorum, even from --keep.")
    ] = False,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Report one sighting of a possible problem, called a concern.

    After enough independent sightings, its action competes for budget. With -, it also reads the
    webhooks of Alertmanager, Grafana, GitHub and Sentry. The other flags do not apply to those.
    """
    task = {"title": action, "cost": options.named("--cost", cost, bare="usd") or None}
    stated = {name: each for name, each in task.items() if each is not None}
    fields: dict[str, Any] = {"source": source, "text": text, "value": value, "urgent": urgent}
    fields["action"] = stated or None
    Signal.read(fields | {"key": key})
    with Engine.open(home) as engine:
        if key == "-":
            _Stream(engine, fields).read(as_json)
        else:
            show(engine.signal(key, **fields), engine.settings.zone, as_json)


class _Stream:
    """Records each document of stdin, and skips bad ones: it may run for days."""

    def __init__(self, engine: Engine, usual: dict[str, Any]) -> None:
        self._engine, self._usual = engine, usual
        self._counts = Counter(signals=0, resolved=0, unchanged=0, refused=0)
        self._notes: set[str] = set()

    def read(self, as_json: bool) -> None:
        counts = self._counts
        for number, document in documents_in(sys.stdin.buffer):
            try:
                self._take(json_object(document))
            except InputError as error:
                counts["refused"] += 1
                if counts["refused"] <= MOST_COMPLAINTS:
                    output.complain(f"line {number}: {error}")
        unended = [each for each in self._engine.concerns() if not each.closed_at]
        live = [each for each in unended if each.crossed_at]
        watched = len(unended) - len(live)
        if as_json:
            output.print_json({**counts, "concerns": live, "watching": watched})
        else:
            rest = (f", {n:,} {name}" for name, n in counts.items() if n and name != "signals")
            taken = f"{counted(counts['signals'], 'signal')} taken{''.join(rest)}"
            output.say(f"{taken}; {counted(len(live), 'live concern')}, {watched:,} watched.")
        raise typer.Exit(2 if counts["refused"] else 0)

    def _take(self, fields: dict[str, Any]) -> None:
        if webhook := webhook_in(fields):
            self._take_alerts(webhook)
            return
        given = {name.strip().lower(): value for name, value in fields.items()}
        if "key" not in given:
            raise InputError(
                "key: required, as it is no webhook from Alertmanager, Grafana, GitHub or Sentry"
            )
        self._engine.signal(**dict(Signal.read(self._usual | given)))
        self._counts["signals"] += 1

    def _take_alerts(self, webhook: WebhookBody) -> None:
        taken = self._engine.take_alerts(webhook.alerts)
        self._counts.update(signals=taken.firing, resolved=taken.cleared, unchanged=taken.unchanged)
        for note in webhook.notes:
            if note not in self._notes and len(self._notes) < MOST_COMPLAINTS:
                self._notes.add(note)
                output.note(f"Left out, from {webhook.sender}: {note}.")


def resolve(
    key: Key,
    source: Annotated[str | None, valued("NAME", "Who says so.")] = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """End a concern because its cause is gone. Its waiting work is withdrawn."""
    with options.engine_at(home) as engine:
        show(engine.resolve(key, source=source), engine.settings.zone, as_json)


def refute(
    key: Key,
    evidence: Annotated[
        str, valued("REF", "The evidence: a settled grant, a task, a concern, event:N or a file.")
    ],
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Discard a concern, on evidence that can be checked."""
    with options.engine_at(home) as engine:
        show(engine.refute(key, evidence=evidence), engine.settings.zone, as_json)
