"""Exports of the beads tracker. What may start, and when, follows `bd ready`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from worthwhile.adapters.beads_issues import Issue, Links
from worthwhile.adapters.rows import Row, Table
from worthwhile.core.model import located
from worthwhile.core.task import FIELDS, Task

NAME = "beads"
# Overdue tracker work is still wanted.
LATE = 0.8
_KINDS = {"bug": "repair", "chore": "maintenance"}
_FINISHED = {"closed": "completed", "tombstone": "dropped"}
_HELD = {
    "in_progress": "it is already claimed in beads",
    "hooked": "it is already claimed in beads",
    "deferred": "it is deferred in beads, with no date",
    "blocked": "it is marked as blocked in beads",
    "pinned": "it is pinned in beads, as a standing note",
}
_ONLY_NATIVE = FIELDS - set(Issue.model_fields)


def recognises(table: Table) -> bool:
    """One stray `issue_type` must not make a native file lose its values and costs."""
    rows = [row.fields for row in table.rows]
    marked = sum("issue_type" in row or "_type" in row or _has_edges(row) for row in rows)
    native = sum("id" in row and not _ONLY_NATIVE.isdisjoint(row) for row in rows)
    return table.header is None and marked > native


def _has_edges(fields: Any) -> bool:
    edges = fields.get("dependencies")
    return isinstance(edges, list) and any(
        isinstance(edge, dict) and "depends_on_id" in edge for edge in edges
    )


def tasks(table: Table, skipped: Counter[str]) -> Iterator[tuple[Row, Task]]:
    issues = []
    for row in table.rows:
        record = row.fields.get("_type") or "issue"
        if record != "issue":
            skipped[record if isinstance(record, str) else "other"] += 1
            continue
        with located(row.place):
            issues.append((row, Issue.read(row.fields)))
    links = Links(issue for _, issue in issues)
    for row, issue in issues:
        if issue.not_work:
            skipped[issue.not_work] += 1
            continue
        with located(row.place):
            task = _task(issue, links)
        yield row, task


def _task(issue: Issue, links: Links) -> Task:
    waits = links.waits(issue)
    reason = None if issue.status in _FINISHED else _why_held(issue) or waits.held
    fields = {
        "id": issue.id,
        "title": issue.title,
        "body": issue.description,
        "acceptance": issue.acceptance_criteria,
        "priority": issue.priority,
        "labels": issue.labels or None,
        "created_at": issue.created_at,
        "type": issue.issue_type or None,
        "kind": _KINDS.get(issue.issue_type),
        "minutes": issue.estimated_minutes or None,
        "source": NAME,
        "status": _FINISHED.get(issue.status, "held" if reason else "open"),
        "reason": reason,
        "parent": links.parent(issue),
        "after": waits.after or None,
        "not_before": waits.until,
        "deadline": issue.due_at,
        "late": LATE if issue.due_at else None,
    }
    return Task(**{name: value for name, value in fields.items() if value is not None})


def _why_held(issue: Issue) -> str | None:
    if issue.issue_type == "epic":
        return "it is an epic, whose work is in its children"
    if issue.pinned:
        return _HELD["pinned"]
    # beads itself reopens a deferred issue once its date has passed.
    if issue.status == "open" or (issue.status == "deferred" and issue.defer_until):
        return None
    return _HELD.get(issue.status, f"its status in beads is {issue.status}")
