"""Getting values from a log's rows, in which any field may be missing or have another type."""

from collections.abc import Mapping
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from worthwhile.core.amounts import LARGEST

Row = dict[str, Any]
# From 2001 to 5138. A count of seconds is told from a finer one by its size.
_EPOCH_SECONDS = (1e9, 1e11)


def as_row(value: object) -> Row:
    return value if type(value) is dict else {}


def rows_in(value: object) -> list[Row]:
    return [each for each in value if type(each) is dict] if type(value) is list else []


def as_text(value: object) -> str:
    return value if type(value) is str else ""


def as_name(value: object) -> str:
    """Return an id, which may have been written as a number."""
    return str(value) if type(value) is int else as_text(value)


def as_number(value: object) -> float | None:
    """Return a number that is not negative. It may have been written as text."""
    try:
        number = float(value)  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None
    return number if 0 <= number < float("inf") else None


def as_count(value: object) -> int:
    if type(value) is not int:
        value = int(as_number(value) or 0) if value else 0
    return value if 0 <= value <= LARGEST else 0


def as_usd(value: object) -> Decimal | None:
    number = None if value is None else as_number(value)
    return None if number is None or number > LARGEST else Decimal(repr(number))


def as_time(value: object) -> float | None:
    """Return seconds since 1970, from ISO 8601 or from a count of seconds or of a finer unit."""
    least, most = _EPOCH_SECONDS
    try:
        when = datetime.fromisoformat(value)  # type: ignore[arg-type]
        seconds = (when if when.tzinfo else when.replace(tzinfo=UTC)).timestamp()
    except (TypeError, ValueError):
        seconds = as_number(value) or 0
        while seconds >= most:
            seconds /= 1000
    return seconds if least <= seconds < most else None


def first_of(row: Mapping[str, Any], *names: str) -> Any:
    """Return the first of the named fields that is filled."""
    return next((row[name] for name in names if row.get(name) not in (None, "")), None)


def text_blocks(content: object) -> list[str]:
    """Return the texts of a message's content, which is one text or a list of blocks."""
    if type(content) is str:
        return [content]
    return [as_text(block.get("text")) for block in rows_in(content) if "text" in block]
