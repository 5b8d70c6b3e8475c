"""A file of tasks, as a reader hands it to the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from worthwhile.core.task import Task

NATIVE = "native"


@dataclass(frozen=True, slots=True)
class Span:
    """When a tracker says that work on a row began, and when the row was closed."""

    started_at: datetime | None = None
    finished_at: datetime | None = None


@dataclass(frozen=True)
class Backlog:
    name: str
    """What identifies it from one import to the next, such as the file's absolute path."""

    format: str
    """`native` for the operator's own file, else the name of the tracker."""

    tasks: tuple[Task, ...]
    """Every row that is work, closed ones too. Ids are distinct."""

    file: str = ""
    """What the operator calls it."""

    skipped: Mapping[str, int] = field(default_factory=dict)
    """How many rows were not work, by cause."""

    notes: tuple[str, ...] = ()
    """What was guessed or left unread, a sentence each."""

    history: Mapping[str, Span] = field(default_factory=dict)

    emptied: frozenset[str] = frozenset()
    """A file with no rows shows no format. These are the names that it would have in any."""
