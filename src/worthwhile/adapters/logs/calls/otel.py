"""OpenTelemetry exports: Claude Code's events and spans, and spans of the gen_ai conventions."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from worthwhile.adapters.logs.calls.files import LogFile
from worthwhile.adapters.logs.calls.record import LogContents, LoggedCall, SessionStart, Skip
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
from worthwhile.adapters.logs.references import in_prompt, labelled
from worthwhile.adapters.usage.record import Usage

NAME = "OpenTelemetry"
MARK = re.compile(
    r'"(?:resource_?(?:[Ll]ogs|[Ss]pans|[Mm]etrics)"\s*:|context":\s*\{\s*"trace_id")'
)
ONLY_METRICS = "OpenTelemetry metrics are not read, since they repeat the events; export those"
_SESSION = ("session.id", "gen_ai.conversation.id")
_PROVIDER = ("gen_ai.provider.name", "gen_ai.system")
_INPUT = ("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens")
_OUTPUT = ("gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens")
# The conventions' own name comes first, and then those that libraries use.
_CACHE_READ = (
    "gen_ai.usage.cache_read.input_tokens",
    "gen_ai.usage.cache_read_input_tokens",
    "gen_ai.usage.input_tokens.cached",
    "gen_ai.usage.details.cache_read_tokens",
)
_CACHE_WRITE = (
    "gen_ai.usage.cache_creation.input_tokens",
    "gen_ai.usage.cache_write.input_tokens",
    "gen_ai.usage.cache_creation_input_tokens",
    "gen_ai.usage.input_tokens.cache_write",
    "gen_ai.usage.details.cache_write_tokens",
)
_COST = ("gen_ai.usage.cost", "gen_ai.cost.total_cost", "operation.cost")


class Labels(NamedTuple):
    """What says whose work a record is. A span that lacks one takes its parent's."""

    session: str
    branch: str
    tags: tuple[str, ...]


class TracedSpan(NamedTuple):
    trace: str
    id: str
    parent: str
    labels: Labels
    call: LoggedCall | None
    is_claudes: bool = False


def read(file: LogFile, found: LogContents) -> None:
    for row in file.rows(found.skipped):
        if "context" in row and "attributes" in row:
            _add_printed_span(row, found)
        elif first_of(row, "resourceMetrics", "resource_metrics"):
            found.skipped[Skip.TOTAL] += 1
            found.notes.append(ONLY_METRICS)
        elif not any(name.startswith("resource") for name in row):
            found.skipped[Skip.UNKNOWN] += 1
        for record, attributes in _records(row, "Logs", "logRecords", "log_records"):
            _add_event(record, attributes, found)
        for record, attributes in _records(row, "Spans", "spans"):
            _add_span(record, attributes, found)


def _records(export: Row, signal: str, *names: str) -> Iterator[tuple[Row, Row]]:
    """Yield each record with its attributes, which include those of its resource."""
    for resource in rows_in(first_of(export, f"resource{signal}", f"resource_{signal.lower()}")):
        shared = _attributes(as_row(resource.get("resource")))
        for scope in rows_in(first_of(resource, f"scope{signal}", f"scope_{signal.lower()}")):
            for record in rows_in(first_of(scope, *names)):
                yield record, shared | _attributes(record)


def _attributes(record: Row) -> Row:
    pairs = rows_in(record.get("attributes"))
    listed = {as_text(pair.get("key")): _value(pair.get("value")) for pair in pairs}
    return listed or as_row(record.get("attributes"))


def _value(value: object) -> Any:
    """Unwrap a value such as `{"intValue": "5"}`."""
    return next(iter(value.values()), None) if type(value) is dict else value


def _labels(attributes: Row) -> Labels:
    return Labels(as_name(first_of(attributes, *_SESSION)), *labelled(attributes.items()))


def _add_event(record: Row, attributes: Row, found: LogContents) -> None:
    name = attributes.get("event.name") or record.get("eventName") or _value(record.get("body"))
    name = as_text(name).removeprefix("claude_code.")
    labels = _labels(attributes)
    times = ("timeUnixNano", "time_unix_nano", "observedTimeUnixNano")
    at = as_time(attributes.get("event.timestamp")) or as_time(first_of(record, *times))
    if name == "api_request":
        found.calls.append(_claudes_call(attributes, labels, at))
    elif name == "user_prompt" and labels.session:
        found.pending.append(
            (at or 0.0, labels.session, in_prompt(as_text(attributes.get("prompt"))))
        )
    elif first_of(attributes, *_INPUT, *_OUTPUT) is not None:
        # An event that has a span's id repeats that span.
        _add_span({"startTimeUnixNano": at, **record}, attributes, found)


def _claudes_call(attributes: Row, labels: Labels, at: float | None) -> LoggedCall:
    usage = Usage(
        model=as_text(first_of(attributes, "model", "gen_ai.request.model")) or None,
        input=as_count(attributes.get("input_tokens")),
        cache_read=as_count(attributes.get("cache_read_tokens")),
        cache_write=as_count(attributes.get("cache_creation_tokens")),
        output=as_count(attributes.get("output_tokens")),
        usd=as_usd(attributes.get("cost_usd")),
        tier=(("speed", "fast"),) if attributes.get("speed") == "fast" else (),
    )
    request = as_text(attributes.get("request_id"))
    key = request or f"{labels.session}:{at}:{attributes.get('event.sequence')}:{usage.tokens}"
    caller = None if labels.session else ""
    session = labels.session or key
    return LoggedCall(key, usage, at, session, (request,), *labels[1:], caller=caller)


def _add_printed_span(row: Row, found: LogContents) -> None:
    """Add a span in the form that the Python SDK's console exporter prints."""
    record = {
        **as_row(row["context"]),
        "name": row.get("name"),
        "parentSpanId": row.get("parent_id"),
        "startTimeUnixNano": row.get("start_time"),
    }
    _add_span(record, _attributes(as_row(row.get("resource"))) | _attributes(row), found)


def _add_span(record: Row, attributes: Row, found: LogContents) -> None:
    at = as_time(first_of(record, "startTimeUnixNano", "start_time_unix_nano"))
    trace = as_text(first_of(record, "traceId", "trace_id"))
    span = as_text(first_of(record, "spanId", "span_id")) or str(at)
    parent = as_text(first_of(record, "parentSpanId", "parent_span_id"))
    labels, is_claudes = _labels(attributes), record.get("name") == "claude_code.llm_request"
    if is_claudes:
        call = _claudes_call(attributes, labels, at)
    else:
        response, usage = as_text(attributes.get("gen_ai.response.id")), _usage(attributes)
        # Two instrumentations may each make a span of one response. Some servers reuse its id.
        key = f"{trace}:{response}:{usage.tokens}" if response else f"{trace}:{span}"
        service = as_text(attributes.get("service.name"))
        call = LoggedCall(key, usage, at, trace, (response,), caller=service)
    billed = call if call.usage.tokens or call.usage.usd else None
    found.pending.append(TracedSpan(trace, span, parent, labels, billed, is_claudes))


def _usage(attributes: Row) -> Usage:
    model = as_text(first_of(attributes, "gen_ai.response.model", "gen_ai.request.model"))
    # Some models are listed only under their provider.
    if model and (provider := as_text(first_of(attributes, *_PROVIDER))):
        model = f"{provider}/{model.removeprefix(f'{provider}/')}"
    whole, output, read, written = (
        as_count(first_of(attributes, *names))
        for names in (_INPUT, _OUTPUT, _CACHE_READ, _CACHE_WRITE)
    )
    # Input that is less than its cached part was counted without that part.
    whole += read + written if whole < read + written else 0
    usage = Usage.with_cache_inside(model or None, whole, output, read, written)
    return replace(usage, usd=as_usd(first_of(attributes, *_COST)))


def finish(found: LogContents) -> None:
    """Count the deepest spans that have usage, since a parent repeats its children's."""
    spans: dict[tuple[str, str], TracedSpan] = {}
    prompts = []
    for each in found.pending:
        if not isinstance(each, TracedSpan):
            prompts.append(each)
        elif (known := spans.setdefault((each.trace, each.id), each)) is not each:
            found.skipped[Skip.REPEAT] += bool(known.call and each.call)
            fuller = each if each.parent else known
            spans[each.trace, each.id] = fuller._replace(call=known.call or each.call)
    for _, session, prompt in sorted(prompts, key=lambda each: each[0]):
        found.note_start(session, SessionStart(prompt=prompt))
    lines = [list(_line(span, spans)) for span in spans.values() if span.call]
    totals = {(span.trace, span.id) for line in lines for span in line[1:]}
    events = {(call.session, call.usage.tokens) for call in found.calls}
    for line in lines:
        span, call = line[0], _labelled_call(line)
        if (span.trace, span.id) in totals:
            found.skipped[Skip.TOTAL] += 1
        elif span.is_claudes and (call.session, call.usage.tokens) in events:
            found.skipped[Skip.REPEAT] += 1
        else:
            found.calls.append(call)
    if found.calls:
        found.notes = [note for note in found.notes if note != ONLY_METRICS]


def _line(span: TracedSpan, spans: Mapping[tuple[str, str], TracedSpan]) -> Iterator[TracedSpan]:
    """Yield a span and its ancestors."""
    seen: set[str] = set()
    current: TracedSpan | None = span
    while current and current.id not in seen:
        seen.add(current.id)
        yield current
        current = spans.get((span.trace, current.parent))


def _labelled_call(line: list[TracedSpan]) -> LoggedCall:
    call, labels = line[0].call, [span.labels for span in line]
    assert call is not None
    session = next((each.session for each in labels if each.session), "")
    return call._replace(
        session=session or call.session or call.key,
        branch=next((each.branch for each in labels if each.branch), ""),
        tags=next((each.tags for each in labels if each.tags), ()),
        caller=None if session else call.caller,
    )
