"""One plan for all the machines, and a worker for each pick of it that can start."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from worthwhile.allocation.choose import best_first
from worthwhile.allocation.snapshot import Candidate, Choice, Pick, Policy, Reason, Snapshot
from worthwhile.core.amounts import ZERO, Quantities, lacking, largest, less, show_all, total
from worthwhile.core.model import Frozen
from worthwhile.core.task import Task
from worthwhile.engine.selectors import excluded
from worthwhile.estimates.estimate import Estimate

if TYPE_CHECKING:
    from worthwhile.workers.remote.queue import Delivery

_ONE_SLOT = {"slots": Decimal(1)}
_NO_TAKER = "Each worker that could run it skips it, has no command for it or leaves too soon."


class Offer(Frozen):
    """What one worker can take."""

    slots: int
    classes: tuple[str, ...] = ()
    has_command: bool = True
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    until: datetime | None = None

    @cached_property
    def capacity(self) -> Quantities:
        return dict.fromkeys(("slots", *self.classes), Decimal(self.slots))

    def takes(self, task: Task, way: Estimate, now: datetime) -> bool:
        """Whether it would run this, once it has room."""
        runnable = self.has_command or task.under(way.option).command
        # A guessed duration is never the reason that a task is out of time.
        minutes = 0 if "minutes" in way.guessed else way.minutes
        late = self.until is not None and minutes > (self.until - now) / timedelta(minutes=1)
        return bool(runnable) and not late and not excluded(task, self.only, self.skip)


def _fits(needs: Quantities, room: Quantities) -> bool:
    return all(size <= room.get(name, ZERO) for name, size in largest(needs, _ONE_SLOT).items())


class Fleet:
    """The workers that are alive, and the room that each has left."""

    def __init__(self, offers: Mapping[str, Offer], deliveries: Sequence["Delivery"]) -> None:
        # The plainest worker first, so that a strong one stays free for what needs it.
        self._offers = dict(sorted(offers.items(), key=lambda o: (len(o[1].classes), o[0])))
        self._room = {name: offer.capacity for name, offer in offers.items()}
        live = {each.grant_id: each for each in deliveries if each.worker in offers}
        self._in_hand = {each.task_id for each in live.values()}
        for each in live.values():
            self._occupy(each.worker, each.needs)

    def choose(self, policy: Policy, snapshot: Snapshot) -> Choice:
        snapshot = replace(
            snapshot,
            capacity=self._capacity(snapshot),
            candidates=tuple(self._screened(each, snapshot) for each in snapshot.candidates),
        )
        choice = policy(snapshot)
        free = less(snapshot.capacity, total(run.needs for run in snapshot.running.values()))
        placed, rejected = [], {each.task_id: each for each in choice.rejected}

        def place(pick: Pick) -> bool:
            nonlocal free
            needs = pick.estimate.needs
            worker = None if lacking(needs, free) else self._worker_for(pick, snapshot.now)
            if worker:
                free = less(free, needs)
                self._occupy(worker, needs)
                placed.append(replace(pick, holder=worker))
                rejected.pop(pick.task.id, None)
            return bool(worker)

        stranded = [pick for pick in choice.picks if not place(pick)]
        for pick in stranded:
            detail = "It is in the plan, but no one worker can take it now."
            rejected[pick.task.id] = pick.rejected(Reason.NO_CAPACITY, detail, planned=True)
        # The policy sees only totals. Room that it meant for those goes to the next in line.
        for pick in _next_in_line(snapshot, choice) if stranded else ():
            place(pick)
        return replace(choice, picks=tuple(placed), rejected=best_first(list(rejected.values())))

    def _capacity(self, snapshot: Snapshot) -> Quantities:
        """The operator's figure stands where there is one, and keeps budget for absent machines."""
        ways = (way for each in snapshot.candidates for way in each.ways)
        asked = dict.fromkeys((name for way in ways for name in way.needs), ZERO)
        elsewhere = (
            run.needs for name, run in snapshot.running.items() if name not in self._in_hand
        )
        offered = (offer.capacity for offer in self._offers.values())
        return {**total([asked, *elsewhere, *offered]), **snapshot.capacity}

    def _screened(self, candidate: Candidate, snapshot: Snapshot) -> Candidate:
        """Without the ways that no worker would ever run, so that no budget is kept for them."""
        if candidate.barred:
            return candidate
        task, offers = candidate.task, self._offers.values()
        present = {name for offer in offers for name in offer.capacity}

        def possible(way: Estimate) -> bool:
            awaited = (way.needs.keys() & snapshot.capacity.keys()) - present
            return bool(awaited) or any(
                _fits(way.needs, offer.capacity) and offer.takes(task, way, snapshot.now)
                for offer in offers
            )

        if ways := tuple(filter(possible, candidate.ways)):
            return replace(candidate, ways=ways)
        needs = candidate.best.needs
        if any(_fits(needs, offer.capacity) for offer in offers):
            return replace(candidate, barred=(Reason.EXCLUDED, _NO_TAKER))
        detail = f"It needs {show_all(needs)} on one machine, and no worker has that."
        return replace(candidate, barred=(Reason.NO_CAPACITY, detail))

    def _worker_for(self, pick: Pick, now: datetime) -> str | None:
        task, way = pick.task, pick.estimate
        # A worker may still be ending an earlier try, or merging a prerequisite in --after.
        if self._in_hand.intersection((task.id, *task.after)):
            return None
        for name, offer in self._offers.items():
            if _fits(way.needs, self._room[name]) and offer.takes(task, way, now):
                return name
        return None

    def _occupy(self, worker: str, needs: Quantities) -> None:
        self._room[worker] = less(self._room[worker], largest(needs, _ONE_SLOT))


def _next_in_line(snapshot: Snapshot, choice: Choice) -> list[Pick]:
    ways = {(c.task.id, way.option): (c.task, way) for c in snapshot.candidates for way in c.ways}
    return [
        Pick(*ways[each.task_id, each.option], each.net_value)
        for each in choice.rejected
        if each.planned and each.reason == Reason.NO_CAPACITY
    ]
