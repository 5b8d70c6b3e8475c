"""Claude Code's session transcripts."""

import re
from sys import intern

from worthwhile.adapters.logs.calls.files import LogFile
from worthwhile.adapters.logs.calls.record import Copy, LogContents, LoggedCall, SessionStart, Skip
from worthwhile.adapters.logs.calls.values import (
    Row,
    as_count,
    as_row,
    as_text,
    as_time,
    as_usd,
    rows_in,
    text_blocks,
)
from worthwhile.adapters.logs.references import PromptReferences, in_prompt
from worthwhile.adapters.usage.record import Usage

NAME = "Claude Code"
MARK = re.compile(
    r'"(?:(?:parentUuid|leafUuid|isSidechain)"\s*:'
    r'|type"\s*:\s*"(?:file-history-snapshot|queue-operation)"'
    r'|message"\s*:\s*\{.*?"usage"\s*:\s*\{[^{}]*"input_tokens")'
)
UNFINISHED = "Some Claude Code sessions lack their final counts of output, so their cost is a floor"
_KNOWN = (
    *("user", "assistant", "system", "summary", "progress", "attachment", "queue-operation"),
    *("file-history-snapshot", "custom-title", "ai-title", "last-prompt", "tag", "pr-link"),
    *("agent-name", "permission-mode", "mode"),
)
# The other steps of a response are already in its own counts.
_EXTRA_STEPS = ("advisor_message", "compaction")
_FAST = (("speed", "fast"),)
_FEWEST_UNFINISHED = 3
_TOOL_RESULT = re.compile(rb'\{"role":"user","content":\[\{"(?:tool_use_id|type":"tool_result)"')
_NOT_TYPED = re.compile(
    r"<(ide_\w+|system-reminder|local-command-\w+|bash-\w+|session-start-hook|task-notification"
    r"|tick|goal)>.*?(?:</\1>|\Z)|\A\[Request interrupted by user[^\]]*\]",
    re.DOTALL,
)
_COMMAND = re.compile(r"<command-(?:name|args)>(.*?)</command-", re.DOTALL)


def read(file: LogFile, found: LogContents) -> None:
    transcript = _Transcript(found, str(file.path))
    for row in file.rows(found.skipped, _is_tool_result):
        transcript.add(row)
    transcript.close()


def finish(found: LogContents) -> None:
    """Each transcript stands alone, so nothing is left to do."""


def _is_tool_result(line: bytes) -> object:
    """Tool results are most of a transcript. Any usage in one repeats a subagent's last call."""
    return _TOOL_RESULT.match(line, line.find(b'"message":') + len(b'"message":'))


class _Transcript:
    def __init__(self, found: LogContents, name: str) -> None:
        self._found, self._name = found, name
        self._responses: list[tuple[Row, Row]] = []
        """The rows of the response that is being read, each with its message."""
        self._command: PromptReferences | None = None
        self._has_finished_call = False
        self._unfinished_calls = 0

    def add(self, row: Row) -> None:
        kind, message = row.get("type"), row.get("message")
        if kind == "progress":
            nested = as_row(as_row(row.get("data")).get("message"))
            row, message = row | nested | {"isSidechain": True}, nested.get("message")
        if type(message) is dict and type(message.get("usage")) is dict:
            if self._responses and message.get("id", row) != self._responses[0][1].get("id"):
                self._end_response()
            self._responses.append((row, message))
        elif kind == "user":
            self._end_response()
            self._note_prompt(row, as_row(message))
        elif kind not in _KNOWN:
            self._found.skipped[Skip.UNKNOWN] += 1

    def close(self) -> None:
        self._end_response()
        if self._unfinished_calls >= _FEWEST_UNFINISHED and not self._has_finished_call:
            self._found.notes.append(UNFINISHED)

    def _session(self, row: Row) -> tuple[str, SessionStart]:
        name = intern(as_text(row.get("sessionId")) or self._name)
        if name not in self._found.sessions:
            self._found.sessions[name] = SessionStart(as_text(row.get("cwd")))
        return name, self._found.sessions[name]

    def _note_prompt(self, row: Row, message: Row) -> None:
        _, start = self._session(row)
        if start.prompt or any(map(row.get, ("isMeta", "isCompactSummary", "isSidechain"))):
            return
        blocks = (_NOT_TYPED.sub("", each.strip()) for each in text_blocks(message.get("content")))
        typed = "\n".join(blocks).strip()
        if typed.startswith("<command-"):
            self._command = in_prompt(" ".join(_COMMAND.findall(typed)))
        elif typed and row.get("forkedFrom"):
            start.inherited = start.inherited or in_prompt(typed)
        elif typed:
            start.prompt = in_prompt(typed)

    def _end_response(self) -> None:
        """Record a response. It has a row for each block, and its count of output grows."""
        rows, self._responses = self._responses, []
        if not rows:
            return
        row, message = rows[0] if len(rows) == 1 else max(reversed(rows), key=_size)
        skipped = self._found.skipped
        skipped[Skip.REPEAT] += len(rows) - 1
        if message.get("model") == "<synthetic>":
            skipped[Skip.UNBILLED] += 1
            return
        session, start = self._session(row)
        # A slash command is the prompt only if the model answered it, as with `/fix-issue 412`.
        names_work = self._command and (self._command.marked or self._command.names)
        if names_work and not (start.prompt or row.get("forkedFrom")):
            start.prompt = self._command
        self._command = None
        self._has_finished_call |= bool(message.get("stop_reason"))
        self._unfinished_calls += "stop_reason" in message
        self._note_calls(row, message, session)

    def _note_calls(self, row: Row, message: Row, session: str) -> None:
        calls, counts = self._found.calls, message["usage"]
        ids = as_text(message.get("id")), as_text(row.get("requestId"))
        key = ids[0] or ids[1] or as_text(row.get("uuid")) or f"{self._name}:{len(calls)}"
        copy = Copy.FORKED if row.get("forkedFrom") else Copy.ORIGINAL
        call = LoggedCall(
            key,
            _usage(counts, message.get("model"), row.get("costUSD")),
            as_time(row.get("timestamp")),
            session,
            ids,
            intern(as_text(row.get("gitBranch"))),
            copy=Copy.SIDECHAIN if row.get("isSidechain") else copy,
        )
        calls.append(call)
        for number, step in enumerate(rows_in(counts.get("iterations"))):
            if step.get("type") in _EXTRA_STEPS:
                usage = _usage(step, step.get("model") or message.get("model"))
                calls.append(call._replace(key=f"{key}:{number}", usage=usage, ids=()))


def _size(response: tuple[Row, Row]) -> tuple[bool, int]:
    row, message = response
    return not row.get("isSidechain"), as_count(message["usage"].get("output_tokens"))


def _usage(counts: Row, model: object, usd: object = None) -> Usage:
    split = as_row(counts.get("cache_creation"))
    for_an_hour = as_count(split.get("ephemeral_1h_input_tokens", 0))
    written = as_count(split.get("ephemeral_5m_input_tokens", 0)) + for_an_hour
    return Usage(
        intern(as_text(model)) or None,
        as_count(counts.get("input_tokens")),
        as_count(counts.get("cache_read_input_tokens")),
        max(as_count(counts.get("cache_creation_input_tokens")), written),
        as_count(counts.get("output_tokens")),
        as_usd(usd),
        cached_for_an_hour=for_an_hour,
        tier=_FAST if counts.get("speed") == "fast" else (),
    )
