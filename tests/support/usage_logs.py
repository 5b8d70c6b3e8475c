"""Rows of the usage logs that the audit reads. A call costs $1 unless a test says otherwise."""

import json
from itertools import count

from support.logs import at

HAIKU = "claude-haiku-4-5"
MILLION = 10**6
_numbers = count()


def written(path, *rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))
    return path


def _claude(kind, message, minute=0, session="s", branch="main", **fields):
    place = {"parentUuid": None, "cwd": "/srv/shop", "sessionId": session, "gitBranch": branch}
    return {**place, "type": kind, "message": message, "timestamp": at(minute), **fields}


def said(content, **fields):
    return _claude("user", {"role": "user", "content": content}, **fields)


def reply(id=None, *, model=HAIKU, usage=None, stop="end_turn", **fields):
    usage = usage or {"input_tokens": MILLION, "output_tokens": 0}
    message = {"id": id or f"msg_{next(_numbers)}", "model": model, "stop_reason": stop}
    return _claude("assistant", message | {"usage": usage}, **fields)


def codex(kind, minute=0, /, **payload):
    return {"timestamp": at(minute), "type": kind, "payload": payload}


def header(thread, branch="main", **fields):
    return [
        codex("session_meta", id=thread, git={"branch": branch}, **fields),
        codex("turn_context", model="gpt-5"),
    ]


def total(so_far, last):
    usage = {
        "total_token_usage": {"input_tokens": so_far},
        "last_token_usage": {"input_tokens": last},
    }
    return codex("event_msg", type="token_count", info=usage)


def _attributes(fields):
    kinds = {str: "stringValue", int: "intValue", float: "doubleValue"}
    return [{"key": key, "value": {kinds[type(each)]: each}} for key, each in fields.items()]


def event(fields, name="api_request"):
    record = {"attributes": _attributes({"event.name": name, "event.timestamp": at(0), **fields})}
    return {"resourceLogs": [{"scopeLogs": [{"logRecords": [record]}]}]}


def span(id, fields, *, parent="", name="chat", trace="t"):
    ids = {"traceId": trace, "spanId": id, "parentSpanId": parent}
    record = {**ids, "name": name, "startTimeUnixNano": "1772452800000000000"}
    spans = [record | {"attributes": _attributes(fields)}]
    return {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}


def spend_row(id=None, minute=0, **fields):
    counts = {"prompt_tokens": 1000, "completion_tokens": 100, "total_tokens": 1100}
    row = {"request_id": id or f"chatcmpl-{next(_numbers)}", "spend": 1.0, "startTime": at(minute)}
    return {**row, **counts, "model": "gpt-5", **fields}
