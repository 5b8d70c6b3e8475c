"""Taking in tasks: recording what `add`, a backlog or a worker states of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from itertools import islice
from typing import Any

from worthwhile.core.errors import InputError
from worthwhile.core.model import FrozenDict
from worthwhile.core.task import MOST_TASKS, Task, as_given, as_tasks, has_command
from worthwhile.engine.state.grant_events import Stop
from worthwhile.engine.state.task_events import (
    CandidateSeen,
    Fields,
    Layer,
    PriorityChanged,
)
from worthwhile.engine.state.tasks import TaskRecord, stated_fields
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import label_holds
from worthwhile.engine.work.reporting import ask_to_stop, stop_dropped
from worthwhile.estimates.inference.backlog import Inference

MOST_FOLLOW_UPS = 20
WORKER = "worker"
"""The source of a follow-up."""
_PRIORITY_FIELDS = ("priority", "value", "deadline", "pinned")
CLOSED = ("completed", "dropped")


@dataclass(frozen=True)
class Intake:
    """What `add` or an import changed, as counts of tasks."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    closed: int = 0
    vanished: int = 0
    overridden: Mapping[str, tuple[str, ...]] = FrozenDict()
    """The fields, by task, in which the operator's edits overrode the file."""
    reopened: int = 0
    held: Mapping[str, str] = FrozenDict()
    """The reason, by task, for each of the file's tasks that is now held."""
    inference: Inference = field(default=Inference(), compare=False)
    """The priorities that were inferred, and the likely twins."""

    @property
    def has_changes(self) -> bool:
        return any((self.added, self.updated, self.closed, self.vanished, self.reopened))


def intake_of(counts: Mapping[str, Any]) -> Intake:
    return Intake(**counts)


def read_edits(items: Any, zone: tzinfo) -> list[Task]:
    """Validate what was given to `add`. A field that was given as None stays None."""
    if isinstance(items, Task | Mapping):
        items = [items]
    if isinstance(items, Iterable) and not isinstance(items, str | bytes):
        items = [as_given(item) for item in islice(items, MOST_TASKS + 1)]
    return [
        task.model_copy(update={name: None for name, value in item.items() if value is None})
        for task, item in zip(as_tasks(items, zone), items, strict=True)
    ]


def add(turn: Turn, tasks: Sequence[Task], *caused_by: int, by: str | None = None) -> Intake:
    """Add or edit tasks. Only the named fields change, and None withdraws an earlier edit."""
    counts: Counter[str] = Counter()
    turn.state.tasks.entries.prefetch(task.id for task in tasks)
    for task in tasks:
        entry = turn.state.tasks.entries.get(task.id)
        fields = _edited(entry, task) if entry else stated_fields(task)
        counts[restate(turn, task.id, "edits", None, fields, caused_by, by)] += 1
    label_holds.update(turn, (task.id for task in tasks))
    return intake_of(counts)


def _edited(entry: TaskRecord, task: Task) -> Fields:
    """Return the task's edits. An unchanged value is no edit, so its source can still set it."""
    current = entry.task.model_dump(mode="json", exclude_none=True)
    withdrawn = {name for name in task.model_fields_set if getattr(task, name) is None}
    kept = {name: value for name, value in entry.edits.items() if name not in withdrawn}
    changes = {
        name: value for name, value in stated_fields(task).items() if value != current.get(name)
    }
    return kept | changes


def restate(
    turn: Turn,
    task_id: str,
    layer: Layer,
    backlog: str | None,
    fields: Fields,
    caused_by: Sequence[int] = (),
    by: str | None = None,
    *,
    may_close: bool = True,
) -> str:
    """Record what one layer now states of a task, and return the `Intake` field to count."""
    entry = turn.state.tasks.entries.get(task_id)
    listing = entry.layers.get(layer) if entry else None
    before = listing.fields if listing else {}
    # A row whose native file has moved is recorded again, so that its removal is still noticed.
    moved = listing is not None and layer == "file" and listing.backlog != backlog
    if entry and fields == before and not moved:
        return "unchanged"

    status, finished = fields.get("status"), entry and entry.finished
    closes = status in CLOSED and status != before.get("status")
    closes = may_close and closes and finished not in ("completed", status)
    reranked = entry and any(fields.get(name) != before.get(name) for name in _PRIORITY_FIELDS)
    kind = PriorityChanged if reranked else CandidateSeen
    fact = kind(
        task_id=task_id,
        layer=layer,
        backlog=backlog,
        fields=fields,
        finishes=status if closes else None,
        by=by,
    )
    position = turn.record(fact, *caused_by)
    if entry is None:
        return "added"
    entry = turn.state.tasks[task_id]
    if fact.finishes == "dropped":
        stop_dropped(turn, entry, position)
    elif closes and entry.running and layer != "edits":
        grant, detail = turn.state.grants[entry.running], "It was closed in its backlog."
        ask_to_stop(turn, grant, Stop.COMPLETED_ELSEWHERE, detail, position)
    if fields == before:
        return "unchanged"
    return "closed" if closes else "updated"


def read_follow_ups(items: object, parent: Task, grant_id: str) -> list[Task]:
    """Validate a worker's follow-up tasks. A worker cannot pin a task or give it a command."""
    if not isinstance(items, list | tuple) or len(items) > MOST_FOLLOW_UPS:
        raise InputError(f"follow_ups: should be a list of at most {MOST_FOLLOW_UPS} tasks")
    tasks = []
    for number, item in enumerate(items, start=1):
        fields = {"title": item} if isinstance(item, str) else as_given(item)
        if not isinstance(fields, Mapping):
            raise InputError(f"follow_ups.{number}: should be a task or a title")
        defaults = {"id": f"{grant_id}.{number}", "parent": parent.id, "project": parent.project}
        try:
            task = Task(**defaults | {str(name): value for name, value in fields.items()})
        except InputError as error:
            raise InputError(f"follow_ups.{number}.{error}") from None
        if task.pinned or has_command(task):
            raise InputError(f"follow_ups.{number}: only the operator can pin or give a command")
        tasks.append(
            Task(**stated_fields(task) | {"id": task.id, "source": WORKER, "status": "open"})
        )
    return tasks
