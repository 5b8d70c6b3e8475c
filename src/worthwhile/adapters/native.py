"""The operator's own tasks: rows whose fields are those of `Task`."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from worthwhile.adapters.csv_rows import column_name
from worthwhile.adapters.dates import DateStyle
from worthwhile.adapters.numbers import NumberStyle
from worthwhile.adapters.rows import Header, Row, Table
from worthwhile.adapters.spelling import DATES, NUMBERS, Spelling
from worthwhile.core.errors import InputError
from worthwhile.core.model import located, suggestion
from worthwhile.core.task import FIELDS, Task

_COSTS = ("usd", "tokens")
COLUMNS = FIELDS | set(_COSTS)
_RESOURCE_COLUMN = re.compile(r"(cost|needs)[._ ]+\(?([^\W\d_][\w .-]*)\)?")


def tasks(table: Table, skipped: Counter[str]) -> Iterator[tuple[Row, Task]]:
    rows, numbers = table.rows, NumberStyle()
    if table.header:
        with located(table.header.place):
            columns = _columns(table.header)
        rows = tuple(
            Row(row.place, {columns[name]: cell for name, cell in row.fields.items()})
            for row in rows
        )
        numeric = {name for name in columns.values() if name.partition(".")[0] in NUMBERS}
        cells = (cell for row in rows for name, cell in row.fields.items() if name in numeric)
        numbers = NumberStyle.of(cells, table.header.separator)
    dates = {name: DateStyle.of(_cells(rows, name)) for name in DATES}
    spelling = Spelling(numbers, dates, set(_cells(rows, "id")))
    for row in rows:
        with located(row.place):
            fields = (
                _gathered(row.fields, spelling) if table.header else spelling.stated(row.fields)
            )
            task = Task(**fields)
        yield row, task


def _cells(rows: tuple[Row, ...], name: str) -> Iterator[str]:
    values = (row.fields.get(name) for row in rows)
    return (value for value in values if isinstance(value, str))


def _columns(header: Header) -> dict[str, str]:
    """The field that each column fills: `title`, or `cost.usd`."""
    written: dict[str, str] = {}
    for name in filter(None, header.names):
        field = _field(name)
        if field in written:
            raise InputError(f"{name}: duplicate column (the other is {written[field]})")
        written[field] = name
    if "id" not in written:
        raise InputError("id: required, but the header has no such column")
    return {name: field for field, name in written.items()}


def _field(written: str) -> str:
    name = column_name(written)
    if name in _COSTS:
        return f"cost.{name}"
    if name in FIELDS:
        return name
    if resource := _RESOURCE_COLUMN.fullmatch(written.lower()):
        return f"{resource[1]}.{resource[2].strip()}"
    hint = suggestion(name, COLUMNS) or " (the header should name fields such as id, title, value)"
    raise InputError(f"{written}: unknown field{hint}")


def _gathered(cells: Mapping[str, str], spelling: Spelling) -> dict[str, Any]:
    """A row's fields, with the columns of single resources joined into `cost` and `needs`."""
    fields = spelling.stated({name: cell for name, cell in cells.items() if "." not in name})
    for column, cell in cells.items():
        field, _, resource = column.partition(".")
        amounts = fields.setdefault(field, {}) if resource else None
        if isinstance(amounts, dict):
            with located(field):
                if resource in amounts:
                    raise InputError(f"{resource}: is stated in two columns")
                amounts |= spelling.amounts({resource: cell})
    return fields
