"""`why`: why this dollar here and not there. It reads the record and works nothing out again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, tzinfo
from decimal import Decimal

from worthwhile.core.amounts import dollars, show_all
from worthwhile.core.times import from_micros, show_moment
from worthwhile.engine.decisions import CandidateRanked, Considered
from worthwhile.engine.journal import Turn
from worthwhile.engine.results import Grant

SHOWN = 3


@dataclass(frozen=True)
class Step:
    """One recorded decision about a task."""

    position: int
    at: datetime
    reason: str
    detail: str
    remaining: Mapping[str, Decimal]
    candidates: int
    snapshot: Considered | None
    """The task as it was frozen then. A rejected task may not be in the recorded sample."""
    grant: Grant | None
    others: tuple[Considered, ...]
    """What it beat if it was granted, and otherwise what was granted instead."""


@dataclass(frozen=True)
class Explanation:
    task_id: str
    title: str
    status: str
    steps: tuple[Step, ...]
    text: str

    def __str__(self) -> str:
        return self.text


def why(turn: Turn, name: str) -> Explanation:
    state = turn.state
    if isinstance(name, str) and name in state.grants.records and name not in state.tasks.entries:
        name = state.grants[name].task_id
    entry = state.tasks[name]
    steps = [_funded(turn, grant_id) for grant_id in entry.grants]
    if entry.id in state.decisions.standings:
        steps += _passed_over(turn, entry.id)

    reason = entry.task.reason if entry.status == "held" else entry.reason
    lines = [f"{entry.id}: {entry.task.title}" if entry.task.title else entry.id]
    lines.append(f"Status: {entry.status}" + (f" ({reason})" if reason else ""))
    for step in steps:
        lines += ["", *_told(step, state.settings.zone)]
    if not steps:
        lines += ["", "No decision on record has weighed it."]
    return Explanation(entry.id, entry.task.title, entry.status, tuple(steps), "\n".join(lines))


def _funded(turn: Turn, grant_id: str) -> Step:
    record = turn.state.grants[grant_id]
    ranked, event = turn.recorded(record.granted.decision, CandidateRanked)
    own = next(each for each in ranked.granted if each.grant_id == grant_id)
    return Step(
        position=event.position,
        at=from_micros(event.at),
        reason=own.reason_selected or "",
        detail=own.detail,
        remaining=ranked.remaining,
        candidates=ranked.candidates,
        snapshot=own,
        grant=Grant.of(turn, record),
        others=tuple(e for e in ranked.alternatives_considered if e.inclusion_probability == 1),
    )


def _passed_over(turn: Turn, task_id: str) -> Iterator[Step]:
    """Each decision since it was last funded that gave a new reason."""
    for standing in turn.state.decisions.standings[task_id]:
        ranked, event = turn.recorded(standing.decision, CandidateRanked)
        own = [each for each in ranked.alternatives_considered if each.candidate_id == task_id]
        yield Step(
            position=event.position,
            at=from_micros(event.at),
            reason=standing.denial.reason,
            detail=standing.denial.detail,
            remaining=ranked.remaining,
            candidates=ranked.candidates,
            snapshot=own[0] if own else None,
            grant=None,
            others=ranked.granted,
        )


def _told(step: Step, zone: tzinfo) -> Iterator[str]:
    verdict = f"funded as {step.grant.id}" if step.grant else "not funded"
    left = f", {show_all(step.remaining)} left" if step.remaining else ""
    yield (
        f"{show_moment(step.at, zone)}: {verdict} ({step.reason}); "
        f"event {step.position}, {step.candidates} weighed{left}"
    )
    yield f"  {step.detail}"
    if own := step.snapshot:
        guesses = f" Guessed: {', '.join(own.guessed)}." if own.guessed else ""
        option = f" by option {own.option}" if own.option else ""
        yield (
            f"  Worth {dollars(own.estimated_value)} with a {own.estimated_success:.0%} chance, "
            f"for {show_all(own.estimated_cost)}{option}.{guesses}"
        )
    queued = [other for other in step.others if other.planned]
    for other in [other for other in step.others if not other.planned][:SHOWN]:
        worth = f"net {dollars(other.net_value)} for {show_all(other.estimated_cost)}"
        if step.grant:
            lost = f"{other.reason_rejected}. {other.detail}"
            yield f"  Ahead of {other.candidate_id} ({worth}): {lost}"
        else:
            yield f"  Funded instead: {other.candidate_id} ({worth})."
    if queued:
        yield f"  Also in the plan, for later: {', '.join(each.candidate_id for each in queued)}."
    if step.grant:
        yield f"  {_ending(step.grant)}"


def _ending(grant: Grant) -> str:
    if grant.outcome is None:
        return f"Running, holding {show_all(grant.hold)}."
    cost = show_all(grant.cost) + (" (estimated)" if grant.estimated else "")
    effect = "" if grant.effect is None else f", measured effect {dollars(grant.effect)}"
    detail = f": {grant.detail.rstrip('.')}" if grant.detail else ""
    return f"Ended {grant.outcome} at a cost of {cost}{effect}{detail}."
