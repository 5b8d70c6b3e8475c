"""The choice as a knapsack in whole numbers, with prerequisites, options and a timetable."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from worthwhile.allocation.screening import Contender, Mode
from worthwhile.allocation.snapshot import Snapshot
from worthwhile.allocation.timeline import NEVER, Job, Timeline
from worthwhile.core.amounts import UNLIMITED, ZERO, Quantities, units
from worthwhile.core.times import MICROSECOND

PER_DOLLAR = 10**9
MOST_DUE_ROWS = 12


@dataclass(frozen=True, slots=True)
class Item:
    """One mode of one task. At most one item of each task is chosen."""

    task: int
    value: int
    weights: tuple[int, ...]
    job: Job
    mode: Mode


@dataclass(frozen=True)
class Problem:
    tasks: Sequence[tuple[Item, ...]]
    """Prerequisites come before the tasks that wait on them."""
    after: Sequence[tuple[int, ...]]
    limits: tuple[int, ...]
    timeline: Timeline
    timed: bool
    """Whether a selection within the limits might still have no schedule."""
    pin_bonus: int
    """Added to a pinned task's value. It outweighs all other value, so pins come first."""

    @cached_property
    def worth_having(self) -> list[bool]:
        """Whether each task gains anything, itself or through what waits on it."""
        worth = [any(item.value > 0 for item in items) for items in self.tasks]
        for task in reversed(range(len(worth))):
            if worth[task]:
                for other in self.after[task]:
                    worth[other] = True
        return worth

    def share(self, item: Item) -> float:
        """How much of the limits it takes, summed over them."""
        return sum(weight / limit for weight, limit in zip(item.weights, self.limits) if weight)  # noqa: B905

    def density(self, item: Item) -> float:
        return item.value / (self.share(item) + 1e-18)

    def fits(self, items: Sequence[Item]) -> bool:
        rows = enumerate(self.limits)
        return all(sum(item.weights[row] for item in items) <= limit for row, limit in rows)


@dataclass(frozen=True)
class Solution:
    items: tuple[Item, ...]
    """In the order of their tasks."""
    timeline: Timeline | None
    bound: int

    @property
    def value(self) -> int:
        return worth(self.items)


def worth(items: Iterable[Item]) -> int:
    return sum(item.value for item in items)


def busy_timeline(snapshot: Snapshot) -> Timeline:
    """The capacity, less what running work is expected to go on using."""
    timeline = Timeline(vector(snapshot.capacity, snapshot.capacity))
    for number, run in enumerate(snapshot.running.values(), start=1):
        timeline.put(Job(-number, run.left // MICROSECOND, vector(run.needs, snapshot.capacity)), 0)
    return timeline


def vector(amounts: Quantities, names: Iterable[str]) -> tuple[int, ...]:
    return tuple(units(amounts[name]) if name in amounts else 0 for name in sorted(names))


def formulate(snapshot: Snapshot, contenders: Sequence[Contender]) -> Problem:
    budget = {name: max(left, ZERO) for name, left in snapshot.remaining.items()}
    budget = {name: left for name, left in budget.items() if left != UNLIMITED}
    capacity = vector(snapshot.capacity, snapshot.capacity)
    dues = {mode.due for each in contenders for mode in each.modes} - {NEVER}
    has_chains = any(each.after for each in contenders)
    timed = bool(dues) and not snapshot.all_start_now and (bool(capacity) or has_chains)

    # Work due by a time cannot exceed the capacity before it. The last due time is always a row.
    marks = sorted(dues, reverse=True)[:: len(dues) // MOST_DUE_ROWS + 1] if timed else []
    limits = vector(budget, budget) + tuple(size * mark for mark in marks for size in capacity)
    if snapshot.all_start_now:
        limits += capacity

    swing = sum(max(abs(mode.net_value) for mode in each.modes) for each in contenders)
    pin_bonus = round(2 * swing + 1) * PER_DOLLAR
    numbers = {each.candidate.task.id: number for number, each in enumerate(contenders)}
    after = [tuple(numbers[other] for other in each.after) for each in contenders]

    def item(task: int, mode: Mode) -> Item:
        needs = vector(mode.estimate.needs, snapshot.capacity)
        weights = vector(mode.estimate.cost, budget)
        for mark in marks:
            weights += tuple(need * mode.length * (mode.due <= mark) for need in needs)
        if snapshot.all_start_now:
            weights += needs
        value = round(mode.net_value * PER_DOLLAR)
        if contenders[task].candidate.task.pinned:
            value += pin_bonus
        job = Job(task, mode.length, needs, mode.release, mode.due, after[task])
        return Item(task, value, weights, job, mode)

    tasks = [tuple(item(task, mode) for mode in each.modes) for task, each in enumerate(contenders)]
    return Problem(tasks, after, limits, busy_timeline(snapshot), timed, pin_bonus)
