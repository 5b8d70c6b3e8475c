"""Finding the best selection: exhaustively for few tasks, with HiGHS for many."""

import math
from collections.abc import Sequence
from dataclasses import replace

from worthwhile.allocation import exhaustive
from worthwhile.allocation.greedy import by_density, pack, without_waste
from worthwhile.allocation.problem import Item, Problem, Solution
from worthwhile.allocation.timeline import UndecidedError, schedule, urgent_first

MOST_SEARCHED_SELECTIONS = 2**13
# The solver sees a timetable only roughly, so searching pays for longer when there is one.
MOST_SEARCHED_TIMETABLES = 2**22
MOST_ROUNDS = 12


def solve(problem: Problem) -> Solution:
    best = _everything(problem)
    if best.value == best.bound:
        return best
    useful = zip(problem.tasks, problem.worth_having, strict=True)
    size = sum(math.log2(len(items) + 1) for items, worth in useful if worth)
    if size <= math.log2(MOST_SEARCHED_TIMETABLES if problem.timed else MOST_SEARCHED_SELECTIONS):
        best = exhaustive.search(problem)
    if best.value < best.bound:
        best = _with_solver(problem, best)
    return replace(best, items=without_waste(problem, best.items))


def _everything(problem: Problem) -> Solution:
    """Each task in its best way. Where nothing is scarce, that is the answer."""
    tops = [
        max(items, key=lambda item: (item.value, -problem.share(item))) for items in problem.tasks
    ]
    bound = sum(max(item.value, 0) for item in tops)
    return replace(pack(problem, tops), bound=bound)


def _with_solver(problem: Problem, best: Solution) -> Solution:
    """Ask for the best set within the limits; if it has no schedule, forbid it and ask again."""
    from worthwhile.allocation.highs import Program  # numpy and HiGHS are slow to import

    program = Program(problem)
    fillers = by_density(problem)
    bound = best.bound
    found = [best, pack(problem, fillers)]
    for _ in range(MOST_ROUNDS):
        items, ceiling = program.solve()
        bound = min(bound, ceiling)
        try:
            solution = _checked(problem, items)
        except UndecidedError:
            found += _repairs(problem, items, fillers)
            break
        if solution is not None:
            found.insert(0, solution)
            break
        found += _repairs(problem, items, fillers)
        if max(each.value for each in found) >= bound:
            break
        program.forbid(_conflict(problem, items))
    best = max(found, key=lambda each: each.value)
    return replace(best, bound=max(bound, best.value))


def _checked(problem: Problem, items: Sequence[Item]) -> Solution | None:
    """The solver works in floating point, so its answer is checked in whole numbers."""
    if not problem.fits(items):
        return None
    if not problem.timed:
        return Solution(tuple(items), None, 0)
    timeline = schedule([item.job for item in items], problem.timeline)
    return None if timeline is None else Solution(tuple(items), timeline, 0)


def _conflict(problem: Problem, items: list[Item]) -> list[Item]:
    """A small part of an impossible selection that is impossible by itself."""
    if not problem.fits(items):
        return items
    for item in reversed(items):
        rest = [other for other in items if other is not item]
        if any(item.task in problem.after[other.task] for other in rest):
            continue
        try:
            if _checked(problem, rest) is None:
                items = rest
        except UndecidedError:
            break
    return items


def _repairs(problem: Problem, items: Sequence[Item], fillers: list[Item]) -> list[Solution]:
    by_task = {item.task: item for item in items}
    urgent = [by_task[job.task] for job in urgent_first([item.job for item in items])]
    pins = [item for item in urgent if 2 * item.value > problem.pin_bonus]
    dense = sorted(items, key=lambda item: -problem.density(item))
    return [pack(problem, [*order, *urgent, *fillers]) for order in ([], pins, dense)]
