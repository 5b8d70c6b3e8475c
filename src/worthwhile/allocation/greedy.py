"""Quick feasible selections: a floor under the solver, and the repair of what has no schedule."""

from collections.abc import Iterable

from worthwhile.allocation.problem import Item, Problem, Solution


def by_density(problem: Problem) -> list[Item]:
    gains = [item for items in problem.tasks for item in items if item.value > 0]
    return sorted(gains, key=lambda item: -problem.density(item))


def pack(problem: Problem, order: Iterable[Item]) -> Solution:
    """Take each item in turn if it still fits. The bound is left for the caller to fill in."""
    chosen: dict[int, Item] = {}
    room = problem.limits
    timeline = problem.timeline.copy() if problem.timed else None
    for item in order:
        if item.task in chosen or any(other not in chosen for other in problem.after[item.task]):
            continue
        left = tuple(limit - weight for limit, weight in zip(room, item.weights, strict=True))
        if all(size >= 0 for size in left) and (timeline is None or timeline.place(item.job)):
            chosen[item.task] = item
            room = left
    return Solution(without_waste(problem, chosen.values()), timeline, 0)


def without_waste(problem: Problem, items: Iterable[Item]) -> tuple[Item, ...]:
    """Leave out what gains nothing and leads to nothing."""
    needed: set[int] = set()
    kept = []
    for item in sorted(items, key=lambda item: -item.task):
        if item.value > 0 or item.task in needed:
            kept.append(item)
            needed.update(problem.after[item.task])
    return tuple(reversed(kept))
