"""The base model of a personality's sections: lenient spelling, and readable errors."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, ConfigDict, ValidationError, model_validator

from worthwhile.core.amounts import Share
from worthwhile.core.errors import InputError
from worthwhile.core.model import Frozen, describe

_SYNONYMS = {"behavior": "behaviour", "humor": "humour"}


def field_name(written: object) -> str:
    name = re.sub(r"[\s-]+", "_", str(written).strip().lower())
    return _SYNONYMS.get(name, name)


def _level(value: object) -> object:
    """Accept a percentage or a decimal comma, which is unambiguous between 0 and 1."""
    if not isinstance(value, str):
        return value
    text = value.strip().replace(",", ".")
    percent = re.fullmatch(r"(\d{1,3}(?:\.\d+)?)\s*%", text)
    return float(percent[1]) / 100 if percent else text


Level = Annotated[Share, BeforeValidator(_level)]


class Section(Frozen):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, data: object) -> object:
        if isinstance(data, cls):
            return data
        if not isinstance(data, Mapping):
            raise ValueError(f"should have fields, such as {next(iter(cls.model_fields))}")
        fields = {field_name(name): value for name, value in data.items()}
        if len(fields) < len(data):
            raise ValueError("has a field twice, in two spellings")
        return cls._completed({name: value for name, value in fields.items() if value is not None})

    @classmethod
    def _completed(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return fields

    @classmethod
    def of(cls, data: object, *, root: str = "") -> Self:
        """Validate plain data. The error names the field, and counts list items from 1."""
        try:
            return cls.model_validate(dict(data) if isinstance(data, cls) else data)
        except ValidationError as error:
            path, colon, problem = describe(error, known=cls.model_fields).partition(": ")
            path = re.sub(r"(?<=\.)\d+(?=\.|$)", lambda index: str(int(index[0]) + 1), path)
            problem = problem.replace("a valid tuple", "a list").replace("tuple should", "should")
            # A section's fields, printed as Python, would not show what is wrong with them.
            problem = re.sub(r" \(got (\{.*|[\[(]\{.*)\)$", "", problem)
            # A problem with the whole has no path of its own.
            joint = "." if error.errors()[0]["loc"] else ": "
            raise InputError((root and root + joint) + path + colon + problem) from None
