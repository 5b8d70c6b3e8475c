"""Converts a ledger's events into the records that the audit reads."""

import math
from datetime import datetime
from decimal import localcontext

from worthwhile.allocation.model.snapshot import Reason
from worthwhile.audit.records import (
    Allocation,
    History,
    Ranking,
    Rating,
    RequestRecord,
    TaskHistory,
)
from worthwhile.core.amounts import EXACT, UNLIMITED, Quantities, dollars, lacking
from worthwhile.core.events import GENESIS, Event, Fact
from worthwhile.core.memory import collector_paused
from worthwhile.core.text import counted
from worthwhile.core.times import from_micros
from worthwhile.engine.api.audit_concerns import ConcernHistories
from worthwhile.engine.deciding.estimating import Estimates
from worthwhile.engine.state.controls import AgentPaused, QuotaReached, RunEnded, SpendingPaused
from worthwhile.engine.state.decisions import CandidateRanked, Considered
from worthwhile.engine.state.fold import State, fact_of
from worthwhile.engine.state.grant_events import GrantClosed, OutcomeMeasured
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.replies import CALL
from worthwhile.engine.state.settings import SettingsChanged
from worthwhile.engine.state.task_events import CandidateSeen
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.estimates.estimate import price_of
from worthwhile.ledger.chain import linked
from worthwhile.ledger.protocol import Ledger
from worthwhile.motives.stuckness import GLOBALLY_STUCK, LOCALLY_STUCK
from worthwhile.persona.status import StatusChanged

# The audit orders events by time alone, so those at one instant are set this many seconds apart.
TICK = 1e-5
_COULD_HAVE_STARTED = {
    Reason.OUTBID,
    Reason.PACED,
    Reason.NO_CAPACITY,
    Reason.NOT_WORTHWHILE,
    Reason.NOT_REQUESTED,
}
_FOR_ANOTHER_REASON = ("pinned", "urgent", "prerequisite", "information", "reserve")


def history_of(ledger: Ledger, name: str) -> History:
    """Return a ledger's history. The chain is checked, so a damaged ledger is never audited."""
    builder = HistoryBuilder()
    with localcontext(EXACT), collector_paused():
        for event in linked(ledger.read(), 0, GENESIS):
            builder.apply(fact_of(event), event)
        return builder.history(name)


def _rating(task_id: str, kind: str, net: float, price: float, weight: float = 1.0) -> Rating:
    return Rating(task_id, kind, net, per_dollar=net / max(price, 1e-6), weight=weight)


class HistoryBuilder:
    """Builds a `History` from events. It can be taken at any point, and more events applied."""

    def __init__(self) -> None:
        self.state = State()
        self.concern_histories = ConcernHistories()
        self.now = 0.0
        self._last: tuple[int, bool] = (0, False)
        self._estimates: Estimates | None = None
        """Shared by tasks that were added together, since no evidence comes between them."""
        self.first_ratings: dict[str, Rating] = {}
        self.opened: dict[str, float] = {}
        self.ended: dict[str, float] = {}
        self.prompted: set[str] = set()
        self.choices: dict[str, tuple[float, Considered, Rating, list[Rating]]] = {}
        self.closed: dict[str, float] = {}
        self.passes: list[float] = []
        self.ready: list[tuple[float, bool]] = []
        self.rankings: list[Ranking] = []
        self.requests: list[RequestRecord] = []
        self.restated: set[str] = set()
        self.calls: set[str] = set()
        """The ids of model calls, which the engine pays for but never weighs against other work."""
        self.learned = False
        self.affordable = True
        self.optimised = 0
        """How many starts the engine's own search chose, and not a request or a fixed order."""

    def apply(self, fact: Fact, event: Event) -> None:
        step = (event.at, isinstance(fact, CandidateSeen))
        if step != self._last or not step[1]:
            self.now = max(event.at / 1e6, self.now + TICK)
            self._estimates = None
        self._last = step
        self.state.apply(fact, event)
        self.concern_histories.apply(fact, self.now)
        match fact:
            case CandidateSeen():
                self._note_task(self.state.tasks[fact.task_id])
            case CandidateRanked() if fact.requested not in self.calls:
                self._note_decision(fact)
            case GrantClosed():
                self.closed.setdefault(fact.grant_id, self.now)
                self.learned = True
            case OutcomeMeasured() | SettingsChanged():
                self.learned = True
            case SpendingPaused() | QuotaReached() | AgentPaused() | RunEnded() | StatusChanged():
                self.affordable = False
                self.ready.append((self.now, False))
        entry = self.state.tasks.entries.get(getattr(fact, "task_id", ""))
        if entry and entry.finished:
            self.ended.setdefault(entry.id, self.now)
        elif entry:
            self.ended.pop(entry.id, None)

    def _note_task(self, entry: TaskRecord) -> None:
        if entry.task.type == CALL:
            self.calls.add(entry.id)
            return
        self.restated.add(entry.id)
        if entry.status != "open" or entry.grants:
            return
        self._estimates = self._estimates or Estimates(self.state, from_micros(self.state.at))
        way = max(self._estimates.ways(entry), key=lambda each: each.net_value)
        self.first_ratings[entry.id] = _rating(entry.id, entry.task.kind, way.net_value, way.price)
        self.opened.setdefault(entry.id, self.now)
        if way.net_value > 0 and self.affordable and self._available_at(entry) <= self.now:
            self.ready.append((self.now, True))

    def _available_at(self, entry: TaskRecord) -> float:
        task, entries = entry.task, self.state.tasks.entries
        times = [self.opened.get(entry.id, math.inf), _seconds(task.not_before) or 0.0]
        for other in task.after:
            done = other in entries and entries[other].finished == "completed"
            times.append(self.ended[other] if done else math.inf)
        return max(times)

    def _recorded_rating(self, each: Considered) -> Rating:
        price = price_of(each.estimated_cost, self.state.settings.prices)
        weight = 1 / each.inclusion_probability
        return _rating(each.candidate_id, each.candidate_type, each.net_value, price, weight)

    def _could_start(self, each: Considered, remaining: Quantities) -> bool:
        """Return whether a rejected task could have started.

        A request records one reason for all that it passes over, so the reason alone cannot tell.
        """
        if each.reason_rejected not in _COULD_HAVE_STARTED or lacking(
            each.estimated_cost, remaining
        ):
            return False
        entry = self.state.tasks[each.candidate_id]
        lapsed = not entry.task.late and (_seconds(each.deadline) or math.inf) < self.now
        return self._available_at(entry) <= self.now and not lapsed

    def _note_decision(self, ranked: CandidateRanked) -> None:
        others = ranked.alternatives_considered
        able = [each for each in others if self._could_start(each, ranked.remaining)]
        free = ranked.free_capacity
        fitting = [
            self._recorded_rating(each)
            for each in able
            if not lacking(self.state.tasks[each.candidate_id].task.under(each.option).needs, free)
        ]
        for each in ranked.granted:
            if each.grant_id:
                self.choices[each.grant_id] = self.now, each, self._recorded_rating(each), fitting
            if each.operator_priority or each.reason_selected == "urgent":
                self.prompted.add(each.candidate_id)
        if not ranked.requested and (ranked.proved or ranked.bound is not None):
            self.optimised += len(ranked.granted)
        if not ranked.granted:
            self.passes.append(self.now)
        elif ranked.would_choose is not None:
            self.requests.append(_request(self.now, ranked.granted[0], ranked.would_choose))
        wanted = (each for each in able if each.planned or ranked.requested)
        self.ready.append((self.now, any(each.net_value > 0 for each in wanted)))
        self.affordable = bool(ranked.granted or able) or not others
        weighed = (*ranked.granted, *others)
        # A deadline or a concern's charge rightly moves a score over time, so these are left out.
        timed = {e.candidate_id for e in weighed if e.deadline or e.salience_charge is not None}
        scores = {
            each.candidate_id: each.net_value for each in others if each.candidate_id not in timed
        }
        self.rankings.append(
            Ranking(self.now, scores, frozenset(self.restated & scores.keys()), self.learned)
        )
        self.restated, self.learned = set(), False

    def history(self, name: str) -> History:
        state = self.state
        records = [each for each in state.grants.records.values() if each.id in self.choices]
        calls = [each for each in state.grants.records.values() if each.id not in self.choices]
        slots = state.settings.capacity.get("slots", UNLIMITED)
        guessed = sum("value" in self.choices[each.id][1].guessed for each in records)
        limits = []
        if state.settings.variant is not None:
            limits.append(
                "This mind is a fork, which launches nothing. Its outcomes are copied from its "
                "original, or estimated: they are no evidence of live use."
            )
        if guessed:
            limits.append(
                f"{guessed:,} of {counted(len(records), 'start')} had only a guess for a value."
            )
        if assumed := sum(bool(r.closed and "usd" in r.closed.estimated) for r in records):
            limits.append(
                f"The hold counts as the cost of {counted(assumed, 'run')} that reported none."
            )
        if calls:
            usd = sum(float(each.closed.actual_cost.get("usd", 0)) for each in calls if each.closed)
            limits.append(f"Model calls are left out: {len(calls):,}, for {dollars(usd)}.")
        if self.optimised > len(records) / 2 and state.settings.variant is None:
            limits.append(
                "The engine chooses by the score that it records, so it captures priority by "
                "construction. The correlation with measured effect is the harder test."
            )
        return History(
            name=name,
            work=[
                self._task_history(e)
                for e in state.tasks.entries.values()
                if e.id in self.first_ratings or (e.grants and e.grants[0] in self.choices)
            ],
            allocations=[self._allocation(each) for each in records],
            frozen=True,
            scores_in_dollars=True,
            slots=None if slots == UNLIMITED else max(int(slots), 1),
            passes=self.passes,
            ready=self.ready,
            rankings=self.rankings,
            concerns=self.concern_histories.concerns,
            requests=self.requests,
            limits=limits,
            zone=state.settings.zone,
        )

    def _task_history(self, entry: TaskRecord) -> TaskHistory:
        task = entry.task
        rating = self.first_ratings.get(entry.id) or self.choices[entry.grants[0]][2]
        ends = [self.ended.get(entry.id), None if task.late else _seconds(task.deadline)]
        return TaskHistory(
            standing=rating,
            title=task.title,
            available_at=self._available_at(entry),
            gone_at=min(filter(None, ends), default=None),
            age_order=_seconds(task.created_at) or entry.seen_at.timestamp(),
            priority=dollars(rating.score or 0),
            prompted=entry.id in self.prompted or entry.origin is not None,
            level=task.priority,
            project=task.project,
            is_closed=bool(entry.finished),
        )

    def _allocation(self, record: GrantRecord) -> Allocation:
        at, chosen, rating, rivals = self.choices[record.id]
        closed, spent = record.closed, {}
        if closed:
            worker = closed.worker_time / 60
            spent = {
                "wall_minutes": closed.wall_time / 60,
                "worker_minutes": worker,
                "strong_minutes": worker if "strong" in (closed.machine_class or "") else 0.0,
            }
            if "usd" in closed.actual_cost:
                spent["usd"] = float(closed.actual_cost["usd"])
        return Allocation(
            standing=rating,
            started_at=at,
            finished_at=self.closed.get(record.id),
            spent=spent,
            origin=chosen.origin,
            outcome=closed.outcome if closed else None,
            effect=record.effect,
            concern=chosen.concern_id or self.concern_histories.served_by.get(record.task_id),
            stuck=None
            if chosen.stuckness is None
            else chosen.stuckness in (LOCALLY_STUCK, GLOBALLY_STUCK),
            follow_ups=closed.follow_up_created if closed else (),
            rivals=rivals,
            bound=chosen.reason_selected in _FOR_ANOTHER_REASON,
            tokens=int(closed.actual_cost.get("tokens", 0)) if closed else 0,
            committed=float(chosen.resource_committed.get("usd", 0)) or None,
            expected=chosen.estimated_value * chosen.estimated_success,
            uncertainty=chosen.estimated_uncertainty,
        )


def _request(at: float, asked: Considered, preferred: tuple[Considered, ...]) -> RequestRecord:
    """Compare a request with the engine's own picks. An equal net value counts as agreement."""
    agreed = any(
        each.candidate_id == asked.candidate_id or each.net_value == asked.net_value
        for each in preferred
    )
    instead = asked if agreed else next(iter(preferred), None)
    name, value = (instead.candidate_id, instead.net_value) if instead else (None, None)
    return RequestRecord(at, asked.candidate_id, asked.net_value, name, value)


def _seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None
