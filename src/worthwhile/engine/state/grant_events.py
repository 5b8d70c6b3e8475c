"""The events of a grant."""

from datetime import datetime
from typing import Literal

from worthwhile.core.amounts import NOTHING, Totals
from worthwhile.core.changes import Changes
from worthwhile.core.events import Fact
from worthwhile.core.model import FrozenDict
from worthwhile.estimates.agent_runs import AgentTerms
from worthwhile.estimates.learning import Claim

Outcome = Literal["completed", "failed", "paused", "abandoned"]


class Stop:
    """Why a grant was told to stop. The set is open."""

    OVER_BUDGET = "over_budget"
    OVER_TASK_LIMIT = "over_task_limit"
    NOT_WORTHWHILE = "not_worthwhile"
    CUT_OFF = "cut_off"
    DROPPED = "dropped"
    COMPLETED_ELSEWHERE = "completed_elsewhere"
    PAUSED = "paused"
    EXPIRED = "expired"
    SETTLED = "settled"
    TOO_COSTLY = (OVER_BUDGET, OVER_TASK_LIMIT, NOT_WORTHWHILE)


class GrantFact(Fact):
    grant_id: str
    task_id: str


class ResourceGranted(GrantFact):
    TYPE = "resource_granted"

    decision: int
    option: str | None
    holder: str | None
    hold: Totals
    needs: Totals
    expires_at: datetime
    awaits_launch: bool
    """True for a runner's grant, which costs nothing until `task_started`."""
    claim: Claim
    minutes: float
    gain: float
    """What finishing is expected to return, in dollars, before cost."""
    premium: float = 0.0
    """The part of `gain` that is not the task's own outcome, such as what it unlocks."""
    resumed_from: float = 0.0
    origin: str | None = None
    concern: str | None = None
    approach: str | None = None
    agent: AgentTerms | None = None
    """Set if the option is an agent that has a record of its own."""
    urgent: bool = False


class TaskStarted(GrantFact):
    """A worker is launched. This is written first, so that no process runs unrecorded."""

    TYPE = "task_started"
    STIMULUS = True

    slot: int
    log: str
    agent: str | None = None
    """The agent's name, as given to `--agent`."""


class HoldRaised(GrantFact):
    TYPE = "hold_raised"

    reported: Totals
    added: Totals
    progress: float | None = None


class TaskPreempted(GrantFact):
    """The holder has been told to stop."""

    TYPE = "task_preempted"

    reason: str
    detail: str
    still_to_come: Totals = NOTHING
    """What finishing was expected to cost, if that was too much for what it returns."""


class GrantClosed(GrantFact):
    """A grant's outcome and actual cost. A second one for the same grant corrects the first."""

    outcome: str
    actual_cost: Totals
    estimated: tuple[str, ...]
    """The resources whose cost nobody stated, and which were charged at the hold."""
    wall_time: float
    worker_time: float
    machine_class: str | None
    measured_effect: float | None
    reason_stopped: str | None
    follow_up_created: tuple[str, ...]
    uses_attempt: bool
    task_finished: str | None
    """The task's final status from now on, or None if it can be tried again."""
    progress: float | None = None
    headway: float | None = None
    """The share of its concern's problem that this attempt solved."""
    reported: Totals = NOTHING
    """The highest running totals that its holder gave."""
    summary: str | None = None
    """The worker's final message."""
    outage: str | None = None
    """The cause of the outage that ended it. Nothing is learned from such a run."""
    feedback: str | None = None
    """What the next attempt should know, such as the output of the check that failed."""
    false_start: bool = False
    """It failed at once, or having spent nothing, which may be the fault of the agent's set-up."""
    calls: int | None = None
    """How many model calls the gateway made for it. None if it was not metered."""
    agent_cost: Totals = NOTHING
    """The holder's own figures, where the gateway's count was charged instead."""
    for_review: bool = False
    """Whether a runner did it for the owner, who is then shown how it ended."""
    changes: Changes | None = None
    check_output: str | None = None
    """The end of what `--check` printed."""
    question: str | None = None
    """What the worker asks the owner. Its task waits for the answer."""

    @property
    def corrected_from(self) -> Totals:
        """The reported totals that are above what was charged."""
        charged = self.actual_cost
        return FrozenDict({n: size for n, size in self.reported.items() if size > charged[n]})

    @property
    def known_cost(self) -> Totals:
        return {name: size for name, size in self.actual_cost.items() if name not in self.estimated}


class TaskCompleted(GrantClosed):
    TYPE = "task_completed"
    STIMULUS = True


class TaskFailed(GrantClosed):
    TYPE = "task_failed"
    STIMULUS = True


class TaskPaused(GrantClosed):
    TYPE = "task_paused"
    STIMULUS = True


class TaskAbandoned(GrantClosed):
    TYPE = "task_abandoned"
    STIMULUS = True


class GrantExpired(GrantClosed):
    TYPE = "grant_expired"


CLOSINGS: dict[str, type[GrantClosed]] = {
    "completed": TaskCompleted,
    "failed": TaskFailed,
    "paused": TaskPaused,
    "abandoned": TaskAbandoned,
    "expired": GrantExpired,
}


def as_recorded(closed: GrantClosed) -> GrantClosed:
    """Restore a closing's event class, which a checkpoint does not store."""
    return CLOSINGS[closed.outcome](**dict(closed))


class OutcomeMeasured(GrantFact):
    TYPE = "outcome_measured"
    STIMULUS = True

    measured_effect: float
    rejection: str | None = None
    """The operator's reason, if they rejected the work."""
    accepted: bool = False
    """Whether the operator accepted the work. That takes it to be worth what was claimed."""
    merged: str | None = None
    """The commit of the target branch that first had the accepted work."""

    @property
    def is_verdict(self) -> bool:
        """Whether it says if the work is good, and not what it is worth."""
        return self.accepted or self.rejection is not None


class WorkReturned(GrantFact):
    """Completed work has to be redone, through no fault of its agent."""

    TYPE = "work_returned"

    reason: str


class QuestionAnswered(GrantFact):
    TYPE = "question_answered"

    answer: str
