"""The events of a concern, from its first signal to its closing."""

from typing import Any

from worthwhile.core.alerts import AlertTerms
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
    """A signal was counted. A repeat that brings no news is never recorded."""

    TYPE = "signal_seen"

    source: str
    text: str
    value: float | None
    action: dict[str, Any] | None
    weight: float
    charge: float
    """The concern's charge after this signal."""
    urgent: bool = False
    alert: AlertTerms | None = None
    by: str | None = None
    """The agent that sent it, unless that agent may declare urgency."""
    worse: bool = False
    """Whether it is graver than what was known, so that its text replaces the concern's."""
    recurs: bool = False
    """Whether it takes up a concern that had ended."""
    relapse: bool = False
    """Whether it recurs so soon that the problem counts as never having gone."""

    def is_stimulus(self, caused_by: tuple[int, ...]) -> bool:
        return not caused_by


class ConcernReinforced(SignalSeen):
    """A signal was counted for a concern that has already reached its quorum."""

    TYPE = "concern_reinforced"


class ConcernCrossed(ConcernFact):
    """A concern was opened, by reaching its quorum or because work is starved or stuck."""

    TYPE = "concern_crossed"

    origin: str
    """`signal`, `starvation` or `stuckness`."""
    text: str
    value: float | None
    charge: float
    action_id: str | None


class ConcernDecayed(ConcernFact):
    """A watched concern never reached its quorum, and is forgotten."""

    TYPE = "concern_decayed"

    reason: str


class ActionReplaced(ConcernFact):
    """A live concern has outgrown its action, and gets a new one."""

    TYPE = "action_replaced"

    action_id: str
    done_id: str | None
    """The task that was completed without knowing how grave the problem is, if one was."""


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
    """Work on the concern was funded, and has ended."""

    TYPE = "concern_resolved"

    task_id: str
    outcome: str


class ConcernCleared(ConcernClosed):
    """The cause is gone. For a key with no open concern, this records only the alert's `order`."""

    TYPE = "concern_cleared"
    STIMULUS = True

    source: str
    order: float | None
    task_id: str | None
    """The task that had been funded for it, if one had."""


class ConcernDiscarded(ConcernClosed):
    TYPE = "concern_discarded"

    evidence: Receipt
    refuted: bool
    """True if the evidence came from outside, through `refute`."""

    def is_stimulus(self, caused_by: tuple[int, ...]) -> bool:
        return self.refuted
