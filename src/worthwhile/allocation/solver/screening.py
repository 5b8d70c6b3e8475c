"""Rejects the tasks that no selection could include, with a reason for each."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from worthwhile.allocation.model.snapshot import Blocker, Candidate, Reason, Rejection, Snapshot
from worthwhile.allocation.solver.loops import loops
from worthwhile.allocation.solver.timeline import NEVER
from worthwhile.core.amounts import ZERO, Quantities, lacking, show
from worthwhile.core.events import tiebreak
from worthwhile.core.task import Task
from worthwhile.core.times import MICROSECOND, show_duration, show_moment
from worthwhile.estimates.estimate import Estimate

MINUTE = 60_000_000


@dataclass(slots=True)
class Mode:
    """One way to run a task, either in time or late. Times are microseconds from now."""

    estimate: Estimate
    net_value: float
    release: int
    length: int
    due: int


@dataclass(slots=True)
class Contender:
    """A candidate that passed screening. `place` is its index among the contenders."""

    candidate: Candidate
    modes: list[Mode]
    pinned: bool
    """Whether it is pinned or urgent."""
    place: int = 0
    after: tuple[int, ...] = ()
    """The places of the prerequisites that are contenders too."""


@dataclass(frozen=True)
class Screened:
    contenders: list[Contender]
    """Sorted by place: prerequisites first, and otherwise by a seeded hash of the id."""
    as_given: Collection[Contender]
    """The same contenders in the order of creation, which is quicker to read from memory."""
    rejected: list[Rejection]


def held(task: Task) -> Blocker | None:
    """Return a blocker if the task's status is held."""
    if task.status != "held":
        return None
    return Blocker(
        Reason.HELD, f"It is held: {task.reason.rstrip('.')}." if task.reason else "It is held."
    )


def over_budget(way: Estimate, snapshot: Snapshot) -> Blocker | None:
    """Return a blocker if the way alone costs more than the remaining budget."""
    name = lacking(way.cost, snapshot.remaining)
    if name is None:
        return None
    guess = " (a guess)" if "cost" in way.guessed else ""
    left = show(name, max(snapshot.remaining[name], ZERO))
    detail = f"It needs {show(name, way.cost[name])}{guess} and {left} is left"
    return Blocker(Reason.OVER_BUDGET, f"{detail}{beside_kept(name, snapshot.kept)}.")


def beside_kept(name: str, kept: Quantities) -> str:
    """Return the end of a sentence on what is left, if more of the resource is being kept."""
    size = kept.get(name)
    return f", beside {show(name, size)} kept for urgent or pinned work" if size else ""


def screen(snapshot: Snapshot) -> Screened:
    candidates = {candidate.task.id: candidate for candidate in snapshot.candidates}
    before = {
        task_id: others
        for task_id, each in candidates.items()
        if each.task.after and (others := sorted(filter(candidates.__contains__, each.task.after)))
    }
    order = _prerequisites_first(sorted(candidates, key=partial(tiebreak, snapshot.seed)), before)
    awaited = {other for others in before.values() for other in others}

    screener = _Screener(snapshot)
    deferred: dict[str, Candidate] = {}
    for task_id, candidate in candidates.items():
        if task_id not in before or all(map(screener.has_screened, before[task_id])):
            screener.screen(candidate, task_id in awaited)
        else:
            deferred[task_id] = candidate
    for task_id in filter(deferred.__contains__, order if deferred else ()):
        screener.screen(deferred.pop(task_id), task_id in awaited)

    found = screener.contenders
    contenders = [*filter(None, map(found.get, order))]
    for place, contender in enumerate(contenders):
        contender.place = place
    for task_id in filter(found.__contains__, before):
        found[task_id].after = tuple([found[other].place for other in before[task_id]])
    rejected = [*screener.rejected.values(), *_reject_loops(deferred).values()]
    return Screened(contenders, found.values(), rejected)


def _prerequisites_first(tasks: list[str], before: dict[str, list[str]]) -> list[str]:
    """Sort the tasks topologically, leaving out those in a cycle or waiting on one."""
    order = []
    dependents: dict[str, list[str]] = defaultdict(list)
    for task_id in tasks:
        if task_id in before:
            for other in before[task_id]:
                dependents[other].append(task_id)
        else:
            order.append(task_id)
    waits = {task_id: len(others) for task_id, others in before.items()}
    for task_id in filter(dependents.__contains__, order):
        for other in dependents[task_id]:
            waits[other] -= 1
            if not waits[other]:
                order.append(other)
    return order


def _reject_loops(stuck: dict[str, Candidate]) -> dict[str, Rejection]:
    """Reject tasks that are each in a cycle of prerequisites, or wait on one."""
    after = {
        task_id: [other for other in candidate.task.after if other in stuck]
        for task_id, candidate in stuck.items()
    }
    named = loops(after)
    rejected = {}
    for task_id, candidate in stuck.items():
        if task_id in named:
            blocker = Blocker(
                Reason.DEPENDENCY_CYCLE, f"Its prerequisites form a loop: {named[task_id]}."
            )
        else:
            other = min(after[task_id])
            blocker = Blocker(
                Reason.BLOCKED, f"It waits for {other}, which a dependency loop holds up."
            )
        rejected[task_id] = candidate.rejected(*(candidate.blocker or blocker))
    return rejected


class _Screener:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.contenders: dict[str, Contender] = {}
        self.rejected: dict[str, Rejection] = {}
        self.horizon = NEVER if snapshot.horizon is None else snapshot.horizon // MICROSECOND
        self.finishes = {name: run.left // MICROSECOND for name, run in snapshot.running.items()}

    def has_screened(self, task_id: str) -> bool:
        return task_id in self.contenders or task_id in self.rejected

    def screen(self, candidate: Candidate, awaited: bool) -> None:
        task, ways, blocker = candidate.task, candidate.ways, candidate.blocker
        release = 0
        if task.after and (blocker := blocker or self._waiting(candidate)) is None:
            release = max([self.finishes.get(other, 0) for other in task.after])
        if len(ways) > 1:
            # The cheapest way comes last, so that it is the one that explains a rejection.
            ways = tuple(sorted(ways, key=lambda way: (-way.price, way.option or "")))
        modes: list[Mode] = []
        for way in () if blocker else ways:
            found = self._modes(task, way, release, awaited)
            if isinstance(found, list):
                modes += found
            else:
                blocker = found
        if modes:
            if awaited:
                self.finishes[task.id] = min([mode.release + mode.length for mode in modes])
            self.contenders[task.id] = Contender(candidate, modes, candidate.comes_first)
        elif blocker is not None:
            self.rejected[task.id] = candidate.rejected(*blocker)

    def _waiting(self, candidate: Candidate) -> Blocker | None:
        """Return a blocker if one of the task's prerequisites rules it out."""
        snapshot, task = self.snapshot, candidate.task
        for other in sorted(task.after):
            status = snapshot.finished.get(other)
            if other in self.rejected:
                reason = self.rejected[other].reason
                return Blocker(
                    Reason.BLOCKED, f"It waits for {other}, which is not funded ({reason})."
                )
            if other in self.finishes:
                if snapshot.all_start_now:
                    return Blocker(
                        Reason.BLOCKED, f"It cannot start now: {other} must complete first."
                    )
            elif status is None:
                return Blocker(
                    Reason.MISSING_PREREQUISITE, f"It waits for {other}, which is not known."
                )
            elif status != "completed":
                return Blocker(Reason.BLOCKED, f"It waits for {other}, whose status is {status}.")
        return None

    def _modes(
        self, task: Task, way: Estimate, release: int, awaited: bool
    ) -> list[Mode] | Blocker:
        snapshot = self.snapshot
        if (opens := way.not_before) is not None:
            if opens > snapshot.now + (snapshot.horizon or snapshot.foresight):
                when = show_moment(opens, snapshot.zone)
                return Blocker(Reason.NOT_YET, f"It cannot start before {when}.")
            release = max(release, (opens - snapshot.now) // MICROSECOND)
        name = lacking(way.needs, snapshot.capacity) if snapshot.capacity else None
        if name is not None:
            needed, present = show(name, way.needs[name]), show(name, snapshot.capacity[name])
            return Blocker(Reason.NO_CAPACITY, f"It needs {needed} and the capacity is {present}.")
        length = round(way.minutes * MINUTE)
        if task.deadline is None and snapshot.horizon is None:
            return over_budget(way, snapshot) or [Mode(way, way.net_value, release, length, NEVER)]
        return self._timed_modes(task, way, release, length, awaited)

    def _timed_modes(
        self, task: Task, way: Estimate, release: int, length: int, awaited: bool
    ) -> list[Mode] | Blocker:
        snapshot = self.snapshot
        deadline = NEVER if task.deadline is None else (task.deadline - snapshot.now) // MICROSECOND
        if "minutes" in way.guessed:
            # A guessed duration is never the reason that a task is out of time.
            rooms = [due - release for due in (deadline, self.horizon) if due > release]
            length = min([length, *rooms])
        if release + length > self.horizon:
            ends = show_duration((release + length) * MICROSECOND)
            horizon = show_duration(self.horizon * MICROSECOND)
            return Blocker(
                Reason.NO_TIME, f"It cannot finish sooner than in {ends}; there is {horizon}."
            )
        modes = []
        if release + length <= deadline:
            modes.append(Mode(way, way.net_value, release, length, min(deadline, self.horizon)))
        if deadline < self.horizon and (task.late or awaited):
            modes.append(Mode(way, way.net_value_at(task.late), release, length, self.horizon))
        if not modes and task.deadline is not None:
            when = show_moment(task.deadline, snapshot.zone)
            return Blocker(Reason.DEADLINE, f"It cannot finish by its deadline, {when}.")
        return over_budget(way, snapshot) or modes
