"""The arguments of each operation, under the names of the Python API."""

from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, WithJsonSchema

from worthwhile.attention.sources import MOST_SOURCES, Label, Labels
from worthwhile.core.amounts import Amounts, Count, Dollars, Effect, Share
from worthwhile.core.model import Frozen
from worthwhile.core.relations import Kind
from worthwhile.core.task import Id, Line, Text
from worthwhile.engine import MOST_FOLLOW_UPS, Outcome

MOST_ADDED = 1000
_AMOUNTS = {"type": "object", "additionalProperties": {"type": "number", "minimum": 0}}
# This lists only the usual fields, because a model reads it in every conversation. `Task` checks
# all of them.
_TASK = {
    "type": "object",
    "properties": {
        "id": {"type": "string"},
        "title": {"type": "string"},
        "body": {"type": "string"},
        "kind": {"enum": list(get_args(Kind))},
        "value": {"type": "number", "description": "Dollars that success is worth."},
        "success": {"type": "number", "description": "Its chance, 0 to 1."},
        "priority": {"type": "integer", "description": "0 (highest) to 4."},
        "cost": _AMOUNTS | {"description": 'Such as {"usd": 1.5}.'},
        "minutes": {"type": "number"},
        "deadline": {"type": "string", "description": "ISO 8601."},
        "after": {"type": "array", "items": {"type": "string"}, "description": "Prerequisites."},
    },
}
_Task = Annotated[dict[str, Any], WithJsonSchema(_TASK | {"required": ["id"]})]
_Brief = Annotated[dict[str, Any], WithJsonSchema({"type": "object"})] | Line
_Cost = Annotated[Amounts, WithJsonSchema(_AMOUNTS)]
_Key = Annotated[Id | None, Field(description="New for each call; the same for a retry.")]
_Holder = Annotated[Id | None, Field(description="Which of your workers asks, if several do.")]
_Matches = Annotated[tuple[Line, ...], Field(max_length=100)]


def _listed(value: object) -> object:
    return [value] if isinstance(value, dict) else value


class RequestModel(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class AddRequest(RequestModel):
    tasks: Annotated[list[_Task], Field(max_length=MOST_ADDED), BeforeValidator(_listed)]


class PreviewRequest(RequestModel):
    limit: Count | None = Field(None, description="Most grants.")
    horizon: Line | None = Field(None, description="Only work that ends within this, such as 90m.")
    only: _Matches = Field((), description="Labels, types or projects.")
    skip: _Matches = ()


class DecideRequest(PreviewRequest):
    holder: _Holder = None
    key: _Key = None


class GrantRequest(RequestModel):
    task_id: Id
    cost: _Cost | None = Field(None, description="What you expect to spend.")
    option: Id | None = None
    holder: _Holder = None
    key: _Key = None


class ReportRequest(RequestModel):
    grant_id: Id
    cost: _Cost | None = Field(None, description='The total so far, such as {"usd": 0.6}.')
    progress: Share | None = None


class SettleRequest(RequestModel):
    grant_id: Id
    outcome: Outcome = "completed"
    cost: _Cost | None = Field(None, description="The total. Left out, the hold is charged.")
    effect: Effect | None = Field(None, description="Dollars that it turned out to be worth.")
    reason: Line | None = None
    retry_at: Line | None = Field(None, description="When a used-up quota refills, in ISO 8601.")
    follow_ups: tuple[_Brief, ...] = Field((), max_length=MOST_FOLLOW_UPS)
    answer: bool | Line | None = Field(None, description="For a task that informs a decision.")
    headway: Share | None = Field(None, description="The share of its concern that was solved.")
    feedback: Text | None = Field(None, description="What the next attempt should know.")


class SignalRequest(RequestModel):
    key: Id = Field(description="The same for each sighting of one concern.")
    source: Id | None = Field(None, description="Who saw it, if not you.")
    text: Text | None = None
    value: Dollars | None = Field(None, description="Dollars at stake.")
    action: _Brief | None = Field(None, description="Its smallest real task, or that one's title.")
    urgent: StrictBool = Field(False, description="Funded at once. Only if the owner allows you.")


class ResolveRequest(RequestModel):
    key: Id


class RefuteRequest(RequestModel):
    key: Id
    evidence: Line | Annotated[dict[Line, Line], Field(max_length=1)] = Field(
        description="A settled grant (g12), a task, another concern, or an event (event:40)."
    )


class EmptyRequest(RequestModel):
    pass


class WhyRequest(RequestModel):
    task_id: Id = Field(description="A task, a grant or a concern.")


class SourceRequest(RequestModel):
    # There is no `path`, because the answer would tell the caller which files the server has.
    name: Label
    description: Line = ""
    aliases: Labels = ()


class FocusRequest(RequestModel):
    message: Text
    digest: tuple[Text, ...] | Text = Field((), description="What has happened, a line an item.")
    sources: tuple[SourceRequest, ...] | None = Field(
        None, max_length=MOST_SOURCES, description="In place of those that are declared."
    )
