"""Exporting an audit as one CSV table."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from worthwhile.audit.report import Audit

COLUMNS = (
    *("section", "name", "status", "value", "low", "high", "n", "unit", "detail"),
    *("tokens", "priority", "window", "since", "until", "timezone"),
)
Cell = str | float | datetime | None
Row = dict[str, Cell]
# A spreadsheet runs a cell that begins with one of these.
_FORMULA = ("=", "+", "-", "@")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# It would turn these into a number, a date or a truth value: 007, 1.10, 2e5, 3-4, DEC-12.
_NOT_TEXT = re.compile(
    rf"true|false|(?=.*\d)(?:[\s\d.,:/()$%etz-]|{_MONTH}|[ap]m){{1,40}}", re.IGNORECASE
)


def as_csv(audit: Audit) -> str:
    """Return the table. Text is quoted, and numbers and dates are not."""
    zone = f"{audit.until:%Z}" if audit.until else None
    window: Row = {"window": audit.window, "since": audit.since, "until": audit.until}
    rows = (row | window | {"timezone": zone} for row in _rows(audit))
    return "".join(map(_line, [COLUMNS, *(map(row.get, COLUMNS) for row in rows)]))


def file_name(audit: Audit) -> str:
    """Return a name for a saved audit, without its ending."""
    dates = f"-{audit.since:%Y-%m-%d}-to-{audit.until:%Y-%m-%d}" if audit.since else ""
    return f"audit-{audit.window}{dates}"


def spreadsheet_safe(cell: str | float | None) -> str | float | None:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA) else cell


def _line(cells: Iterable[Cell]) -> str:
    return ",".join(map(_cell, cells)) + "\r\n"


def _cell(cell: Cell) -> str:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = f"'{cell}" if _NOT_TEXT.fullmatch(cell) else str(spreadsheet_safe(cell))
    return '"' + text.replace('"', '""') + '"'


def _rows(audit: Audit) -> Iterator[Row]:
    yield {"section": "source", "name": audit.source, "n": audit.starts, "detail": audit.verdict}
    for remark in audit.summary:
        yield {"section": "summary", "name": remark.topic, "detail": remark.text}
    yield from _spend(audit)
    for name, check in audit.checks.items():
        detail = check.evidence or check.missing
        yield {"section": "flags", "name": name, "status": check.status, "detail": detail}
    yield from _metrics(audit)
    for item in audit.criteria:
        yield {
            "section": "criteria",
            "name": item.name,
            "status": item.status,
            "detail": item.detail,
        }
    for name, value in {**audit.score.families, "total": audit.score.total}.items():
        status = "unassessed" if value is None else "measured"
        yield {"section": "score", "name": name, "status": status, "value": value}
    for limit in audit.limits:
        yield {"section": "limits", "detail": limit}


def _spend(audit: Audit) -> Iterator[Row]:
    spend = audit.spend

    def row(section: str, name: str, usd: float | None, tokens: int | None, n: int | None) -> Row:
        return {
            "section": section,
            "name": name,
            "value": None if spend.usd is None else usd,
            "unit": "usd",
            "tokens": None if spend.tokens is None else tokens,
            "n": n,
        }

    yield row("spend", "total", spend.usd, spend.tokens, spend.sessions)
    yield row("spend", "estimated", spend.estimated_usd, None, None)
    for task in spend.by_task:
        about: Row = {"status": " ".join(task.joined_by), "priority": task.priority}
        sums = task.usd, task.tokens, task.sessions
        yield row("by_task", task.task_id, *sums) | about | {"detail": task.title}
    for lost in spend.unjoined:
        sums = lost.usd, lost.tokens, lost.sessions
        yield row("unjoined", lost.branch, *sums) | {"status": lost.reason}
    for section in ("by_priority", "by_model", "by_project"):
        for part in getattr(spend, section):
            yield row(section, part.name, part.usd, part.tokens, part.sessions)
    for waiting in spend.urgent_unfunded:
        about = {"priority": waiting.priority, "detail": waiting.title}
        yield {"section": "urgent_unfunded", "name": waiting.task_id} | about
    for each in audit.planned.tasks if audit.planned else ():
        about = {"status": "estimate", "priority": each.priority, "detail": each.title}
        yield row("planned", each.task_id, each.usd, None, None) | about
    for name, count in spend.skipped.items():
        yield {"section": "skipped", "name": name, "n": count}


def _metrics(audit: Audit) -> Iterator[Row]:
    for section, metric in {**audit.metrics, "shadow": audit.shadow}.items():
        if metric is None:
            continue
        if metric.missing:
            yield {"section": section, "status": "unassessed", "detail": metric.missing}
        for name, figure in metric.figures.items():
            low, high = figure.interval or (None, None)
            yield {
                "section": section,
                "name": name,
                "status": "unassessed" if figure.value is None else "measured",
                "value": figure.value,
                "low": low,
                "high": high,
                "n": figure.n,
                "unit": figure.unit,
                "detail": figure.missing or figure.label,
            }
        for each in metric.examples:
            yield {
                "section": section,
                "name": each.other,
                "status": "passed_over",
                "n": each.times,
                "detail": each.chosen,
            }
