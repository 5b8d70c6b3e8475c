"""LiteLLM's spend logs, from its API or its database, and its dashboard's daily sums."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from worthwhile.adapters.logs.calls.files import LogFile
from worthwhile.adapters.logs.calls.record import TASK_COLUMNS, LogContents, LoggedCall, Skip
from worthwhile.adapters.logs.calls.values import (
    Row,
    as_count,
    as_name,
    as_row,
    as_text,
    as_time,
    as_usd,
    first_of,
    rows_in,
)
from worthwhile.adapters.logs.references import labelled
from worthwhile.adapters.tables.columns import spelt
from worthwhile.adapters.tables.csv_rows import LEADING_LINES, csv_table
from worthwhile.adapters.tables.dates import DateStyle
from worthwhile.adapters.tables.numbers import NumberStyle
from worthwhile.adapters.usage.record import Usage
from worthwhile.core.model import located

NAME = "LiteLLM"
MARK = re.compile(r'"(?:request_id|startTime|Spend \(\$\))"\s*:')
SUMS = (
    "Some of LiteLLM's rows are daily sums, which show no sessions, and count a call under each of "
    "its tags. For single calls, export /spend/logs/v2"
)
_SPEND, _TIME = ("spend", "spend($)"), ("starttime", "date")
_TOKENS = ("prompttokens", "completiontokens", "totaltokens")
_HEADER = ("request_id", "spend", "spend_($)", "starttime", "start_time", "date", "model")
_CELL = re.compile(r'[^,;\t|"\r]+')
_SPEND_KEY = re.compile(r'"[sS]pend(?: \(\$\))?"\s*:')
_DAY = 86400


class DailySum(NamedTuple):
    file: str
    call: LoggedCall


class PageOfRows(NamedTuple):
    total: int
    """How many rows there are on all pages."""


def has_spend(head: str) -> bool:
    return bool(_SPEND_KEY.search(head))


def is_csv(head: str) -> bool:
    for line in head.split("\n", LEADING_LINES)[:LEADING_LINES]:
        names = set(map(spelt, _CELL.findall(line[:2000])))
        groups = (_SPEND, _TIME, ("requestid", *_TOKENS))
        if names.isdisjoint(map(spelt, TASK_COLUMNS)) and not any(map(names.isdisjoint, groups)):
            return True
    return False


def read(file: LogFile, found: LogContents) -> None:
    is_table = not file.head.lstrip().startswith(("{", "[")) and is_csv(file.head)
    for row in _table_rows(file) if is_table else _json_rows(file, found):
        if row.keys().isdisjoint(_SPEND) or (
            row.keys().isdisjoint(_TIME) and "requestid" not in row
        ):
            found.skipped[Skip.UNKNOWN] += 1
        elif _is_free(row):
            found.skipped[Skip.UNBILLED] += 1
        elif row.keys().isdisjoint(("date", "models", "users")) or "requestid" in row:
            found.calls.append(_call(row))
        else:
            found.pending.append(DailySum(str(file.path), _daily_sum(row)))


def _json_rows(file: LogFile, found: LogContents) -> Iterator[Row]:
    for value in file.rows(found.skipped):
        is_page = type(value.get("data")) is list
        if is_page:
            found.pending.append(PageOfRows(as_count(value.get("total"))))
        for row in rows_in(value["data"]) if is_page else [value]:
            found.pending.append(as_name(row.get("request_id")))
            yield {spelt(name): cell for name, cell in row.items()}


def _table_rows(file: LogFile) -> Iterator[Row]:
    table = csv_table(file.text().replace("\r\n", "\n").replace("\r", "\n"), _HEADER)
    rows = [{spelt(name): cell for name, cell in row.fields.items()} for row in table.rows]

    def cells(*names: str) -> list[str]:
        return [as_text(row.get(name)) for row in rows for name in names]

    dates = DateStyle.of(cells(*_TIME), file.options.day_first)
    numbers = NumberStyle.of(cells(*_SPEND), table.header.separator if table.header else ",")
    for row, written in zip(rows, table.rows, strict=True):
        with located(written.place):
            for name in row.keys() & {*_SPEND, *_TOKENS}:
                row[name] = numbers.plain(as_text(row[name]), money=True, whole=name in _TOKENS)
            for name in row.keys() & _TIME:
                row[name] = dates.plain(as_text(row[name]))
        yield {"spend": None, **row}


def _is_free(row: Row) -> bool:
    """A reply from LiteLLM's own cache lists tokens, and so may a request that failed."""
    is_hit = str(row.get("cachehit")).lower() in ("true", "t")
    has_failed = as_text(row.get("status")).lower() == "failure"
    is_empty = not any(as_count(row.get(name)) for name in _TOKENS)
    return not as_usd(first_of(row, *_SPEND)) and (is_hit or has_failed or is_empty)


def _decoded(cell: object) -> Any:
    """Return a JSON column's value, which a database or a CSV gives as text."""
    if type(cell) is str:
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
    return cell


def _call(row: Row) -> LoggedCall:
    metadata = as_row(_decoded(row.get("metadata")))
    usage, at = _usage(row, metadata), as_time(first_of(row, *_TIME))
    request = as_name(row.get("requestid"))
    key = request or f"{at}:{usage.model}:{usage.tokens}:{usage.usd}"
    tags = _decoded(first_of(row, "requesttags", "tags", "tag"))
    if type(tags) is not list:
        tags = [tag.strip("[]{}'\" ") for tag in re.split(r"[,;]", as_name(tags))]
    pairs = as_row(metadata.get("spend_logs_metadata")).items()
    branch, named = labelled(pairs, filter(None, map(as_name, tags)))
    session = as_name(row.get("sessionid")) or key
    return LoggedCall(
        key, usage, at, session, (request,), branch, named, caller=as_text(row.get("apikey"))
    )


def _usage(row: Row, metadata: Row) -> Usage:
    extra = as_row(metadata.get("usage_object")) | as_row(metadata.get("additional_usage_values"))
    details = as_row(extra.get("prompt_tokens_details"))
    read = extra.get("cache_read_input_tokens") or details.get("cached_tokens")
    written = extra.get("cache_creation_input_tokens") or details.get("cache_creation_tokens")
    whole, output, total = (as_count(row.get(name)) for name in _TOKENS)
    whole = whole or max(total - output, 0)
    cache_read = min(as_count(read), whole)
    cache_write = min(as_count(written), whole - cache_read)
    model = as_text(first_of(row, "model", "modelgroup")) or None
    usage = Usage.with_cache_inside(model, whole, output, cache_read, cache_write)
    return replace(usage, usd=as_usd(first_of(row, *_SPEND)))


def _daily_sum(row: Row) -> LoggedCall:
    call = _call(row)
    group = [cell for name, cell in row.items() if name.endswith("id")]
    return call._replace(key=f"{call.key}:{group}", usage=replace(call.usage, is_total=True))


def finish(found: LogContents) -> None:
    """Use a day's sums only where it has no single calls, and then those of only one export."""
    days = {(call.at or 0) // _DAY for call in found.calls}
    exports: dict[float, dict[str, list[LoggedCall]]] = defaultdict(lambda: defaultdict(list))
    for each in found.pending:
        if isinstance(each, DailySum):
            found.skipped[Skip.TOTAL] += 1
            # LiteLLM tags every call with its client, and that twice.
            if not any(tag.startswith("User-Agent:") for tag in each.call.tags):
                exports[(each.call.at or 0) // _DAY][each.file].append(each.call)
    for day in exports.keys() - days:
        sums = max(exports[day].values(), key=lambda calls: sum(c.usage.usd or 0 for c in calls))
        found.calls += sums
        found.skipped[Skip.TOTAL] -= len(sums)
        found.notes.append(SUMS)
    total = max((each.total for each in found.pending if isinstance(each, PageOfRows)), default=0)
    rows = len({each for each in found.pending if isinstance(each, str)})
    if rows < total:
        found.notes.append(f"LiteLLM has {total:,} rows, and these pages hold only {rows:,}")
