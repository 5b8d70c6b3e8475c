"""The events that add, change and end tasks."""

from typing import Any, Literal, get_args

from worthwhile.core.events import Fact
from worthwhile.core.inferred import Inferred

# A motive, a tracker, the operator's own file and `add` each state fields; a later layer overrides
# an earlier one. That is why importing again cannot erase what the operator has said.
# A label holds a task unless `add` has set its status. A worker's open question always does.
Layer = Literal["motive", "tracker", "file", "labels", "edits", "question"]
LAYERS: tuple[Layer, ...] = get_args(Layer)
Fields = dict[str, Any]


class CandidateSeen(Fact):
    TYPE = "candidate_seen"
    STIMULUS = True

    task_id: str
    layer: Layer
    backlog: str | None
    fields: Fields
    """All the fields that this layer now states."""
    finishes: str | None = None
    """The status that the task ends with, if the source has just closed it."""
    by: str | None = None
    """The agent that made the edit, if it was not the operator."""


class PriorityChanged(CandidateSeen):
    """A known task's priority, value, deadline or pin has changed."""

    TYPE = "priority_changed"


class TaskProposed(CandidateSeen):
    """The engine has proposed a task itself, or a follow-up to such a task."""

    TYPE = "task_proposed"
    STIMULUS = False

    origin: str


class TaskDropped(Fact):
    TYPE = "task_dropped"

    task_id: str
    reason: str

    def is_stimulus(self, caused_by: tuple[int, ...]) -> bool:
        return not caused_by


class TaskReopened(Fact):
    TYPE = "task_reopened"
    STIMULUS = True

    task_id: str


class TaskProposedAgain(TaskReopened):
    """A concern is back, and with it the task that was withdrawn when it cleared."""

    TYPE = "task_proposed_again"
    STIMULUS = False


class TasksInferred(Fact):
    TYPE = "tasks_inferred"
    STIMULUS = True

    tasks: dict[str, Inferred]
    """All that is now inferred of each task, for those where it has changed."""
