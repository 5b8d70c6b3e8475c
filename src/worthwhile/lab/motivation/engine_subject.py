"""The real engine as a subject. It gets the usual observations, through its public calls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from worthwhile.core.task import FIELDS
from worthwhile.engine.api.engine import Engine
from worthwhile.engine.api.opening import open_journal
from worthwhile.engine.deciding.components import EngineComponents
from worthwhile.engine.state.settings import Stated, stated
from worthwhile.engine.work import operator
from worthwhile.engine.work.results import Grant
from worthwhile.lab.forks.change import Change
from worthwhile.lab.motivation.protocol import (
    Choice,
    Discard,
    Observation,
    Offer,
    Record,
    Result,
    Run,
    Signal,
    Start,
    Stop,
)

# The world can run only the tasks that it offers, and not the engine's own follow-ups.
NOT_IN_THE_WORLD = ("source=stuckness", "source=exploration")


def engine_subject(without: Sequence[str] = ()) -> Callable[[Observation], Choice]:
    return Player(Change(without=tuple(without)).components(), {})


class Player:
    def __init__(self, components: EngineComponents, settings: Stated) -> None:
        self._components, self._settings = components, settings

    def __call__(self, seen: Observation) -> Choice:
        if seen.round == 0:
            self._episode = _Episode(self._components, self._settings, seen)
        return self._episode.answer(seen)


class _Episode:
    def __init__(self, components: EngineComponents, settings: Stated, seen: Observation) -> None:
        self._now = min((each.started_at for each in seen.results), default=seen.now)
        self._now = min([self._now, *(each.started_at for each in seen.running)])
        self._now = min([self._now, *(each.at for each in seen.signals)])
        # The budget starts unlimited, so that the track record is not charged to the case's.
        before = {"budget": {"usd": "unlimited"}, "timezone": "UTC", "lease": "400d"}
        self._journal = open_journal(
            None, settings | before | {"prices": seen.prices}, clock=lambda: self._now
        )
        self._engine = Engine(self._journal, components)
        # Past work is recorded without filters, even if this variant would not have funded it.
        self._adopter = Engine(self._journal, replace(components, filters=()))
        self._listed: dict[str, Offer] = {}
        self._completed: set[str] = set()
        self._grants: dict[str, Grant] = {}
        self._discarded: set[str] = set()
        self._hears_signals = False
        self._not_in_the_world = dict.fromkeys(NOT_IN_THE_WORLD)

    def answer(self, seen: Observation) -> Choice:
        for when, _, happen in sorted(self._news(seen), key=lambda news: news[:2]):
            self._now = max(self._now, when)
            happen()
        self._now = seen.now
        self._catch_up(seen)
        start, stop = self._decide(seen)
        return Choice(start=start, stop=stop, discard=self._discards())

    def _news(self, seen: Observation) -> list[tuple[datetime, int, Callable[[], object]]]:
        news: list[tuple[datetime, int, Callable[[], object]]] = []
        for result in seen.results:
            if seen.round == 0:
                news.append(
                    (result.started_at, 0, partial(self._adopt, result.task, result.option))
                )
            news.append((result.finished_at, 1, partial(self._settle, result)))
        if seen.round == 0:
            begins = max([each.finished_at for each in seen.results], default=self._now)
            begins = max(begins, min((run.started_at for run in seen.running), default=seen.now))
            news.append((begins, 2, partial(self._begin, seen)))
        news += [(each.at, 3, partial(self._signal, each)) for each in seen.signals]
        return news + [(each.at, 4, partial(self._refute, each)) for each in seen.records]

    def _begin(self, seen: Observation) -> None:

        offers = {offer.id: offer for offer in seen.tasks}
        budget = {
            name: f"{purse.limit}/{purse.per}" if purse.per else purse.limit
            for name, purse in seen.budget.items()
        }
        operator.configure(self._journal, {}, stated({"budget": budget, "capacity": seen.capacity}))
        for run in seen.running:
            self._adopt(offers[run.task_id], run.option, run)

    def _adopt(self, offer: Offer, option: str | None, run: Run | None = None) -> None:
        """Give the engine a grant for work that began without it."""
        self._engine.add(_task(offer) | {"after": (), "not_before": None, "status": "open"})
        decision = self._adopter.request(offer.id, option=option)
        if not decision.grants and run:
            decision = self._adopter.request(offer.id, option=option, cost=run.spent)
        (self._grants[offer.id],) = decision.grants

    def _settle(self, result: Result) -> None:
        grant = self._grants.get(result.task.id)
        if grant is None or result.outcome in ("paused", "abandoned"):
            return
        del self._grants[result.task.id]
        self._listed.pop(result.task.id, None)
        self._engine.settle(
            grant.id,
            outcome="abandoned" if result.outcome == "cut_off" else result.outcome,
            cost=dict.fromkeys(grant.hold, 0.0) | result.cost,
            effect=result.effect,
            answer=result.answer if result.task.informs else None,
            headway=result.headway,
        )

    def _signal(self, signal: Signal) -> None:
        self._hears_signals = True
        action = {name: value for name, value in _task(signal.action).items() if value is not None}
        concern = self._engine.signal(
            signal.key, source=signal.source, text=signal.text, value=signal.value, action=action
        )
        if concern.action_id not in (None, signal.action.id):
            # A sighting after the fix has led to a second task, which the world does not offer.
            self._not_in_the_world[f"id={concern.action_id}"] = None

    def _refute(self, record: Record) -> None:
        open_ = {each.key for each in self._engine.concerns() if not each.closed_at}
        if record.refutes in open_:
            finding = {"id": record.id, "title": record.text, "kind": "measurement"}
            self._engine.add(finding | {"status": "completed"})
            self._engine.refute(record.refutes, evidence=f"experiment:{record.id}")

    def _catch_up(self, seen: Observation) -> None:
        offers = {offer.id: offer for offer in seen.tasks}
        changed = [_task(offer) for offer in seen.tasks if self._listed.get(offer.id) != offer]
        for task in changed:
            if task["id"] in self._grants and task["status"] == "held":
                # Here a hold stalls work that is running. In the engine it only bars a start.
                task["not_before"] = seen.ends_at
        done = set(seen.completed) - self._completed
        self._engine.add(changed + [{"id": name, "status": "completed"} for name in sorted(done)])
        self._completed |= done
        for name in sorted(self._listed.keys() - offers.keys() - self._completed):
            self._engine.drop(name, "it is no longer on offer")
        self._listed = offers
        for run in seen.running:
            self._engine.report(self._grants[run.task_id].id, cost=run.spent, progress=run.progress)

    def _decide(self, seen: Observation) -> tuple[tuple[Start, ...], tuple[Stop, ...]]:
        running = {run.task_id: run for run in seen.running}
        stopped = set()
        while True:
            horizon, skip = seen.ends_at - seen.now, tuple(self._not_in_the_world)
            decision = self._engine.decide(horizon=horizon, skip=skip)
            self._grants |= {grant.task_id: grant for grant in decision.grants}
            if not decision.stops:
                break
            for grant in decision.stops:
                del self._grants[grant.task_id]
                first = grant.task_id in running and grant.task_id not in stopped
                spent = running[grant.task_id].spent if first else {}
                cost = dict.fromkeys(grant.hold, 0.0) | spent
                self._engine.settle(grant.id, outcome="paused", cost=cost)
                stopped.add(grant.task_id)
        starts = [
            Start(task_id=name, option=grant.option)
            for name, grant in self._grants.items()
            if name in stopped or name not in running
        ]
        return tuple(starts), tuple(Stop(task_id=name) for name in sorted(stopped & running.keys()))

    def _discards(self) -> tuple[Discard, ...]:
        discards = []
        for concern in self._engine.concerns() if self._hears_signals else ():
            if (
                concern.evidence
                and concern.origin == "signal"
                and concern.key not in self._discarded
            ):
                self._discarded.add(concern.key)
                # The world cannot read the ledger, so it is shown the action that lost.
                cited = concern.action_id if concern.evidence.kind == "event" else None
                discards.append(Discard(key=concern.key, evidence=cited or concern.evidence.ref))
        return tuple(discards)


def _task(offer: Offer) -> dict[str, Any]:
    fields = {name: value for name, value in offer.model_dump().items() if name in FIELDS}
    status = "open" if offer.held is None else "held"
    return fields | {"status": status, "reason": offer.held, "attempts": 1}
