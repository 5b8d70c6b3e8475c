"""A concern: a problem that persists between decisions, with a charge that decays."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from worthwhile.core.alerts import AlertTerms
from worthwhile.core.times import decay
from worthwhile.motives import concern_events as events
from worthwhile.motives.concern_events import SIGNAL, Receipt

WATCHING, OPEN, CLAIMED, LAST_RITES = "watching", "open", "claimed", "last_rites"
RESOLVED, UNSOLVED, DISCARDED = "resolved", "unsolved", "discarded"
MOST_SOURCES = 20
TRAIL = 30
# A stake of this many times another is of a different order.
GRAVER = 5


@dataclass(frozen=True)
class Fix:
    """Work that was paid for in an earlier life of a concern."""

    task_id: str
    ended_at: datetime
    urgent: bool


@dataclass
class ConcernRecord:
    key: str
    text: str
    source: str
    charged_at: datetime
    charge: float = 0.0
    """The charge at `charged_at`, before any decay."""
    status: str = WATCHING
    origin: str = SIGNAL
    life: int = 1
    """How many times this key has been raised."""
    weight: float = 0.0
    """The total weight of its signals, which is compared with the quorum."""
    sightings: int = 0
    heard: dict[str, datetime] = field(default_factory=dict)
    """When a signal from each of the latest sources was last counted."""
    values: dict[str, float] = field(default_factory=dict)
    action: dict[str, Any] | None = None
    action_id: str | None = None
    claimed_by: str | None = None
    crossed_at: datetime | None = None
    rites_at: datetime | None = None
    closed_at: datetime | None = None
    resolved_by: str | None = None
    evidence: Receipt | None = None
    trail: list[int] = field(default_factory=list)
    """The positions of its first and its latest events."""
    untold: int = 0
    """How many events between those are left out of the trail."""
    raised_at: datetime | None = None
    """When it was first seen. For an alert, the breaks in its firing are left out."""
    crossed_position: int = 0
    """The position at which it got its present action."""
    grew_position: int = 0
    """The position at which it last became urgent, or far graver."""
    is_restated: bool = False
    """Whether a worse sighting has replaced its first text."""
    action_by: str | None = None
    """The agent that stated its action, if one did."""
    cleared_by: str | None = None
    urgent_for: list[str] = field(default_factory=list)
    """The sources that call it urgent."""
    alert: AlertTerms | None = None
    earlier_action: str | None = None
    fixes: list[Fix] = field(default_factory=list)
    streak: int = 0
    """How many fixes in a row it has had, with no quiet time in between."""

    @property
    def value(self) -> float | None:
        """The highest of its sources' latest values."""
        return max(self.values.values(), default=None)

    @property
    def urgent(self) -> bool:
        return bool(self.urgent_for)

    def is_outgrown_by(self, seen: events.SignalSeen) -> bool:
        is_graver = self.value is not None and (seen.value or 0) > GRAVER * self.value
        return seen.worse and (is_graver or (seen.urgent and not self.urgent))

    def charge_at(self, now: datetime, half_life: timedelta) -> float:
        return self.charge * decay(now - self.charged_at, half_life)
