"""All the concerns on record, and how each event changes them."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from worthwhile.core.errors import NotFoundError
from worthwhile.core.events import Event, Fact
from worthwhile.core.model import suggestion
from worthwhile.core.times import from_micros
from worthwhile.motives import concern_events as events
from worthwhile.motives.concern_events import SIGNAL
from worthwhile.motives.concerns import (
    CLAIMED,
    DISCARDED,
    LAST_RITES,
    MOST_SOURCES,
    OPEN,
    RESOLVED,
    TRAIL,
    UNSOLVED,
    ConcernRecord,
    Fix,
)

MOST_CLOSED = 1000
RITES_KEPT = 50
MOST_REPORTS = 2000
FIXES_KEPT = 5


@dataclass(frozen=True)
class LastReport:
    """The latest report of an alert, in its sender's order."""

    order: float
    firing: bool
    at: datetime


@dataclass
class Concerns:
    watching: dict[str, ConcernRecord] = field(default_factory=dict)
    """The concerns that are below their quorum, the least recently signalled first."""
    live: dict[str, ConcernRecord] = field(default_factory=dict)
    closed: dict[str, ConcernRecord] = field(default_factory=dict)
    rites: list[bool] = field(default_factory=list)
    """Whether each of the signalled concerns that closed most recently was discarded."""
    reports: dict[str, LastReport] = field(default_factory=dict)

    def is_open(self, key: str) -> bool:
        return key in self.live or key in self.watching

    def urgent_work(self) -> dict[str, ConcernRecord]:
        """Return the urgent concerns, by the id of the one task that acts on each."""
        urgent = (each for each in self.live.values() if each.urgent_for)
        return {name: each for each in urgent if (name := each.claimed_by or each.action_id)}

    def get(self, key: str | None) -> ConcernRecord | None:
        if key is None:
            return None
        return self.live.get(key) or self.watching.get(key) or self.closed.get(key)

    def __getitem__(self, key: str) -> ConcernRecord:
        concern = self.get(key) if isinstance(key, str) else None
        if concern is None:
            hint = suggestion(str(key), [*self.live, *self.watching])
            raise NotFoundError(f"there is no concern {key!r}{hint}")
        return concern

    def apply(self, fact: Fact, event: Event) -> None:
        if not isinstance(fact, events.ConcernFact):
            return
        at = from_micros(event.at)
        match fact:
            case events.SignalSeen():
                self._add_signal(fact, at, event.position)
            case events.ConcernCrossed():
                self._cross(fact, at, event.position)
            case events.ConcernCleared():
                self._note_report(fact.key, fact.order, at, firing=False)
                if not self.is_open(fact.key):
                    return
                self._close(fact, at)
            case events.ActionReplaced():
                _replace_action(self.live[fact.key], fact, at, event.position)
            case events.ConcernDecayed():
                del self.watching[fact.key]
                return
            case events.ConcernClosed():
                self._close(fact, at)
            case _:
                _update_status(self.live[fact.key], fact, at)
        concern = self[fact.key]
        concern.trail.append(event.position)
        if len(concern.trail) > TRAIL:
            del concern.trail[TRAIL // 2]
            concern.untold += 1

    def _note_report(self, key: str, order: float | None, at: datetime, *, firing: bool) -> None:
        if order is not None:
            self.reports.pop(key, None)
            self.reports[key] = LastReport(order, firing, at)
            if len(self.reports) > MOST_REPORTS:
                del self.reports[next(iter(self.reports))]

    def _new(self, key: str, text: str, source: str, at: datetime) -> ConcernRecord:
        earlier = self.closed.get(key)
        life = earlier.life + 1 if earlier else 1
        return ConcernRecord(key, text, source, at, life=life, raised_at=at)

    def _recurring(self, fact: events.SignalSeen, at: datetime) -> ConcernRecord:
        """Return the next life of an ended concern, which keeps what is known of the problem."""
        earlier = self.closed[fact.key]
        fired = (earlier.closed_at or at) - (earlier.raised_at or at)
        return replace(
            self._new(fact.key, fact.text or earlier.text, fact.source, at),
            # An alert counts for how long it has fired, and not for how often.
            weight=0.0 if fact.alert else earlier.weight,
            raised_at=at - fired,
            sightings=earlier.sightings,
            heard=dict(earlier.heard),
            values=dict(earlier.values) if fact.value is None else {},
            action=None if fact.action else earlier.action,
            action_by=earlier.action_by,
            trail=[*earlier.trail],
            untold=earlier.untold,
            earlier_action=earlier.action_id or earlier.earlier_action,
            fixes=[*earlier.fixes],
            streak=earlier.streak if fact.relapse else 0,
        )

    def _add_signal(self, fact: events.SignalSeen, at: datetime, position: int) -> None:
        concern = self.live.get(fact.key)
        if concern is None:
            concern = (
                self._recurring(fact, at) if fact.recurs else self.watching.pop(fact.key, None)
            )
            concern = concern or self._new(fact.key, fact.text, fact.source, at)
            self.watching[fact.key] = concern
        concern.charge, concern.charged_at = fact.charge, at
        concern.weight += fact.weight
        _take_in_action(concern, fact, position)
        _take_in(concern, fact)
        if fact.alert:
            self._note_report(fact.key, fact.alert.order, at, firing=True)
        if fact.weight:
            concern.sightings += 1
            concern.heard.pop(fact.source, None)
            concern.heard[fact.source] = at
        if len(concern.heard) > MOST_SOURCES:
            del concern.heard[next(iter(concern.heard))]

    def _cross(self, fact: events.ConcernCrossed, at: datetime, position: int) -> None:
        concern = self.watching.pop(fact.key, None) or self._new(fact.key, "", fact.origin, at)
        self.closed.pop(fact.key, None)
        self.live[fact.key] = concern
        concern.status, concern.origin, concern.text = OPEN, fact.origin, fact.text
        concern.charge, concern.charged_at = fact.charge, at
        concern.crossed_at, concern.action_id = at, fact.action_id
        concern.crossed_position = position
        if fact.value is not None and not concern.values:
            concern.values[fact.origin] = fact.value

    def _close(self, fact: events.ConcernClosed, at: datetime) -> None:
        concern = self.live.pop(fact.key, None) or self.watching.pop(fact.key)
        self.closed.pop(fact.key, None)
        self.closed[fact.key] = concern
        concern.closed_at, concern.claimed_by = at, None
        if isinstance(fact, events.ConcernDiscarded):
            concern.status, concern.evidence = DISCARDED, fact.evidence
        elif isinstance(fact, events.ConcernResolved):
            concern.status = RESOLVED if fact.outcome == "completed" else UNSOLVED
            concern.resolved_by = fact.task_id
            _note_fix(concern, fact.task_id, at, urgent=concern.urgent)
        elif isinstance(fact, events.ConcernCleared):
            concern.status, concern.cleared_by = RESOLVED, fact.source
            _note_fix(concern, fact.task_id, at, urgent=concern.urgent)
        # The alarms are about quiet concerns. An alert is ended by its sender, or is real work.
        if concern.origin == SIGNAL and concern.crossed_at and not _is_vouched_for(concern):
            self.rites = [*self.rites[1 - RITES_KEPT :], concern.status == DISCARDED]
        if len(self.closed) > MOST_CLOSED:
            del self.closed[next(iter(self.closed))]


def _take_in_action(concern: ConcernRecord, fact: events.SignalSeen, position: int) -> None:
    """Keep the first action, without what a graver or better vouched-for signal has outdated."""
    if concern.action_by and (fact.alert or fact.urgent):
        concern.action = concern.action_by = None
    if concern.is_outgrown_by(fact):
        concern.grew_position = position
        if concern.action:
            concern.action = {name: e for name, e in concern.action.items() if name != "value"}
    if fact.action and not concern.action:
        concern.action, concern.action_by = fact.action, fact.by


def _replace_action(
    concern: ConcernRecord, fact: events.ActionReplaced, at: datetime, position: int
) -> None:
    concern.status, concern.claimed_by, concern.rites_at = OPEN, None, None
    concern.action_id, concern.crossed_position = fact.action_id, position
    _note_fix(concern, fact.done_id, at, urgent=False)


def _take_in(concern: ConcernRecord, fact: events.SignalSeen) -> None:
    """Update what is known of the problem. An alert's sender can also take back what it said."""
    concern.is_restated |= fact.worse and fact.text not in ("", concern.text)
    if fact.text and (fact.worse or fact.alert or not concern.text):
        concern.text = fact.text
    if fact.worse:
        concern.source = fact.source
    concern.alert = fact.alert or concern.alert
    if fact.urgent or fact.alert:
        others = [each for each in concern.urgent_for if each != fact.source]
        concern.urgent_for = [*others, fact.source][-MOST_SOURCES:] if fact.urgent else others
    if fact.value is not None:
        concern.values[fact.source] = fact.value
        if len(concern.values) > MOST_SOURCES:
            del concern.values[min(concern.values, key=concern.values.__getitem__)]


def _note_fix(concern: ConcernRecord, task_id: str | None, at: datetime, *, urgent: bool) -> None:
    if task_id is None:
        return
    # A run can outlast several lives of a flapping alert, and is still one fix.
    others = [each for each in concern.fixes if each.task_id != task_id]
    concern.streak += len(others) == len(concern.fixes)
    concern.fixes = [*others, Fix(task_id, at, urgent)][-FIXES_KEPT:]


def _is_vouched_for(concern: ConcernRecord) -> bool:
    return bool(concern.alert or concern.urgent or concern.cleared_by)


def _update_status(concern: ConcernRecord, fact: Fact, at: datetime) -> None:
    match fact:
        case events.ConcernClaimed():
            concern.status, concern.claimed_by, concern.rites_at = CLAIMED, fact.task_id, None
        case events.ClaimLapsed():
            concern.status, concern.claimed_by = OPEN, None
        case events.LastRitesTriggered():
            concern.status, concern.rites_at = LAST_RITES, at
