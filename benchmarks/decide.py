"""`Engine.decide`, commit included, against HiGHS on the same choice."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import timedelta

from benchmarks import Row, Setup, _peers
from benchmarks._instances import NOW, Arguments, backlog, with_deadlines
from worthwhile import Engine

OPEN_TASKS = 100
CYCLES = 7


def run(setup: Setup) -> Iterator[Row]:
    seeds = range(1 if setup.quick else 11)
    shapes = ((1, "", "1 budget"), (1, "/day", "1 paced budget"), (2, "", "2 budgets"))
    for resources, window, budgets in shapes:
        cases = [backlog(OPEN_TASKS, seed, resources=resources) for seed in seeds]
        peers, busy, idle = [], [], []
        for case in cases:
            peers.append(_peers.highs(case).seconds)
            budget = {name: f"{size}{window}" for name, size in case["budget"].items()}
            changed, unchanged = _cycles(case | {"budget": budget})
            busy.append(changed)
            idle.append(unchanged)
        peer, changed, unchanged = map(statistics.median, (peers, busy, idle))
        name = f"{OPEN_TASKS} open tasks, {budgets}"
        note = f"{changed * 1e3:.1f} ms against {peer * 1e3:.1f} ms"
        yield Row(f"{name}: time / HiGHS's", changed / peer, at_most=0.5, note=note)
        note = f"{unchanged * 1e3:.2f} ms, {unchanged / changed:.3f} of a full cycle"
        ratio = unchanged / peer
        yield Row(f"{name}, nothing changed: time / HiGHS's", ratio, at_most=0.025, note=note)

    size = 40 if setup.quick else 500
    small, large = (_cycles(with_deadlines(count, 0))[0] for count in (size, 10 * size))
    name = f"{10 * size:,} open tasks, half with deadlines: time / time of {size}"
    yield Row(name, large / small, note=f"{large:.2f} s")


def _cycles(case: Arguments) -> tuple[float, float]:
    """The median seconds of a cycle that grants work, and of one after which nothing changed."""
    now = NOW
    changed, unchanged = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        Engine.open(
            home, budget=case["budget"], capacity={"slots": 2}, clock=lambda: now
        ) as engine,
    ):
        engine.add(case["tasks"])
        for _ in range(CYCLES):
            start = _clock()
            grants = engine.decide().grants
            changed.append(_clock() - start)
            for _ in range(3):
                now += timedelta(seconds=1)
                start = _clock()
                engine.decide()
                unchanged.append(_clock() - start)
            # Given back at no cost, so that the next cycle has the same choice to make.
            for grant in grants:
                engine.settle(grant.id, outcome="paused", cost=dict.fromkeys(grant.hold, 0))
    return statistics.median(changed), statistics.median(unchanged)


def _clock() -> float:
    """CPU time, which holds the kernel's work for the commit but not the wait for the disk."""
    return time.process_time()
