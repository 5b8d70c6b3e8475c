"""How much a signal adds to its concern. The signal's text plays no part."""

from dataclasses import replace
from datetime import datetime

from worthwhile.motives.concerns import MOST_SOURCES, ConcernRecord
from worthwhile.motives.settings import ConcernSettings

NEW_SOURCE = 1.0
# The same source, after a pause, is less independent than another source.
REPEAT = 0.5
MOST_CHARGE = 8.0
GARBAGE_COLLECTOR = 0.8
COMPULSORY_WORK = 0.05
# With fewer endings than this, no discard at all is unremarkable.
ENOUGH_ENDINGS = 10


def weight_of(
    concern: ConcernRecord | None, source: str, now: datetime, settings: ConcernSettings
) -> float:
    heard = concern.heard if concern else {}
    if source in heard and now - heard[source] < settings.burst:
        return 0.0
    # Many sources at once also count as a burst, since one sender can use many names.
    if len(heard) >= MOST_SOURCES and now - next(iter(heard.values())) < settings.burst:
        return 0.0
    if source in settings.trusted:
        return full_weight(settings)
    return REPEAT if source in heard else NEW_SOURCE


def full_weight(settings: ConcernSettings) -> float:
    """Return the weight of a signal that needs no other to reach the quorum."""
    return max(settings.quorum, NEW_SOURCE)


def opens_at(concern: ConcernRecord, settings: ConcernSettings) -> datetime | None:
    """Return when a watched alert will have fired for long enough to need no second source."""
    return concern.raised_at + settings.pending if concern.alert and concern.raised_at else None


def as_it_stands(concern: ConcernRecord, now: datetime, settings: ConcernSettings) -> ConcernRecord:
    """Return a watched concern with the weight that it has now."""
    lasted = (due := opens_at(concern, settings)) is not None and now >= due
    return (
        replace(concern, weight=max(concern.weight, full_weight(settings))) if lasted else concern
    )


def charge_after(
    concern: ConcernRecord | None, weight: float, now: datetime, settings: ConcernSettings
) -> float:
    before = concern.charge_at(now, settings.half_life) if concern else 0.0
    return min(before + weight, MOST_CHARGE)


def has_quorum(concern: ConcernRecord, settings: ConcernSettings) -> bool:
    return concern.weight >= settings.quorum


def alarms(discards: list[bool]) -> tuple[str, ...]:
    """Return a flag if nearly all, or almost none, of the recent concerns were discarded."""
    if len(discards) < ENOUGH_ENDINGS:
        return ()
    share = sum(discards) / len(discards)
    if share > GARBAGE_COLLECTOR:
        return ("garbage_collector_salience",)
    return ("compulsory_salience",) if share < COMPULSORY_WORK else ()
