"""The life of a concern, as events."""

from typing import Any

from worthwhile.core.events import Fact
from worthwhile.core.model import Frozen

SIGNAL, STARVATION, STUCKNESS = "signal", "starvation", "stuckness"


class Receipt(Frozen):
    """Evidence that the engine has checked."""

    kind: str
    """`event`, `measurement`, `experiment`, `task`, `duplicate` or `file`."""
    ref: str
    detail: str
    position: int | None = None
    sha256: str | None = None


class ConcernFact(Fact):
    key: str


class SignalSeen(ConcernFact):
    """A sighting that counts. A repeat inside a burst is never written."""

    TYPE = "signal_seen"

    source: str
    text: str
    value: float | None
    action: dict[str, Any] | None
    weight: float
    charge: float
    """After this sighting."""

    def is_stimulus(self, caused_by: tuple[int, ...]) -> bool:
        return not caused_by


class ConcernReinforced(SignalSeen):
    """A sighting of a concern that has already crossed."""

    TYPE = "concern_reinforced"


class ConcernCrossed(ConcernFact):
    TYPE = "concern_crossed"

    origin: str
    """`signal`, `starvation` or `stuckness`."""
    text: str
    value: float | None
    charge: float
    action_id: str | None


class ConcernDecayed(ConcernFact):
    """It never reached the quorum, and is forgotten."""

    TYPE = "concern_decayed"

    reason: str


class ConcernClaimed(ConcernFact):
    TYPE = "concern_claimed"

    task_id: str


class ClaimLapsed(ConcernFact):
    TYPE = "claim_lapsed"

    task_id: str
    reason: str


class LastRitesTriggered(ConcernFact):
    TYPE = "last_rites_triggered"

    charge: float


class ConcernClosed(ConcernFact):
    origin: str
    at_last_rites: bool


class ConcernResolved(ConcernClosed):
    """Work on it was funded, and has ended."""

    TYPE = "concern_resolved"

    task_id: str
    outcome: str


class ConcernDiscarded(ConcernClosed):
    TYPE = "concern_discarded"

    evidence: Receipt
    refuted: bool
    """True if the evidence came from outside, through `refute`."""

    def is_stimulus(self, caused_by: tuple[int, ...]) -> bool:
        return self.refuted
