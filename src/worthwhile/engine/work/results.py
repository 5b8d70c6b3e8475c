"""The immutable results that the engine returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import TYPE_CHECKING, Self

from worthwhile.allocation.model.snapshot import Rejection
from worthwhile.core.amounts import NOTHING, ZERO, Totals, dollars, show, show_all
from worthwhile.core.changes import Changes
from worthwhile.core.model import FrozenDict
from worthwhile.core.task import Task
from worthwhile.engine.state.clock import clock_warning
from worthwhile.engine.state.controls import AgentPaused
from worthwhile.engine.state.grant_events import Stop
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import governor
from worthwhile.engine.work.governor import Balance
from worthwhile.engine.work.rejections import RejectedField, Rejections
from worthwhile.engine.work.waits import LongWaits, restoration_note
from worthwhile.estimates.estimate import Estimate
from worthwhile.motives.sightings import alarms


def latest_feedback(turn: Turn, task_id: str) -> str | None:
    """Return the latest feedback on any run of this task."""
    runs = (turn.state.grants[each] for each in reversed(turn.state.tasks[task_id].grants))
    return next(filter(None, (each.feedback for each in runs)), None)


@dataclass(frozen=True)
class Grant:
    """Permission to run one task within a hold and, once it is closed, the outcome."""

    id: str
    task_id: str
    option: str | None
    hold: Mapping[str, Decimal]
    holder: str | None
    status: str
    """`open`, `settled` or `expired`."""
    granted_at: datetime
    expires_at: datetime | None
    stop_reason: str | None
    detail: str | None
    """Why it was told to stop, or how it ended."""
    cost: Mapping[str, Decimal]
    """The last running total while it is open, then what was charged."""
    estimated: bool
    progress: float | None
    outcome: str | None
    effect: float | None
    closed_at: datetime | None
    log: str | None
    corrected_from: Mapping[str, Decimal] = NOTHING
    """The totals that were reported, for the resources that were then settled for less."""
    agent: str | None = None
    summary: str | None = None
    """The worker's final message."""
    cut_off: float | None = None
    """The dollars at which a report is answered with stop, if its agent has a cut-off."""
    feedback: str | None = None
    """A check's output or the owner's rejection: while it is open, of an earlier attempt, and
    then its own, for the next."""
    calls: int | None = None
    """How many model calls the gateway has made for it. None if it is not metered."""
    agent_cost: Mapping[str, Decimal] = NOTHING
    """The holder's own figures, where `cost` is the gateway's count."""
    changes: Changes | None = None
    """Where its work is kept, if it ran with `--repo`."""
    question: str | None = None
    answer: str | None = None
    """The owner's answer to its question."""
    rejection: str | None = None
    accepted: bool = False
    returned: str | None = None
    """Why its work was sent back with no blame, as for a conflict."""

    @property
    def stop(self) -> bool:
        """Whether its holder must stop spending."""
        return self.stop_reason is not None

    @classmethod
    def of(cls, turn: Turn, record: GrantRecord) -> Self:
        report, closed, stop = turn.report_of(record), record.closed, record.stop
        counted = closed or report.metered
        if closed is None:
            status, stop_reason = "open", stop.reason if stop else None
        else:
            status = Stop.EXPIRED if closed.outcome == "expired" else Stop.SETTLED
            stop_reason = stop.reason if stop else status
        return cls(
            id=record.id,
            task_id=record.task_id,
            option=record.granted.option,
            hold=record.hold,
            holder=record.granted.holder,
            status=status,
            granted_at=record.granted_at,
            expires_at=None if closed else report.expires_at,
            stop_reason=stop_reason,
            detail=closed.reason_stopped if closed else stop.detail if stop else None,
            cost=closed.actual_cost if closed else report.cost,
            estimated=bool(closed and closed.estimated),
            progress=report.progress,
            outcome=closed.outcome if closed else None,
            effect=record.effect,
            closed_at=record.closed_at,
            log=record.started.log if record.started else None,
            corrected_from=closed.corrected_from if closed else NOTHING,
            agent=record.started.agent if record.started else None,
            summary=closed.summary if closed else None,
            cut_off=record.granted.agent.cut_off if record.granted.agent else None,
            feedback=record.feedback if closed else latest_feedback(turn, record.task_id),
            changes=closed.changes if closed else None,
            question=closed.question if closed else None,
            answer=record.answer,
            rejection=record.rejection,
            accepted=record.accepted,
            returned=record.returned,
            calls=counted.calls if counted else None,
            agent_cost=counted.agent_cost if counted else NOTHING,
        )


def other_figures(grant: Grant) -> str:
    """Return a note to put after a grant's cost, if its holder gave a different figure."""
    if grant.corrected_from:
        return f" (corrected down from a reported {show_all(grant.corrected_from)})"
    own, counted = grant.agent_cost.get("usd"), grant.cost.get("usd", ZERO)
    if own is not None and abs(own - counted) > max(own, counted) / 100:
        return f" (the agent said {show('usd', own)})"
    return ""


@dataclass(frozen=True)
class Decision:
    """The result of one decision: the new grants, the grants to stop, and the rejections."""

    grants: tuple[Grant, ...]
    stops: tuple[Grant, ...]
    if TYPE_CHECKING:
        rejected: RejectedField = RejectedField()
    else:
        rejected: tuple[Rejection, ...] = RejectedField()
    """The tasks that were not funded, best first."""


def rejections_of(decision: Decision) -> Rejections:
    """Return a decision's rejections, so that a few can be read without making them all."""
    given = vars(decision)["rejected"]
    return given if isinstance(given, Rejections) else Rejections(given)


class TaskState(Task):
    """A task with its current status, spend and estimates."""

    status: str = "open"  # type: ignore[assignment]
    origin: str | None = None
    """The part of the engine that proposed the task, or None if it came from outside."""
    attempts_used: int = 0
    spent: Totals = NOTHING
    estimated_value: float = 0.0
    estimated_cost: Totals = NOTHING
    net_value: float = 0.0
    guessed: tuple[str, ...] = ()

    @classmethod
    def of(cls, turn: Turn, entry: TaskRecord, ways: Sequence[Estimate]) -> Self:
        estimate = max(ways, key=lambda way: way.net_value)
        tries = governor.tries(turn.state, entry)
        fields = dict(entry.task) | {
            "status": entry.status,
            "reason": entry.task.reason if entry.status == "held" else entry.reason,
            "origin": entry.origin,
            "attempts_used": sum(each.closed.uses_attempt for each in tries if each.closed),
            "spent": FrozenDict(turn.state.grants.cost_of(entry.grants)),
            "estimated_value": estimate.value,
            "estimated_cost": FrozenDict(estimate.cost),
            "net_value": estimate.net_value,
            "guessed": estimate.guessed,
        }
        # Mark a status that came from a run as unset, so that `add` does not take it for an edit.
        stated = entry.task.model_fields_set
        if entry.status != "held":
            stated = stated - {"status", "reason"}
        return cls.model_construct(set(stated), **fields)


@dataclass(frozen=True)
class PausedAgent:
    """An agent that runners do not launch for now, because of an outage."""

    agent: str
    cause: str
    retry_at: datetime
    detail: str
    remedy: str

    @classmethod
    def of(cls, pause: AgentPaused, zone: tzinfo) -> Self:
        outage = pause.outage
        return cls(pause.agent, outage.cause, pause.retry_at, pause.described(zone), outage.remedy)


@dataclass(frozen=True)
class AgentStatus:
    """One agent's record, over all of its runs."""

    agent: str
    tries: int
    successes: int
    """Without the work that was rejected."""
    stopped: int
    usd: float
    usd_per_success: float | None
    cut_off: float | None
    """That of its latest run."""

    @classmethod
    def all(cls, turn: Turn) -> tuple[Self, ...]:
        return tuple(
            cls(
                agent=name,
                tries=each.tries,
                successes=each.successes,
                stopped=each.stopped,
                usd=round(each.usd, 6),
                usd_per_success=round(each.usd / each.successes, 6) if each.successes else None,
                cut_off=each.cut_off,
            )
            for name, each in sorted(turn.state.learning.agents.agents.items())
        )

    def __str__(self) -> str:
        stopped = f", {self.stopped:,} stopped" if self.stopped else ""
        rate = self.usd_per_success
        cost = f"{dollars(self.usd)} spent" if rate is None else f"{dollars(rate)} for each success"
        cut_off = f"cut off at {dollars(self.cut_off)}" if self.cut_off else "no cut-off"
        counts = f"{self.successes:,} of {self.tries:,} succeeded{stopped}"
        return f"{self.agent}: {counts}; {cost}; {cut_off}"


@dataclass(frozen=True)
class Status:
    """The budget, the running work and the task counts at one moment."""

    now: datetime
    budget: tuple[Balance, ...]
    capacity: Mapping[str, Decimal]
    free_capacity: Mapping[str, Decimal]
    running: tuple[Grant, ...]
    tasks: Mapping[str, int]
    """The number of tasks with each status."""
    paused: bool
    mind_status: str
    retry_at: datetime | None
    """When a quota that blocks all work resets, or else when the first paused agent returns."""
    alarms: tuple[str, ...]
    """Warnings that concerns nearly always end in the same way."""
    events: int
    head: str
    clock_warning: str | None = None
    paused_agents: tuple[PausedAgent, ...] = ()
    pause_reason: str | None = None
    agents: tuple[AgentStatus, ...] = ()
    long_waits: LongWaits | None = None
    restored: str | None = None
    """Says so if tasks that an earlier release dropped for having waited are coming back."""
    write_back_problem: str | None = None
    keep: Mapping[str, Decimal] = NOTHING
    """The part of each limit that only urgent or pinned work may spend."""

    @property
    def kept(self) -> Mapping[str, Decimal]:
        """How much of `remaining` only urgent or pinned work may spend."""
        return governor.still_kept(self.remaining, self.keep)

    @property
    def remaining(self) -> Mapping[str, Decimal]:
        """What is left of each resource, in its tightest window."""
        return governor.tightest(self.budget)

    @classmethod
    def of(cls, turn: Turn) -> Self:
        state = turn.state
        out = sorted(state.controls.outages(turn.now).values(), key=lambda each: each.retry_at)
        first_back = next((each.retry_at for each in out if each.retry_at > turn.now), None)
        return cls(
            now=turn.now,
            budget=tuple(governor.balances(turn)),
            capacity=governor.limited(state.settings.capacity),
            free_capacity=FrozenDict(governor.free_capacity(state)),
            running=tuple(Grant.of(turn, record) for record in state.grants.open()),
            tasks=FrozenDict(state.tasks.counts()),
            paused=state.controls.paused is not None,
            mind_status=state.controls.mind_status,
            retry_at=state.controls.suspended_until(turn.now) or first_back,
            alarms=alarms(state.concerns.rites),
            events=state.position - len(turn.events),
            head=turn.committed_head,
            clock_warning=clock_warning(state, turn.clock),
            paused_agents=tuple(PausedAgent.of(each, state.settings.zone) for each in out),
            pause_reason=state.controls.paused.reason if state.controls.paused else None,
            agents=AgentStatus.all(turn),
            long_waits=LongWaits.of(turn),
            restored=restoration_note(turn),
            write_back_problem=state.write_backs.problem,
            keep=state.settings.keep,
        )
