"""The engine's policy: plan the whole budget, then start the part of the plan that can start now.

Filling the free slots with the best tasks instead would let a few dear ones eat the budget, and
would never fund a dull prerequisite.
"""

from dataclasses import replace

from worthwhile.allocation.choose import Selection, best_first, select
from worthwhile.allocation.problem import Item
from worthwhile.allocation.screening import Bar
from worthwhile.allocation.snapshot import Choice, Pick, Reason, Snapshot
from worthwhile.allocation.timeline import (
    NEVER,
    Job,
    Timeline,
    UndecidedError,
    latest_finishes,
    schedule,
)
from worthwhile.core.amounts import ZERO, lacking, less, show, total


def dispatch(snapshot: Snapshot) -> Choice:
    selection = select(snapshot)
    floor = _Floor(snapshot, selection)
    waiting = list(zip(selection.choice.picks, selection.items, strict=True))
    # The second pass starts what gave way to a deadline, if there is room after all.
    for heed_deadlines in (True, False):
        waiting = [pair for pair in waiting if not floor.start(*pair, heed_deadlines)]
    rejected = list(selection.choice.rejected)
    for pick, _ in waiting:
        reason, detail = floor.obstacle(pick) or (Reason.NO_CAPACITY, "It is next in line.")
        rejected.append(pick.rejected(reason, detail, planned=True))
    return replace(selection.choice, picks=tuple(floor.started), rejected=best_first(rejected))


class _Floor:
    """The capacity that is free now, as picks are started on it."""

    def __init__(self, snapshot: Snapshot, selection: Selection) -> None:
        self.snapshot = snapshot
        self.started: list[Pick] = []
        self.free = less(snapshot.capacity, total(run.needs for run in snapshot.running.values()))
        self.timeline = selection.problem.timeline
        jobs = sorted((item.job for item in selection.items), key=lambda job: job.task)
        latest = latest_finishes(jobs) if selection.problem.timed else {}
        self.timed = [job for job in jobs if latest.get(job.task, NEVER) < NEVER]

    def obstacle(self, pick: Pick) -> Bar | None:
        for other in pick.task.after:
            if self.snapshot.finished.get(other) != "completed":
                return Reason.BLOCKED, f"It is in the plan, after {other} completes."
        if pick.task.not_before is not None and pick.task.not_before > self.snapshot.now:
            return Reason.NOT_YET, "It is in the plan, once it may start."
        name = lacking(pick.estimate.needs, self.free)
        if name is not None:
            needed = show(name, pick.estimate.needs[name])
            free = show(name, max(self.free[name], ZERO))
            return Reason.NO_CAPACITY, f"It is in the plan, but needs {needed} with {free} free."
        if self.snapshot.limit is not None and len(self.started) >= self.snapshot.limit:
            return Reason.NO_CAPACITY, "It is in the plan, but no more grants were asked for."
        return None

    def start(self, pick: Pick, item: Item, heed_deadlines: bool) -> bool:
        if self.obstacle(pick) is not None:
            return False
        if self.timed:
            timeline = self.timeline.copy()
            timeline.put(item.job, 0)
            rest = [job for job in self.timed if job is not item.job]
            if heed_deadlines and not _has_schedule(rest, timeline):
                return False
            self.timeline, self.timed = timeline, rest
        self.free = less(self.free, pick.estimate.needs)
        self.started.append(pick)
        return True


def _has_schedule(jobs: list[Job], timeline: Timeline) -> bool:
    try:
        return schedule(jobs, timeline) is not None
    except UndecidedError:
        return False
