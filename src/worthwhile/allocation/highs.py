"""The problem as an integer program for HiGHS. It knows the limits, but not the timetable."""

import math
from collections.abc import Mapping, Sequence

import highspy
import numpy as np

from worthwhile.allocation.problem import PER_DOLLAR, Item, Problem

# Nodes, not seconds, so that a busy machine makes the same choice as an idle one.
MOST_NODES = 5_000
_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_abs_gap": 0.0,
    "mip_feasibility_tolerance": 1e-9,
    "mip_max_nodes": MOST_NODES,
}


class Program:
    def __init__(self, problem: Problem) -> None:
        useful = zip(problem.tasks, problem.worth_having, strict=True)
        self._items = [item for items, worth in useful if worth for item in items]
        self._columns: dict[int, list[int]] = {}
        for column, item in enumerate(self._items):
            self._columns.setdefault(item.task, []).append(column)
        self._ceiling = sum(max(0, *(item.value for item in items)) for items in problem.tasks)

        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for name, value in _OPTIONS.items():
            self._highs.setOptionValue(name, value)
        count = len(self._items)
        everything = np.arange(count, dtype=np.int32)
        values = np.array([item.value / PER_DOLLAR for item in self._items])
        self._highs.addVars(count, np.zeros(count), np.ones(count))
        self._highs.changeColsIntegrality(count, everything, np.ones(count, dtype=np.uint8))
        self._highs.changeColsCost(count, everything, values)
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        self._add_limits(problem)
        for task, columns in self._columns.items():
            if len(columns) > 1:
                self._at_most(dict.fromkeys(columns, 1), 1)
            for other in problem.after[task]:
                self._at_most(
                    dict.fromkeys(columns, 1) | dict.fromkeys(self._columns[other], -1), 0
                )

    def _add_limits(self, problem: Problem) -> None:
        for row, limit in enumerate(problem.limits):
            weights = {n: item.weights[row] for n, item in enumerate(self._items)}
            if sum(weights.values()) <= limit:
                continue
            # Small whole numbers keep the solver's tolerances from admitting a near miss.
            unit = math.gcd(*weights.values())
            scale = max(1.0, limit // unit / 1e6)
            scaled = {n: weight // unit / scale for n, weight in weights.items() if weight}
            self._at_most(scaled, limit // unit / scale)

    def _at_most(self, terms: Mapping[int, float], limit: float) -> None:
        columns = np.fromiter(terms, dtype=np.int32)
        weights = np.fromiter(terms.values(), dtype=float)
        self._highs.addRow(-highspy.kHighsInf, limit, len(terms), columns, weights)

    def forbid(self, items: Sequence[Item]) -> None:
        """Rule out every selection that holds all of these."""
        columns = [n for item in items for n in self._columns[item.task] if self._items[n] is item]
        self._at_most(dict.fromkeys(columns, 1), len(items) - 1)

    def solve(self) -> tuple[list[Item], int]:
        """The best selection found, and a bound on the value of any."""
        self._highs.run()
        info = self._highs.getInfo()
        solution = self._highs.getSolution()
        taken = zip(self._items, solution.col_value, strict=False)
        items = [item for item, share in taken if solution.value_valid and share > 0.5]
        if self._highs.getModelStatus() == highspy.HighsModelStatus.kOptimal:
            return items, sum(item.value for item in items)
        if solution.value_valid and math.isfinite(info.mip_dual_bound):
            return items, min(self._ceiling, math.ceil(info.mip_dual_bound * PER_DOLLAR))
        return items, self._ceiling
