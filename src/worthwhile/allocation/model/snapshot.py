"""The snapshot that a policy is given, and the choice that it returns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple, Protocol

from worthwhile.allocation.model.outlook import Outlook
from worthwhile.core.amounts import NOTHING, Quantities, Totals
from worthwhile.core.task import Task
from worthwhile.estimates.estimate import Estimate


class Reason:
    """Why a task was not funded. The set is open: later releases may add to it."""

    HELD = "held"
    EXCLUDED = "excluded"
    MISSING_PREREQUISITE = "missing_prerequisite"
    DEPENDENCY_CYCLE = "dependency_cycle"
    BLOCKED = "blocked"
    NOT_YET = "not_yet"
    DEADLINE = "deadline"
    NOT_WORTHWHILE = "not_worthwhile"
    OVER_BUDGET = "over_budget"
    OVER_TASK_LIMIT = "over_task_limit"
    OVER_ALLOWANCE = "over_allowance"
    OUTBID = "outbid"
    PACED = "paced"
    CAN_WAIT = "can_wait"
    AWAITING_ANSWER = "awaiting_answer"
    CLAIMED = "claimed"
    NOT_STUCK = "not_stuck"
    STUCK = "stuck"
    NOTHING_NEW = "nothing_new"
    NO_IDEATOR = "no_ideator"
    NO_CAPACITY = "no_capacity"
    NO_TIME = "no_time"
    PAUSED = "paused"
    QUOTA = "quota"
    MIND_INACTIVE = "mind_inactive"
    NOT_OPEN = "not_open"
    NOT_REQUESTED = "not_requested"
    REVIEW_FULL = "review_full"
    TWIN = "twin"
    FLAPPING = "flapping"
    ON_MERIT = (OUTBID, PACED, CAN_WAIT, NO_CAPACITY, NO_TIME)
    """The reasons which mean that a task was worth doing, but other work came first."""
    RULED_OUT = (HELD, EXCLUDED)
    """The reasons which mean that a task did not compete."""


class Blocker(NamedTuple):
    """Why a task cannot be funded or must stop: a code, and a sentence for the operator."""

    reason: str
    detail: str


@dataclass(frozen=True, slots=True)
class Rejection:
    """A task that a decision did not fund, and why."""

    task_id: str
    reason: str
    detail: str
    net_value: float = 0.0
    """The expected net value of the task's best option."""
    planned: bool = False
    """True if the budget is kept for it, and it only has to wait its turn."""
    option: str | None = None
    cost: Totals = NOTHING
    """The expected cost of that option."""
    guessed: bool = False
    """True if the task states no value, so that `net_value` is a guess."""
    tied: bool = False
    """True if a task with the same figures was funded. The choice between them was by lot."""

    @classmethod
    def of(
        cls,
        task: Task,
        way: Estimate,
        reason: str,
        detail: str,
        net_value: float,
        *,
        planned: bool = False,
        tied: bool = False,
    ) -> "Rejection":
        guessed = "value" in way.guessed
        return cls(task.id, reason, detail, net_value, planned, way.option, way.cost, guessed, tied)

    @property
    def in_words(self) -> str:
        return reason_in_words(self.reason, guessed=self.guessed, tied=self.tied)


def reason_in_words(reason: str, *, guessed: bool, tied: bool) -> str:
    """Return a reason as people are shown it. Only a stated value is said to be outbid."""
    if tied:
        return "tied"
    return "ranked lower" if guessed and reason == Reason.OUTBID else reason


@dataclass(slots=True)
class Candidate:
    """A waiting task, with an estimate for each way to run it."""

    task: Task
    ways: tuple[Estimate, ...]
    blocker: Blocker | None = None
    """Why the task may not be chosen whatever it is worth, or None if it may."""
    patient: bool = True
    """False if it must not be put off to a later window."""
    may_interrupt: bool = True
    urgent: bool = False

    @property
    def comes_first(self) -> bool:
        """Whether it is funded before all ordinary work."""
        return self.urgent or self.task.pinned

    @property
    def best(self) -> Estimate:
        if len(self.ways) == 1:
            return self.ways[0]
        return max(self.ways, key=lambda way: way.net_value)

    def valued(self, ways: Iterable[Estimate]) -> "Candidate":
        """Return a copy with these estimates."""
        return Candidate(
            self.task, tuple(ways), self.blocker, self.patient, self.may_interrupt, self.urgent
        )

    def rejected(self, reason: str, detail: str, *, tied: bool = False) -> Rejection:
        way = self.best
        return Rejection.of(self.task, way, reason, detail, way.net_value, tied=tied)


@dataclass(frozen=True, slots=True)
class Incumbent:
    """The figures needed to choose between continuing and stopping a running task."""

    rest: Estimate
    """The estimate for continuing it to the end."""
    candidate: Candidate
    """The candidate that it would become if it stopped now."""
    unspent: Quantities
    """The part of its hold that it has not spent."""
    refund: Quantities
    """The part of `unspent` that stopping would return to the budget."""
    penalty: float
    """Dollars that stopping loses, apart from progress."""
    stalled: bool = False
    """Whether one of its prerequisites is not completed."""
    protected: bool = False
    """Whether a policy may not stop it."""
    stopping: bool = False
    """Whether it has already been told to make way for other work."""


@dataclass(frozen=True, slots=True)
class Running:
    needs: Quantities
    left: timedelta
    work: Incumbent | None = None


@dataclass(frozen=True)
class Snapshot:
    """Everything that a policy may use to make one decision."""

    now: datetime
    candidates: tuple[Candidate, ...]
    remaining: Quantities
    capacity: Quantities = NOTHING
    horizon: timedelta | None = None
    foresight: timedelta = timedelta()
    """With no horizon, how far off a start may be for budget to be kept for it."""
    all_start_now: bool = False
    running: Mapping[str, Running] = field(default_factory=dict)
    finished: Mapping[str, str] = field(default_factory=dict)
    """The status of each finished task that some candidate waits for."""
    limit: int | None = None
    """The most picks that may start."""
    seed: int = 0
    zone: tzinfo = UTC
    outlook: Outlook = field(default_factory=Outlook)
    cut_offs: bool = True
    """Whether an agent's run may be given a cut-off."""
    lots: frozenset[str] = frozenset()
    """The candidates that stand for many tasks each. They compete for money, and never start."""
    kept: Quantities = NOTHING
    """What is left of the budget beyond `remaining`, and is kept for urgent and pinned work."""


@dataclass(slots=True)
class Pick:
    """A task that a policy has chosen, with the estimate of the chosen option."""

    task: Task
    estimate: Estimate
    net_value: float
    start: timedelta | None = None
    unlocks: str | None = None
    """The better pick that waits for this one, if that is why it ranks where it does."""
    unlocked_value: float = 0.0
    """The net value of the best chain of picks that waits for it."""
    informs: str | None = None
    """The task that waits for this one's answer."""
    holder: str | None = None
    """Who is to run it, if not whoever asked for the decision."""

    def rejected(self, reason: str, detail: str, *, planned: bool = False) -> Rejection:
        way = self.estimate
        return Rejection.of(self.task, way, reason, detail, self.net_value, planned=planned)


@dataclass(frozen=True, slots=True)
class Interruption:
    PREEMPTED = "preempted"
    RESIZED = "resized"
    AWAITING_ANSWER = "awaiting_answer"
    NO_LONGER_PAYS = "no_longer_pays"

    task_id: str
    reason: str
    detail: str


class Unlisted(Protocol):
    """The rejected tasks of a large backlog that the policy did not see one by one."""

    def any_could_start(self, spare: Quantities) -> bool:
        """Return whether one is ready, and is in the plan or fits what the plan leaves.

        `spare` is what the listed part of the plan leaves.
        """

    def count(self, planned: bool | None = None) -> int:
        """Return how many there are, or how many are or are not in the plan."""

    def best(self, count: int, planned: bool | None = None) -> list[Rejection]:
        """Return the `count` with the highest net value, in no order."""

    def find(self, task_id: str) -> Rejection | None:
        """Return one task's rejection, if it is among them."""

    def changed(self) -> list[Rejection]:
        """Return those whose reason differs from the last one on record."""

    def nth(self, number: int) -> tuple[Candidate, Rejection]:
        """Return one of them, counting in the seeded order."""

    def digest(self) -> str:
        """Return a hash of which tasks they are, and of their net values."""


@dataclass(frozen=True)
class Choice:
    """A policy's answer: what to start, what to stop, and why the rest was rejected."""

    picks: tuple[Pick, ...]
    """The tasks to start, most important first."""
    rejected: tuple[Rejection, ...]
    bound: float | None
    proved: bool
    stops: tuple[Interruption, ...] = ()
    worth: float = 0.0
    """The net value of the whole plan, including what starts later."""
    first: tuple[Pick, ...] = ()
    """The picks that would start as soon as there is room, if there were no `limit`."""
    shadow_price: float = 0.0
    unlisted: Unlisted | None = None
    weighed: Mapping[tuple[str, str | None], Estimate] = field(default_factory=dict)
    """By task and option, the ways that the policy adjusted, as it then saw them."""

    @property
    def net_value(self) -> float:
        return sum((pick.net_value for pick in self.picks), 0.0)


class Policy(Protocol):
    def __call__(self, snapshot: Snapshot, /) -> Choice:
        """Pick what to start now. The governor checks every pick before it is granted."""
