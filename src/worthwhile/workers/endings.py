"""From how a worker ended to how its grant is settled."""

import signal
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from worthwhile.core.task import Task
from worthwhile.engine.grants import Stop
from worthwhile.engine.results import Grant
from worthwhile.engine.settlement import Settlement
from worthwhile.workers.tally import Tally


@dataclass(frozen=True)
class Halt:
    """Why the runner stopped a command, and the outcome that follows."""

    outcome: str
    reason: str

    @classmethod
    def of(cls, grant: Grant) -> Self:
        outcome = "failed" if grant.stop_reason == Stop.OVER_TASK_LIMIT else "paused"
        return cls(outcome, grant.detail or f"its grant was {grant.stop_reason}")


@dataclass(frozen=True)
class Exit:
    code: int
    halt: Halt | None = None
    error: str | None = None
    """Why it could not be started."""

    @property
    def problem(self) -> str | None:
        if self.error:
            return f"could not be started: {self.error}"
        if self.halt:
            return f"was stopped: {self.halt.reason}"
        if self.code < 0:
            return f"was killed by signal {-self.code} ({signal.strsignal(-self.code)})"
        return f"exited with status {self.code}" if self.code else None


def judged(ended: Exit, tally: Tally) -> Settlement:
    """The worker's own word counts first, then why the runner stopped it, then its exit."""
    outcome, reason = tally.said.get("outcome"), tally.said.get("reason")
    retry_at = tally.said.get("retry_at")
    problem = "reported an error" if tally.is_error and not ended.problem else ended.problem
    if problem and outcome is None:
        # An agent can pass a quota and still finish, so its own notice counts only on a failure.
        retry_at = retry_at or tally.quota_resets_at
    if retry_at is not None and outcome in (None, "failed", "paused"):
        return Settlement("paused", reason=reason or "its quota is used up", retry_at=retry_at)
    if outcome is None and ended.halt:
        return Settlement(ended.halt.outcome, reason=ended.halt.reason)
    if outcome is None and problem:
        return Settlement("failed", reason=reason or f"the worker {problem}")
    return Settlement(outcome or "completed", reason=reason, retry_at=retry_at)


def without_secrets(ending: Settlement, secrets: Sequence[str]) -> Settlement:
    """An agent is given the home's address, and may quote it in an error."""

    def hidden(text: str) -> str:
        # Only where an address has it: a password may be a common word, such as postgres.
        for secret in secrets:
            text = text.replace(f":{secret}@", ":[password]@")
            text = text.replace(f"password={secret}", "password=[password]")
        return text

    def cleaned(task: Task) -> Task:
        stated = task.model_fields_set & {"title", "body", "acceptance"}
        return task.model_copy(update={name: hidden(getattr(task, name) or "") for name in stated})

    if not secrets:
        return ending
    reason = ending.reason and hidden(ending.reason)
    return replace(ending, reason=reason, follow_ups=[cleaned(each) for each in ending.follow_ups])
