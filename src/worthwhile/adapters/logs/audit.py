"""Auditing another agent's usage logs or table of tasks, or a tracker's export."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from itertools import pairwise
from os import PathLike
from pathlib import Path

from worthwhile.adapters.backlogs import reader as backlogs
from worthwhile.adapters.logs.alternatives import LISTED, rated, with_alternatives
from worthwhile.adapters.logs.calls.folder import is_usage_log, read_usage
from worthwhile.adapters.logs.cells import CellReader
from worthwhile.adapters.logs.history import ALTERNATIVES, SCORES, Entry, Records, entries_of
from worthwhile.adapters.logs.sessions import UsageWindow, as_it_stood, starts_of, usage_record
from worthwhile.adapters.tables.columns import column_name, picked, spelt
from worthwhile.adapters.tables.files import about
from worthwhile.adapters.tables.options import BY_CONTENT, ImportReport, ReadOptions, some
from worthwhile.adapters.tables.reader import read_table
from worthwhile.adapters.tables.rows import Row, Table
from worthwhile.audit.planned import Planner
from worthwhile.audit.records import History
from worthwhile.audit.report import Audit, audit, read_window
from worthwhile.audit.scope import DAY
from worthwhile.core.agent_settings import ModelPrices
from worthwhile.core.backlog import Backlog
from worthwhile.core.errors import InputError
from worthwhile.core.memory import collector_paused
from worthwhile.core.model import Argument, FrozenDict, located, suggestion
from worthwhile.core.text import counted

_OTHER_NAMES = {
    "task_id": ("candidate_id", "id"),
    "title": (),
    "created_at": ("created",),
    "started_at": ("started",),
    "finished_at": ("finished", "completed_at", "closed_at", "ended_at"),
    "timestamp": (),
    "deadline": (),
    "after": (),
    "priority": ("board_priority",),
    "score": (),
    "estimated_value": ("value",),
    "estimated_cost": (),
    "usd": ("actual_cost", "cost_usd", "cost"),
    "wall_time": (),
    "worker_time": (),
    "machine_class": (),
    "kind": ("candidate_type", "type"),
    "source": (),
    "project": ("goal/project", "goal_project", "goal"),
    "salience_charge": (),
    "estimated_uncertainty": (),
    "resource_committed": (),
    "origin": (),
    "concern_id": (),
    "operator_priority": (),
    "curiosity_value": (),
    "drive_values": (),
    "stuckness": (),
    "reason_selected": (),
    ALTERNATIVES: ("alternatives",),
    "outcome": ("status",),
    "measured_effect": ("effect",),
    "reason_stopped": (),
    "follow_up_created": (),
}
FIELDS = {field: (field, *others) for field, others in _OTHER_NAMES.items()}
_FIELD_OF = {spelt(name): field for field, names in FIELDS.items() for name in names}
_NAMES = {name for names in FIELDS.values() for name in names}
_SKEW = 60
WHOLE = UsageWindow(None, None)
UNFROZEN_LOG = (
    "A log cannot prove that its priorities were written before the work. If they were edited "
    "afterwards, the findings are too favourable."
)
UNFROZEN_EXPORT = (
    "This is a tracker's export: its priorities are today's, and were not frozen before action. "
    "Where no start is recorded, closing a task stands for funding it. It shows no costs."
)


def audit_log(
    path: str | PathLike[str],
    *,
    columns: Mapping[str, str] | None = None,
    backlog: str | PathLike[str] | None = None,
    window: timedelta | str | None = None,
    until: datetime | None = None,
    model_prices: Mapping[str, object] | None = None,
    planner: Planner | None = None,
) -> Audit:
    """Audit a folder or file of usage logs, a table of tasks, or a tracker's export.

    `backlog` gives the tasks that spend is joined to, and the unfunded work. `columns` maps fields
    to a table's column names. With `planner=worthwhile.plan`, the result has `planned`.
    """
    history = read_log(
        Path(path),
        reading=ReadOptions(mapping=columns or {}),
        backlog=None if backlog is None else Path(backlog),
        window=UsageWindow(read_window("all" if window is None else window, until), until),
        model_prices=Argument("model_prices", ModelPrices)(model_prices or {}),
    )
    return audit(history, window=window, until=until, planner=planner)


@collector_paused()
def read_log(
    path: Path,
    *,
    zone: tzinfo = UTC,
    reading: ReadOptions = BY_CONTENT,
    backlog: Path | None = None,
    window: UsageWindow = WHOLE,
    model_prices: Mapping[str, Sequence[Decimal]] = FrozenDict(),
    processes: int = 1,
) -> History:
    """Read any kind of log. The last three arguments are for usage logs."""
    # Usage logs have no columns to name, so for them these options can only be the backlog's.
    is_described = bool(reading.mapping or reading.meanings or reading.format)
    is_table = "task_id" in reading.mapping or (is_described and backlog is None)
    if not path.is_dir() and (is_table or not is_usage_log(path, reading)):
        return _read_table(path, zone, reading, backlog)
    if is_table:
        raise InputError("with usage logs, --map, --means and --format are for a --backlog")
    tasks = backlogs.read_backlog(backlog, zone=zone, reading=reading) if backlog else None
    return read_sessions(path, tasks, zone, reading, window, model_prices, processes)


@collector_paused()
def read_sessions(
    path: Path,
    backlog: Backlog | None,
    zone: tzinfo,
    reading: ReadOptions = BY_CONTENT,
    window: UsageWindow = WHOLE,
    model_prices: Mapping[str, Sequence[Decimal]] = FrozenDict(),
    processes: int = 1,
) -> History:
    """Read usage logs. Each session's work on a task is a start of that task."""
    with about(path):
        logged = read_usage(path, reading, processes=processes)
    usage, limits = usage_record(logged, backlog, window, model_prices)
    entries, report = starts_of(usage), ImportReport()
    if backlog:
        entries = _with_backlog(entries, list(entries_of(backlog)), report)
        limits += backlog.notes if backlog.is_cut or not backlog.tasks else ()
    history = _history(path.absolute().name, entries, limits, report, zone)
    return replace(history, usage=usage, backlog=as_it_stood(backlog, usage) if backlog else ())


def _read_table(path: Path, zone: tzinfo, reading: ReadOptions, backlog: Path | None) -> History:
    report = ImportReport()
    with about(path):
        mapped = set(map(column_name, reading.mapping.values())) - {""}
        table = read_table(path, backlogs.COLUMNS | _NAMES | mapped)
        if not table.names:
            raise InputError("is empty")
        if reading.format or (not _names_ids(reading) and backlogs.tracker_of(table)):
            export = backlogs.backlog_of(table, path.name, zone=zone, options=reading)
            entries, limits = list(entries_of(export)), [UNFROZEN_EXPORT, *export.notes]
            if export.tasks and not export.history:
                limits.append("It has no start or closing dates")
        else:
            entries = _entries(table, zone, reading, report, alone=backlog is None)
            limits = [UNFROZEN_LOG]
    if backlog is not None:
        export = backlogs.read_backlog(
            backlog, zone=zone, reading=ReadOptions(day_first=reading.day_first)
        )
        entries = _with_backlog(entries, list(entries_of(export)), report)
    return _history(path.name, entries, limits, report, zone)


def _history(
    name: str, entries: list[Entry], limits: list[str], report: ImportReport, zone: tzinfo
) -> History:
    records = Records(entries)
    work = records.work()
    unrated = sum(each.standing.score is None for each in work)
    if 0 < unrated < len(work):
        report.note(
            f"Left unranked for having no {records.basis}: {unrated:,} of {len(work):,} tasks"
        )
    funded = records.allocations()
    unpriced = sum("usd" not in each.spent for each in funded)
    if 0 < unpriced < len(funded):
        report.note(f"No cost is recorded for {unpriced:,} of {len(funded):,} starts")
    if held := sum("resource_committed" in e and "usd" not in e and e["funded"] for e in entries):
        report.note(f"What was committed stands in for the cost of {counted(held, 'start')}")
    return History(
        name=name,
        work=work,
        allocations=funded,
        concerns=records.concerns(),
        dates_arrivals=records.dates_arrivals,
        limits=[f"{each.rstrip('.')}." for each in (*limits, *report.notes)],
        zone=zone,
    )


def _names_ids(options: ReadOptions) -> bool:
    return any(_FIELD_OF.get(spelt(name)) == "task_id" for name in options.mapping)


def _entries(
    table: Table, zone: tzinfo, options: ReadOptions, report: ImportReport, *, alone: bool
) -> list[Entry]:
    table = _by_field(table, options.mapping)
    reader = CellReader(table, zone, options, report)
    has_starts = any("started_at" in row.fields for row in table.rows)
    seen: dict[tuple[object, ...], tuple[Entry, Row]] = {}
    for row in table.rows:
        with located(row.place):
            entry = _entry(reader.read(row.fields), has_starts, report)
            _check_order(entry, row.fields)
            times = (entry.get(name) for name in ("started_at", "finished_at", "timestamp"))
            other, first = seen.setdefault((entry["task_id"], *times), (entry, row))
            if other != entry:
                raise InputError(
                    f"task_id: duplicate id {entry['task_id']!r} (also {first.place}); "
                    "a task may have a second row only for a second start"
                )
            if other is not entry:
                report.note("Rows that repeat another were counted once", entry["task_id"])
    entries = [entry for entry, _ in seen.values()]
    # Unfunded rows, or a backlog, are more complete than the alternatives that the chooser listed.
    if not alone or not all(entry["funded"] for entry in entries):
        return entries
    choices = []
    for entry, row in seen.values():
        with located(row.place):
            listed = rated(row.fields.get(ALTERNATIVES), reader, _FIELD_OF)
            others = [each for each in listed if each["task_id"] != entry["task_id"]]
        choices.append(entry | {ALTERNATIVES: others})
    if not any(each[ALTERNATIVES] and "started_at" in each for each in choices):
        return entries
    report.note(LISTED)
    return with_alternatives(choices)


def _by_field(table: Table, mapping: Mapping[str, str]) -> Table:
    chosen = {}
    for name, column in mapping.items():
        if spelt(name) not in _FIELD_OF:
            hint = suggestion(name, FIELDS) or "; write FIELD=COLUMN, such as usd=spend"
            raise InputError(f"--map: {name}: unknown field{hint}")
        chosen[_FIELD_OF[spelt(name)]] = column
    taken = set(map(spelt, chosen.values()))
    columns = {f: [n for n in names if spelt(n) not in taken] for f, names in FIELDS.items()}
    rows = tuple(Row(*each) for each in picked(table, columns, chosen))
    found = {name for row in rows for name in row.fields}
    names = some(list(table.names))
    if rows and "task_id" not in found:
        raise InputError(f"has no task_id; name its column with --map task_id=COLUMN ({names})")
    if rows and found.isdisjoint((*SCORES, "started_at", "finished_at", "timestamp", "usd")):
        raise InputError(
            "has no priority, score, started_at, finished_at or usd; "
            f"name those columns with --map FIELD=COLUMN ({names})"
        )
    return Table(rows, table.header)


def _entry(entry: Entry, has_starts: bool, report: ImportReport) -> Entry:
    if not entry.get("task_id"):
        raise InputError("task_id: required")
    worked = any(map(entry.get, ("started_at", "usd", "wall_time", "worker_time")))
    worked = worked or (bool(entry.get("resource_committed")) and not has_starts)
    outcome = entry.get("outcome")
    # Where others have a start, a task that ends without one was withdrawn.
    closed = "finished_at" in entry and outcome != "abandoned" and not has_starts
    entry["funded"] = worked or closed or outcome in ("completed", "failed", "paused")
    if "timestamp" in entry and not entry["funded"]:
        entry.setdefault("created_at", entry["timestamp"])
    elif "timestamp" in entry:
        entry.setdefault("started_at", entry["timestamp"])
        if entry["timestamp"] > entry["started_at"] + _SKEW:
            report.note("Priorities were recorded after the work began", entry["task_id"])
    return entry


def _check_order(entry: Entry, cells: Mapping[str, object]) -> None:
    names = [name for name in ("created_at", "started_at", "finished_at") if name in entry]
    for earlier, later in pairwise(names):
        # A date with no time is its midnight, which is before anything else on that day.
        slack = _SKEW if ":" in str(cells.get(later)) else DAY
        if entry[later] < entry[earlier] - slack:
            raise InputError(f"{later}: is before {earlier}; check the dates and their zones")
        entry[later] = max(entry[later], entry[earlier])


def _with_backlog(entries: list[Entry], listed: list[Entry], report: ImportReport) -> list[Entry]:
    """Merge a backlog into the log, adding unfunded tasks and the fields that the log lacks."""
    of_work = ("started_at", "finished_at", "outcome", "funded", "held")
    stated = {e["task_id"]: {n: v for n, v in e.items() if n not in of_work} for e in listed}
    logged = {entry["task_id"] for entry in entries}
    if entries and listed and logged.isdisjoint(stated) and any(e["funded"] for e in listed):
        report.note("No id in the log is in the backlog, so its closed tasks count as not funded")
    others = []
    for entry in listed:
        if entry["task_id"] not in logged:
            # A task that was started or closed outside the log stopped being a rival at that time.
            gone = entry.get("started_at", entry.get("finished_at"))
            held = entry["held"] or (entry["funded"] and gone is None)
            left = {} if gone is None else {"finished_at": gone}
            others.append(stated[entry["task_id"]] | left | {"funded": False, "held": held})
    report.note("The backlog's priorities are today's, and were not frozen before action")
    return [*(stated.get(entry["task_id"], {}) | entry for entry in entries), *others]
