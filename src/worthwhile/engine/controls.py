"""What stops all spending for a while, and which runners are at work."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from worthwhile.allocation.screening import Bar
from worthwhile.allocation.snapshot import Reason
from worthwhile.core.events import Event, Fact
from worthwhile.core.times import show_moment
from worthwhile.persona.status import StatusChanged


class SpendingPaused(Fact):
    TYPE = "spending_paused"
    STIMULUS = True

    reason: str | None


class SpendingResumed(Fact):
    TYPE = "spending_resumed"
    STIMULUS = True


class QuotaReached(Fact):
    TYPE = "quota_reached"
    STIMULUS = True

    retry_at: datetime


class RunStarted(Fact):
    TYPE = "run_started"
    STIMULUS = True

    holder: str
    resumes: bool


FAILING = "failing"
"""The reason of a runner that gave up, because its workers kept failing at once."""


class RunEnded(Fact):
    TYPE = "run_ended"
    STIMULUS = True

    holder: str
    reason: str
    resumable: bool
    """True if it was cut short, so that the next run goes on with the same envelope."""


@dataclass
class Controls:
    paused: SpendingPaused | None = None
    retry_at: datetime | None = None
    runners: list[str] = field(default_factory=list)
    resumable: bool = False
    mind_status: str = "active"

    def apply(self, fact: Fact, event: Event) -> None:
        match fact:
            case SpendingPaused():
                self.paused = fact
            case SpendingResumed():
                self.paused = self.retry_at = None
            case StatusChanged():
                self.mind_status = fact.status
            case QuotaReached():
                self.retry_at = max(fact.retry_at, self.retry_at or fact.retry_at)
            case RunStarted():
                self.runners.append(fact.holder)
            case RunEnded():
                self.runners.remove(fact.holder)
                self.resumable = fact.resumable

    def suspended_until(self, now: datetime) -> datetime | None:
        return self.retry_at if self.retry_at and self.retry_at > now else None

    def bar(self, now: datetime, zone: tzinfo) -> Bar | None:
        if self.mind_status != "active":
            return Reason.MIND_INACTIVE, f"This mind is {self.mind_status}."
        if self.paused:
            why = f": {self.paused.reason.rstrip('.')}" if self.paused.reason else ""
            return Reason.PAUSED, f"The operator has paused spending{why}."
        if until := self.suspended_until(now):
            return Reason.QUOTA, f"A worker's quota is used up until {show_moment(until, zone)}."
        return None
