"""The audit's input records, which are built from a ledger or from another agent's log.

Times are seconds since 1970. None always means "not recorded", never zero.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from typing import NamedTuple

from worthwhile.core.task import Task

UPKEEP = ("repair", "maintenance", "measurement")
FORWARD = ("exploitation", "exploration")
ORIGINS = (
    "operator",
    "board",
    "drive",
    "concern",
    "curiosity",
    "last_rites",
    "exploration",
    "event",
)


@dataclass(frozen=True, slots=True)
class Rating:
    """How a task was rated before anything was spent on it."""

    task_id: str
    kind: str | None = None
    score: float | None = None
    """The recorded priority. Higher is better."""
    value: float | None = None
    """Dollars that it was expected to return, where that is not the score itself."""
    per_dollar: float | None = None
    weight: float = 1.0
    """How many tasks it stands for, in a sample of rivals."""


@dataclass(frozen=True, slots=True)
class TaskHistory:
    """A task, funded or not."""

    standing: Rating
    title: str = ""
    available_at: float | None = None
    """The time from which it could have been chosen. Infinite if it never could."""
    gone_at: float | None = None
    """When it was withdrawn or ran out of time, unfunded."""
    age_order: float = 0.0
    """A tiebreak among tasks that became available together. Higher is newer."""
    priority: str = ""
    """The priority as its owner would write it: `P1`, `0.82` or `$12.50`."""
    prompted: bool = False
    """Whether it was pinned or proposed to run at once, so a quick start shows no bias."""
    level: int | None = None
    """The stated priority, from 0 to 4."""
    project: str | None = None
    salience: float | None = None
    is_closed: bool = False

    @property
    def id(self) -> str:
        return self.standing.task_id


@dataclass(frozen=True, slots=True)
class Allocation:
    """One start of one task, and what came of it."""

    standing: Rating
    started_at: float | None
    finished_at: float | None = None
    spent: Mapping[str, float] = field(default_factory=dict)
    """The amounts used, keyed by the names in `RESOURCES`."""
    origin: str | None = None
    outcome: str | None = None
    effect: float | None = None
    concern: str | None = None
    stuck: bool | None = None
    follow_ups: tuple[str, ...] | None = None
    rivals: Sequence[Rating] | None = None
    """What could have been started instead. If None, it is worked out from the times."""
    bound: bool = False
    """Whether a pin or a prerequisite forced it, so that its own score is not why it was chosen."""
    tokens: int = 0
    committed: float | None = None
    """The dollars that were set aside for it."""
    expected: float | None = None
    """The effect that it was estimated to have."""
    uncertainty: float | None = None
    assumed_usd: float = 0.0
    """What was committed, if that stands in for a cost that was not recorded."""

    @property
    def task_id(self) -> str:
        return self.standing.task_id


RESOURCES = {
    "usd": "Dollars",
    "worker_minutes": "Worker minutes",
    "wall_minutes": "Wall-clock minutes",
    "strong_minutes": "Strong-machine minutes",
}


@dataclass(frozen=True, slots=True)
class Ranking:
    """The scores on record at one decision."""

    at: float
    scores: Mapping[str, float]
    restated: frozenset[str]
    """The tasks with new information since the previous ranking."""
    learned: bool
    """Whether an outcome or a change of settings, which may affect any task, came in since then."""


@dataclass(slots=True)
class ConcernHistory:
    key: str
    crossed_at: float
    accepted: bool = True
    claimed: bool = False
    last_rites: bool = False
    ended_at: float | None = None
    discarded: bool = False
    evidence: bool | None = None
    """Whether its discard named something that can be checked."""
    refuted_at: float | None = None
    signalled: bool = True
    """False for starved or stuck work, which is mostly given up when work is plentiful."""


@dataclass(frozen=True, slots=True)
class RequestRecord:
    """A task that an agent requested, and the one that the engine would have chosen."""

    at: float
    asked: str
    asked_value: float
    instead: str | None
    """The engine's choice, or None if it would have started nothing."""
    instead_value: float | None


class Basis:
    """How spend in a usage log was joined to its task, or why it was not."""

    TAG = "tag"
    BRANCH = "branch"
    PROMPT = "prompt"
    JOINS = (TAG, BRANCH, PROMPT)
    UNNAMED = "no_task_named"
    AMBIGUOUS = "ambiguous"
    NOT_IN_BACKLOG = "not_in_backlog"
    OTHER_PROJECT = "other_project"


class Outlay(NamedTuple):
    """What one start cost, or what a few minutes of one session's calls did."""

    session: str
    task_id: str | None
    usd: float
    tokens: int = 0
    at: float | None = None
    until: float | None = None
    basis: str = ""
    branch: str = ""
    model: str = ""
    calls: int = 0
    guessed_usd: float = 0.0
    disputed_usd: float = 0.0


@dataclass(frozen=True)
class UsageRecord:
    """All the spend in some usage logs, whether or not it was joined to a task."""

    outlays: Sequence[Outlay]
    period: tuple[float, float] | None
    """The window that they were cut to."""
    files: Mapping[str, int]
    skipped: Mapping[str, int]
    has_backlog: bool


@dataclass(frozen=True)
class History:
    """Everything that the audit knows about one ledger or log."""

    name: str
    work: Sequence[TaskHistory]
    allocations: Sequence[Allocation]
    frozen: bool = False
    """Whether the record proves that scores were written down before action."""
    dates_arrivals: bool = True
    """False if a task's first mention stands in for its arrival, so that its age is unknown."""
    scores_in_dollars: bool = False
    slots: int | None = None
    passes: Sequence[float] = ()
    """When the chooser is known to have looked and started nothing."""
    ready: Sequence[tuple[float, bool]] | None = None
    """From each time on, whether worthwhile work could be afforded. If None, it is inferred."""
    rankings: Sequence[Ranking] = ()
    concerns: Sequence[ConcernHistory] = ()
    requests: Sequence[RequestRecord] = ()
    limits: Sequence[str] = ()
    """Caveats about the source that a reader should know before trusting the findings."""
    zone: tzinfo = UTC
    usage: UsageRecord | None = None
    backlog: Sequence[Task] = ()
    """With `usage`, the tasks that a plan for the period could have chosen from."""
