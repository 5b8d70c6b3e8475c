"""Codex's rollouts. Each file is one thread: a session, a fork of one, or a subagent."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from sys import intern

from worthwhile.adapters.logs.calls.files import LogFile
from worthwhile.adapters.logs.calls.record import Copy, LogContents, LoggedCall, SessionStart, Skip
from worthwhile.adapters.logs.calls.values import (
    Row,
    as_count,
    as_row,
    as_text,
    as_time,
    text_blocks,
)
from worthwhile.adapters.logs.references import PromptReferences, in_prompt
from worthwhile.adapters.usage.record import Usage

NAME = "Codex"
MARK = re.compile(
    r'"type"\s*:\s*"(?:session_meta|turn_context|event_msg|response_item|token_usage_record)"'
)
_KNOWN = ("response_item", "compacted", "world_state")
_COUNTS = (
    "input_tokens",
    "output_tokens",
    "cached_input_tokens",
    "cache_write_input_tokens",
    "total_tokens",
)
_IDLE = re.compile(
    rb'\{"timestamp":"[^"]*+",(?:"ordinal":\d++,)?"type":"(?:response_item"|compacted"|world_state"'
    rb'|event_msg","payload":\{"type":"(?:agent_|exec_|patch_|mcp_|task_complete))'
)
_REQUEST = "## My request for Codex:"
Counts = tuple[int, ...]


@dataclass
class Thread:
    id: str
    parent: str = ""
    is_subagent: bool = False
    place: str = ""
    totals: list[Counts] = field(default_factory=list)
    """Each running total in turn. A fork may begin with a copy of its parent's."""
    counted: list[tuple[int, LoggedCall]] = field(default_factory=list)
    """The calls that only a running total shows, each with that total's index."""
    recorded: list[LoggedCall] = field(default_factory=list)
    prompts: dict[int, PromptReferences] = field(default_factory=dict)
    """The first prompt after each number of totals."""


def read(file: LogFile, found: LogContents) -> None:
    rollout = _Rollout(Thread(str(file.path)), found.skipped)
    has_header = False
    for row in file.rows(found.skipped, _IDLE.match):
        payload = as_row(row.get("payload"))
        if row.get("type") != "session_meta":
            rollout.add(row, payload)
        elif payload.get("id") == rollout.thread.id:
            rollout.note_branch(payload)
        elif not rollout.thread.parent:  # In a fork, a later header is that of the copied history.
            found.pending += [rollout.close()] * has_header
            rollout, has_header = _Rollout(_thread(payload, str(file.path)), found.skipped), True
            rollout.note_branch(payload)
    found.pending.append(rollout.close())


def _thread(header: Row, name: str) -> Thread:
    subagent = as_row(header.get("source")).get("subagent")
    spawn = as_row(as_row(subagent).get("thread_spawn"))
    owner = as_text(header.get("parent_thread_id") or spawn.get("parent_thread_id"))
    places = header.get("cwd"), as_row(header.get("git")).get("repository_url")
    return Thread(
        id=as_text(header.get("id")) or name,
        parent=as_text(header.get("forked_from_id")) or owner,
        is_subagent=bool(owner),
        place=" ".join(filter(None, map(as_text, places))),
    )


class _Rollout:
    def __init__(self, thread: Thread, skipped: Counter[str]) -> None:
        self.thread, self._skipped = thread, skipped
        self._branch = ""
        self._model: str | None = None
        self._tier: tuple[tuple[str, str], ...] = ()
        self._turn: str | int = 0
        self._counted: dict[str | int, list[tuple[int, LoggedCall]]] = defaultdict(list)
        self._recorded_turns: set[str | int] = set()
        self._seen: Counter[Counts] = Counter()

    def note_branch(self, header: Row) -> None:
        self._branch = as_text(as_row(header.get("git")).get("branch")) or self._branch

    def add(self, row: Row, payload: Row) -> None:
        kind = row.get("type")
        if kind == "event_msg":
            self._on_event(row, payload)
        elif kind == "token_usage_record":
            self._on_record(row, payload)
        elif kind == "turn_context":
            self._turn = as_text(payload.get("turn_id")) or len(self.thread.totals)
            self._note_settings(payload)
        elif kind not in _KNOWN:
            self._skipped[Skip.UNKNOWN] += 1

    def close(self) -> Thread:
        """Keep the running totals only for turns that have no records, which are more complete."""
        for turn, calls in self._counted.items():
            if turn in self._recorded_turns:
                self._skipped[Skip.REPEAT] += len(calls)
            else:
                self.thread.counted += calls
        return self.thread

    def _on_event(self, row: Row, event: Row) -> None:
        kind = event.get("type")
        if kind == "token_count":
            self._on_total(row, as_row(event.get("info")))
        elif kind == "user_message":
            self._note_prompt(as_text(event.get("message")))
        elif kind == "item_completed" and as_row(event.get("item")).get("type") == "UserMessage":
            self._note_prompt("\n".join(text_blocks(event["item"].get("content"))))
        elif kind == "task_started":
            self._turn = as_text(event.get("turn_id")) or self._turn
        elif kind == "thread_settings_applied":
            self._tier = ()
            self._note_settings(as_row(event.get("thread_settings")))

    def _note_settings(self, settings: Row) -> None:
        self._model = intern(as_text(settings.get("model"))) or self._model
        if tier := as_text(settings.get("service_tier")):
            self._tier = (("service_tier", tier),)

    def _note_prompt(self, text: str) -> None:
        thread = self.thread
        if text.strip() and (thread.parent or not thread.prompts):
            # The editor's extension puts the open files above what was typed.
            thread.prompts.setdefault(len(thread.totals), in_prompt(text.rpartition(_REQUEST)[2]))

    def _on_total(self, row: Row, info: Row) -> None:
        if not info:
            return
        totals = self.thread.totals
        total = _counts(info.get("total_token_usage"))
        before = totals[-1] if totals else (0,) * len(_COUNTS)
        if any(total) and total == before:
            self._skipped[Skip.REPEAT] += 1
            return
        if self._turn in self._recorded_turns:
            self._skipped[Skip.REPEAT] += 1
            totals.append(total)
            return
        last = _counts(info.get("last_token_usage"))
        # A compaction moves only the total. A full context zeroes it, which is no call.
        if not any(last[:2]) and (totals or not self.thread.parent):
            last = tuple(now - then for now, then in zip(total, before, strict=True))
        if min(last) >= 0 and any(last[:2]):
            # Totals start again in some resumed sessions, so the same one can come twice.
            self._seen[total] += 1
            key = f"{self.thread.id}:{total}:{self._seen[total]}"
            call = self._call(key, row, last, info.get("model"))
            self._counted[self._turn].append((len(totals), call))
        totals.append(total)

    def _on_record(self, row: Row, record: Row) -> None:
        counts, response = _counts(record.get("usage")), as_text(record.get("response_id"))
        if not any(counts[:2]):
            self._skipped[Skip.UNKNOWN] += 1
            return
        has_turn_ids = isinstance(self._turn, str)
        self._recorded_turns.add((has_turn_ids and as_text(record.get("turn_id"))) or self._turn)
        key = f"{response or (self.thread.id, len(self.thread.recorded))}:{counts[0]}"
        is_copy = record.get("thread_id", self.thread.id) != self.thread.id
        call = self._call(key, row, counts, record.get("model"), response)
        self.thread.recorded.append(call._replace(copy=Copy.FORKED) if is_copy else call)

    def _call(self, key: str, row: Row, counts: Counts, model: object, *ids: str) -> LoggedCall:
        whole, output, read, written, _ = counts
        name, fresh = intern(as_text(model)) or self._model, max(whole - read - written, 0)
        usage = Usage(name, fresh, read, written, output, tier=self._tier)
        at = as_time(row.get("timestamp"))
        return LoggedCall(key, usage, at, self.thread.id, ids, self._branch)


def _counts(usage: object) -> Counts:
    return tuple(map(as_count, map(as_row(usage).get, _COUNTS)))


def finish(found: LogContents) -> None:
    """Leave out what each fork copied, and put each subagent's calls in its parent's session."""
    threads: list[Thread] = sorted(found.pending, key=lambda thread: len(thread.totals))
    longest = {thread.id: thread for thread in threads}
    copied_from_absent: dict[str, dict[Counts, str]] = defaultdict(dict)
    for thread in threads:
        ancestors = list(_ancestors(thread, longest))
        earlier = {total for each in ancestors for total in each.totals}
        # Without the parent's file, the first fork that has its history stands for it.
        if absent := (ancestors[-1] if ancestors else thread).parent:
            first = copied_from_absent[absent]
            earlier |= {t for t in thread.totals if first.setdefault(t, thread.id) != thread.id}
        copied = len(list(takewhile(earlier.__contains__, thread.totals)))
        calls = [call for index, call in thread.counted if index >= copied]
        found.skipped[Skip.REPEAT] += len(thread.counted) - len(calls)
        owner = next((each for each in (thread, *ancestors) if not each.is_subagent), None)
        session = owner.id if owner else absent or thread.id
        calls += thread.recorded
        found.calls += calls if owner is thread else [c._replace(session=session) for c in calls]
        if owner is thread:
            found.note_start(session, _start(thread, ancestors, copied))


def _ancestors(thread: Thread, threads: Mapping[str, Thread]) -> Iterator[Thread]:
    seen = {thread.id}
    while thread.parent in threads and thread.parent not in seen:
        thread = threads[thread.parent]
        seen.add(thread.id)
        yield thread


def _start(thread: Thread, ancestors: list[Thread], copied: int) -> SessionStart:
    own = (prompt for index, prompt in thread.prompts.items() if index >= copied)
    earlier = (prompt for each in ancestors for prompt in each.prompts.values())
    return SessionStart(thread.place, next(own, None), next(earlier, None))
