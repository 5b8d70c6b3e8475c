"""Writing a decision down. It is kept apart from the policy, which cannot write."""

import heapq
from dataclasses import dataclass
from typing import Any, Self

from worthwhile.allocation.choose import best_first
from worthwhile.allocation.snapshot import Choice, Rejection, Snapshot
from worthwhile.core.amounts import dollars, show_all
from worthwhile.core.errors import ConflictError
from worthwhile.core.events import canonical, digest, tiebreak
from worthwhile.engine import governor
from worthwhile.engine.decisions import (
    CandidateRanked,
    Considered,
    Denial,
    ResourceDenied,
    ResourceRequested,
)
from worthwhile.engine.governor import Admitted
from worthwhile.engine.grants import GrantRecord, Reservation, ResourceGranted
from worthwhile.engine.journal import Turn
from worthwhile.engine.results import Decision, Grant
from worthwhile.engine.survey import Terms
from worthwhile.engine.tasks import Entry
from worthwhile.estimates.estimate import Estimate, cost_group

BEST_REJECTED = 8
BEST_QUEUED = 4
SAMPLED = 8
# An agent may give every heartbeat a key, so a large backlog is not written out each time.
MOST_REPEATED = 200


def repeat(turn: Turn, terms: Terms, requested: str | None = None) -> Decision | None:
    """The decision that was made under this key, if any, with its grants as they now stand."""
    if terms.key not in turn.state.decisions.keys:
        return None
    ranked, _ = turn.recorded(turn.state.decisions.keys[terms.key], CandidateRanked)
    if ranked.requested != requested:
        use = f"a request for {ranked.requested}" if ranked.requested else "a decision"
        raise ConflictError(f"key {terms.key!r} was already used for {use}; give a new key")
    grants = turn.state.grants
    return Decision(
        grants=tuple(
            Grant.of(turn, grants[each.grant_id]) for each in ranked.granted if each.grant_id
        ),
        stops=tuple(Grant.of(turn, grants[grant_id]) for grant_id in ranked.stops),
        rejected=ranked.answer,
    )


@dataclass(frozen=True)
class Ruling:
    """A choice that has been through the governor."""

    terms: Terms
    snapshot: Snapshot
    choice: Choice
    asked: ResourceRequested | None
    admitted: list[Admitted]
    rejected: tuple[Rejection, ...]
    stops: tuple[Grant, ...]

    @classmethod
    def of(
        cls,
        turn: Turn,
        terms: Terms,
        snapshot: Snapshot,
        choice: Choice,
        asked: ResourceRequested | None = None,
    ) -> Self:
        admitted, refused = governor.admit(turn, choice.picks[: terms.limit])
        stops = tuple(
            Grant.of(turn, record)
            for record in turn.state.grants.open()
            if record.stop and terms.holder in (None, record.granted.holder)
        )
        rejected = best_first([*choice.rejected, *refused]) if refused else choice.rejected
        return cls(terms, snapshot, choice, asked, admitted, rejected, stops)

    @property
    def answer(self) -> tuple[Rejection, ...]:
        """The alternatives to a request go on the record, but the agent asked about one task."""
        if self.asked is None:
            return self.rejected
        return tuple(each for each in self.rejected if each.task_id == self.asked.task_id)

    @property
    def gist(self) -> str:
        return " ".join(f"{each.task_id} {each.reason}" for each in self.answer[:1])

    def is_news(self, turn: Turn) -> bool:
        """An idle agent decides all day, and the same idleness is written down once."""
        if self.admitted or self.terms.key is not None:
            return True
        return self.gist != turn.state.decisions.idle_gist or bool(self._new_denials(turn))

    def unrecorded(self, turn: Turn) -> Decision:
        facts = self._grants(turn, decision=0)
        records = [GrantRecord(fact, [Reservation(0, turn.now, fact.hold)]) for fact in facts]
        return Decision(tuple(Grant.of(turn, each) for each in records), self.stops, self.answer)

    def record(self, turn: Turn) -> Decision:
        decision = self.unrecorded(turn)
        if self.is_news(turn):
            denials = self._new_denials(turn)
            causes = [turn.record(self.asked)] if self.asked else []
            position = turn.record(self._ranked(turn), *causes)
            for fact in self._grants(turn, position):
                turn.record(fact, position, turn.state.tasks[fact.task_id].position)
            if denials:
                turn.record(ResourceDenied(denials=denials), position)
        return decision

    def _new_denials(self, turn: Turn) -> tuple[Denial, ...]:
        standings, tasks = turn.state.decisions.standings, turn.state.tasks
        return tuple(
            Denial(task_id=r.task_id, reason=r.reason, detail=r.detail, net_value=r.net_value)
            for r in self.answer
            if r.task_id not in standings or standings[r.task_id][-1].denial.reason != r.reason
            if r.task_id in tasks.unfinished and not tasks[r.task_id].running
        )

    def _grants(self, turn: Turn, decision: int) -> list[ResourceGranted]:
        facts = []
        for number, each in enumerate(self.admitted):
            task, way = each.pick.task, each.pick.estimate
            fact = ResourceGranted(
                grant_id=turn.state.grants.next_id(number),
                task_id=task.id,
                decision=decision,
                option=way.option,
                holder=self.terms.holder,
                hold=dict(each.hold),
                needs=dict(way.needs),
                expires_at=turn.now + turn.state.settings.lease,
                awaits_launch=self.terms.holder in turn.state.controls.runners,
                claimed_cost=dict(way.claimed),
                cost_group=cost_group(task, guessed="cost" in way.guessed),
                minutes=way.minutes,
                gain=each.pick.net_value + each.pick.unlocked_value + way.price,
            )
            facts.append(fact)
        return facts

    def _ranked(self, turn: Turn) -> CandidateRanked:
        everything = sorted((c.task.id, c.best.net_value) for c in self.snapshot.candidates)
        return CandidateRanked(
            holder=self.terms.holder,
            key=self.terms.key,
            requested=self.asked.task_id if self.asked else None,
            remaining=dict(governor.limited(governor.remaining(turn))),
            free_capacity=dict(governor.free_capacity(turn.state)),
            granted=tuple(self._granted(turn, *pair) for pair in enumerate(self.admitted)),
            alternatives_considered=self._alternatives(turn),
            stops=tuple(grant.id for grant in self.stops),
            candidates=len(everything),
            candidates_digest=digest(canonical(everything)),
            bound=self.choice.bound,
            proved=self.choice.proved,
            gist=self.gist,
            answer=() if self.terms.key is None else self.answer[:MOST_REPEATED],
        )

    def _granted(self, turn: Turn, number: int, admitted: Admitted) -> Considered:
        pick = admitted.pick
        worth = f"expected net value {dollars(pick.net_value)} for {show_all(pick.estimate.cost)}"
        if self.asked:
            reason, detail = "requested", f"The agent asked for it: {worth}."
        elif pick.task.pinned:
            reason, detail = "pinned", f"The operator pinned it: {worth}."
        elif pick.unlocks:
            reason, detail = "prerequisite", f"It unlocks {pick.unlocks}. By itself: {worth}."
        else:
            reason, detail = "best_value", f"It is in the best set that fits: {worth}."
        return _considered(
            turn.state.tasks[pick.task.id],
            pick.estimate,
            net_value=pick.net_value,
            grant_id=turn.state.grants.next_id(number),
            resource_committed=admitted.hold,
            reason_selected=reason,
            detail=detail,
        )

    def _alternatives(self, turn: Turn) -> tuple[Considered, ...]:
        """The best of those that could have been chosen, and an even sample of all the others."""
        ways = {(c.task.id, way.option): way for c in self.snapshot.candidates for way in c.ways}
        ways |= {(pick.task.id, pick.estimate.option): pick.estimate for pick in self.choice.picks}
        barred = {each.task.id for each in self.snapshot.candidates if each.barred}
        asked = self.asked.task_id if self.asked else None
        # Work that only waits its turn must not crowd out the work that really lost.
        queued = {each.task_id for each in [r for r in self.rejected if r.planned][BEST_QUEUED:]}
        ranked = sorted(
            self.rejected,
            key=lambda r: (r.task_id != asked, r.task_id in barred, r.task_id in queued),
        )
        best, rest = ranked[:BEST_REJECTED], ranked[BEST_REJECTED:]
        seed = f"{self.snapshot.seed}:{turn.state.position}"
        sample = heapq.nsmallest(SAMPLED, rest, key=lambda each: tiebreak(seed, each.task_id))
        chances = [1.0] * len(best) + [len(sample) / len(rest) for _ in sample]
        return tuple(
            _considered(
                turn.state.tasks[each.task_id],
                ways[each.task_id, each.option],
                net_value=each.net_value,
                reason_rejected=each.reason,
                detail=each.detail,
                planned=each.planned,
                inclusion_probability=chance,
            )
            for each, chance in zip([*best, *sample], chances, strict=True)
        )


def _considered(entry: Entry, way: Estimate, **verdict: Any) -> Considered:
    task = entry.task
    return Considered(
        candidate_id=task.id,
        candidate_type=task.kind,
        source=task.source,
        project=task.project,
        concern_id=task.concern,
        operator_priority=task.pinned,
        board_priority=task.priority,
        created_at=task.created_at,
        seen_at=entry.seen_at,
        deadline=task.deadline,
        option=way.option,
        estimated_value=way.value,
        estimated_success=way.success,
        estimated_cost=dict(way.cost),
        estimated_minutes=way.minutes,
        estimated_uncertainty=round(way.uncertainty, 4),
        guessed=way.guessed,
        **verdict,
    )
