"""The results of the Python API, under the same names, cut to what an agent acts on."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from worthwhile.core.documents import document
from worthwhile.engine import results

MOST_REJECTED = 20
Numbers = dict[str, float]


class Answer(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    @classmethod
    def of(cls, result: object, **others: object) -> Self:
        """Takes each field from `result`, unless it is among the `others`."""
        names = cls.model_fields.keys() - others.keys()
        return cls(**document({name: getattr(result, name) for name in names} | others))

    def compact(self) -> dict[str, Any]:
        """As JSON data, without the fields that have no value."""
        return self.model_dump(mode="json", exclude_none=True)


class Intake(Answer):
    added: int
    updated: int
    unchanged: int


class Grant(Answer):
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


class Work(Grant):
    """A grant, with what its holder needs in order to do the task."""

    title: str | None = None
    body: str | None = None
    acceptance: str | None = None


class Rejection(Answer):
    task_id: str
    reason: str
    detail: str


class Decision(Answer):
    grants: list[Work]
    stops: list[Grant]
    held: list[Work]
    """The caller's other open grants, so that a lost answer hides none of them."""
    rejected: list[Rejection]
    rejected_count: int
    remaining: dict[str, float | None]


class Concern(Answer):
    key: str
    charge: float
    status: str
    value: float | None = None
    sightings: int
    action_id: str | None = None


class Balance(Answer):
    resource: str
    spec: str
    spent: float
    held: float
    remaining: float | None = None
    refills_at: str | None = None


class Status(Answer):
    remaining: dict[str, float | None]
    budget: list[Balance]
    free_capacity: Numbers
    running: list[Grant]
    tasks: dict[str, int]
    paused: bool
    retry_at: str | None = None


class Explanation(Answer):
    task_id: str
    title: str
    status: str
    text: str


class Slot(Answer):
    name: str
    status: str
    where: str | None = None


class Focus(Answer):
    sources: list[Slot]
    raised: list[str]
    text: str


def grants(given: tuple[results.Grant, ...]) -> list[Grant]:
    return [Grant.of(each) for each in given]
