"""Idle against drift: capacity unused for lack of worthwhile work, or misused while it waited."""

from collections import Counter, defaultdict
from itertools import accumulate, pairwise

import numpy as np

from worthwhile.audit.contests import Contests
from worthwhile.audit.findings import Figure, Metric
from worthwhile.audit.looks import occupancy, slots
from worthwhile.audit.priority import NO_PRIORITY
from worthwhile.audit.scope import Scope

METRIC = Metric("Idle against drift", "What was the capacity doing while good work waited?")
LABELS = {
    "working": "On the best work",
    "idle": "Idle: nothing worthwhile could start",
    "drift_unused": "Drift: unused while worthwhile work waited",
    "drift_elsewhere": "Drift: on work that was outranked",
}
UNSEEN_BUDGET = (
    "A log does not show budgets or working hours, so time spent waiting for either counts as "
    "drift. Capacity is taken as the most tasks that ever ran at once, and worthwhile as ranking "
    "with the median funded task."
)


def idle_and_drift(scope: Scope, contests: Contests) -> Metric:
    if scope.history.usage:
        return METRIC.lacking("how much could run at once, which usage logs do not show")
    steps = occupancy(scope)
    if not steps and scope.history.ready is None:
        return METRIC.lacking("how long tasks ran (started_at and finished_at)")
    ready = scope.history.ready if scope.history.ready is not None else _ready(scope)
    if ready is None:
        return METRIC.lacking(f"{NO_PRIORITY}, and arrival times (created_at)")
    if scope.end <= scope.start or not (steps or ready):
        return METRIC.lacking("a record that spans some time")
    most = slots(scope, steps)
    seconds: dict[str, float] = defaultdict(float)
    running, waiting = dict(steps), dict(ready)
    busy, worthwhile = 0, False
    for at, then in pairwise(sorted({*running, *waiting, scope.start, scope.end})):
        busy, worthwhile = running.get(at, busy), waiting.get(at, worthwhile)
        if scope.start <= at < scope.end:
            seconds["working"] += busy * (then - at)
            seconds["drift_unused" if worthwhile else "idle"] += max(most - busy, 0) * (then - at)
    for index, each in enumerate(scope.allocations):
        if each.started_at and each.finished_at and contests.outranked(index):
            seconds["drift_elsewhere"] += min(each.finished_at, scope.end) - each.started_at
    seconds["working"] = max(seconds["working"] - seconds["drift_elsewhere"], 0)
    whole, n = sum(seconds.values()), len(scope.allocations)
    figures = {
        name: Figure(f"{label}, share of capacity", round(seconds[name] / whole, 4), n)
        for name, label in LABELS.items()
    }
    capacity = Figure("Capacity in the window", round(whole / 60, 4), n, "minutes")
    return METRIC.of(figures | {"capacity": capacity})


def _ready(scope: Scope) -> list[tuple[float, bool]] | None:
    funded = [each.standing.score for each in scope.timeline if each.standing.score is not None]
    if not funded or not scope.waits:
        return None
    threshold = float(np.median(funded))
    changes: Counter[float] = Counter()
    for came, left, work in scope.waits:
        if work.standing.score is not None and work.standing.score >= threshold:
            changes[came] += 1
            changes[left] -= 1
    times = sorted(changes)
    return [
        (at, size > 0)
        for at, size in zip(times, accumulate(map(changes.__getitem__, times)), strict=True)
    ]
