"""Exact search over every selection. Up to about a dozen tasks it is far quicker than a solver."""

from itertools import accumulate

from worthwhile.allocation.problem import Item, Problem, Solution
from worthwhile.allocation.timeline import Timeline, UndecidedError, schedule

MOST_NODES = 100_000


def search(problem: Problem) -> Solution:
    """The best selection found. Its bound equals its value if nothing was left unexplored."""
    return _Search(problem).run()


class _Search:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.order = self._best_first()
        tops = [max(0, *(item.value for item in problem.tasks[task])) for task in self.order]
        self.still_to_gain = [*accumulate(reversed(tops), initial=0)][::-1]
        self.chosen: dict[int, Item] = {}
        self.best = Solution((), problem.timeline if problem.timed else None, 0)
        self.best_value = 0
        self.unexplored = 0
        self.nodes = 0

    def _best_first(self) -> list[int]:
        """Good selections found early cut the most branches."""
        problem = self.problem
        order: dict[int, None] = {}

        def visit(task: int) -> None:
            if task not in order:
                for other in problem.after[task]:
                    visit(other)
                order[task] = None

        useful = [task for task, worth in enumerate(problem.worth_having) if worth]
        for task in sorted(useful, key=lambda task: -max(i.value for i in problem.tasks[task])):
            visit(task)
        return list(order)

    def run(self) -> Solution:
        self._extend(0, 0, self.problem.limits, self.best.timeline)
        return Solution(self.best.items, self.best.timeline, max(self.best_value, self.unexplored))

    def _extend(self, depth: int, value: int, room: tuple[int, ...], plan: Timeline | None) -> None:
        if value > self.best_value:
            self.best_value = value
            self.best = Solution(tuple(item for _, item in sorted(self.chosen.items())), plan, 0)
        ceiling = value + self.still_to_gain[depth]
        if ceiling <= self.best_value:
            return
        self.nodes += 1
        if self.nodes > MOST_NODES:
            self.unexplored = max(self.unexplored, ceiling)
            return
        task = self.order[depth]
        if all(other in self.chosen for other in self.problem.after[task]):
            # Among equals the cheaper comes first, and only a strict gain replaces it.
            for item in sorted(self.problem.tasks[task], key=self._preference):
                self._take(item, depth, value + item.value, room, plan)
        self._extend(depth + 1, value, room, plan)

    def _preference(self, item: Item) -> tuple[int, float]:
        return -item.value, self.problem.share(item)

    def _take(
        self, item: Item, depth: int, value: int, room: tuple[int, ...], plan: Timeline | None
    ) -> None:
        ceiling = value + self.still_to_gain[depth + 1]
        room = tuple(left - weight for left, weight in zip(room, item.weights, strict=True))
        if ceiling <= self.best_value or any(left < 0 for left in room):
            return
        if plan is not None:
            try:
                plan = self._with(item, plan)
            except UndecidedError:
                self.unexplored = max(self.unexplored, ceiling)
                self.nodes += MOST_NODES // 10
                return
            if plan is None:
                return
        self.chosen[item.task] = item
        self._extend(depth + 1, value, room, plan)
        del self.chosen[item.task]

    def _with(self, item: Item, plan: Timeline) -> Timeline | None:
        plan = plan.copy()
        if plan.place(item.job):
            return plan
        self.nodes += len(self.chosen)
        jobs = [chosen.job for chosen in self.chosen.values()]
        return schedule([*jobs, item.job], self.problem.timeline)
