"""Recording signals, and turning those that reach the quorum into live concerns with a task."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from worthwhile.engine.concerns import actions, claims
from worthwhile.engine.store.journal import Turn
from worthwhile.motives import sightings
from worthwhile.motives.appraising import sighting_of
from worthwhile.motives.concern_events import SIGNAL, ConcernCrossed, ConcernDecayed, SignalSeen
from worthwhile.motives.concerns import GRAVER, ConcernRecord
from worthwhile.motives.settings import ConcernSettings
from worthwhile.motives.signals import Signal as Signal

MOST_WATCHED = 500
# So that one noisy source cannot push out what the others have seen.
MOST_WATCHED_OF_A_SOURCE = 50
MOST_LIVE = 100
ORIGIN = actions.ORIGIN
Quorum = Callable[[ConcernRecord, ConcernSettings], bool]


@dataclass(frozen=True)
class Crossing:
    """The replaceable rules for when sightings become a concern, and what it then proposes."""

    quorum: Quorum = sightings.has_quorum
    action: Callable[[ConcernRecord], dict[str, Any] | None] = actions.smallest
    listed: Callable[[Turn, ConcernRecord], str | None] = actions.listed


def is_news(turn: Turn, signal: Signal) -> bool:
    """Return whether taking the signal would record anything."""
    concern = turn.state.concerns.live.get(signal.key)
    return bool(_sighting(turn, signal) or (concern and claims.finished_work(turn, concern)))


def _sighting(turn: Turn, signal: Signal) -> SignalSeen | None:
    return sighting_of(signal, turn.state.concerns, turn.now, turn.state.settings.concerns)


def take(turn: Turn, signal: Signal, *caused_by: int, crossing: Crossing | None) -> None:
    """Record a signal. With no `crossing`, the quorum is not checked until the next cycle."""
    concerns, settings = turn.state.concerns, turn.state.settings.concerns
    _end_what_is_over(turn, signal)
    if (fact := _sighting(turn, signal)) is None:
        return
    if not concerns.is_open(signal.key) and not _make_room(turn, fact):
        return
    position = turn.record(fact, *caused_by)
    concern = concerns[signal.key]
    if concern.crossed_at:
        actions.update(turn, concern, (crossing or Crossing()).action(concern), position)
        return
    is_trusted = signal.source in settings.trusted
    if crossing and _is_ready(turn, concern, crossing) and (is_trusted or _has_room(turn, concern)):
        _cross(turn, concern, crossing)


def _end_what_is_over(turn: Turn, signal: Signal) -> None:
    """End the concern if its time or its work is over, so that the signal comes after that."""
    concerns = turn.state.concerns
    if watched := concerns.watching.get(signal.key):
        if turn.now - watched.charged_at >= turn.state.settings.concerns.memory:
            turn.record(ConcernDecayed(key=signal.key, reason="it was not seen again in time"))
    elif (live := concerns.live.get(signal.key)) and not claims.resolve_if_done(turn, live):
        action = turn.state.tasks[live.action_id] if live.action_id else None
        # A problem that has grown deserves a new task, though the last one failed or was dropped.
        seen = _sighting(turn, signal) if action and action.finished else None
        if action and seen and live.is_outgrown_by(seen):
            claims.end_with(turn, live, action)


def _is_ready(turn: Turn, concern: ConcernRecord, crossing: Crossing) -> bool:
    settings = turn.state.settings.concerns
    return crossing.quorum(sightings.as_it_stands(concern, turn.now, settings), settings)


def _make_room(turn: Turn, seen: SignalSeen) -> bool:
    """Forget the weakest if too many are watched. Return False if an alert is no stronger."""
    watching = turn.state.concerns.watching
    # A monitoring system speaks for many alerts, and may never repeat one that is pushed out.
    own = [] if seen.alert else [e for e in watching.values() if e.source == seen.source]
    crowd = own if len(own) >= MOST_WATCHED_OF_A_SOURCE else list(watching.values())
    if crowd is own or len(crowd) >= MOST_WATCHED:
        weakest = min(crowd, key=_strength)
        if seen.alert and _strength(seen) <= _strength(weakest):
            return False
        turn.record(ConcernDecayed(key=weakest.key, reason="too many others were being watched"))
    return True


def _strength(each: ConcernRecord | SignalSeen) -> tuple[float, ...]:
    return each.urgent, bool(each.alert), 0 if each.alert else each.weight, each.value or 0


def _has_room(turn: Turn, concern: ConcernRecord) -> bool:
    """Return whether the concern may go live. Past `MOST_LIVE`, only a far graver one may.

    This keeps many small concerns from blocking a large one. Twice `MOST_LIVE` is the hard limit.
    Urgent concerns are counted apart from the others.
    """
    everything = turn.state.concerns.live.values()
    live = [each for each in everything if each.origin == SIGNAL and each.urgent == concern.urgent]
    if not MOST_LIVE <= len(live) < 2 * MOST_LIVE:
        return len(live) < MOST_LIVE
    return (concern.value or 0) > GRAVER * statistics.median(each.value or 0 for each in live)


def review_watched(turn: Turn, crossing: Crossing) -> None:
    """Make watched concerns with a quorum live, largest value first, and drop expired ones."""
    concerns, settings = turn.state.concerns, turn.state.settings.concerns
    ready = [each for each in concerns.watching.values() if _is_ready(turn, each, crossing)]
    ready.sort(key=lambda each: (-(each.value or 0), each.key))
    for urgent in (True, False):
        for concern in (each for each in ready if each.urgent == urgent):
            if not _has_room(turn, concern):
                break
            _cross(turn, concern, crossing)
    for concern in list(concerns.watching.values()):
        if turn.now - concern.charged_at < settings.memory:
            break
        if not _is_ready(turn, concern, crossing):
            turn.record(ConcernDecayed(key=concern.key, reason="it was not seen again in time"))


def _cross(turn: Turn, concern: ConcernRecord, crossing: Crossing) -> None:
    stated = crossing.action(concern)
    # Work that is already a task is not proposed twice.
    listed = crossing.listed(turn, concern) if stated else None
    fact = ConcernCrossed(
        key=concern.key,
        origin=SIGNAL,
        text=concern.text,
        value=concern.value,
        charge=concern.charge_at(turn.now, turn.state.settings.concerns.half_life),
        action_id=listed or (actions.id_for(turn, concern, stated) if stated else None),
    )
    position = turn.record(fact, *concern.trail)
    if stated and not listed:
        actions.propose(turn, concern, stated, position)
