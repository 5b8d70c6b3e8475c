"""Recording a decision. This is kept apart from the policy, which cannot write."""

from dataclasses import dataclass, replace
from typing import Self

from worthwhile.allocation.model.snapshot import Choice, Rejection
from worthwhile.allocation.solver.choose import best_first
from worthwhile.core.errors import ConflictError
from worthwhile.core.events import canonical, digest
from worthwhile.engine.concerns import ideas
from worthwhile.engine.deciding import considered
from worthwhile.engine.deciding.build import build
from worthwhile.engine.deciding.estimating import progress_kept
from worthwhile.engine.deciding.situation import Situation
from worthwhile.engine.deciding.snapshot import DecisionOptions
from worthwhile.engine.state.decisions import (
    Asked,
    CandidateRanked,
    Denial,
    ResourceDenied,
    ResourceRequested,
)
from worthwhile.engine.state.grant_events import ResourceGranted
from worthwhile.engine.state.grants import GrantRecord, Reservation
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import governor
from worthwhile.engine.work.governor import Admitted
from worthwhile.engine.work.rejections import Rejections
from worthwhile.engine.work.reporting import ask_to_stop
from worthwhile.engine.work.results import Decision, Grant
from worthwhile.estimates.learning import Claim

# The most rejections stored with a keyed decision, as an agent may give every poll a key.
MOST_REPEATED = 200


def repeat(turn: Turn, options: DecisionOptions, requested: str | None = None) -> Decision | None:
    """Return the decision already made under this key, if any, with its grants up to date."""
    if options.key is None or options.key not in turn.state.decisions.keys:
        return None
    ranked, _ = turn.recorded(turn.state.decisions.keys[options.key], CandidateRanked)
    if ranked.requested != requested:
        use = f"a request for {ranked.requested}" if ranked.requested else "a decision"
        raise ConflictError(f"key {options.key!r} was already used for {use}; give a new key")
    grants = turn.state.grants
    return Decision(
        grants=tuple(
            Grant.of(turn, grants[each.grant_id]) for each in ranked.granted if each.grant_id
        ),
        stops=tuple(Grant.of(turn, grants[grant_id]) for grant_id in ranked.stops),
        rejected=ranked.answer,
    )


@dataclass(frozen=True)
class CheckedChoice:
    """A choice that has been through the governor."""

    options: DecisionOptions
    situation: Situation
    choice: Choice
    asked: ResourceRequested | None
    admitted: list[Admitted]
    rejected: tuple[Rejection, ...]
    stops: tuple[Grant, ...]
    shadow: Choice | None
    """With a request, what the policy would have done."""

    @classmethod
    def of(
        cls,
        turn: Turn,
        options: DecisionOptions,
        situation: Situation,
        choice: Choice,
        asked: ResourceRequested | None = None,
        shadow: Choice | None = None,
    ) -> Self:
        admitted, refused = governor.admit(turn, choice.picks[: options.limit], options.roster)
        interrupted = {each.task_id: each for each in choice.stops}
        stops = []
        for record in turn.state.grants.open():
            new = interrupted.get(record.task_id)
            if (record.stop or new) and options.holder in (None, record.granted.holder):
                grant = Grant.of(turn, record)
                if new and not record.stop:
                    grant = replace(grant, stop_reason=new.reason, detail=new.detail)
                stops.append(grant)
        rejected = best_first([*choice.rejected, *refused]) if refused else choice.rejected
        return cls(options, situation, choice, asked, admitted, rejected, tuple(stops), shadow)

    @property
    def answer(self) -> Rejections:
        """The rejections that the caller is given. A request gets only its own task's."""
        if self.asked is None:
            return Rejections(self.rejected, self.choice.unlisted)
        return Rejections(tuple(r for r in self.rejected if r.task_id == self.asked.task_id))

    @property
    def gist(self) -> str:
        """The top rejection's task and reason, by which repeated idle decisions are compared."""
        return " ".join(f"{each.task_id} {each.reason}" for each in self.answer.listed[:1])

    def is_news(self, turn: Turn) -> bool:
        """Return whether to record the decision. Unchanged idleness is recorded only once."""
        if self.admitted or self.choice.stops or self.options.key is not None:
            return True
        if turn.events:
            return True  # Motives have written, and a replay must know of this cycle.
        return self.gist != turn.state.decisions.idle_gist or bool(self._new_denials(turn))

    def unrecorded(self, turn: Turn) -> Decision:
        """Return the decision as it would be, without recording it."""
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
                granted = turn.record(fact, position, turn.state.tasks[fact.task_id].position)
                ideas.note_start(turn, fact, granted)
            for stop in self.choice.stops:
                if running := turn.state.tasks[stop.task_id].running:
                    ask_to_stop(
                        turn, turn.state.grants[running], stop.reason, stop.detail, position
                    )
            if denials:
                turn.record(ResourceDenied(denials=denials), position)
        return decision

    def _new_denials(self, turn: Turn) -> tuple[Denial, ...]:
        answer, decisions = self.answer, turn.state.decisions
        return tuple(
            Denial(
                task_id=r.task_id,
                reason=r.reason,
                detail=r.detail,
                net_value=r.net_value,
                guessed=r.guessed,
                tied=r.tied,
            )
            for r in (*answer.listed, *(answer.unlisted.changed() if answer.unlisted else ()))
            if r.reason != decisions.last_reason(r.task_id)
            if self.situation.still_describes(turn, r.task_id)
        )

    def _grants(self, turn: Turn, decision: int) -> list[ResourceGranted]:
        facts, urgent = [], turn.state.concerns.urgent_work()
        for number, each in enumerate(self.admitted):
            pick, task, way = each.pick, each.pick.task, each.pick.estimate
            entry, holder = turn.state.tasks[task.id], pick.holder or self.options.holder
            premium = pick.unlocked_value + sum(way.adjustments.values()) - way.steering
            if self.asked:
                # A request is granted whatever its value, so low value must not stop it later.
                premium = max(premium, -way.net_value)
            fact = ResourceGranted(
                grant_id=turn.state.grants.next_id(number),
                task_id=task.id,
                decision=decision,
                option=way.option,
                holder=holder,
                hold=dict(each.hold),
                needs=dict(way.needs),
                expires_at=turn.now + turn.state.settings.lease,
                awaits_launch=holder in turn.state.controls.runners,
                claim=Claim.of(task, way),
                minutes=way.minutes,
                gain=pick.net_value + pick.unlocked_value + way.price,
                premium=premium,
                resumed_from=progress_kept(turn.state, entry),
                origin=entry.origin,
                concern=task.concern,
                approach=task.approach,
                agent=way.agent,
                urgent=task.id in urgent,
            )
            facts.append(fact)
        return facts

    def _ranked(self, turn: Turn) -> CandidateRanked:
        asked = self.asked.task_id if self.asked else None
        snapshot, unlisted = self.situation.snapshot, self.choice.unlisted
        listed = [each for each in snapshot.candidates if each.task.id not in snapshot.lots]
        weighed = canonical(sorted((each.task.id, each.best.net_value) for each in listed))
        return CandidateRanked(
            holder=self.options.holder,
            key=self.options.key,
            requested=asked,
            remaining=dict(governor.limited(governor.remaining(turn))),
            free_capacity=dict(governor.free_capacity(turn.state)),
            granted=considered.granted(turn, self.admitted, requested=self.asked is not None),
            alternatives_considered=considered.alternatives(
                turn, snapshot, self.choice, self.rejected, asked
            ),
            stops=tuple(grant.id for grant in self.stops),
            candidates=len(listed) + (unlisted.count() if unlisted else 0),
            candidates_digest=digest(weighed + (unlisted.digest() if unlisted else "")),
            bound=self.choice.bound,
            proved=self.choice.proved,
            shadow_price=self.choice.shadow_price,
            would_choose=considered.preferred(turn, self.shadow.picks) if self.shadow else None,
            gist=self.gist,
            answer=() if self.options.key is None else self.answer.best(MOST_REPEATED),
            terms=Asked(**{name: getattr(self.options, name) for name in Asked.model_fields}),
            as_of=snapshot.now,
            reports={
                n: r for n, r in self.situation.reports.items() if r.cost or r.progress is not None
            },
            build=build(),
        )
