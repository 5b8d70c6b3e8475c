"""Fitting jobs into limited capacity over time. Times are microseconds from now."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

NEVER = 1 << 62
# A search past these sizes is given up as undecided, so that no answer depends on a clock.
MOST_SEARCHED_JOBS = 24
MOST_NODES = 20_000


@dataclass(frozen=True, slots=True)
class Job:
    task: int
    length: int
    needs: tuple[int, ...]
    release: int = 0
    due: int = NEVER
    after: tuple[int, ...] = ()


Starts = dict[int, int]


class Timeline:
    """Free capacity as a step function, with the start and finish of each job placed so far."""

    def __init__(self, capacity: tuple[int, ...]) -> None:
        self.times = [0]
        self.free = [capacity]
        self.starts: Starts = {}
        self.finishes: Starts = {}

    def copy(self) -> "Timeline":
        twin = Timeline(())
        twin.times, twin.free = self.times[:], self.free[:]
        twin.starts, twin.finishes = dict(self.starts), dict(self.finishes)
        return twin

    def earliest(self, job: Job, not_before: int = 0) -> int | None:
        """The first start at which the job has room and finishes in time."""
        if any(task not in self.finishes for task in job.after):
            return None
        start = max(not_before, job.release, *(self.finishes[task] for task in job.after))
        step = bisect_right(self.times, start) - 1
        while start + job.length <= job.due:
            if not job.length or step == len(self.times) or self.times[step] >= start + job.length:
                return start
            if any(need and need > free for need, free in zip(job.needs, self.free[step])):  # noqa: B905
                if step + 1 == len(self.times):
                    return None
                start = self.times[step + 1]
            step += 1
        return None

    def put(self, job: Job, start: int) -> None:
        self.starts[job.task] = start
        self.finishes[job.task] = start + job.length
        if not any(job.needs):
            return
        for step in range(self._split(start), self._split(start + job.length)):
            pairs = zip(self.free[step], job.needs, strict=True)
            self.free[step] = tuple(free - need for free, need in pairs)

    def place(self, job: Job) -> bool:
        start = self.earliest(job)
        if start is not None:
            self.put(job, start)
        return start is not None

    def _split(self, time: int) -> int:
        step = bisect_right(self.times, time) - 1
        if self.times[step] != time:
            step += 1
            self.times.insert(step, time)
            self.free.insert(step, self.free[step - 1])
        return step


class UndecidedError(Exception):
    """The search for a schedule ran out of nodes."""


def latest_finishes(jobs: Sequence[Job]) -> dict[int, int]:
    """Each due time, brought forward to leave room for the jobs that wait on it."""
    latest = {job.task: job.due for job in jobs}
    for job in reversed(jobs):
        if latest[job.task] == NEVER:
            continue
        for task in job.after:
            if task in latest:
                latest[task] = min(latest[task], latest[job.task] - job.length)
    return latest


def urgent_first(jobs: Sequence[Job]) -> list[Job]:
    """By latest finish, then longest first. Prerequisites stay ahead of what waits on them."""
    latest = latest_finishes(jobs)
    depth: dict[int, int] = {}
    for job in jobs:
        tied = [task for task in job.after if latest.get(task) == latest[job.task]]
        depth[job.task] = max((depth[task] + 1 for task in tied), default=0)
    return sorted(jobs, key=lambda job: (latest[job.task], depth[job.task], -job.length))


def schedule(jobs: Sequence[Job], base: Timeline) -> Timeline | None:
    """Place all of `jobs`, which come prerequisites first, or return None if that is impossible.

    Raises UndecidedError if it can show neither.
    """
    ordered = urgent_first(jobs)
    timeline = base.copy()
    if all(timeline.place(job) for job in ordered):
        return timeline
    if len(jobs) > MOST_SEARCHED_JOBS:
        raise UndecidedError
    # Work with no due time can always follow the rest.
    latest = latest_finishes(jobs)
    timed = [job for job in ordered if latest[job.task] < NEVER]
    found = _Search(latest).extend(base, timed, 0)
    if found is not None and all(found.place(job) for job in ordered[len(timed) :]):
        return found
    return None


class _Search:
    """Tries every order of starts. Any schedule can be shifted left into one of these."""

    def __init__(self, latest: Mapping[int, int]) -> None:
        self._latest = latest
        self._failed: set[object] = set()

    def extend(self, timeline: Timeline, jobs: list[Job], now: int) -> Timeline | None:
        if not jobs:
            return timeline
        step = bisect_right(timeline.times, now) - 1
        awaited = {task for job in jobs for task in job.after}
        state = (
            tuple(job.task for job in jobs),
            (now, *timeline.times[step + 1 :]),
            tuple(timeline.free[step:]),
            tuple(max(now, timeline.finishes.get(task, 0)) for task in sorted(awaited)),
        )
        if state in self._failed:
            return None
        self._failed.add(state)
        if len(self._failed) > MOST_NODES:
            raise UndecidedError
        if not self._has_room(timeline, jobs, now):
            return None
        for job, start in self._next_starts(timeline, jobs, now, awaited):
            branch = timeline.copy()
            branch.put(job, start)
            found = self.extend(branch, [other for other in jobs if other is not job], start)
            if found is not None:
                return found
        return None

    def _next_starts(
        self, timeline: Timeline, jobs: list[Job], now: int, awaited: set[int]
    ) -> list[tuple[Job, int]]:
        choices: dict[object, tuple[Job, int]] = {}
        for job in jobs:
            if any(task not in timeline.finishes for task in job.after):
                continue
            start = timeline.earliest(job, now)
            if start is None or start + job.length > self._latest[job.task]:
                return []
            # Jobs that are interchangeable from here on are tried once.
            alike = job.task if job.task in awaited else (start, job.length, job.needs, job.due)
            choices.setdefault(alike, (job, start))
        # A start that leaves room for a whole other job before it gains nothing.
        first_finish = min((start + job.length for job, start in choices.values()), default=0)
        return [
            (job, start)
            for job, start in choices.values()
            if start < first_finish or start + job.length == first_finish
        ]

    def _has_room(self, timeline: Timeline, jobs: list[Job], now: int) -> bool:
        """Whether the capacity that is free before each due time covers the work due by then."""
        ends = [*timeline.times[1:], NEVER]
        steps = [
            (max(begin, now), end, free)
            for begin, end, free in zip(timeline.times, ends, timeline.free, strict=True)
            if end > now
        ]
        for resource in range(len(timeline.free[0])):
            work = 0
            for job in jobs:
                work += job.length * job.needs[resource]
                due = self._latest[job.task]
                room = sum(
                    (min(end, due) - begin) * max(free[resource], 0)
                    for begin, end, free in steps
                    if begin < due
                )
                if work > room:
                    return False
        return True
