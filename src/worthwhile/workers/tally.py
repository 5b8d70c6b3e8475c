"""What a worker has said in its output: report lines, and an agent's own JSON result."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from worthwhile.core.amounts import Amounts, Effect, Share, amount, largest
from worthwhile.core.errors import InputError
from worthwhile.core.model import Argument, suggestion
from worthwhile.core.task import Line
from worthwhile.core.times import Instant
from worthwhile.engine.grants import Outcome
from worthwhile.workers.process import STDOUT

LONGEST_RESULT = 8 << 20
MOST_WARNINGS = 5
_FIELDS = {
    "cost": Argument("cost", Amounts),
    "outcome": Argument("outcome", Outcome),
    "effect": Argument("effect", Effect),
    "progress": Argument("progress", Share),
    "headway": Argument("headway", Share),
    "answer": Argument("answer", Line | bool),
    "retry_at": Argument("retry_at", Instant),
    "reason": Argument("reason", Line),
    "follow_ups": Argument("follow_ups", list[Any]),
}
_DECODER = json.JSONDecoder(parse_float=Decimal)


class Tally:
    """`task_text` is never believed: an agent that echoes its prompt has reported nothing."""

    def __init__(
        self, cost_from: Mapping[str, str], task_text: str, warn: Callable[[str], None]
    ) -> None:
        self.cost: dict[str, Decimal] = {}
        self.said: dict[str, Any] = {}
        """The latest valid value of each other field of a report line."""
        self.is_error = False
        self.has_result = False
        self.quota_resets_at: datetime | None = None
        self._cost_from = cost_from
        self._echoes = {line.strip() for line in task_text.splitlines()}
        self._warn = warn
        self._warned: set[str] = set()
        self._partial: dict[int, bytearray] = {}
        self._stdout = bytearray()
        # What a line must hold to be worth parsing.
        self._mark = re.compile(
            rb"\{" if cost_from else rb'"(?:worthwhile|rate_limit_info|result)"'
        )

    def feed(self, stream: int, data: bytes) -> None:
        if stream == STDOUT and self._cost_from:
            self._stdout += data
            del self._stdout[:-LONGEST_RESULT]
        partial = self._partial.setdefault(stream, bytearray())
        *ends, rest = _pieces(data, self._mark)
        for end in ends:
            self._line(partial + end)
            partial.clear()
        partial += rest
        del partial[:-LONGEST_RESULT]

    def finish(self) -> None:
        for partial in self._partial.values():
            self._line(partial)
        if self._cost_from and not self.has_result:
            # A result may be spread over many lines.
            text = self._stdout.decode(errors="replace")
            for start in [*re.finditer(r"(?m)^[{\[]\s*$", text)][-20:]:
                with suppress(ValueError, RecursionError):
                    self._result(_DECODER.raw_decode(text, start.start())[0])

    def _line(self, data: bytearray) -> None:
        if not self._mark.search(data):
            return
        text = data.decode(errors="replace").strip()
        # Progress dots may be left on the line before a report.
        report = re.search(r'\{\s*"worthwhile"\s*:', text)
        if report and "{" not in text[: report.start()]:
            text = text[report.start() :]
        elif not text.startswith(("{", "[")):
            return
        if report and any(text in line for line in self._echoes):
            return
        try:
            value = _DECODER.decode(text)
        except (ValueError, RecursionError):
            if report and text.startswith(report[0]):
                self._complain("it is not valid JSON")
            return
        if isinstance(value, dict) and "worthwhile" in value:
            self._report(value["worthwhile"])
        else:
            self._result(value)

    def _report(self, fields: object) -> None:
        if not isinstance(fields, dict):
            self._complain('it should look like {"worthwhile": {"cost": {"usd": 0.42}}}')
            return
        # Field by field, so that one mistake cannot hide a cost.
        for name, value in fields.items():
            try:
                if name not in _FIELDS:
                    raise InputError(f"{name}: unknown field{suggestion(name, _FIELDS)}")
                if name == "cost":
                    self.cost = largest(self.cost, _FIELDS[name](value))
                elif value is not None:
                    plain = float(value) if isinstance(value, Decimal) else value
                    self.said[name] = _FIELDS[name](plain)
            except InputError as error:
                self._complain(str(error))

    def _result(self, value: object) -> None:
        for each in value if isinstance(value, list) else [value]:
            if not isinstance(each, dict):
                continue
            if _at(each, "rate_limit_info.status") == "rejected":
                resets = (_at(each, f"rate_limit_info.{key}") for key in ("resetsAt", "resets_at"))
                with suppress(InputError):
                    self.quota_resets_at = _FIELDS["retry_at"](next(filter(None, resets), None))
            found = self._costs(each)
            if found or each.get("type") == "result":
                self.is_error = each.get("is_error") is True
            self.has_result = self.has_result or bool(found)
            self.cost = largest(self.cost, found)

    def _costs(self, result: dict[str, Any]) -> dict[str, Decimal]:
        costs = {}
        for name, paths in self._cost_from.items():
            parts = [_at(result, path.strip()) for path in paths.split("+")]
            try:
                if present := [amount(part) for part in parts if part is not None]:
                    costs[name] = amount(sum(present))
            except ValueError as error:
                self._complain(f"{paths}: {error}")
        return costs

    def _complain(self, problem: str) -> None:
        if problem not in self._warned and len(self._warned) < MOST_WARNINGS:
            self._warned.add(problem)
            self._warn(f"part of its report was ignored: {problem[:200]}")


def _pieces(data: bytes, mark: re.Pattern[bytes]) -> list[bytes]:
    """Its lines, without those that cannot matter: a flood must not hide a report for long."""
    first, found, rest = data.replace(b"\r", b"\n").partition(b"\n")
    if not found:
        return [first]
    middle, _, last = rest.rpartition(b"\n")
    return [first, *(middle.split(b"\n") if mark.search(middle) else ()), last]


def _at(value: Any, path: str) -> Any:
    for key in path.split("."):
        try:
            value = value[int(key)] if isinstance(value, list) else value[key]
        except (LookupError, TypeError, ValueError):
            return None
    return value
