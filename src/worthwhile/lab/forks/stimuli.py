"""Repeats the original's outside events in a fork, through the code that first handled them."""

from collections.abc import Container

from worthwhile.attention.state import (
    FocusShown,
    MessageReceived,
    MessagesDelivered,
    SourceRead,
    SourceRemoved,
)
from worthwhile.core.errors import NotFoundError
from worthwhile.core.events import Fact
from worthwhile.engine.api import drive_review
from worthwhile.engine.concerns import claims
from worthwhile.engine.deciding.variants.ablations import ablations_of
from worthwhile.engine.mind import feelings, status
from worthwhile.engine.state.controls import RunEnded, SpendingPaused, SpendingResumed
from worthwhile.engine.state.lab_events import StatementMade
from worthwhile.engine.state.notices import NotificationEnded, NotificationStarted
from worthwhile.engine.state.settings import SettingsChanged
from worthwhile.engine.state.task_events import CandidateSeen, TaskDropped, TaskReopened
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import operator
from worthwhile.engine.work.reporting import stop_dropped
from worthwhile.lab.forks.fork import Fork
from worthwhile.lab.history import History, Line, identity
from worthwhile.motives.concern_events import ConcernCleared, ConcernDiscarded, SignalSeen
from worthwhile.motives.signals import AgentSignal, AlertSignal, Signal
from worthwhile.persona.affect import MessageHeard
from worthwhile.persona.agenda import GoalReviewed
from worthwhile.persona.self_model import Beliefs, SelfModelChanged
from worthwhile.persona.status import StatusChanged


def identity_of(entry: TaskRecord) -> str:
    return identity(entry.id, entry.origin, entry.layers["motive"].fields if entry.origin else {})


class Stimuli:
    """Repeats outside events. One that no longer applies raises `InputError` or `ConflictError`."""

    def __init__(self, original: History, fork: Fork, omitted: Container[int]) -> None:
        self._original, self._fork = original, fork
        self._without = ablations_of(fork.variant)
        self.positions: dict[int, int] = {}
        """The fork's position for each of the original's, for events since the fork."""
        # Only a concern's first sighting records its action, and that one may be left out.
        self._actions = {
            line.fact.key: line.fact.action
            for line in reversed(list(original.all(SignalSeen)))
            if line.fact.action and line.position in omitted
        }

    def task_id(self, turn: Turn, original_id: str) -> str:
        """Return the fork's id for one of the original's tasks."""
        tasks, wanted = turn.state.tasks, self._original.identity(original_id)
        names = (original_id, *tasks.unfinished) if wanted != original_id else (original_id,)
        for entry in filter(None, map(tasks.entries.get, names)):
            if wanted in (entry.id, identity_of(entry)):
                return entry.id
        raise NotFoundError(f"the fork has no task {original_id}")

    def repeat(self, line: Line[Fact]) -> None:
        fork, fact = self._fork, line.fact
        regated = "attention" in fork.change.set or "notifications" in fork.change.without
        if isinstance(fact, MessageReceived) and regated:
            attention = fork.components.attention(fork.journal)
            attention.receive(fact.text, sender=fact.sender, kind=fact.kind, key=fact.key)
            return
        with fork.journal.writing() as turn:
            if not self._operate(turn, line) and (copy := self._copy(turn, fact)):
                position = turn.record(copy, *self._causes(line))
                self.positions[line.position] = position
                self._follow_through(turn, copy, position)

    def _causes(self, line: Line[Fact]) -> list[int]:
        return [self.positions.get(each, each) for each in line.event.caused_by]

    def _operate(self, turn: Turn, line: Line[Fact]) -> bool:
        """Repeat an event whose consequences the fork must derive. Return False for others."""
        components = self._fork.components
        match line.fact:
            case SignalSeen() | ConcernCleared() | ConcernDiscarded():
                self._tell_of_concern(turn, line)
            case TaskDropped() as dropped:
                operator.drop(turn, self.task_id(turn, dropped.task_id), dropped.reason)
            case TaskReopened() as reopened:
                operator.reopen(turn, self.task_id(turn, reopened.task_id))
            case SpendingPaused() as paused:
                stopped = bool(self._original.consequences.get(line.position))
                operator.pause(turn, paused.reason, stop_running=stopped)
            case SpendingResumed():
                operator.resume(turn)
            case StatusChanged() as changed:
                status.set_status(turn, changed.status, changed.reason)
            case MessageHeard() as heard:
                feelings.hear(turn, heard.text, heard.source)
            case GoalReviewed(approved=True) as answer:
                drive_review.approve(turn, components, answer.key)
            case GoalReviewed() as answer:
                drive_review.reject(turn, components, answer.key, answer.reason)
            case _:
                return False
        return True

    def _tell_of_concern(self, turn: Turn, line: Line[Fact]) -> None:
        match line.fact:
            case SignalSeen() if line.event.caused_by and "attention" in self._without:
                pass  # No line of a digest is raised.
            case SignalSeen() as seen:
                self._fork.components.signal(turn, self._signal(seen), *self._causes(line))
            case ConcernCleared() as cleared:
                claims.clear(turn, cleared.key, cleared.source, cleared.order)
            case ConcernDiscarded() as refuted:
                self._refute(turn, refuted)

    def _signal(self, seen: SignalSeen) -> Signal:
        said = seen.model_dump(include={"key", "source", "text", "value", "urgent"})
        said["action"] = seen.action or self._actions.get(seen.key)
        if seen.alert:
            return AlertSignal(**said, terms=seen.alert)
        return AgentSignal(**said, agent=seen.by) if seen.by else Signal(**said)

    def _refute(self, turn: Turn, fact: ConcernDiscarded) -> None:
        concern = turn.state.concerns[fact.key]
        if not concern.closed_at:
            cited = fact.evidence.position or 0
            position = min(self.positions.get(cited, cited), turn.state.position) or None
            receipt = fact.evidence.model_copy(update={"position": position})
            claims.discard(turn, concern, receipt, refuted=True)

    def _copy(self, turn: Turn, fact: Fact) -> Fact | None:
        """Return the fact with the fork's ids and settings, or None if it does not apply."""
        state, changes = turn.state, dict[str, object]()
        match fact:
            case CandidateSeen() if not self._is_arrival(fact.task_id):
                changes = {"task_id": self.task_id(turn, fact.task_id)}
            case StatementMade():
                changes = {"task_id": self.task_id(turn, fact.task_id)}
            case SettingsChanged():
                changes = {"settings": self._fork.settings_for(fact.settings), "file": {}}
            case SelfModelChanged() if state.persona.beliefs:
                changes = {"beliefs": self._overlaid(fact.beliefs, state.persona.beliefs)}
            case MessagesDelivered():
                changes = {"through": self.positions.get(fact.through, fact.through)}
            case FocusShown() if "attention" in self._without:
                changes = {"offered": (), "text": ""}
            case SourceRead() if not state.attention.offered:
                changes = {"suggested": False}
            case NotificationStarted() | NotificationEnded() if "notifications" in self._without:
                return None
            case SourceRemoved() if fact.name not in state.attention.sources:
                return None
            case RunEnded() if fact.holder not in state.controls.runners:
                return None
        return fact.model_copy(update=changes)

    def _is_arrival(self, task_id: str) -> bool:
        """Return whether a task came from outside, and not from the engine or a worker."""
        first = self._original.arrivals[task_id].event
        return first.stimulus and not first.caused_by

    def _overlaid(self, recorded: Beliefs, current: Beliefs) -> Beliefs:
        """Return the recorded beliefs, with those that the variant sets taking precedence."""
        ours = self._fork.change.self_model or Beliefs()
        kept = {name: getattr(current, name) for name in ours.model_fields_set}
        capabilities = {name: current.capabilities[name] for name in ours.capabilities}
        return Beliefs.of(
            dict(recorded) | kept | {"capabilities": recorded.capabilities | capabilities}
        )

    def _follow_through(self, turn: Turn, fact: Fact, position: int) -> None:
        if isinstance(fact, SettingsChanged):
            self._fork.open_new_envelopes(turn, position)
        elif isinstance(fact, CandidateSeen) and fact.finishes == "dropped":
            stop_dropped(turn, turn.state.tasks[fact.task_id], position)
