"""Describing a concern's events in words."""

from dataclasses import dataclass, replace
from datetime import datetime

from worthwhile.core.amounts import dollars
from worthwhile.core.events import Fact
from worthwhile.core.text import counted
from worthwhile.core.times import from_micros
from worthwhile.engine.store.journal import Turn
from worthwhile.motives import concern_events as events
from worthwhile.motives.concerns import TRAIL, ConcernRecord
from worthwhile.motives.exploration.events import (
    ExplorationRequested,
    ExplorationYielded,
    SerendipityCompleted,
)

GAP = "gap"
"""The type of the line that stands for the events left out of a long history."""


@dataclass(frozen=True)
class Happening:
    """One event in a concern's history, with a description of it."""

    position: int
    at: datetime
    type: str
    detail: str


def history_of_concern(turn: Turn, concern: ConcernRecord) -> tuple[Happening, ...]:
    brainstorms = turn.state.learning.brainstorms.records.values()
    explored = (at for each in brainstorms if each.key == concern.key for at in each.trail)
    positions = sorted([*concern.trail, *(at for at in explored if at > concern.trail[0])])
    recorded = (turn.recorded(position, Fact) for position in positions)
    story = [
        Happening(event.position, from_micros(event.at), event.type, _described(fact))
        for fact, event in recorded
    ]
    if concern.untold:
        place = positions.index(concern.trail[TRAIL // 2 - 1])
        detail = f"{counted(concern.untold, 'more event')} left out here; `export` has them all"
        story.insert(place + 1, replace(story[place], type=GAP, detail=detail))
    return tuple(story)


def _described(fact: Fact) -> str:
    match fact:
        case events.SignalSeen():
            return _of_sighting(fact)
        case events.ConcernCrossed():
            cause = "reached the quorum" if fact.origin == events.SIGNAL else fact.text
            stake = "" if fact.value is None else f", with {dollars(fact.value)} at stake"
            action = f"; its action is {fact.action_id}" if fact.action_id else ""
            return f"{cause}{stake}{action}"
        case events.ActionReplaced():
            return f"it has outgrown the work so far; its action is now {fact.action_id}"
        case events.ConcernClaimed():
            return f"claimed by {fact.task_id}"
        case events.ClaimLapsed():
            return f"the claim of {fact.task_id} lapsed: {fact.reason}"
        case events.LastRitesTriggered():
            return f"Last Rites began, at charge {fact.charge:.2f}"
        case events.ConcernResolved():
            ending = "resolved" if fact.outcome == "completed" else "left unsolved"
            return f"{ending}: {fact.task_id} was funded, and {fact.outcome}"
        case events.ConcernCleared():
            return f"resolved: {fact.source} says that its cause is gone"
        case events.ConcernDiscarded():
            receipt = fact.evidence
            return f"discarded on evidence ({receipt.kind} {receipt.ref}): {receipt.detail}"
    return _of_brainstorm(fact)


def _of_sighting(fact: events.SignalSeen) -> str:
    notes = [f"seen {'again ' * fact.recurs}by {fact.source}", *["urgent"] * fact.urgent]
    if fact.worse and fact.value is not None:
        notes.append(f"now {dollars(fact.value)} at stake")
    text = fact.text.partition("\n")[0] if fact.alert else fact.text
    said = f": {' '.join(text.split())[:200]}" if text else ""
    return f"{', '.join(notes)}, charge {fact.charge:.2f}{said}"


def _of_brainstorm(fact: Fact) -> str:
    match fact:
        case ExplorationRequested():
            return f"a brainstorm was proposed; the {fact.arm} arm was drawn at {fact.chance:.0%}"
        case SerendipityCompleted():
            new = ", ".join(each.task_id for each in fact.ideas if each.task_id) or "no new idea"
            return f"the brainstorm ended {fact.outcome} for {dollars(fact.usd)}, with {new}"
        case ExplorationYielded():
            return f"the brainstorm's ideas netted {dollars(fact.usd)}"
    return fact.TYPE.replace("_", " ")
