"""The schema of an experiment's file."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from worthwhile.core.amounts import NotAFlag
from worthwhile.core.errors import InputError
from worthwhile.core.model import located
from worthwhile.core.task import Id, Line
from worthwhile.core.text import storable
from worthwhile.engine.state.variant import Names
from worthwhile.lab.forks.change import Change
from worthwhile.persona.section import Section, field_name

Kind = Literal[
    "ablation", "override", "self_model", "counterfactual", "intervention", "replication"
]
_KINDS: dict[str, Kind] = {
    "without": "ablation",
    "force_in": "override",
    "force_out": "override",
    "self_model": "self_model",
    "omit": "counterfactual",
}
MOST_VARIANTS = 30


def slug(text: str) -> str:
    name = re.sub(r"\s+", "-", text.strip().lower())
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise ValueError("should be up to 40 letters, digits, - and _")
    return name


def _remark(text: str) -> str:
    if not text.strip():
        raise ValueError("should not be blank")
    return "\n".join(storable(text).strip().splitlines())


def _listed(value: object) -> object:
    return [value] if isinstance(value, dict) else value


def _named(value: object) -> object:
    """Turn a mapping of variants into a list, because the ledger keeps no mapping's order."""
    if not isinstance(value, dict):
        return value
    return [
        {"name": name, **(fields or {})} if isinstance(fields, dict | None) else fields
        for name, fields in value.items()
    ]


Slug = Annotated[str, AfterValidator(slug)]
Figure = Annotated[float, NotAFlag]
Size = Annotated[float, Field(ge=0), NotAFlag]
Remarks = Annotated[
    tuple[Annotated[Line, AfterValidator(_remark)], ...],
    Field(max_length=100),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]
"""Lessons or sources, in the author's words. One text counts as a list of one."""
_Word = BeforeValidator(field_name)
_Joined = BeforeValidator(lambda text: field_name(text).replace("_", ""))
_Moment = Annotated[Id, BeforeValidator(str)]


class NamedVariant(Change):
    name: Slug
    policy: Id | None = None
    model: Id | None = None
    base_url: Line | None = None
    max_tokens: Annotated[int, Field(ge=1), NotAFlag] | None = None

    def variables(self) -> dict[str, object]:
        return {name: each for name, each in super().variables().items() if name != "name"}


class Cases(Section):
    """The cases to play. Exactly one of `suite`, `weeks` and `history` is set."""

    suite: Annotated[str, _Word] | None = None
    families: Names = ()
    count: Annotated[int, NotAFlag] | None = None
    weeks: Annotated[int, Field(ge=1, le=1000), NotAFlag] | None = None
    history: Annotated[Id, AfterValidator(str.lower)] | None = None
    since: _Moment | None = None
    until: _Moment | None = None
    split: Annotated[Literal["dev", "heldout"], _Joined] = "dev"
    seed: Annotated[int, NotAFlag] = 0

    @model_validator(mode="after")
    def _of_one_sort(self) -> Self:
        if sum(each is not None for each in (self.suite, self.weeks, self.history)) != 1:
            raise ValueError("should have one of suite, weeks and history")
        if not self.suite and (self.families or self.count is not None):
            raise ValueError("families and count go with suite")
        if (self.since or self.until) and not (self.history and self.split == "dev"):
            raise ValueError("since and until go with a history that is not held out")
        return self


class Prediction(Section):
    measure: Id
    rises: Size | None = None
    falls: Size | None = None

    @model_validator(mode="after")
    def _has_a_direction(self) -> Self:
        if (self.rises is None) == (self.falls is None):
            raise ValueError("should have rises or falls, with the least change that would count")
        return self


class Guard(Section):
    measure: Id
    max_rise: Size | None = None
    max_fall: Size | None = None
    at_most: Figure | None = None
    at_least: Figure | None = None

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if self.model_fields_set == {"measure"}:
            raise ValueError("should have max_rise, max_fall, at_most or at_least")
        return self


class Definition(Section):
    name: Slug
    hypothesis: Line = ""
    mechanism: Line = ""
    sources: Remarks = ()
    """The papers, notes or earlier experiments that the idea came from."""
    kind: Annotated[Kind, _Word] | None = None
    independent: Names = ()
    controlled: Names = ()
    cases: Cases
    variants: Annotated[
        tuple[NamedVariant, ...],
        BeforeValidator(_named),
        Field(min_length=2, max_length=MOST_VARIANTS),
    ]
    """The variants to compare. The first is the baseline."""
    measures: Names = ()
    prediction: Annotated[tuple[Prediction, ...], BeforeValidator(_listed)] = ()
    guards: Annotated[tuple[Guard, ...], BeforeValidator(_listed)] = ()
    cost: Line = ""
    """What the change cost to develop, in the author's words."""

    def checked(self) -> Self:
        variants = []
        for each in self.variants:
            with located(f"variants.{each.name}"):
                variants.append(each.checked())
        if len({each.name for each in variants}) < len(variants):
            raise InputError("variants: each should have a name of its own")
        if (self.prediction or self.guards) and len(variants) != 2:
            raise InputError("a prediction or a guard compares two variants: baseline and change")
        checked = self.model_copy(update={"variants": tuple(variants)})
        checked._check_protocol()
        return checked

    def _check_protocol(self) -> None:
        """Check the stated kind and variables against how the variants really differ."""

        def covers(names: tuple[str, ...], variable: str) -> bool:
            words = {field_name(each) for each in names}
            parts = field_name(variable).split(".")
            spans = ((a, b) for b in range(len(parts) + 1) for a in range(b))
            return any(".".join(parts[a:b]) in words for a, b in spans)

        for variable in self.varied:
            if covers(self.controlled, variable):
                raise InputError(f"controlled: {variable} differs between the variants")
            if self.independent and not covers(self.independent, variable):
                raise InputError(f"independent: the variants also differ in {variable}")
        for name in self.independent:
            if not any(covers((name,), variable) for variable in self.varied):
                valid = ", ".join(self.varied) or "nothing"
                raise InputError(f"independent: the variants differ in {valid}, and not in {name}")
        if self.kind not in (None, "intervention", self.evident_kind):
            raise InputError(f"kind: these variants make it {self.evident_kind}, not {self.kind}")

    @property
    def varied(self) -> list[str]:
        """The names of the variables that differ between the variants."""
        settings = [each.variables() for each in self.variants]
        names = dict.fromkeys(name for each in settings for name in each)
        return [
            name for name in names if any(e.get(name) != settings[0].get(name) for e in settings)
        ]

    @property
    def evident_kind(self) -> Kind:
        kinds = {_KINDS.get(name.partition(".")[0], "intervention") for name in self.varied}
        return "intervention" if len(kinds) > 1 else next(iter(kinds), "replication")

    def plain(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)
