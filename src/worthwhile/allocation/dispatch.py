"""Plan the whole budget, then start the part of the plan that can start now.

Filling the free slots with the best tasks instead would let a few dear ones eat the budget, and
would never fund a dull prerequisite.
"""

from dataclasses import replace

from worthwhile.allocation.choose import Selection, best_first, select
from worthwhile.allocation.inquiry import Inquiries
from worthwhile.allocation.problem import Item
from worthwhile.allocation.screening import Bar
from worthwhile.allocation.snapshot import Choice, Pick, Reason, Snapshot
from worthwhile.allocation.timeline import (
    NEVER,
    Job,
    UndecidedError,
    latest_finishes,
    schedule,
)
from worthwhile.core.amounts import ZERO, lacking, less, show, total
from worthwhile.core.times import show_moment


def dispatch(planned: Snapshot, actual: Snapshot) -> Choice:
    """`planned` differs from `actual` by the work that is to be stopped, which still runs."""
    inquiries = Inquiries.of(planned)
    selection = select(inquiries.snapshot)
    if inquiries.checks:
        inquiries = Inquiries.of(planned, selection.choice.rejected)
        selection = select(inquiries.snapshot)
    choice = _Floor(planned, selection).started()
    if inquiries.checks:
        choice = inquiries.unfolded(choice)
    choice = _within(actual, replace(choice, first=choice.picks))
    return replace(choice, rejected=best_first(choice.rejected))


def _within(actual: Snapshot, choice: Choice) -> Choice:
    """Hold back what has to wait for stopped work to end, or was not asked for."""
    free = less(actual.capacity, total(run.needs for run in actual.running.values()))
    money = actual.remaining
    picks: list[Pick] = []
    rejected = list(choice.rejected)
    for pick in choice.picks:
        way = pick.estimate
        if pick.task.id in actual.running or lacking(way.needs, free) or lacking(way.cost, money):
            detail = "It starts once the work that makes way for it has stopped."
        elif actual.limit is not None and len(picks) >= actual.limit:
            detail = "It is in the plan, but no more grants were asked for."
        else:
            picks.append(pick)
            free, money = less(free, way.needs), less(money, way.cost)
            continue
        rejected.append(pick.rejected(Reason.NO_CAPACITY, detail, planned=True))
    return replace(choice, picks=tuple(picks), rejected=tuple(rejected))


class _Floor:
    """The capacity that is free now, as picks are started on it."""

    def __init__(self, snapshot: Snapshot, selection: Selection) -> None:
        self.snapshot, self.selection = snapshot, selection
        self.free = less(snapshot.capacity, total(run.needs for run in snapshot.running.values()))
        self.timeline = selection.problem.timeline
        jobs = sorted((item.job for item in selection.items), key=lambda job: job.task)
        latest = latest_finishes(jobs) if selection.problem.timed else {}
        self.timed = [job for job in jobs if latest.get(job.task, NEVER) < NEVER]
        self.undecided: set[int] = set()

    def started(self) -> Choice:
        choice = self.selection.choice
        waiting = list(zip(choice.picks, self.selection.items, strict=True))
        waiting = [pair for pair in waiting if not self._start(*pair)]
        # Capacity is left idle for a deadline only where that is known to help.
        self.timed = []
        waiting = [
            (pick, item)
            for pick, item in waiting
            if item.task not in self.undecided or not self._start(pick, item)
        ]
        rejected = list(choice.rejected)
        for pick, _ in waiting:
            bar = self._obstacle(pick) or (Reason.NO_CAPACITY, _KEPT_FREE)
            rejected.append(pick.rejected(*bar, planned=True))
        left = {pick.task.id for pick, _ in waiting}
        picks = tuple(pick for pick in choice.picks if pick.task.id not in left)
        return replace(choice, picks=picks, rejected=tuple(rejected), worth=choice.net_value)

    def _obstacle(self, pick: Pick) -> Bar | None:
        snapshot, way = self.snapshot, pick.estimate
        for other in pick.task.after:
            if snapshot.finished.get(other) != "completed":
                return Reason.BLOCKED, f"It is in the plan, after {other} completes."
        if way.not_before is not None and way.not_before > snapshot.now:
            option = f" by option {way.option.splitlines()[0]}" if way.option else ""
            opens = show_moment(way.not_before, snapshot.zone)
            return Reason.NOT_YET, f"It is in the plan{option}, from {opens}."
        name = lacking(way.needs, self.free)
        if name is not None:
            needed, free = show(name, way.needs[name]), show(name, max(self.free[name], ZERO))
            return Reason.NO_CAPACITY, f"It is in the plan, but needs {needed} with {free} free."
        return None

    def _start(self, pick: Pick, item: Item) -> bool:
        if lacking(pick.estimate.needs, self.free) or self._obstacle(pick):
            return False
        if self.timed and not self._leaves_time(item.job):
            return False
        self.free = less(self.free, pick.estimate.needs)
        return True

    def _leaves_time(self, job: Job) -> bool:
        timeline = self.timeline.copy()
        timeline.put(job, 0)
        rest = [other for other in self.timed if other is not job]
        try:
            if schedule(rest, timeline) is None:
                return False
        except UndecidedError:
            self.undecided.add(job.task)
            return False
        self.timeline, self.timed = timeline, rest
        return True


_KEPT_FREE = "It is in the plan, but starting it now would make other work miss its time."
