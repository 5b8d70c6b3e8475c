"""The records that every kind of usage log is read into."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from worthwhile.adapters.logs.references import PromptReferences
from worthwhile.adapters.usage.record import Usage

TASK_COLUMNS = ("task_id", "candidate_id", "priority", "score", "started_at")
"""A file with any of these is an agent's own table of tasks, whatever usage it also has."""


class Skip:
    """The reasons for which something is left out. Each is a key of `spend.skipped`."""

    REPEAT = "repeated_calls"
    DAMAGED = "damaged_lines"
    UNKNOWN = "unknown_events"
    UNBILLED = "unbilled_calls"
    TOTAL = "repeated_totals"
    UNRELATED = "unrelated_files"
    UNREADABLE = "unreadable_files"


class Copy:
    """How a row came to be in its log. A call is credited to the lowest."""

    ORIGINAL = 0
    FORKED = 1
    SIDECHAIN = 2


class LoggedCall(NamedTuple):
    """One call to a model, as one log has it."""

    key: str
    """The same for every copy of the call in this kind of log."""
    usage: Usage
    at: float | None
    session: str
    ids: tuple[str, ...] = ()
    """The provider's ids for the request and the response, which other kinds of log may have."""
    branch: str = ""
    tags: tuple[str, ...] = ()
    copy: int = Copy.ORIGINAL
    caller: str | None = None
    """Set where `session` may be new for every call. It is then the key or service that called."""
    others: tuple[Usage, ...] = ()
    """What other kinds of log say that the call used."""


@dataclass(slots=True)
class SessionStart:
    """Where a session ran, and what it was asked to do. The prompt's text is not kept."""

    place: str = ""
    """Its working folder, and its repository's address if that is known."""
    prompt: PromptReferences | None = None
    inherited: PromptReferences | None = None
    """The first prompt of the session that it was forked from."""


@dataclass
class LogContents:
    """What was read from one file, or from all the files of one kind."""

    calls: list[LoggedCall] = field(default_factory=list)
    sessions: dict[str, SessionStart] = field(default_factory=dict)
    pending: list[Any] = field(default_factory=list)
    """What the reader's `finish` turns into calls, once it has seen every file."""
    skipped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def add(self, other: "LogContents") -> None:
        self.calls += other.calls
        self.pending += other.pending
        self.skipped.update(other.skipped)
        self.notes += other.notes
        for name, start in other.sessions.items():
            self.note_start(name, start)

    def note_start(self, session: str, start: SessionStart) -> None:
        known = self.sessions.setdefault(session, start)
        known.place = known.place or start.place
        known.prompt = known.prompt or start.prompt
        known.inherited = known.inherited or start.inherited
