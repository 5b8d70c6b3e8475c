"""The result of each operation: the Python API's, cut to the fields that an agent acts on."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from worthwhile.core.documents import document
from worthwhile.engine import Grant

MOST_REJECTED = 20
Numbers = dict[str, float]


class ResponseModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def of(cls, result: object, **others: object) -> Self:
        """Build a response, taking each field from `others` or else from `result`."""
        names = cls.model_fields.keys() - others.keys()
        return cls(**document({name: getattr(result, name) for name in names} | others))

    def compact(self) -> dict[str, Any]:
        """Return it as JSON data, without the fields that are None."""
        return self.model_dump(mode="json", exclude_none=True)


class IntakeResponse(ResponseModel):
    added: int
    updated: int
    unchanged: int


class GrantResponse(ResponseModel):
    id: str
    task_id: str
    option: str | None = None
    hold: Numbers
    holder: str | None = None
    cost: Numbers
    estimated: bool
    progress: float | None = None
    status: str
    stop: bool
    stop_reason: str | None = None
    detail: str | None = None
    expires_at: str | None = None
    outcome: str | None = None
    effect: float | None = None


class WorkResponse(GrantResponse):
    """A grant, with what its holder needs in order to do the task."""

    title: str | None = None
    body: str | None = None
    acceptance: str | None = None
    feedback: str | None = None


class RejectionResponse(ResponseModel):
    task_id: str
    reason: str
    detail: str


class DecisionResponse(ResponseModel):
    grants: list[WorkResponse]
    stops: list[GrantResponse]
    held: list[WorkResponse]
    """The caller's other open grants, so that a lost answer hides none of them."""
    rejected: list[RejectionResponse]
    rejected_count: int
    remaining: dict[str, float | None]


class ConcernResponse(ResponseModel):
    key: str
    charge: float
    status: str
    value: float | None = None
    sightings: int
    action_id: str | None = None
    urgent: bool = False


class AlertsResponse(ResponseModel):
    sender: str
    firing: int
    cleared: int
    unchanged: int
    notes: list[str]
    concerns: list[ConcernResponse]


class BalanceResponse(ResponseModel):
    resource: str
    spec: str
    spent: float
    held: float
    remaining: float | None = None
    refills_at: str | None = None


class StatusResponse(ResponseModel):
    remaining: dict[str, float | None]
    budget: list[BalanceResponse]
    free_capacity: Numbers
    running: list[GrantResponse]
    tasks: dict[str, int]
    paused: bool
    retry_at: str | None = None


class ExplanationResponse(ResponseModel):
    task_id: str
    title: str
    status: str
    text: str


class SlotResponse(ResponseModel):
    name: str
    status: str
    where: str | None = None


class FocusResponse(ResponseModel):
    sources: list[SlotResponse]
    raised: list[str]
    text: str


def grants(given: tuple[Grant, ...]) -> list[GrantResponse]:
    return [GrantResponse.of(each) for each in given]
