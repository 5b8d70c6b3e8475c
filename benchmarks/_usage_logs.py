"""Generated sessions of Claude Code and Codex, with the bill that they should add up to."""

import json
import shutil
import uuid
from collections.abc import Collection, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

Row = dict[str, Any]
# Dollars for a million tokens: input, cache reads, output. They owe nothing to either program.
PRICES = {
    "claude-sonnet-4-5-20250929": (3, 0.3, 15),
    "claude-opus-4-5-20251101": (5, 0.5, 25),
    "claude-haiku-4-5-20251001": (1, 0.1, 5),
    "gpt-5": (1.25, 0.125, 10),
    "gpt-5-mini": (0.25, 0.025, 2),
}
SONNET, OPUS, HAIKU, *GPT = PRICES
CLAUDE_TRAPS = (
    *("split responses", "subagents", "progress copies", "forks", "side replays"),
    *("replays with new request ids", "hour cache", "long context", "advisor", "synthetic"),
    *("stated costs", "cut last line"),
)
CODEX_TRAPS = (
    *("repeated totals", "full context", "restamped forks", "archives", "model changes"),
    *("usage records", "compaction"),
)
USUAL = ("split responses", "subagents", "hour cache", "repeated totals", "usage records")
TASKS = 300
_WORDS = 'def total(basket):\n    return sum(item["price"] for item in basket)  # café\n' * 3000


class Sessions:
    """Writes sessions to `claude/` and `codex/` in a folder, with the named traps."""

    def __init__(self, folder: Path, traps: Collection[str], seed: int = 0) -> None:
        self.folder, self._traps, self._random = folder, traps, Random(seed)
        self.tokens = self.bytes = self.calls = 0
        self.usd = 0.0
        self._now = datetime(2026, 3, 2, tzinfo=UTC)
        for name in (
            "claude/projects/-srv-shop",
            "codex/sessions/2026/03",
            "codex/archived_sessions",
        ):
            (folder / name).mkdir(parents=True)

    def backlog(self) -> list[Row]:
        created = "2026-02-20T09:00:00Z"
        return [
            {"id": n, "priority": n % 5, "created_at": created} for n in range(100, 100 + TASKS)
        ]

    def claude(self, calls: int) -> None:
        session, branch = self._id(), self._branch()
        path = self.folder / "claude/projects/-srv-shop" / f"{session}.jsonl"
        rows = list(self._conversation(session, branch, calls, self._random.choice((SONNET, OPUS))))
        replies = [row for row in rows if row["type"] == "assistant"]
        if "subagents" in self._traps:
            aside = list(self._conversation(session, branch, calls // 4 + 1, HAIKU, aside=True))
            self._write(path.with_suffix("") / "subagents/agent-a1.jsonl", aside)
            last = [row for row in aside if row["type"] == "assistant"][-1]
            result = self._tool_result(session, branch, False)
            rows.append(result | {"toolUseResult": {"usage": last["message"]["usage"]}})
            if "progress copies" in self._traps:
                nested = {"type": "agent_progress", "message": last}
                rows.append(self._row(session, branch, "progress", False) | {"data": nested})
        if "side replays" in self._traps:
            replays = [r | {"isSidechain": True, "requestId": f"req_{self._id()}"} for r in replies]
            self._write(path.with_suffix("") / "subagents/agent-aside.jsonl", replays)
        if "replays with new request ids" in self._traps:
            rows += [row | {"requestId": f"req_{self._id()}"} for row in replies[-2:]]
        if "synthetic" in self._traps:
            usage = {"input_tokens": 0, "output_tokens": 0}
            message = {"id": self._id(), "model": "<synthetic>", "usage": usage}
            rows.append(self._row(session, branch, "assistant", False) | {"message": message})
        if "forks" in self._traps:
            fork, origin = self._id(), {"sessionId": session}
            copies = [
                r | {"sessionId": fork, "uuid": self._id(), "forkedFrom": origin} for r in rows
            ]
            own = self._conversation(fork, self._branch(), 3, SONNET)
            self._write(path.with_stem(fork), [*copies, *own])
        self._write(path, rows, json.dumps(replies[0])[:400] * ("cut last line" in self._traps))

    def _conversation(
        self, session: str, branch: str, calls: int, model: str, aside: bool = False
    ) -> Iterator[Row]:
        prompt = {"role": "user", "content": f"Fix the basket. {self._text(200)}"}
        yield self._row(session, branch, "user", aside, message=prompt)
        for number in range(calls):
            usage, usd = self._claude_usage(model, number)
            head = {
                "model": model,
                "id": f"msg_{self._id()}",
                "type": "message",
                "role": "assistant",
            }
            blocks = [
                {"type": "thinking", "thinking": self._text(300), "signature": "Eu4B" * 150},
                {"type": "text", "text": self._text(150)},
                {"type": "tool_use", "name": "Edit", "input": {"new_string": self._text(400)}},
            ][-self._random.randint(1, 3) if "split responses" in self._traps else -1 :]
            extra = {"requestId": f"req_{self._id()}"}
            extra |= {"costUSD": usd} if "stated costs" in self._traps and usd else {}
            for block in blocks:
                is_last = block is blocks[-1]
                ending = {"stop_reason": "tool_use" if is_last else None}
                counts = usage if is_last else usage | {"output_tokens": 1, "iterations": []}
                message = head | {"content": [block], **ending, "usage": counts}
                yield self._row(session, branch, "assistant", aside, message=message) | extra
            yield self._tool_result(session, branch, aside)

    def _claude_usage(self, model: str, number: int) -> tuple[Row, float | None]:
        """Return a call's usage, and its cost if it has no part that is priced apart."""
        size = self._random.randint
        fresh, written, output = size(1, 20), size(200, 4000), size(50, 900)
        is_long = "long context" in self._traps and model == SONNET and number % 3 == 0
        read = 250_000 if is_long else min(15_000 + 1500 * number, 170_000)
        hour = written * ("hour cache" in self._traps and number % 2)
        usage: Row = {
            "input_tokens": fresh,
            "cache_creation_input_tokens": written,
            "cache_read_input_tokens": read,
            "cache_creation": {
                "ephemeral_5m_input_tokens": written - hour,
                "ephemeral_1h_input_tokens": hour,
            },
            "output_tokens": output,
            "service_tier": "standard",
        }
        usd = self._bill(model, fresh, read, output, written, hour, is_long)
        if "advisor" in self._traps and number % 5 == 0:
            advice = {"type": "advisor_message", "model": OPUS, "input_tokens": 900}
            usage["iterations"] = [{"type": "message", **usage}, advice | {"output_tokens": 100}]
            self._bill(OPUS, 900, 0, 100)
        return usage, usd

    def _tool_result(self, session: str, branch: str, aside: bool) -> Row:
        output = self._text(1200)
        block = {"tool_use_id": f"toolu_{self._id()}", "type": "tool_result", "content": output}
        row = self._row(
            session, branch, "user", aside, message={"role": "user", "content": [block]}
        )
        return row | {"toolUseResult": {"stdout": output, "stderr": "", "interrupted": False}}

    def _row(self, session: str, branch: str, kind: str, aside: bool, **fields: Any) -> Row:
        return {
            "parentUuid": self._id(),
            "isSidechain": aside,
            "userType": "external",
            "cwd": "/srv/shop",
            "sessionId": session,
            "version": "2.1.200",
            "gitBranch": branch,
            "type": kind,
            **fields,
            "uuid": self._id(),
            "timestamp": self._tick(),
        }

    def codex(self, calls: int) -> None:
        thread, total = self._id(), [0, 0, 0, 0]
        rows = [self._header(thread), *self._turns(thread, calls, total)]
        path = (
            self.folder / "codex/sessions/2026/03" / f"rollout-2026-03-02T00-00-00-{thread}.jsonl"
        )
        self._write(path, rows)
        if "archives" in self._traps:
            shutil.copy(path, self.folder / "codex/archived_sessions")
        if "restamped forks" in self._traps:
            fork = self._id()
            header = self._header(fork, forked_from_id=thread)
            copies = [row | {"timestamp": self._tick(0.02)} for row in rows]
            self._tick(60)
            own = self._turns(fork, 3, total)
            self._write(path.with_name(path.name.replace(thread, fork)), [header, *copies, *own])

    def _header(self, thread: str, **fields: str) -> Row:
        about = {"id": thread, "timestamp": self._tick(), "cwd": "/srv/shop", "source": "cli"}
        about |= {"base_instructions": {"text": _WORDS[:20_000]}, "git": {"branch": self._branch()}}
        return self._event("session_meta", **about, **fields)

    def _turns(self, thread: str, calls: int, total: list[int]) -> Iterator[Row]:
        size, model, turn = self._random.randint, GPT[0], ""
        for number in range(calls):
            if number % 10 == 0:
                turn = self._id()
                model = self._random.choice(GPT) if "model changes" in self._traps else model
                yield self._event("turn_context", turn_id=turn, cwd="/srv/shop", model=model)
                yield self._event("event_msg", type="user_message", message=self._text(200))
            yield self._event("response_item", type="reasoning", encrypted_content="gAAA" * 400)
            yield self._event("response_item", type="function_call", arguments=self._text(300))
            yield self._event("response_item", type="function_call_output", output=self._text(1200))
            cached = min(8000 + 1500 * number, 170_000)
            last = [cached + size(200, 4000), cached, size(50, 900), 0]
            last[3] = last[0] + last[2]
            self._bill(model, last[0] - cached, cached, last[2])
            is_compaction = "compaction" in self._traps and number % 10 == 7
            if is_compaction or {"usage records", "compaction"} & set(self._traps):
                ids = {"thread_id": thread, "turn_id": turn, "response_id": f"resp_{self._id()}"}
                yield self._event("token_usage_record", **ids, usage=_codex_usage(last))
            if is_compaction:
                yield self._event("compacted", message="")
                continue
            total[:] = map(sum, zip(total, last, strict=True))
            for _ in range(1 + ("repeated totals" in self._traps)):
                yield self._token_count(total, last)
            if "full context" in self._traps and number % 10 == 4:
                total[:] = [0, 0, 0, 272_000]
                yield self._token_count(total, [0, 0, 0, 1000])

    def _token_count(self, total: list[int], last: list[int]) -> Row:
        info = {"total_token_usage": _codex_usage(total), "last_token_usage": _codex_usage(last)}
        window = {"used_percent": 12.0, "window_minutes": 300, "resets_at": 1772900000}
        limits = {"limit_id": "codex", "primary": window, "secondary": window}
        return self._event("event_msg", type="token_count", info=info, rate_limits=limits)

    def _event(self, kind: str, /, **payload: Any) -> Row:
        return {"timestamp": self._tick(), "type": kind, "payload": payload}

    def _bill(
        self,
        model: str,
        fresh: int,
        read: int,
        output: int,
        written: int = 0,
        hour: int = 0,
        is_long: bool = False,
    ) -> float:
        for_input, for_read, for_output = PRICES[model]
        taken = (fresh + 1.25 * written + 0.75 * hour) * for_input + read * for_read
        usd = (taken * (2 if is_long else 1) + output * for_output * (1.5 if is_long else 1)) / 1e6
        self.usd += usd
        self.tokens += fresh + read + output + written
        self.calls += 1
        return usd

    def _write(self, path: Path, rows: list[Row], tail: str = "") -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps(row, separators=(",", ":"), ensure_ascii=False) for row in rows)
        self.bytes += path.write_bytes("\n".join([*lines, tail]).encode())

    def _text(self, median: int) -> str:
        """Return text of a length with a long tail, whose mean is about twice its median."""
        return _WORDS[: int(median * self._random.lognormvariate(0, 1.2))]

    def _branch(self) -> str:
        return self._random.choice(("main", f"fix/{100 + self._random.randrange(TASKS)}-basket"))

    def _id(self) -> str:
        return str(uuid.UUID(int=self._random.getrandbits(128), version=4))

    def _tick(self, seconds: float = 5) -> str:
        self._now += timedelta(seconds=seconds)
        return self._now.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _codex_usage(counts: list[int]) -> Row:
    names = ("input_tokens", "cached_input_tokens", "output_tokens", "total_tokens")
    return dict(zip(names, counts, strict=True)) | {"reasoning_output_tokens": counts[2] // 3}
