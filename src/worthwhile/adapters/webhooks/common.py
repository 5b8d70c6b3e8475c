"""What the readers of webhooks share: lenient models, severities, keys and an alert's text."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from worthwhile.core.alerts import TEXT_KEPT, Level
from worthwhile.core.events import digest
from worthwhile.core.text import brief_line, clipped, printable, storable
from worthwhile.core.times import zoned

LONGEST_KEY = 200
LONGEST_LINE = 300
LONGEST_LABELS = 500
_WORDS: dict[Level, str] = {
    "critical": "critical crit fatal emergency disaster page p0 sev0 sev1",
    "high": "high error major severe p1 sev2",
    "medium": "medium warning warn moderate average p2 sev3",
    "low": "low minor info information informational notice p3 p4 p5 sev4 sev5",
    "none": "none debug",
}
_LEVELS = {word: level for level, words in _WORDS.items() for word in words.split()}


class Part(BaseModel):
    """A part of a webhook's body. Senders add fields as they like, and send null for nothing."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {name: value for name, value in given.items() if value is not None}


def severity_of(word: str) -> dict[str, Any]:
    """Return an alert's `severity` and `level`. A word that is not known counts as medium."""
    word = one_line(word).lower()
    return {"severity": word, "level": _LEVELS.get(re.sub(r"[\W_]", "", word), "medium")}


def order_of(*moments: datetime | None) -> float | None:
    """Return the latest of some times as a number. Go writes the year 1 for no time."""
    known = (zoned(each, UTC) for each in moments if each and each.year > 1)
    return max((each.timestamp() for each in known), default=None)


def one_line(text: str) -> str:
    return brief_line(text, LONGEST_LINE)


def key_of(*parts: str) -> str:
    """Join the parts of a key. A long one ends in a hash, so that it stays apart from others."""
    key = printable(storable(":".join(parts)))
    return key if len(key) <= LONGEST_KEY else f"{key[: LONGEST_KEY - 13]}~{digest(key)[:12]}"


def text_of(summary: str, links: Iterable[str], labels: Mapping[str, str], about: str = "") -> str:
    """Return an alert's text. The description comes last, since that is where it is cut."""
    pairs = ", ".join(f"{name}={value}" for name, value in labels.items() if value)
    lines = [one_line(summary) or "an alert with no summary"]
    lines += [f"Labels: {brief_line(pairs, LONGEST_LABELS)}"] if pairs else []
    # A link that is cut short would lead nowhere.
    for link in dict.fromkeys(filter(None, links)):
        if sum(map(len, lines)) + len(link) < TEXT_KEPT * 3 // 4:
            lines.append(f"Link: {printable(link)}")
    lines += map(printable, about[:TEXT_KEPT].strip().splitlines())
    return clipped("\n".join(lines), TEXT_KEPT)
