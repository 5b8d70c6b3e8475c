"""From the ways in which people write a task's fields to the one way that `Task` takes."""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from worthwhile.adapters.dates import DateStyle
from worthwhile.adapters.json_rows import json_value
from worthwhile.adapters.numbers import NumberStyle
from worthwhile.core.errors import InputError
from worthwhile.core.model import located
from worthwhile.core.task import FIELDS
from worthwhile.core.times import duration

DATES = ("created_at", "deadline", "not_before")
AMOUNTS = ("cost", "needs")
NUMBERS = ("value", "downside", "success", "late", "minutes", "attempts", *AMOUNTS)
_TEXT = ("id", "title", "body", "acceptance", "name")
_STRUCTURED = ("labels", "after", "options", "command", *AMOUNTS)
_LONGEST = 64


@dataclass(frozen=True)
class Spelling:
    """Whatever it does not understand it passes on, so that `Task` alone says what is valid."""

    numbers: NumberStyle
    dates: Mapping[str, DateStyle]
    ids: Collection[str]

    def stated(self, fields: Mapping[str, Any]) -> dict[str, Any]:
        """Without the fields that are null or blank."""
        result = {}
        for name, value in fields.items():
            if name not in FIELDS or name in _TEXT:
                plain = value
            else:
                with located(name):
                    plain = self._plain(name, value)
            if plain is not None or name not in FIELDS:
                result[name] = plain
        return result

    def amounts(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        result = {}
        for written, size in value.items():
            name = written.strip().lower()
            with located(name):
                if name in result:
                    raise InputError("duplicate key")
                if isinstance(size, str):
                    size = self.numbers.plain(size, money=name == "usd", whole=name == "tokens")
            result[name] = size
        return result

    def _plain(self, name: str, value: Any) -> Any:
        if isinstance(value, str):
            value = value.strip()
            if name in _STRUCTURED and value.startswith(("[", "{")):
                # JSON's numbers have a decimal point, whatever the cells around them have.
                return Spelling(NumberStyle(), self.dates, self.ids)._nested(
                    name, json_value(value)
                )
            return self._text(name, value) if value else None
        return self._nested(name, value)

    def _nested(self, name: str, value: Any) -> Any:
        if name in AMOUNTS:
            return self.amounts(value)
        if name == "options" and isinstance(value, list):
            return [self._option(each) for each in value]
        return value

    def _option(self, option: Any) -> Any:
        if not isinstance(option, dict) or "options" in option:
            return option
        return self.stated(option)

    def _text(self, name: str, text: str) -> Any:
        match name:
            case "value" | "downside":
                return self.numbers.plain(text, money=True)
            case "cost":
                return self.amounts({"usd": text})
            case "success" | "late":
                return self._share(text)
            case "minutes":
                return self._minutes(text)
            case "attempts":
                return self.numbers.plain(text)
            case "priority":
                return re.sub(r"^[pP](?=\d$)", "", self.numbers.plain(text))
            case "labels":
                return _split(text)
            case "after":
                return self._prerequisites(text)
        return self.dates[name].plain(text) if name in DATES else text

    def _share(self, text: str) -> str:
        number = self.numbers.plain(text.removesuffix("%").strip())
        if not text.endswith("%"):
            return number
        with suppress(ArithmeticError):
            return str(Decimal(number) / 100)
        return text

    def _minutes(self, text: str) -> str | float:
        if text[-1].isalpha() and len(text) <= _LONGEST:
            with suppress(ValueError):
                return duration(text).total_seconds() / 60
        return self.numbers.plain(text)

    def _prerequisites(self, text: str) -> list[str]:
        """Spaces and commas separate ids, except within an id that the file itself has."""
        parts = [text] if text in self.ids else _split(text)
        return [each for part in parts for each in ([part] if part in self.ids else part.split())]


def _split(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]
