"""The definition of a suite: its families, protocol, built-in policies and prompts."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic.json_schema import models_json_schema

from worthwhile.core.errors import InputError
from worthwhile.core.model import describe
from worthwhile.core.text import object_in
from worthwhile.lab.cases import Family, LostCaseError

Seen = TypeVar("Seen", bound=BaseModel)
Answer = TypeVar("Answer", bound=BaseModel)
Wrapper = Callable[[Callable[[Seen], Answer]], Callable[[Seen], Answer]]


class Narrator(Protocol):
    """Puts one episode into words, round by round."""

    def tell(self, seen: Any) -> str:
        """Describe the situation, repeating what earlier rounds showed only once."""

    def caption(self, choice: Any) -> str:
        """Describe a choice in the last round told. Return "" if it changes nothing."""


@dataclass(frozen=True)
class Guard:
    """A limit on a subject's measure, usually relative to the subject that it is compared with."""

    name: str
    measure: str
    rise: float | None = None
    """The most by which the measure may exceed the other subject's."""
    ratio: float | None = None
    """The largest multiple of the other subject's measure that is allowed."""
    least: float | None = None

    def holds(self, ours: float, theirs: float) -> bool:
        return (
            (self.rise is None or round(ours - theirs - self.rise, 9) <= 0)
            and (self.ratio is None or round(ours - self.ratio * theirs, 9) <= 0)
            and (self.least is None or round(ours - self.least, 9) >= 0)
        )


@dataclass(frozen=True)
class Suite(Generic[Seen, Answer]):
    name: str
    version: int
    address: str
    """Where a worker process finds it, as `module:name`."""
    families: tuple[Family[Seen, Answer], ...]
    observation: type[Seen]
    choice: type[Answer]
    policies: Mapping[str, Callable[[Sequence[str]], Callable[[Seen], Answer]]]
    """Factories by name. Each takes the parts to leave out, and makes one episode's chooser."""
    begins_episode: Callable[[Seen], bool]
    rules: str
    """What a language model is told before any situation."""
    narrator: Callable[[], Narrator]
    scope: str = ""
    """What a score leaves out. It ends the score's label."""
    guards: tuple[Guard, ...] = ()
    treatment: Wrapper[Seen, Answer] | None = None
    """A wrapper that gives a chooser the help that the suite tests, such as focus blocks."""
    arms: Mapping[str, Wrapper[Seen, Answer]] = field(default_factory=dict)
    """Wrappers that put a chooser in other conditions, by name."""

    def __reduce__(self) -> tuple[Any, ...]:
        return pkgutil.resolve_name, (self.address,)

    def family(self, key: str) -> Family[Seen, Answer]:
        return next(family for family in self.families if family.key == key)

    def read_choice(self, text: str | bytes) -> Answer:
        try:
            return self.choice.model_validate_json(text)
        except ValidationError as error:
            problem = describe(error, known=self.choice.model_fields)
            start = text[:120] if isinstance(text, str) else text[:120].decode(errors="replace")
            detail = f"{problem[:200]}; the answer began {start!r}"
            raise LostCaseError("invalid", detail) from None

    def read_reply(self, text: str) -> Answer:
        return self.read_choice(object_in(text))

    def schema(self) -> dict[str, Any]:
        """Return the JSON Schema of the observation and the choice."""
        messages = (self.observation, self.choice)
        references, definitions = models_json_schema([(each, "validation") for each in messages])
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": f"The messages of worthwhile's {self.name} suite",
            "anyOf": list(references.values()),
            **definitions,
        }


AnySuite = Suite[Any, Any]
SUITES = ("motivation", "attention")


def suite_named(name: str) -> AnySuite:
    if name not in SUITES:
        raise InputError(f"suite: should be {' or '.join(SUITES)} (got {name!r})")
    suite: AnySuite = pkgutil.resolve_name(f"worthwhile.lab.{name}.suite:SUITE")
    return suite
