"""Standing goals and fears: what a mind cares about, as its author wrote it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    AliasChoices,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    field_validator,
)

from worthwhile.core.amounts import Amounts, Dollars, NotAFlag
from worthwhile.core.events import digest
from worthwhile.core.model import FrozenDict, suggestion
from worthwhile.core.task import Kind, Line, Lowered, Minutes
from worthwhile.core.times import Duration
from worthwhile.persona.section import Level, Section, field_name
from worthwhile.persona.words import Filled, Paragraph, Phrase, Prose, folded, on_one_line, slug

INTENSITIES = {"low": 0.3, "medium": 0.6, "high": 0.9}


def _keywords(value: object) -> object:
    """Convert a phrase, a list of phrases or a mapping into intensities by phrase."""
    if not isinstance(value, str | list | tuple | Mapping):
        return value
    found: dict[object, object] = {}
    for item in value if isinstance(value, list | tuple) else [value]:
        found |= item if isinstance(item, Mapping) else {str(item): None}
    return found


def _intensity(level: object, as_level: ValidatorFunctionWrapHandler) -> object:
    name = str("medium" if level is None else level).strip().lower()
    try:
        return as_level(INTENSITIES.get(name, level))
    except ValidationError:
        hint = suggestion(name, INTENSITIES)
        raise ValueError(f"should be low, medium, high or a number from 0 to 1{hint}") from None


def _id(text: str) -> str:
    # A dot would be ambiguous in the path of a field.
    if "." in text or text.isdigit():
        raise ValueError("should be a name without dots, such as green-build")
    return text


Keywords = Annotated[
    dict[Phrase, Annotated[Level, WrapValidator(_intensity)]],
    Field(max_length=200),
    BeforeValidator(_keywords),
    AfterValidator(FrozenDict),
]


class Action(Section):
    """Work that a goal or a fear calls for. It can be neither pinned nor given a command."""

    title: Paragraph
    body: Line = ""
    kind: Annotated[Kind, Lowered] | None = None
    value: Dollars | None = None
    cost: Amounts | None = None
    minutes: Minutes | None = None


class Rewrite(Section):
    """A model's rewording of a goal or a fear."""

    text: Paragraph
    source: Line
    """The fingerprint of the original, so that a later edit makes this rewrite obsolete."""


class Motive(Section):
    """The fields that goals and fears share."""

    description: Annotated[Prose, Filled]
    weight: Level = Field(validation_alias=AliasChoices("salience", "weight"))
    id: Annotated[Phrase, Lowered, AfterValidator(_id)] = ""
    priority: Annotated[int, Field(ge=0, le=4), NotAFlag] = 2
    positive: Keywords = FrozenDict()
    negative: Keywords = FrozenDict()
    action: Action | None = None
    rewrite: Rewrite | None = None

    @classmethod
    def _completed(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if "salience" in fields and "weight" in fields:
            raise ValueError("should have salience or weight, which are the same, but not both")
        if isinstance(grouped := fields.get("keywords"), Mapping):
            del fields["keywords"]
            for name, keywords in grouped.items():
                if fields.setdefault(field_name(name), keywords) is not keywords:
                    raise ValueError(f"has {name} twice, once under keywords")
        if isinstance(fields.get("action"), str):
            fields["action"] = {"title": fields["action"]}
        if "id" not in fields:
            text = str(fields.get("description", ""))
            start = "-".join(slug(text[:60]).split("-")[:4]) or "motive"
            fields["id"] = f"{start[:40]}-{digest(ascii(folded(text).split()))[:4]}"
        return fields

    def plain(self) -> dict[str, Any]:
        stated = self.model_dump(mode="json", exclude_defaults=True)
        return {"id": self.id} | {"salience" if k == "weight" else k: v for k, v in stated.items()}

    @property
    def paragraph(self) -> str:
        """The description on one line, because line breaks separate the motives of a prompt."""
        return on_one_line(self.description)

    @property
    def fingerprint(self) -> str:
        return digest(f"{self.weight} {self.paragraph}")[:12]

    @property
    def text(self) -> str:
        """The text for a prompt: the rewrite if it is current, else the description."""
        fresh = self.rewrite is not None and self.rewrite.source == self.fingerprint
        return self.rewrite.text if self.rewrite and fresh else self.paragraph


class Goal(Motive):
    """A standing goal. A maintenance goal never ends, and an achievement goal is reached once."""

    type: Annotated[Literal["maintenance", "achievement"], Lowered] = "maintenance"
    resilient: bool = False
    every: Duration | None = None

    @classmethod
    def _completed(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if str(fields.get("type")).lower() == "aspiration":
            raise ValueError("write an aspiration as type: achievement, with resilient: true")
        return super()._completed(fields)

    @field_validator("resilient")
    @classmethod
    def _is_an_achievement(cls, resilient: bool, others: ValidationInfo) -> bool:
        if resilient and others.data.get("type") != "achievement":
            raise ValueError("only a goal of the type achievement can be resilient")
        return resilient

    @field_validator("every")
    @classmethod
    def _can_repeat(cls, every: timedelta | None, others: ValidationInfo) -> timedelta | None:
        if every and others.data.get("type") != "maintenance":
            raise ValueError("only a goal of the type maintenance can repeat")
        if every and others.data.get("action") is None:
            raise ValueError("needs an action to repeat")
        return every


class Fear(Motive):
    """A standing fear. A negative keyword triggers it, and a positive one brings relief."""

    value: Dollars | None = None
