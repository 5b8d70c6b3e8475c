"""Taking in alerts: one that fires is a signal, and one that has stopped clears its concern."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from worthwhile.core.alerts import Alert
from worthwhile.engine.concerns import claims
from worthwhile.engine.concerns.results import Concern
from worthwhile.engine.store.journal import Turn
from worthwhile.motives.appraising import is_outdated
from worthwhile.motives.signals import AlertSignal, Signal


@dataclass(frozen=True)
class AlertsTaken:
    """What some alerts have changed."""

    firing: int
    cleared: int
    unchanged: int
    """Repeats, reports that a later one has overtaken, and alerts that are worth nothing."""
    concerns: tuple[Concern, ...]
    """The concerns that they name, as they now stand."""


def signal_of(turn: Turn, alert: Alert) -> AlertSignal | None:
    """Return the signal for a firing alert. One of no value, or with a held label, has none."""
    settings = turn.state.settings.concerns
    value = settings.severity.get(alert.severity, settings.severity[alert.level])
    is_held = any(map(turn.state.configuration.held_labels.holds, alert.terms.labels))
    if not alert.firing or not value or is_held:
        return None
    urgent = not {alert.severity, alert.level}.isdisjoint(settings.urgent_severities)
    return AlertSignal(
        key=alert.key,
        source=alert.sender,
        text=alert.text,
        value=value,
        urgent=urgent,
        terms=alert.terms,
    )


def take(turn: Turn, alert: Alert, record: Callable[[Turn, Signal], None]) -> None:
    """Take an alert from a sender that is known to be genuine."""
    concerns, settings, terms = turn.state.concerns, turn.state.settings.concerns, alert.terms
    # After a break in monitoring, an alert that was given up as resolved comes back with its old
    # start. So the order of a sender that reminds is trusted only briefly.
    since = turn.now - (settings.burst if terms.reminds else settings.memory)
    signal = signal_of(turn, alert)
    if is_outdated(concerns, alert.key, terms.order, firing=signal is not None, since=since):
        return
    if signal:
        record(turn, signal)
    else:
        order = _senders_time(turn, alert.key) if terms.order is None else terms.order
        claims.clear(turn, alert.key, alert.sender, order)


def _senders_time(turn: Turn, key: str) -> float | None:
    """Return the present by the clock of a firing alert's sender, for news that has no date."""
    last = turn.state.concerns.reports.get(key)
    return last.order + (turn.now - last.at).total_seconds() if last and last.firing else None


def taken(turn: Turn, alerts: Iterable[Alert], take_one: Callable[[Alert], None]) -> AlertsTaken:
    """Take each alert, and count what they change."""
    concerns, keys = turn.state.concerns, []
    firing = cleared = 0
    for alert in alerts:
        position, was_open = turn.state.position, concerns.is_open(alert.key)
        take_one(alert)
        keys.append(alert.key)
        firing += turn.state.position != position and concerns.is_open(alert.key)
        cleared += was_open and not concerns.is_open(alert.key)
    named = filter(None, map(concerns.get, dict.fromkeys(keys)))
    shown = tuple(Concern.of(turn, each) for each in named)
    return AlertsTaken(firing, cleared, len(keys) - firing - cleared, shown)
