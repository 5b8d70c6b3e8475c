"""A signal: one sighting of a problem."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, StrictBool

from worthwhile.core.alerts import TEXT_KEPT, AlertTerms
from worthwhile.core.amounts import Dollars
from worthwhile.core.errors import InputError
from worthwhile.core.model import Frozen, validated
from worthwhile.core.task import Id, Task, Text, as_given


class Signal(Frozen):
    key: Id
    source: Id = "unknown"
    text: Annotated[Text, AfterValidator(lambda text: text[:TEXT_KEPT])] = ""
    value: Dollars | None = None
    action: dict[str, Any] | None = None
    urgent: StrictBool = False

    @classmethod
    def read(cls, fields: Mapping[str, Any]) -> Self:
        stated = {name: value for name, value in fields.items() if value is not None}
        if "action" in stated:
            stated["action"] = _action(stated["action"])
        return validated(cls, stated)

    @property
    def alert(self) -> AlertTerms | None:
        return None

    @property
    def by(self) -> str | None:
        return None


class AgentSignal(Signal):
    """A signal from an agent that the owner has not trusted with urgency."""

    agent: str

    @property
    def by(self) -> str:
        return self.agent


class AlertSignal(Signal):
    """A signal from a monitoring system, which also says when the problem is over."""

    terms: AlertTerms

    @property
    def alert(self) -> AlertTerms:
        return self.terms


def _action(given: object) -> dict[str, Any]:
    fields = {"title": given} if isinstance(given, str) else as_given(given)
    if not isinstance(fields, Mapping):
        raise InputError("action: should be a task or a title")
    try:
        task = Task(**{"id": "action"} | {str(name): value for name, value in fields.items()})
    except InputError as error:
        raise InputError(f"action.{error}") from None
    if task.pinned:
        raise InputError("action.pinned: a signal cannot pin work")
    unsaid = {"status", "reason", "concern"} | ({"id"} - fields.keys())
    return task.model_dump(mode="json", exclude_unset=True, exclude_none=True, exclude=unsaid)
