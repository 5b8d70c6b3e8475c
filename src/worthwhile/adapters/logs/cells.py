"""Converting the cells of another agent's log into values."""

import math
import re
import reprlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import tzinfo
from functools import partial
from typing import Any

from worthwhile.adapters.tables.columns import column_name, listed, text, texts
from worthwhile.adapters.tables.dates import DateStyle
from worthwhile.adapters.tables.json_rows import json_value
from worthwhile.adapters.tables.numbers import NumberStyle
from worthwhile.adapters.tables.options import ImportReport, ReadOptions
from worthwhile.adapters.tables.rows import Table
from worthwhile.adapters.tables.words import Vocabulary, kind_of, type_of, usual_status
from worthwhile.audit.records import FORWARD, UPKEEP
from worthwhile.core.amounts import LARGEST
from worthwhile.core.errors import InputError
from worthwhile.core.times import duration, moment, zoned

TIMES = ("created_at", "started_at", "finished_at", "timestamp", "deadline")
COSTS = ("usd", "estimated_cost")
WORTHS = ("score", "estimated_value", "measured_effect")
# Agents also fill these with words, such as `high` or `one worker`.
LOOSE = ("salience_charge", "estimated_uncertainty", "resource_committed")
_DEGREES = {"low": 0.25, "medium": 0.5, "high": 0.75}
SPANS = ("wall_time", "worker_time")
_BLANK = {"", "null", "none", "nan", "nat", "n/a", "na", "#n/a", "-"}
_NO = {"false", "no", "n", "0", "0.0", "not_stuck", "{}", "[]"}
_EPOCH = re.compile(r"\d{9,13}(\.\d+)?")
_KINDS = {kind: kind for kind in (*UPKEEP, *FORWARD)} | {
    **dict.fromkeys(("fix", "bugfix", "bug_fix", "hotfix"), "repair"),
    **dict.fromkeys(("creation", "capability", "build", "task", "story"), "exploitation"),
    **dict.fromkeys(("explore", "curiosity", "serendipity", "brainstorm"), "exploration"),
    **dict.fromkeys(("instrumentation", "monitoring", "benchmark"), "measurement"),
}
_ORIGIN_WORDS = {
    "last_rites": "rites",
    "operator": "operator|user|human|owner",
    "board": "board|backlog|ledger|tracker|beads|jira|github|linear|taskwarrior",
    "drive": "drives?",
    "concern": "concerns?|salience",
    "curiosity": "curiosity",
    "exploration": "exploration|serendipity",
    "event": "events?|incoming|inbox|alerts?|messages?|e?mail|webhook",
}


def origin_of(source: str) -> str | None:
    words = column_name(source[:200]).replace("_", " ")
    found = (name for name, each in _ORIGIN_WORDS.items() if re.search(rf"\b({each})\b", words))
    return next(found, None)


class CellReader:
    """Converts a log's cells, with number and date styles inferred from the whole table."""

    def __init__(
        self, table: Table, zone: tzinfo, options: ReadOptions, report: ImportReport
    ) -> None:
        def cells(*fields: str) -> list[str]:
            every = (row.fields.get(name) for row in table.rows for name in fields)
            return [each for each in every if isinstance(each, str)]

        self._zone, self._report = zone, report
        self._words = Vocabulary(options.meanings, report)
        self._dates = DateStyle.of(cells(*TIMES), options.day_first)
        self._numbers = NumberStyle()
        if table.header:
            numeric = cells(*COSTS, *WORTHS, *SPANS, *LOOSE, "priority")
            self._numbers = NumberStyle.of(numeric, table.header.separator)
        for note in self._dates.notes:
            report.note(note)
        self._readers: dict[str, Callable[[Any], Any]] = {
            **dict.fromkeys(TIMES, self._time),
            **dict.fromkeys(COSTS, self._cost),
            **dict.fromkeys(WORTHS, self._number),
            **dict.fromkeys(SPANS, self._minutes),
            **dict.fromkeys(("operator_priority", "curiosity_value", "drive_values"), _is_set),
            **{name: partial(self._loose, name) for name in LOOSE},
            "project": _project,
            "priority": self._priority,
            "kind": self._kind,
            "outcome": _outcome,
            "stuckness": self._stuck,
            "after": _ids,
            "follow_up_created": _ids,
            # Read later, and only by a log that needs them.
            "alternatives_considered": lambda cell: None,
        }

    def read(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        values = {}
        for name, cell in cells.items():
            cell = cell.strip() if isinstance(cell, str) else cell
            if name != "task_id" and isinstance(cell, str) and cell.lower() in _BLANK:
                continue
            try:
                value = self._readers[name](cell) if name in self._readers else text(cell)
            except (ValueError, InputError) as error:
                got = "" if isinstance(error, InputError) else f" (got {reprlib.repr(cell)})"
                raise InputError(f"{name}: {error}{got}") from None
            if value is not None:
                values[name] = value
        return values

    def _time(self, cell: Any) -> float:
        if isinstance(cell, str) and _EPOCH.fullmatch(cell):
            return float(cell) / (1000 if float(cell) >= 1e11 else 1)
        when = moment(self._dates.plain(cell) if isinstance(cell, str) else cell)
        if when.tzinfo is None:
            self._report.note(f"Times that name no zone were taken to be in {self._zone}")
        return zoned(when, self._zone).timestamp()

    def _number(self, cell: Any) -> float:
        number = math.nan
        if isinstance(cell, str):
            with suppress(ValueError):
                number = float(self._numbers.plain(cell.removesuffix("%").strip(), money=True))
                number /= 100 if cell.endswith("%") else 1
        if not abs(number) <= LARGEST:
            raise ValueError(f"should be one number, no larger than {LARGEST:,}")
        return number

    def _cost(self, cell: Any) -> float | None:
        if isinstance(cell, str) and cell.startswith("{"):
            cell = json_value(cell)
        if isinstance(cell, dict):
            return self._cost(cell["usd"]) if "usd" in cell else None
        number = self._number(cell)
        if number < 0:
            raise ValueError("should not be negative")
        return number

    def _loose(self, name: str, cell: Any) -> float | None:
        with suppress(ValueError, InputError):
            return self._cost(cell)
        if name != "resource_committed" and column_name(str(cell)) in _DEGREES:
            return _DEGREES[column_name(cell)]
        self._report.note("Cells that are not an amount were left out of", name)
        return None

    def _minutes(self, cell: Any) -> float | None:
        if isinstance(cell, str) and cell[-1].isalpha():
            return duration(cell).total_seconds() / 60
        seconds = self._cost(cell)
        return None if seconds is None else seconds / 60

    def _priority(self, cell: Any) -> float | None:
        word = text(cell)
        if (given := self._words.given_priority(word)) is not None:
            return given
        with suppress(ValueError):
            return self._number(re.sub(r"^[pP](?=\d)", "", word))
        priority = self._words.priority(word)
        if priority is None and column_name(word) not in ("no_priority", "unknown", "not_set"):
            raise ValueError("should be a number (0 is highest), or a word such as high or low")
        return priority

    def _kind(self, cell: Any) -> str | None:
        word = text(cell)
        kind = _KINDS.get(column_name(word)) or kind_of(word)
        if kind is None and type_of([word]) is None:
            self._report.note("Kinds that are not known were left out", word)
            return None
        return kind or "exploitation"

    def _stuck(self, cell: Any) -> bool:
        with suppress(ValueError):
            return self._number(cell) >= 0.5
        return _is_set(cell) and column_name(text(cell)) != "dead_end"


def _project(cell: Any) -> str | None:
    return ", ".join(texts(cell)) or None


def _is_set(cell: Any) -> bool:
    return column_name(cell) not in _NO if isinstance(cell, str) else bool(cell)


def _ids(cell: Any) -> tuple[str, ...] | None:
    """Return the task ids in a cell, or None if it holds only a yes or a no."""
    if isinstance(cell, str) and cell.startswith("["):
        cell = json_value(cell)
    if isinstance(cell, bool) or str(cell).lower() in ("true", "false", "yes", "no"):
        return None
    return tuple(listed(cell, "id"))


def _outcome(cell: Any) -> str:
    word = column_name(text(cell))
    if word in ("success", "succeeded", "ok"):
        return "completed"
    if word in ("failure", "error"):
        return "failed"
    if word in ("paused", "preempted"):
        return "paused"
    if word in ("discard", "discarded") or usual_status(word) == "dropped":
        return "abandoned"
    return "completed" if usual_status(word) == "completed" else word
