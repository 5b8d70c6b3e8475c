"""Building the record of each candidate in a decision, as known before anything was spent."""

import random
from collections.abc import Sequence
from typing import Any

from worthwhile.allocation.model.snapshot import Choice, Pick, Rejection, Snapshot
from worthwhile.core.amounts import dollars, show_all
from worthwhile.core.times import micros
from worthwhile.engine.concerns import ideas, signals, stuck
from worthwhile.engine.state.decisions import Considered, Learned
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work.governor import Admitted
from worthwhile.estimates.estimate import Adjustment, Estimate
from worthwhile.estimates.learning import COST, Profile, findings
from worthwhile.estimates.track_records import SUCCESS
from worthwhile.motives.concerns import LAST_RITES
from worthwhile.motives.exploration.events import ORIGIN as EXPLORATION

# These figures come from an agent's own record, and not from the track records.
OF_THE_AGENT = (SUCCESS, COST + "usd")
BEST_REJECTED = 8
BEST_QUEUED = 4
SAMPLED = 8
MOST_PREFERRED = 4
SELECTED = (
    "best_value",
    "prerequisite",
    "information",
    "investment",
    "retest",
    "trial",
    "reserve",
    "pinned",
    "urgent",
    "requested",
    "forced",
)
"""The reasons for which a task can be funded."""
_ORIGINS = {
    signals.ORIGIN: "concern",
    stuck.ORIGIN: "concern",
    ideas.ORIGIN: EXPLORATION,
    EXPLORATION: EXPLORATION,
    "drive": "drive",
}


def granted(turn: Turn, admitted: Sequence[Admitted], *, requested: bool) -> tuple[Considered, ...]:
    return tuple(
        _picked(
            turn,
            each.pick,
            requested,
            grant_id=turn.state.grants.next_id(number),
            resource_committed=each.hold,
        )
        for number, each in enumerate(admitted)
    )


def preferred(turn: Turn, picks: Sequence[Pick]) -> tuple[Considered, ...]:
    known = [pick for pick in picks if pick.task.id in turn.state.tasks.entries]
    return tuple(_picked(turn, pick, requested=False) for pick in known[:MOST_PREFERRED])


def _picked(turn: Turn, pick: Pick, requested: bool, **grant: Any) -> Considered:
    task, adjustments = pick.task, pick.estimate.adjustments
    worth = f"expected net value {dollars(pick.net_value)} for {show_all(pick.estimate.cost)}"
    if requested:
        reason, detail = "requested", f"The agent asked for it: {worth}."
    elif task.pinned and not turn.state.tasks[task.id].task.pinned:
        reason, detail = "forced", f"This fork forces it in: {worth}."
    elif task.pinned:
        reason, detail = "pinned", f"The operator pinned it: {worth}."
    elif task.id in turn.state.concerns.urgent_work():
        reason, detail = "urgent", f"Its concern is urgent: {worth}."
    elif pick.informs:
        reason, detail = (
            "information",
            f"Its answer decides whether to run {pick.informs}: {worth}.",
        )
    elif pick.unlocks or pick.unlocked_value > max(pick.net_value, 0):
        later = pick.unlocks or "later work"
        reason, detail = "prerequisite", f"It unlocks {later}. By itself: {worth}."
    elif Adjustment.RETEST in adjustments:
        reason, detail = "retest", "Its source's record is poor but old, and the money is spare."
    elif Adjustment.TRIAL in adjustments:
        reason, detail = (
            "trial",
            f"Little is known yet of work with its labels or project: {worth}.",
        )
    elif Adjustment.RESERVE in adjustments:
        reason, detail = "reserve", f"Work of the kind {task.kind} is owed its reserve: {worth}."
    elif adjustments.get(Adjustment.IMPROVEMENT, 0) > max(pick.net_value / 2, 0):
        later = dollars(adjustments[Adjustment.IMPROVEMENT])
        reason, detail = "investment", f"It adds {later} to later work. With that: {worth}."
    else:
        basis = ", going by guessed values" if "value" in pick.estimate.guessed else ""
        reason, detail = "best_value", f"It is in the best set that fits{basis}: {worth}."
    verdict = {"net_value": pick.net_value, "reason_selected": reason, "detail": detail}
    return _considered(turn, turn.state.tasks[task.id], pick.estimate, **verdict, **grant)


def alternatives(
    turn: Turn, snapshot: Snapshot, choice: Choice, rejected: Sequence[Rejection], asked: str | None
) -> tuple[Considered, ...]:
    """Return records of the best rejected candidates, and of a uniform sample of the rest."""
    candidates = {each.task.id: each for each in snapshot.candidates}
    # Work that only waits its turn must not crowd out the work that really lost.
    queued = {each.task_id for each in [r for r in rejected if r.planned][BEST_QUEUED:]}

    def rank(each: Rejection) -> tuple[bool, ...]:
        blocked = candidates[each.task_id].blocker is not None
        return each.task_id != asked, blocked, each.task_id in queued

    # A stale choice may name a task that was proposed only on a draft.
    known = candidates.keys() & turn.state.tasks.entries.in_memory.keys()
    ranked = sorted((each for each in rejected if each.task_id in known), key=rank)
    best, rest = ranked[:BEST_REJECTED], ranked[BEST_REJECTED:]
    unlisted = choice.unlisted
    others = len(rest) + (unlisted.count() if unlisted else 0)
    draw = random.Random(f"{snapshot.seed}:{turn.state.position}")
    sample = []
    for number in draw.sample(range(others), min(SAMPLED, others)):
        if unlisted and number >= len(rest):
            candidate, rejection = unlisted.nth(number - len(rest))
            candidates[rejection.task_id] = candidate
            sample.append(rejection)
        else:
            sample.append(rest[number])
    chances = [1.0] * len(best) + [len(sample) / others for _ in sample]

    def considered(each: Rejection, chance: float) -> Considered:
        candidate = candidates[each.task_id]
        way = next((way for way in candidate.ways if way.option == each.option), candidate.best)
        return _considered(
            turn,
            turn.state.tasks[each.task_id],
            choice.weighed.get((each.task_id, each.option), way),
            net_value=each.net_value,
            reason_rejected=each.reason,
            detail=each.detail,
            planned=each.planned,
            tied=each.tied,
            inclusion_probability=chance,
        )

    return tuple(map(considered, [*best, *sample], chances))


def origin_of(turn: Turn, entry: TaskRecord) -> str:
    """Return the origin to record for a task, such as `operator`, `concern` or `board`."""
    task, concerns = entry.task, turn.state.concerns.live
    concern = concerns.get(task.concern or f"starved:{entry.id}")
    if concern and concern.status == LAST_RITES and concern.action_id == entry.id:
        return "last_rites"
    if entry.origin:
        return _ORIGINS.get(entry.origin, "exploration")
    if task.pinned or task.source == "operator":
        return "operator"
    if task.informs:
        return "curiosity"
    if concern:
        return "concern"
    return "board" if entry.layers.keys() - {"edits", "labels"} else "event"


def _considered(turn: Turn, entry: TaskRecord, way: Estimate, **verdict: Any) -> Considered:
    task, state = entry.task, turn.state
    concern = state.concerns.live.get(task.concern or "")
    half_life = state.settings.concerns.half_life
    tried = task.concern in state.learning.problems.unsolved
    value, adjustments = way.value / way.preference, dict(way.adjustments)
    if way.preference != 1:
        adjustments[Adjustment.PREFERENCE] = way.reach * way.success * (way.value - value)
    return Considered(
        candidate_id=task.id,
        candidate_type=task.kind,
        source=task.source,
        project=task.project,
        origin=origin_of(turn, entry),
        concern_id=task.concern,
        salience_charge=concern.charge_at(turn.now, half_life) if concern else None,
        drive_values=state.persona.agenda.drive_values(task.id),
        curiosity_value=way.value if task.informs else None,
        stuckness=stuck.diagnosis_of(turn, task.concern).state if task.concern and tried else None,
        operator_priority=task.pinned,
        board_priority=task.priority,
        created_at=task.created_at,
        seen_at=entry.seen_at,
        deadline=task.deadline,
        option=way.option,
        estimated_value=value,
        estimated_success=way.success,
        estimated_cost=dict(way.cost),
        estimated_minutes=way.minutes,
        estimated_uncertainty=round(way.uncertainty, 4),
        guessed=way.guessed,
        cut_off=way.agent.cut_off if way.agent else None,
        why_this_agent=way.agent.note if way.agent else None,
        adjustments=adjustments or None,
        preferences=state.settings.steering.preferences(task) or None,
        # Evidence is kept only for the funded and the best rejected, which users ask about.
        learned=learned(turn, entry, way) if verdict.get("inclusion_probability", 1) == 1 else None,
        **verdict,
    )


def learned(turn: Turn, entry: TaskRecord, way: Estimate) -> dict[str, Learned] | None:
    """Return the figures that the track records correct, or None if the claim is unchanged."""
    if way.stated is None:
        return None
    claim = way.claim
    claims = {"value": claim.value, "success": claim.success, "minutes": claim.minutes}
    claims |= {COST + name: float(size) for name, size in claim.hold.items()}
    records, profile = turn.state.learning.records, Profile.of(entry.task, way)
    return {
        name: Learned(claimed=claims[name], ratio=each.ratio, error=each.error, runs=each.runs)
        for name, each in findings(records, profile, claim.hold, micros(turn.now)).items()
        if each.ratio != 1 and not (way.agent and name in OF_THE_AGENT)
    }
