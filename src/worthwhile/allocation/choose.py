"""The best set of work under every limit, and a reason for each task that is left out."""

from collections.abc import Sequence
from dataclasses import dataclass

from worthwhile.allocation.problem import PER_DOLLAR, Item, Problem, Solution, formulate
from worthwhile.allocation.screening import Bar, Contender, Mode, screen
from worthwhile.allocation.snapshot import Choice, Pick, Reason, Rejection, Snapshot
from worthwhile.allocation.solve import solve
from worthwhile.core.amounts import ZERO, dollars, lacking, less, show, total
from worthwhile.core.times import MICROSECOND


@dataclass(frozen=True)
class Selection:
    """A choice, with the problem and the items behind its picks."""

    choice: Choice
    problem: Problem
    items: tuple[Item, ...]
    bound: float


@dataclass(frozen=True, slots=True)
class _Chain:
    value: int
    steps: int
    net_value: float
    goal: int | None

    @property
    def average(self) -> float:
        return self.value / self.steps


def select(snapshot: Snapshot) -> Selection:
    screened = screen(snapshot)
    contenders = list(screened.contenders.values())
    problem = formulate(snapshot, contenders)
    solution = solve(problem)
    chains = _best_chains(solution.items)
    items = _most_important_first(solution.items, chains)
    starts = _starts(problem, solution, items) if snapshot.horizon else {}

    def pick(item: Item) -> Pick:
        chain = chains[item.task]
        return Pick(
            task=contenders[item.task].candidate.task,
            estimate=item.mode.estimate,
            net_value=item.mode.net_value,
            start=starts[item.task] * MICROSECOND if starts else None,
            unlocks=None if chain.goal is None else contenders[chain.goal].candidate.task.id,
            unlocked_value=max(0.0, chain.net_value - item.mode.net_value),
        )

    picks = tuple(map(pick, items))
    leftovers = _Leftovers(snapshot, picks)
    rejected = list(screened.rejected.values())
    rejected += [
        each.candidate.rejected(*leftovers.explain(each))
        for each in contenders
        if each.candidate.task.id not in leftovers.chosen
    ]
    net_value = sum((pick.net_value for pick in picks), 0.0)
    bound = net_value + (solution.bound - solution.value) / PER_DOLLAR
    choice = Choice(picks, best_first(rejected), bound, solution.bound <= solution.value)
    return Selection(choice, problem, items, bound)


def best_first(rejected: Sequence[Rejection]) -> tuple[Rejection, ...]:
    return tuple(sorted(rejected, key=lambda each: (-each.net_value, each.task_id)))


def _best_chains(items: Sequence[Item]) -> dict[int, _Chain]:
    """For each pick, the chain of picks that starts with it and has the best average value."""
    own = {item.task: item for item in items}
    chains = {item.task: _Chain(item.value, 1, item.mode.net_value, None) for item in items}
    for item in reversed(items):
        rest = chains[item.task]
        for other in item.job.after:
            first = own[other]
            longer = _Chain(
                first.value + rest.value,
                rest.steps + 1,
                first.mode.net_value + rest.net_value,
                item.task if rest.goal is None else rest.goal,
            )
            chains[other] = max(chains[other], longer, key=lambda chain: chain.average)
    return chains


def _most_important_first(items: Sequence[Item], chains: dict[int, _Chain]) -> tuple[Item, ...]:
    ranks: dict[int, float] = {}
    for item in items:
        # A task never ranks above what it waits for.
        ranks[item.task] = min([chains[item.task].average, *map(ranks.__getitem__, item.job.after)])
    return tuple(sorted(items, key=lambda item: -ranks[item.task]))


def _starts(problem: Problem, solution: Solution, items: Sequence[Item]) -> dict[int, int]:
    """Important work goes early if that fits; otherwise the schedule that the search found."""
    timeline = problem.timeline.copy()
    if all(timeline.place(item.job) for item in items) or solution.timeline is None:
        return timeline.starts
    return solution.timeline.starts


class _Leftovers:
    """Says what was missing for a task that could have been chosen, had others not been."""

    def __init__(self, snapshot: Snapshot, picks: Sequence[Pick]) -> None:
        self.snapshot = snapshot
        self.chosen = {pick.task.id for pick in picks}
        self.money = less(snapshot.remaining, total(pick.estimate.cost for pick in picks))
        self.capacity = less(snapshot.capacity, total(pick.estimate.needs for pick in picks))

    def explain(self, contender: Contender) -> Bar:
        pinned = contender.candidate.task.pinned
        gains = [mode for mode in contender.modes if pinned or mode.net_value * PER_DOLLAR > 0.5]
        if not gains:
            return self._no_gain(max(contender.modes, key=lambda mode: mode.net_value))
        for other in contender.after:
            if other not in self.chosen:
                return (
                    Reason.BLOCKED,
                    f"It waits for {other}, and the two were not funded together.",
                )
        affordable = [mode for mode in gains if not lacking(mode.estimate.cost, self.money)]
        if not affordable:
            way = min(gains, key=lambda mode: mode.estimate.price).estimate
            name = lacking(way.cost, self.money) or ""
            needed, left = show(name, way.cost[name]), show(name, max(self.money[name], ZERO))
            return Reason.OUTBID, f"It needs {needed}, and better uses leave {left}."
        way = affordable[0].estimate
        short = lacking(way.needs, self.capacity) if self.snapshot.all_start_now else None
        if short is not None:
            needed, left = show(short, way.needs[short]), show(short, self.capacity[short])
            return Reason.NO_CAPACITY, f"It needs {needed}, and better uses leave {left}."
        if self.snapshot.horizon is None and contender.candidate.task.deadline is None:
            return Reason.OUTBID, "Another use of the budget is worth at least as much."
        return Reason.NO_TIME, f"It needs {way.minutes:g} minutes, and better uses fill the time."

    @staticmethod
    def _no_gain(mode: Mode) -> Bar:
        way = mode.estimate
        returns = dollars(mode.net_value + way.price)
        if mode.net_value < way.net_value:
            return (
                Reason.DEADLINE,
                f"It cannot finish by its deadline, and late it returns {returns}.",
            )
        return (
            Reason.NOT_WORTHWHILE,
            f"It is expected to return {returns} and to cost {dollars(way.price)}.",
        )
