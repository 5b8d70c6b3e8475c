"""Numbered rows: what every kind of file is turned into before it is given a meaning."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from worthwhile.core.errors import InputError

MOST_BYTES = 64 * 2**20
MOST_ROWS = 200_000
TOO_DEEP = "lists and mappings are nested too deeply"
NOT_A_LIST = "tasks: should be a list of tasks"


@dataclass(frozen=True)
class Row:
    place: str
    """Where the user finds it, such as `line 7`."""

    fields: Mapping[str, Any]
    """Numbers are still the text that was typed, so that the id 1.10 is not 1.1."""


@dataclass(frozen=True)
class Header:
    place: str
    names: tuple[str, ...]
    separator: str


@dataclass(frozen=True)
class Table:
    rows: tuple[Row, ...]
    header: Header | None = None
    """Only CSV has one."""


def as_row(place: str, value: object) -> Row:
    if not isinstance(value, dict):
        raise InputError(f"{place}: should be a task: a mapping of fields, with an id")
    return Row(place, value)


def limited(rows: Iterable[Row]) -> tuple[Row, ...]:
    taken = tuple(islice(rows, MOST_ROWS + 1))
    if len(taken) > MOST_ROWS:
        raise InputError(f"has more than {MOST_ROWS:,} rows; split it, or leave out closed work")
    return taken
