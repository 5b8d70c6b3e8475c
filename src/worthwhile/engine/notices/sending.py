"""One message for all that is new: paid for first, then sent outside any turn."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal

from worthwhile.core.amounts import lacking
from worthwhile.core.errors import WorthwhileError
from worthwhile.engine import governor
from worthwhile.engine.journal import Journal, Turn
from worthwhile.engine.notices.matters import Flags
from worthwhile.engine.notices.state import (
    INTERRUPTIONS,
    Notice,
    NotificationEnded,
    NotificationStarted,
)
from worthwhile.engine.parts import Parts

COST = {INTERRUPTIONS: Decimal(1)}
MOST_LISTED = 20
NOTHING, DUE, SENT, FAILED = "nothing", "due", "sent", "failed"
OVER_BUDGET, RETRYING = "over_budget", "retrying"


class DeliveryError(WorthwhileError):
    """The message did not arrive. Its text goes on record, so it must hold no secret."""


@dataclass(frozen=True)
class Message:
    mind: str
    notices: tuple[Notice, ...]
    more: int = 0
    """How many did not fit."""

    @property
    def text(self) -> str:
        count = len(self.notices) + self.more
        matters = "1 matter needs" if count == 1 else f"{count:,} matters need"
        lines = [f"- {each.kind.capitalize()}: {each.text}" for each in self.notices]
        rest = [f"And {self.more:,} more. See: worthwhile notify --list"] if self.more else []
        return "\n".join([f"worthwhile ({self.mind}): {matters} you.", *lines, *rest])


@dataclass(frozen=True)
class Sending:
    status: str
    notices: tuple[Notice, ...]
    error: str | None = None
    retry_at: datetime | None = None


Channel = Callable[[Message], None]


def _due(turn: Turn, parts: Parts, flags: Flags, eager: bool) -> Sending:
    past = turn.state.notices
    new = tuple(each for each in parts.notify(turn, flags) if past.is_news(each.key, turn.now))
    if not new:
        return Sending(NOTHING, ())
    if (retry_at := past.retry_at(eager=eager)) and retry_at > turn.now:
        return Sending(RETRYING, new, retry_at=retry_at)
    if not past.tries and lacking(COST, governor.remaining(turn)):
        spent = (
            b for b in governor.balances(turn) if b.resource == INTERRUPTIONS and b.remaining < 1
        )
        refills = [each.refills_at for each in spent]
        at = max(filter(None, refills)) if all(refills) else None
        return Sending(OVER_BUDGET, new, retry_at=at)
    return Sending(DUE, new)


def send(
    journal: Journal, parts: Parts, channel: Channel, flags: Flags, *, eager: bool = False
) -> Sending:
    """A message is charged once, however many tries it takes. `eager` retries without a wait.

    It is no task, unlike a model call: a pause must not silence it, and the audit must not
    count its own flags as work.
    """
    with journal.reading() as turn:
        due = _due(turn, parts, flags, eager)
    if due.status != DUE:
        return due
    with journal.writing() as turn:
        due = _due(turn, parts, flags, eager)
        if due.status != DUE:
            return due
        listed, cost = due.notices[:MOST_LISTED], {} if turn.state.notices.tries else COST
        position = turn.record(NotificationStarted(notices=listed, cost=cost))
    error = None
    try:
        channel(Message(journal.ledger.mind, listed, len(due.notices) - len(listed)))
    except DeliveryError as failure:
        error = str(failure)
    keys = () if error else tuple(each.key for each in due.notices)
    with journal.writing() as turn:
        turn.record(NotificationEnded(keys=keys, error=error), position)
    return replace(due, status=FAILED if error else SENT, error=error)
