"""A concern's events, told in words."""

from dataclasses import dataclass
from datetime import datetime

from worthwhile.core.amounts import dollars
from worthwhile.core.events import Fact
from worthwhile.core.times import from_micros
from worthwhile.engine.journal import Turn
from worthwhile.motives import concern_events as events
from worthwhile.motives.concerns import ConcernRecord


@dataclass(frozen=True)
class Happening:
    position: int
    at: datetime
    type: str
    detail: str


def story_of(turn: Turn, concern: ConcernRecord) -> tuple[Happening, ...]:
    recorded = (turn.recorded(position, Fact) for position in concern.trail)
    return tuple(
        Happening(event.position, from_micros(event.at), event.type, _told(fact))
        for fact, event in recorded
    )


def _told(fact: Fact) -> str:
    match fact:
        case events.SignalSeen():
            said = f": {' '.join(fact.text.split())[:200]}" if fact.text else ""
            return f"seen by {fact.source}, charge {fact.charge:.2f}{said}"
        case events.ConcernCrossed():
            cause = "reached the quorum" if fact.origin == events.SIGNAL else fact.text
            stake = "" if fact.value is None else f", with {dollars(fact.value)} at stake"
            action = f"; its action is {fact.action_id}" if fact.action_id else ""
            return f"{cause}{stake}{action}"
        case events.ConcernClaimed():
            return f"claimed by {fact.task_id}"
        case events.ClaimLapsed():
            return f"the claim of {fact.task_id} lapsed: {fact.reason}"
        case events.LastRitesTriggered():
            return f"Last Rites began, at charge {fact.charge:.2f}"
        case events.ConcernResolved():
            return f"resolved: {fact.task_id} was funded, and {fact.outcome}"
        case events.ConcernDiscarded():
            receipt = fact.evidence
            return f"discarded on evidence ({receipt.kind} {receipt.ref}): {receipt.detail}"
    return fact.TYPE.replace("_", " ")
