"""Every operation that can be called from outside the process: an agent's, and the operator's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from worthwhile.core.model import validated
from worthwhile.rpc import operator, requests, responses, reviews
from worthwhile.rpc.agent import AgentOperations
from worthwhile.rpc.operator import OperatorOperations


@dataclass(frozen=True)
class Operation:
    run: Callable[[Any, Any], responses.ResponseModel]
    takes: type[requests.RequestModel]
    returns: type[responses.ResponseModel]
    description: str
    writes: bool = True
    shows_code: bool = False
    """Whether its result holds diffs or output, which a viewer may not read."""

    @property
    def name(self) -> str:
        return self.run.__name__

    def __call__(
        self, agent: AgentOperations, arguments: Mapping[str, Any]
    ) -> responses.ResponseModel:
        """Check raw arguments, and run. A null stands for an argument that was left out."""
        stated = {name: value for name, value in arguments.items() if value is not None}
        call = validated(self.takes, stated)
        # The method is looked up by name, because `OperatorOperations` overrides some of them.
        answer: responses.ResponseModel = getattr(agent, self.name)(call)
        return answer


_ALL = (
    Operation(
        AgentOperations.add,
        requests.AddRequest,
        responses.IntakeResponse,
        "Propose tasks, or update them by id. Nothing is funded until decide or request. "
        "State honest values and costs: your claims are checked against outcomes.",
    ),
    Operation(
        AgentOperations.decide,
        requests.DecideRequest,
        responses.DecisionResponse,
        "Reserve budget for the best work that can start now. Do each of `grants`, then settle it. "
        "Settle `stops` as paused. `held` are your earlier grants, still open.",
    ),
    Operation(
        AgentOperations.preview,
        requests.PreviewRequest,
        responses.DecisionResponse,
        "What decide would do. Nothing is reserved, so start no work on its grants.",
        writes=False,
    ),
    Operation(
        AgentOperations.request,
        requests.GrantRequest,
        responses.DecisionResponse,
        "Ask for budget for one task of your own choice. Start only if it is in `grants`.",
    ),
    Operation(
        AgentOperations.report,
        requests.ReportRequest,
        responses.GrantResponse,
        "Give a grant's running total, which also keeps it from expiring. "
        "If `stop` is true, stop spending and settle it as paused.",
    ),
    Operation(
        AgentOperations.settle,
        requests.SettleRequest,
        responses.GrantResponse,
        "Close a grant with its outcome and total cost. The rest of its hold is freed.",
    ),
    Operation(
        AgentOperations.signal,
        requests.SignalRequest,
        responses.ConcernResponse,
        "Note one sighting of something that may need work. "
        "If it recurs it becomes a concern, and its action competes for budget.",
    ),
    Operation(
        AgentOperations.resolve,
        requests.ResolveRequest,
        responses.ConcernResponse,
        "End a concern whose cause is gone. Its waiting work is withdrawn.",
    ),
    Operation(
        AgentOperations.refute,
        requests.RefuteRequest,
        responses.ConcernResponse,
        "Discard a concern, on evidence that is on the record. A sentence is not evidence.",
    ),
    Operation(
        AgentOperations.status,
        requests.EmptyRequest,
        responses.StatusResponse,
        "The budget that remains, the open grants, and the count of tasks in each state.",
        writes=False,
    ),
    Operation(
        AgentOperations.why,
        requests.WhyRequest,
        responses.ExplanationResponse,
        "Why a task was funded or passed over.",
        writes=False,
    ),
    Operation(
        AgentOperations.focus,
        requests.FocusRequest,
        responses.FocusResponse,
        "Which sources to read before you answer a message, and which digest lines to raise.",
    ),
)
_OPERATORS = (
    Operation(
        OperatorOperations.configure,
        operator.ConfigureRequest,
        responses.StatusResponse,
        "Change the settings that you name.",
    ),
    Operation(
        OperatorOperations.pause,
        operator.PauseRequest,
        responses.StatusResponse,
        "Make no new grants until resume is called.",
    ),
    Operation(
        OperatorOperations.resume,
        requests.EmptyRequest,
        responses.StatusResponse,
        "End a pause, including one for a quota or an outage.",
    ),
    Operation(
        OperatorOperations.drop,
        operator.DropRequest,
        operator.TaskResponse,
        "Drop a task, and stop its grant.",
    ),
    Operation(
        OperatorOperations.reopen,
        operator.TaskRequest,
        operator.TaskResponse,
        "Reopen a finished task.",
    ),
    Operation(
        OperatorOperations.measure,
        operator.MeasureRequest,
        responses.GrantResponse,
        "Record what settled work was worth.",
    ),
    Operation(
        OperatorOperations.approve,
        operator.ApproveRequest,
        operator.TaskResponse,
        "Approve a drive's proposal, which makes it a task.",
    ),
    Operation(
        OperatorOperations.reject,
        reviews.RejectRequest,
        responses.StatusResponse,
        "Send a task's work back with a reason, or reject a drive's proposal.",
    ),
    Operation(
        OperatorOperations.review,
        reviews.ReviewRequest,
        reviews.ReviewResponse,
        "Return one page of what was done, what failed and what was asked.",
        writes=False,
        shows_code=True,
    ),
    Operation(
        OperatorOperations.accept,
        reviews.AcceptRequest,
        reviews.AcceptanceResponse,
        "Accept a task's work and merge its branch. On a conflict the task is queued for rework.",
    ),
    Operation(
        OperatorOperations.answer,
        reviews.AnswerRequest,
        operator.TaskResponse,
        "Answer a task's question, so that it can go on.",
    ),
    Operation(
        OperatorOperations.set_status,
        operator.SetStatusRequest,
        responses.StatusResponse,
        "Enable, disable or archive the mind.",
    ),
    Operation(
        OperatorOperations.personality,
        operator.VersionRequest,
        operator.PersonalityResponse,
        "Return a version of the mind's personality.",
        writes=False,
    ),
    Operation(
        OperatorOperations.edit_personality,
        operator.EditPersonalityRequest,
        operator.PersonalityResponse,
        "Change the fields that you name, as a new version.",
    ),
    Operation(
        OperatorOperations.tasks,
        operator.TasksRequest,
        operator.TasksResponse,
        "Return one page of the tasks.",
        writes=False,
    ),
    Operation(
        OperatorOperations.verify,
        operator.VerifyRequest,
        operator.VerificationResponse,
        "Check that the ledger has not been altered.",
        writes=False,
    ),
)
OPERATIONS = {operation.name: operation for operation in _ALL}
OPERATORS_ONLY = {operation.name: operation for operation in _OPERATORS}
