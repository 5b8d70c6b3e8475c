"""The operator's remote operations: an agent's, without an agent's limits, and some more."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from worthwhile.core.amounts import Count, Effect, NotAFlag
from worthwhile.core.task import Id, Line
from worthwhile.engine import OPERATOR, Journal, TaskStatus, change_settings, with_diff
from worthwhile.persona.status import MindStatus
from worthwhile.rpc import requests, responses, reviews
from worthwhile.rpc.agent import AgentOperations
from worthwhile.rpc.requests import RequestModel

MOST_LISTED = 1000


class ConfigureRequest(RequestModel):
    settings: dict[str, Any] = Field(description='Such as {"budget": {"usd": "20/day"}}.')


class PauseRequest(RequestModel):
    reason: Line | None = None
    stop_running: bool = False
    keep_runners: bool = Field(False, description="Let a run wait for resume instead of ending.")


class TaskRequest(RequestModel):
    task_id: Id


class DropRequest(TaskRequest):
    reason: Line
    grant_id: reviews.Seen = None


class MeasureRequest(RequestModel):
    grant_id: Id
    effect: Effect


class ApproveRequest(RequestModel):
    key: Line


class SetStatusRequest(RequestModel):
    status: MindStatus
    reason: Line | None = None


class VersionRequest(RequestModel):
    version: Count | None = Field(None, description="Default: the latest.")


class EditPersonalityRequest(RequestModel):
    changes: dict[str, Any] = Field(description='By path, such as {"traits.curiosity": 0.8}.')
    base: Count | None = Field(None, description="The version that the edit began from.")
    note: Line | None = None


class PersonalityResponse(responses.ResponseModel):
    version: int
    personality: dict[str, Any]
    changes: list[dict[str, Any]]
    brief: str
    prompt: str = Field(description="The mind's motivational block as it is now.")


class TasksRequest(RequestModel):
    status: TaskStatus | None = None
    offset: Count = 0
    limit: Annotated[int, Field(ge=0, le=MOST_LISTED), NotAFlag] = 100


class TaskResponse(responses.ResponseModel):
    id: str
    title: str
    status: str
    reason: str | None = None
    priority: int | None = None
    pinned: bool
    after: list[str]
    net_value: float
    spent: responses.Numbers


class TasksResponse(responses.ResponseModel):
    tasks: list[TaskResponse]
    count: int


class VerificationResponse(responses.ResponseModel):
    ok: bool
    events: int
    head: str
    problem: str | None = None


class VerifyRequest(RequestModel):
    head: Line | None = Field(
        None, description="A head hash noted earlier, to detect events removed from the end."
    )


class OperatorOperations(AgentOperations):
    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self.name, self._journal = OPERATOR, journal

    def add(self, call: requests.AddRequest) -> responses.IntakeResponse:
        return responses.IntakeResponse.of(self._engine.add(call.tasks))

    def report(self, call: requests.ReportRequest) -> responses.GrantResponse:
        return responses.GrantResponse.of(self._engine.report(**dict(call)))

    def settle(self, call: requests.SettleRequest) -> responses.GrantResponse:
        return responses.GrantResponse.of(self._engine.settle(**dict(call)))

    def signal(self, call: requests.SignalRequest) -> responses.ConcernResponse:
        fields: Mapping[str, Any] = dict(call) | {"source": call.source or self.name}
        return responses.ConcernResponse.of(self._engine.signal(**fields))

    def resolve(self, call: requests.ResolveRequest) -> responses.ConcernResponse:
        return responses.ConcernResponse.of(self._engine.resolve(call.key))

    def configure(self, call: ConfigureRequest) -> responses.StatusResponse:
        change_settings(self._journal, call.settings)
        return self.status(requests.EmptyRequest())

    def pause(self, call: PauseRequest) -> responses.StatusResponse:
        self._engine.pause(**dict(call))
        return self.status(requests.EmptyRequest())

    def resume(self, call: requests.EmptyRequest) -> responses.StatusResponse:
        self._engine.resume()
        return self.status(call)

    def drop(self, call: DropRequest) -> TaskResponse:
        self._engine.drop(**dict(call))
        return TaskResponse.of(self._engine.task(call.task_id))

    def reopen(self, call: TaskRequest) -> TaskResponse:
        self._engine.reopen(call.task_id)
        return TaskResponse.of(self._engine.task(call.task_id))

    def measure(self, call: MeasureRequest) -> responses.GrantResponse:
        return responses.GrantResponse.of(self._engine.measure(**dict(call)))

    def approve(self, call: ApproveRequest) -> TaskResponse:
        return TaskResponse.of(self._engine.task(self._engine.mind.approve(call.key)))

    def reject(self, call: reviews.RejectRequest) -> responses.StatusResponse:
        if call.task_id:
            self._engine.reject(call.task_id, call.reason or "", grant_id=call.grant_id)
        else:
            self._engine.mind.reject(call.key or "", reason=call.reason)
        return self.status(requests.EmptyRequest())

    def review(self, call: reviews.ReviewRequest) -> reviews.ReviewResponse:
        waiting = self._engine.review(task_id=call.task_id, diffs=False).items
        page = waiting[call.offset : call.offset + call.limit]
        items = [
            reviews.ItemResponse.of(
                each, files=each.files[: reviews.MOST_FILES], file_count=len(each.files)
            )
            for each in (map(with_diff, page) if call.diffs else page)
        ]
        return reviews.ReviewResponse(items=items, count=len(waiting))

    def accept(self, call: reviews.AcceptRequest) -> reviews.AcceptanceResponse:
        return reviews.AcceptanceResponse.of(self._engine.accept(**dict(call)))

    def answer(self, call: reviews.AnswerRequest) -> TaskResponse:
        self._engine.answer(**dict(call))
        return TaskResponse.of(self._engine.task(call.task_id))

    def set_status(self, call: SetStatusRequest) -> responses.StatusResponse:
        self._engine.mind.set_status(**dict(call))
        return self.status(requests.EmptyRequest())

    def personality(self, call: VersionRequest) -> PersonalityResponse:
        mind = self._engine.mind
        found = mind.version(call.version)
        return PersonalityResponse.of(
            found,
            version=found.number,
            personality=found.personality.plain(),
            brief=found.personality.brief(),
            prompt=mind.prompt(),
        )

    def edit_personality(self, call: EditPersonalityRequest) -> PersonalityResponse:
        saved = self._engine.mind.edit(**dict(call))
        return self.personality(VersionRequest(version=saved.number))

    def tasks(self, call: TasksRequest) -> TasksResponse:
        found = [each for each in self._engine.tasks() if call.status in (None, each.status)]
        page = found[call.offset : call.offset + call.limit]
        return TasksResponse(tasks=[TaskResponse.of(each) for each in page], count=len(found))

    def verify(self, call: VerifyRequest) -> VerificationResponse:
        return VerificationResponse.of(self._engine.verify(head=call.head))
