"""Building the audit's records from the rows of a log or a tracker's export."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from worthwhile.adapters.logs.cells import origin_of
from worthwhile.audit.records import Allocation, ConcernHistory, Rating, TaskHistory
from worthwhile.core.amounts import dollars
from worthwhile.core.backlog import Backlog, Span

Entry = dict[str, Any]
"""One row's values, by the names of a log's fields. `funded` is added, and perhaps `seen_at`."""
ALTERNATIVES = "alternatives_considered"
SCORES = ("score", "priority", "estimated_value")
_LEVELS = (0, 1, 2, 3, 4)
_STRONG = re.compile(r"strong|gpu|large", re.IGNORECASE)
_REFUTED = re.compile(r"refut|falsif", re.IGNORECASE)
_ORIGIN_FIELDS = {
    "concern_id": "concern",
    "curiosity_value": "curiosity",
    "drive_values": "drive",
    "operator_priority": "operator",
    "salience_charge": "concern",
}


def entries_of(backlog: Backlog) -> Iterator[Entry]:
    """Yield a log entry for each task. Without a start time, completion counts as the start."""
    # Where nothing has a type, the default kind would pass for a finding that there are no repairs.
    has_kinds = any(task.type or task.kind != "exploitation" for task in backlog.tasks)
    for task in backlog.tasks:
        span = backlog.history.get(task.id, Span())
        done = task.status == "completed"
        stated = {
            "task_id": task.id,
            "title": task.title,
            "created_at": task.created_at,
            "started_at": span.started_at or (span.finished_at if done else None),
            "finished_at": span.finished_at if span.started_at or not done else None,
            "not_before": task.not_before,
            "priority": task.priority,
            "estimated_value": task.value,
            "estimated_cost": float(task.cost["usd"]) if task.cost and "usd" in task.cost else None,
            "kind": task.kind if has_kinds else None,
            "source": task.source,
            "project": task.project,
            "is_closed": task.status in ("completed", "dropped"),
            "after": task.after,
            "outcome": {"completed": "completed", "dropped": "abandoned"}.get(task.status),
            "funded": done or span.started_at is not None,
            "held": task.status == "held" and span.started_at is None,
        }
        yield {
            name: value.timestamp() if isinstance(value, datetime) else value
            for name, value in stated.items()
            if value is not None
        }


class Records:
    """Builds the audit's records. A task may have a row for each try, and the first defines it."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = sorted(entries, key=_order)
        self._tasks: dict[str, Entry] = {}
        self._done: dict[str, float] = {}
        for entry in self._entries:
            self._tasks[entry["task_id"]] = entry | self._tasks.get(entry["task_id"], {})
            if entry["funded"] or "finished_at" in entry:
                self._done[entry["task_id"]] = _first(entry, "finished_at", "started_at") or 0.0
        # Scales cannot be mixed, so the one that rates the most tasks is used.
        self.basis = max(SCORES, key=lambda name: sum(name in e for e in self._tasks.values()))
        self._has_levels = all(e["priority"] in _LEVELS for e in entries if "priority" in e)
        self._has_follow_ups = any("follow_up_created" in entry for entry in entries)
        self.dates_arrivals = all("created_at" in e for e in entries if "seen_at" in e)
        self._has_classes = any("machine_class" in entry for entry in entries)

    def work(self) -> list[TaskHistory]:
        return [
            TaskHistory(
                standing=self._rating(entry),
                title=entry.get("title", ""),
                available_at=self._available(entry),
                gone_at=_gone(entry),
                age_order=entry.get("created_at", 0.0),
                priority=self._written(entry),
                level=int(entry["priority"]) if self._has_levels and "priority" in entry else None,
                project=entry.get("project"),
                salience=entry.get("salience_charge"),
                is_closed=entry.get("is_closed", False) or _was_withdrawn(entry),
            )
            for entry in self._tasks.values()
        ]

    def allocations(self) -> list[Allocation]:
        return [self._allocation(entry) for entry in self._entries if entry["funded"]]

    def concerns(self) -> list[ConcernHistory]:
        groups: dict[str, list[Entry]] = {}
        for entry in self._entries:
            if "concern_id" in entry:
                groups.setdefault(entry["concern_id"], []).append(entry)
        return [_concern(key, entries) for key, entries in groups.items()]

    def _rating(self, entry: Entry) -> Rating:
        score, value = entry.get(self.basis), entry.get("estimated_value")
        if score is not None and self.basis == "priority":
            score = -score
        # A priority is only an order, and cannot be divided by a cost.
        worth = score if value is None and self.basis == "score" else value
        cost = entry.get("estimated_cost")
        return Rating(
            task_id=entry["task_id"],
            kind=entry.get("kind"),
            score=score,
            value=None if self.basis == "estimated_value" else value,
            per_dollar=None if worth is None or cost is None else worth / max(cost, 1e-6),
        )

    def _written(self, entry: Entry) -> str:
        if self.basis not in entry:
            return ""
        if self.basis == "estimated_value":
            return dollars(entry[self.basis])
        return f"{'P' * (self.basis == 'priority')}{entry[self.basis]:.4g}"

    def _available(self, entry: Entry) -> float | None:
        undated = entry.get("outcome") == "abandoned" and "finished_at" not in entry
        if entry.get("held") or (undated and not entry["funded"]):
            return math.inf
        came = _first(entry, "created_at", "seen_at")
        if came is None:
            return None
        awaited = (other for other in entry.get("after", ()) if other in self._tasks)
        ends = [self._done.get(other, math.inf) for other in awaited]
        return float(max([came, entry.get("not_before", -math.inf), *ends]))

    def _allocation(self, entry: Entry) -> Allocation:
        stated = self._tasks[entry["task_id"]] | entry
        started, finished = entry.get("started_at"), entry.get("finished_at")
        wall = entry.get("wall_time")
        if started is not None and finished is not None and wall is None:
            wall = (finished - started) / 60
        elif started is not None and finished is None and wall is not None:
            finished = started + 60 * wall
        worker = entry.get("worker_time", wall)
        usd = entry.get("usd", entry.get("resource_committed"))
        spent = {"usd": usd, "wall_minutes": wall, "worker_minutes": worker}
        if self._has_classes and worker is not None:
            spent["strong_minutes"] = worker * bool(_STRONG.search(entry.get("machine_class", "")))
        return Allocation(
            standing=self._rating(stated),
            started_at=finished if started is None else started,
            finished_at=finished,
            spent={name: size for name, size in spent.items() if size is not None},
            origin=_origin(stated),
            outcome=entry.get("outcome"),
            effect=entry.get("measured_effect"),
            concern=stated.get("concern_id"),
            stuck=stated.get("stuckness"),
            follow_ups=entry.get("follow_up_created", () if self._has_follow_ups else None),
            rivals=self._rivals(entry),
            committed=entry.get("resource_committed") if "usd" in entry else None,
            assumed_usd=0.0 if "usd" in entry else usd or 0.0,
            expected=stated.get("estimated_value"),
            uncertainty=stated.get("estimated_uncertainty"),
        )

    def _rivals(self, entry: Entry) -> list[Rating] | None:
        """Return the listed alternatives, as they were rated at that choice."""
        if ALTERNATIVES not in entry:
            return None
        listed = entry[ALTERNATIVES]
        return [self._rating(self._tasks.get(each["task_id"], {}) | each) for each in listed]


def _first(entry: Entry, *names: str) -> float | None:
    return next((entry[name] for name in names if name in entry), None)


def _order(entry: Entry) -> tuple[bool, float, float, str]:
    """Return a sort key that does not depend on the order of the file."""
    started = _first(entry, "started_at", "finished_at") or math.inf
    return not entry["funded"], started, entry.get("timestamp", 0.0), entry["task_id"]


def _was_withdrawn(entry: Entry) -> bool:
    return not entry["funded"] and ("finished_at" in entry or entry.get("outcome") == "abandoned")


def _gone(entry: Entry) -> float | None:
    return min((entry[name] for name in ("finished_at", "deadline") if name in entry), default=None)


def _origin(entry: Mapping[str, Any]) -> str | None:
    named = (origin_of(entry.get(name, "")) for name in ("origin", "source"))
    implied = (origin for name, origin in _ORIGIN_FIELDS.items() if entry.get(name))
    return next(filter(None, named), None) or next(implied, "other" if "source" in entry else None)


def _concern(key: str, entries: list[Entry]) -> ConcernHistory:
    names = ("created_at", "timestamp", "started_at", "finished_at")
    times = [entry[name] for entry in entries for name in names if name in entry]
    discards = [e for e in entries if e.get("outcome") == "abandoned" and not e["funded"]]
    discarded = bool(discards) and not any(entry["funded"] for entry in entries)
    reasons = [e.get("reason_stopped", "") for e in discards]
    rites = (origin_of(e.get(n, "")) for e in entries for n in ("source", "reason_selected"))
    return ConcernHistory(
        key=key,
        crossed_at=min(times, default=-math.inf),
        last_rites="last_rites" in {*rites, *map(_origin, entries), *map(origin_of, reasons)},
        ended_at=max(times, default=None) if discarded else None,
        discarded=discarded,
        refuted_at=max(times, default=0.0) if any(map(_REFUTED.search, reasons)) else None,
    )
