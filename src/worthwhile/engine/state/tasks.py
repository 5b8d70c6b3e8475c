"""The tasks on record: what each source says of them, and whether they are finished."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, Self, get_args

from worthwhile.core.errors import NotFoundError
from worthwhile.core.events import Event, Fact, canonical, digest
from worthwhile.core.inferred import NOTHING_INFERRED, Inferred
from worthwhile.core.model import suggestion
from worthwhile.core.task import Task
from worthwhile.core.times import from_micros
from worthwhile.engine.state.archived import ArchivedMap
from worthwhile.engine.state.cache import ChangeLog
from worthwhile.engine.state.grant_events import GrantClosed, QuestionAnswered, ResourceGranted
from worthwhile.engine.state.task_events import (
    LAYERS,
    CandidateSeen,
    Fields,
    Layer,
    TaskDropped,
    TaskProposed,
    TaskReopened,
    TasksInferred,
)
from worthwhile.motives.exploration.events import ORIGIN as EXPLORATION

_ASKED = {"status": "held", "reason": "it waits for your answer to its question"}
FINISHED = ("completed", "dropped", "failed")
TaskStatus = Literal["running", "open", "held", "failed", "completed", "dropped"]
STATUSES: tuple[str, ...] = get_args(TaskStatus)
# Options that claim a cost or a chance are agents once this many tasks have listed them alike.
SHARED_BY = 5
MOST_ROSTERS = 100
_VALUED_BY = ("value", "priority", "success")
REVALUATIONS_KEPT = 5
_AGENT_FIELDS = {"name", "success", "cost", "minutes", "command"}
MARKS = frozenset(("after", "concern", "informs", "pinned", "held", "running", "proposed"))
"""The fields and statuses by which unfinished tasks can be looked up."""


@dataclass
class Listing:
    """The fields that one layer states of a task, and the backlog that they came from."""

    backlog: str | None
    fields: Fields


@dataclass(frozen=True)
class Revaluation:
    """An agent's change to one of the `_VALUED_BY` fields of a known task."""

    by: str
    at: datetime
    position: int
    field: str
    before: float | None
    after: float | None


def stated_fields(task: Task) -> Fields:
    unstated = {"id", "inferred"}
    return task.model_dump(mode="json", exclude_unset=True, exclude_none=True, exclude=unstated)


def combined(task_id: str, layers: dict[Layer, Listing], inferred: Inferred) -> Task:
    fields: Fields = {"id": task_id}
    if inferred.priority or inferred.twins or inferred.triage:
        fields["inferred"] = inferred
    for layer in LAYERS:
        if layer in layers:
            fields |= layers[layer].fields
    return Task(**fields)


@dataclass
class TaskRecord:
    id: str
    seen_at: datetime
    position: int
    """The position of the event that last changed the task's fields."""
    first_position: int
    origin: str | None = None
    """The motive that proposed it, if one did."""
    layers: dict[Layer, Listing] = field(default_factory=dict)
    finished: str | None = None
    reason: str | None = None
    grants: list[str] = field(default_factory=list)
    reopened_after: int = 0
    """How many of its grants came before it was last reopened."""
    running: str | None = None
    revaluations: tuple[Revaluation, ...] = ()
    """The latest few."""
    inferred: Inferred = NOTHING_INFERRED
    added_by: str | None = None
    """The agent that added it, if the operator did not."""

    def __post_init__(self) -> None:
        self._task: Task | None = None
        self.memo: dict[str, Any] = {}
        """A cache of values derived from `task`. It is emptied when the task changes."""

    @property
    def task(self) -> Task:
        # Built on first use: most tasks in an old ledger are finished and never looked at.
        if self._task is None:
            self._task = combined(self.id, self.layers, self.inferred)
        return self._task

    @property
    def edits(self) -> Fields:
        return self.layers["edits"].fields if "edits" in self.layers else {}

    @property
    def status(self) -> str:
        if self.finished:
            return self.finished
        if self.running:
            return "running"
        return "held" if self.stated("status") == "held" else "open"

    @property
    def marks(self) -> list[str]:
        """Which of the `MARKS` it has."""
        status, listings = self.status, self.layers.values()
        named = {name for each in listings for name in each.fields.keys() & MARKS}
        marks = [name for name in named if self.stated(name)]
        return marks + [status] * (status in MARKS) + ["proposed"] * bool(self.origin)

    def stated(self, name: str, layers: tuple[Layer, ...] = LAYERS) -> Any:
        """Return one field as it is stored. That is much quicker than validating `task`."""
        for layer in reversed(layers):
            if (listing := self.layers.get(layer)) and name in listing.fields:
                return listing.fields[name]
        return None

    def listed(self, name: str) -> Any:
        """Return one field as the task's backlogs state it."""
        return self.stated(name, ("tracker", "file"))

    def draft(self) -> Self:
        clone = copy(self)
        clone.layers, clone.grants, clone.memo = {**self.layers}, [*self.grants], {**self.memo}
        return clone

    def restate(self, layer: Layer, listing: Listing | None, position: int) -> None:
        if listing:
            self.layers[layer] = listing
        elif self.layers.pop(layer, None) is None:
            return
        self.position = position
        self._task, self.memo = None, {}

    def infer(self, inferred: Inferred) -> None:
        """Replace what is inferred. That is no edit, so it does not earn a failed agent a retry."""
        self.inferred, self._task, self.memo = inferred, None, {}


def roster_key(entry: TaskRecord) -> str | None:
    """Return a digest of what the options claim, "" if nothing, or None if they are not agents."""
    options = entry.stated("options")
    # The option of a brainstorm names its arm.
    if not options or entry.origin == EXPLORATION:
        return None
    if any(each.keys() - _AGENT_FIELDS for each in options):
        return None
    if any(each.get("cost", {}).keys() - {"usd", "tokens"} for each in options):
        return None
    claims = sorted((each["name"], each.get("success"), each.get("cost")) for each in options)
    return (
        "" if all(each[1:] == (None, None) for each in claims) else digest(canonical(claims))[:16]
    )


@dataclass
class Tasks:
    entries: ArchivedMap[TaskRecord] = field(default_factory=ArchivedMap)
    unfinished: dict[str, None] = field(default_factory=dict)
    endings: dict[str, int] = field(default_factory=dict)
    """The number of finished tasks with each status."""
    rosters: dict[str, int] = field(default_factory=dict)
    """How many tasks have listed each set of agents, up to `SHARED_BY`. See `roster_key`."""
    tried_mark: str = ""
    """The hash of the last event that changed the fields of a task which has had a grant."""

    def __post_init__(self) -> None:
        self.changes = ChangeLog()
        self._by_mark: dict[str, dict[str, None]] | None = None

    def __getitem__(self, task_id: str) -> TaskRecord:
        try:
            return self.entries[task_id]
        except (KeyError, TypeError):
            hint = suggestion(str(task_id), self.entries) if len(self.entries) < 10_000 else ""
            raise NotFoundError(f"there is no task {task_id!r}{hint}") from None

    def waiting(self) -> list[TaskRecord]:
        entries = (self.entries.in_memory[task_id] for task_id in self.unfinished)
        return [entry for entry in entries if not entry.running]

    def marked(self, mark: str) -> list[TaskRecord]:
        """Return the unfinished tasks that have one of the `MARKS`, oldest first."""
        entries = (self.entries.in_memory[task_id] for task_id in self._marks()[mark])
        return sorted(entries, key=lambda entry: entry.first_position)

    def counts(self) -> Counter[str]:
        """Return how many tasks have each status."""
        held, running = (len(self._marks()[mark]) for mark in ("held", "running"))
        statuses = Counter(running=running, open=len(self.unfinished) - held - running, held=held)
        return statuses + Counter(self.endings)

    def _marks(self) -> dict[str, dict[str, None]]:
        if self._by_mark is None:
            self._by_mark = {mark: {} for mark in MARKS}
            for task_id in self.unfinished:
                for mark in self.entries.in_memory[task_id].marks:
                    self._by_mark[mark][task_id] = None
        return self._by_mark

    def apply(self, fact: Fact, event: Event) -> None:
        match fact:
            case CandidateSeen():
                self._see(fact, event)
            case TasksInferred():
                # A fork may have left out a task's arrival.
                for task_id in filter(self.entries.__contains__, fact.tasks):
                    self.entries.edit(task_id).infer(fact.tasks[task_id])
                    self._note_change(task_id, event.position)
                return
            case TaskDropped():
                self._finish(fact.task_id, "dropped", fact.reason)
            case TaskReopened():
                entry = self.entries.edit(fact.task_id)
                entry.reopened_after = len(entry.grants) - bool(entry.running)
                entry.restate("question", None, event.position)
                self._finish(fact.task_id, None, None)
            case QuestionAnswered():
                self.entries.edit(fact.task_id).restate("question", None, event.position)
            case ResourceGranted():
                entry = self.entries.edit(fact.task_id)
                entry.grants.append(fact.grant_id)
                entry.running = fact.grant_id
            case GrantClosed():
                entry = self.entries.edit(fact.task_id)
                if entry.running == fact.grant_id:
                    entry.running = None
                    if fact.question:
                        entry.restate("question", Listing(None, _ASKED), event.position)
                if fact.task_finished != entry.finished:
                    self._finish(fact.task_id, fact.task_finished, fact.reason_stopped)
            case _:
                return
        self._note_change(fact.task_id, event.position)

    def _note_change(self, task_id: str, position: int) -> None:
        self.changes.note(task_id, position)
        if self._by_mark is not None:
            for marked in self._by_mark.values():
                marked.pop(task_id, None)
            for mark in self.entries[task_id].marks if task_id in self.unfinished else ():
                self._by_mark[mark][task_id] = None

    def _see(self, fact: CandidateSeen, event: Event) -> None:
        if fact.task_id not in self.entries:
            origin = fact.origin if isinstance(fact, TaskProposed) else None
            seen_at, position = from_micros(event.at), event.position
            added = TaskRecord(fact.task_id, seen_at, position, position, origin, added_by=fact.by)
            self.entries.add(fact.task_id, added)
            self.unfinished[fact.task_id] = None
        entry = self.entries.edit(fact.task_id)
        before = roster_key(entry)
        valued = {name: entry.stated(name) for name in _VALUED_BY if fact.by and entry.layers}
        entry.restate(fact.layer, Listing(fact.backlog, fact.fields), event.position)
        for name, old in valued.items():
            if fact.by and (new := entry.stated(name)) != old:
                change = Revaluation(fact.by, from_micros(event.at), event.position, name, old, new)
                entry.revaluations = (*entry.revaluations, change)[-REVALUATIONS_KEPT:]
        if (key := roster_key(entry)) and key != before:
            self._count_roster(key)
        if entry.grants:
            self.tried_mark = event.hash
        if fact.finishes:
            self._finish(
                fact.task_id, fact.finishes, fact.fields.get("reason", "closed at its source")
            )

    def _count_roster(self, key: str) -> None:
        self.rosters[key] = min(self.rosters.pop(key, 0) + 1, SHARED_BY)
        if len(self.rosters) > MOST_ROSTERS:
            del self.rosters[min(self.rosters, key=self.rosters.__getitem__)]

    def roster_of(self, entry: TaskRecord) -> str | None:
        """Return the key of the task's options if they count as a roster of agents."""
        if "roster" not in entry.memo:
            entry.memo["roster"] = roster_key(entry)
        key: str | None = entry.memo["roster"]
        return key if key == "" or self.rosters.get(key or "") == SHARED_BY else None

    def _finish(self, task_id: str, status: str | None, reason: str | None) -> None:
        entry = self.entries.edit(task_id)
        if entry.finished:
            self.endings[entry.finished] -= 1
        entry.finished, entry.reason = status, reason
        if status:
            self.endings[status] = self.endings.get(status, 0) + 1
            self.unfinished.pop(task_id, None)
            entry.memo = {}
        else:
            self.unfinished[task_id] = None
