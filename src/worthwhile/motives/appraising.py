"""Working out what a signal adds to what is known: weight, a graver stake, or a recurrence."""

from datetime import datetime
from typing import Any

from worthwhile.motives import sightings
from worthwhile.motives.concern_events import ConcernReinforced, SignalSeen
from worthwhile.motives.concern_state import Concerns
from worthwhile.motives.concerns import DISCARDED, GRAVER, ConcernRecord
from worthwhile.motives.settings import ConcernSettings
from worthwhile.motives.signals import Signal

# A stake has risen only if it is this many times what it was, so that a creeping figure is no news.
WORSE = 1.1
MOST_DOUBLINGS = 4
# A concern may have this many fixes in a row before the next one has to wait.
PROMPT_FIXES = 2


def sighting_of(
    signal: Signal, concerns: Concerns, now: datetime, settings: ConcernSettings
) -> SignalSeen | None:
    """Return the event that records a signal, or None if the signal brings nothing new."""
    if signal.urgent and signal.value is None:
        signal = signal.model_copy(update={"value": settings.severity["critical"]})
    appraisal = _Appraisal(signal, concerns, now, settings)
    return appraisal.sighting() if appraisal.is_news() else None


def is_outdated(
    concerns: Concerns, key: str, order: float | None, *, firing: bool, since: datetime
) -> bool:
    """Return whether a later report of the alert has been recorded since `since`."""
    last = concerns.reports.get(key)
    if last is None or order is None or last.at <= since:
        return False
    return order < last.order or (order == last.order and firing and not last.firing)


def next_fix_at(concern: ConcernRecord, settings: ConcernSettings) -> datetime | None:
    """Return when a concern that keeps coming back may next be funded, if it has to wait."""
    streak = concern.fixes[len(concern.fixes) - min(concern.streak, len(concern.fixes)) :]
    # What was spent on it as a warning does not hold up the emergency that it has become.
    count = sum(each.urgent for each in streak) if concern.urgent else len(streak)
    if count < PROMPT_FIXES:
        return None
    return streak[-1].ended_at + settings.cooldown * (1 << (count - PROMPT_FIXES))


class _Appraisal:
    def __init__(
        self, signal: Signal, concerns: Concerns, now: datetime, settings: ConcernSettings
    ) -> None:
        self._signal, self._now, self._settings = signal, now, settings
        self._known = known = concerns.get(signal.key)
        last, order = concerns.reports.get(signal.key), signal.alert and signal.alert.order
        self._is_repeat = bool(known and last and last.firing and order == last.order)
        """Whether its sender has delivered this very report before."""
        self._recurs = bool(known and known.closed_at and self._takes_up(known, known.closed_at))
        self._continued = known if known and (self._recurs or not known.closed_at) else None
        """The concern that the signal adds to, unless it begins a new one."""

    def is_news(self) -> bool:
        known, signal = self._known, self._signal
        if known is None:
            return True
        if known.closed_at:
            return self._ends_the_quiet(known, known.closed_at)
        if self._weight() or self._is_worse(WORSE):
            return True
        if signal.alert:
            is_another = not (self._is_repeat or signal.alert.is_sample)
            return is_another or signal.value != known.values.get(signal.source)
        return bool(signal.action and not known.action and not known.crossed_at)

    def sighting(self) -> SignalSeen:
        signal, concern, weight = self._signal, self._continued, self._weight()
        is_live = bool(concern and concern.crossed_at and not concern.closed_at)
        is_worse = self._is_worse(1)
        is_kept = concern and concern.action and not (concern.action_by and signal.urgent)
        has_action = not self._recurs and (is_kept or (is_live and not is_worse))
        quiet_for = self._now - concern.closed_at if concern and concern.closed_at else None
        return (ConcernReinforced if is_live else SignalSeen)(
            key=signal.key,
            source=signal.source,
            text=signal.text,
            value=signal.value,
            action=None if has_action else _within_stake(signal),
            weight=weight,
            charge=sightings.charge_after(concern, weight, self._now, self._settings),
            urgent=signal.urgent,
            alert=signal.alert,
            by=signal.by,
            worse=is_worse,
            recurs=self._recurs,
            relapse=quiet_for is not None and quiet_for < self._settings.half_life,
        )

    def _weight(self) -> float:
        signal, concern, alert = self._signal, self._continued, self._signal.alert
        was_real = self._recurs and concern and concern.crossed_at
        newly_urgent = signal.urgent and (self._recurs or not (concern and concern.urgent))
        if was_real or newly_urgent:
            return sightings.full_weight(self._settings)
        if concern and alert and (alert.is_edit or (self._is_repeat and not alert.reminds)):
            return 0.0
        return sightings.weight_of(concern, signal.source, self._now, self._settings)

    def _is_worse(self, factor: float) -> bool:
        signal, known = self._signal, self._known
        if known is None:
            return False
        if signal.urgent and not known.urgent:
            return True
        return signal.value is not None and (
            known.value is None or signal.value > factor * known.value
        )

    def _takes_up(self, ended: ConcernRecord, closed_at: datetime) -> bool:
        """Return whether a sighting is the same problem again, and not the start of a new one."""
        if ended.status == DISCARDED:
            return False
        return bool(ended.resolved_by) or self._now - closed_at < self._settings.cooldown

    def _ends_the_quiet(self, ended: ConcernRecord, closed_at: datetime) -> bool:
        signal, alert, settings = self._signal, self._signal.alert, self._settings
        since = self._now - closed_at
        if self._is_worse(GRAVER if ended.status == DISCARDED else WORSE):
            return True
        if alert and alert.is_edit:
            return ended.cleared_by is not None and not self._is_repeat
        # A reminder that follows a fix closely was sent before the monitor could notice the fix.
        if alert and self._is_repeat and not (alert.reminds and since >= settings.burst):
            return False
        if ended.status != DISCARDED:
            return True
        if signal.source in settings.trusted or (signal.urgent and not self._is_repeat):
            return since >= settings.burst
        return since >= settings.cooldown * (1 << min(ended.life - 1, MOST_DOUBLINGS))


def _within_stake(signal: Signal) -> dict[str, Any] | None:
    """Return the signal's action. One that claims the whole stake follows it as it changes."""
    action = signal.action
    if action and signal.value is not None and action.get("value", -1) >= signal.value:
        return {name: each for name, each in action.items() if name != "value"}
    return action
