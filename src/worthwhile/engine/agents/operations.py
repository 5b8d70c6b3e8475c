"""Every operation that can be called from outside the process: an agent's, and the operator's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from worthwhile.core.model import validated
from worthwhile.engine.agents import answers, inputs, operator
from worthwhile.engine.agents.agent import Agent
from worthwhile.engine.agents.operator import Operator


@dataclass(frozen=True)
class Operation:
    run: Callable[[Any, Any], answers.Answer]
    takes: type[inputs.Call]
    returns: type[answers.Answer]
    description: str
    writes: bool = True

    @property
    def name(self) -> str:
        return self.run.__name__

    def __call__(self, agent: Agent, arguments: Mapping[str, Any]) -> answers.Answer:
        """Check raw arguments, and run. A null stands for an argument that was left out."""
        stated = {name: value for name, value in arguments.items() if value is not None}
        call = validated(self.takes, stated)
        # By name, as the operator has its own way with some of them.
        answer: answers.Answer = getattr(agent, self.name)(call)
        return answer


_ALL = (
    Operation(
        Agent.add,
        inputs.Add,
        answers.Intake,
        "Propose tasks, or update them by id. Nothing is funded until decide or request. "
        "State honest values and costs: your claims are checked against outcomes.",
    ),
    Operation(
        Agent.decide,
        inputs.Decide,
        answers.Decision,
        "Reserve budget for the best work that can start now. Do each of `grants`, then settle it. "
        "Settle `stops` as paused. `held` are your earlier grants, still open.",
    ),
    Operation(
        Agent.preview,
        inputs.Preview,
        answers.Decision,
        "What decide would do. Nothing is reserved, so start no work on its grants.",
        writes=False,
    ),
    Operation(
        Agent.request,
        inputs.Request,
        answers.Decision,
        "Ask for budget for one task of your own choice. Start only if it is in `grants`.",
    ),
    Operation(
        Agent.report,
        inputs.Report,
        answers.Grant,
        "Give a grant's running total, which also keeps it from expiring. "
        "If `stop` is true, stop spending and settle it as paused.",
    ),
    Operation(
        Agent.settle,
        inputs.Settle,
        answers.Grant,
        "Close a grant with its outcome and total cost. The rest of its hold is freed.",
    ),
    Operation(
        Agent.signal,
        inputs.Signal,
        answers.Concern,
        "Note one sighting of something that may need work. "
        "If it recurs it becomes a concern, and its action competes for budget.",
    ),
    Operation(
        Agent.refute,
        inputs.Refute,
        answers.Concern,
        "Discard a concern, on evidence that is on the record. A sentence is not evidence.",
    ),
    Operation(
        Agent.status,
        inputs.Status,
        answers.Status,
        "The budget that remains, the open grants, and the count of tasks in each state.",
        writes=False,
    ),
    Operation(
        Agent.why,
        inputs.Why,
        answers.Explanation,
        "Why a task was funded or passed over.",
        writes=False,
    ),
    Operation(
        Agent.focus,
        inputs.Focus,
        answers.Focus,
        "Which sources to read before you answer a message, and which digest lines to raise.",
    ),
)
_OPERATORS = (
    Operation(
        Operator.configure, operator.Configure, answers.Status, "Change the settings that you name."
    ),
    Operation(Operator.pause, operator.Pause, answers.Status, "Grant nothing until resume."),
    Operation(Operator.resume, inputs.Status, answers.Status, "End a pause, or a quota's."),
    Operation(Operator.drop, operator.Drop, operator.Task, "Give a task up, and stop its grant."),
    Operation(Operator.reopen, operator.OneTask, operator.Task, "Open a finished task again."),
    Operation(
        Operator.measure, operator.Measure, answers.Grant, "Say what settled work was worth."
    ),
    Operation(Operator.approve, operator.Approve, operator.Task, "Make a proposal a task."),
    Operation(Operator.reject, operator.Reject, answers.Status, "Turn a proposal down."),
    Operation(
        Operator.set_status, operator.SetStatus, answers.Status, "Enable, disable or archive."
    ),
    Operation(
        Operator.personality,
        operator.OneVersion,
        operator.Personality,
        "A version of the mind's personality.",
        writes=False,
    ),
    Operation(
        Operator.edit_personality,
        operator.EditPersonality,
        operator.Personality,
        "Change the fields that you name, as a new version.",
    ),
    Operation(
        Operator.tasks, operator.Listing, operator.Tasks, "A page of the tasks.", writes=False
    ),
    Operation(
        Operator.verify, operator.Verify, operator.Verification, "Check the chain.", writes=False
    ),
)
OPERATIONS = {operation.name: operation for operation in _ALL}
OPERATORS_ONLY = {operation.name: operation for operation in _OPERATORS}
