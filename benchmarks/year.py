"""A simulated year at 100 tasks a day: memory, the time of a cycle, and the size of the ledger."""

import random
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks import Row, Setup, apart, peak_bytes
from benchmarks._histories import Clock, tasks
from worthwhile import Engine

A_DAY = 100
ROUNDS = 25
SAMPLED_DAYS = 8
STEADY = 1.25


@dataclass
class Day:
    cycle: float
    """The mean CPU time of `decide`, in units of a fixed loop that was timed beside it."""
    seconds: float
    peak: int


def _yardstick() -> float:
    """The machine's own speed drifts over so long a run."""
    start = time.process_time()
    sorted(str(number) for number in range(5000))
    return time.process_time() - start


def _day(
    engine: Engine, clock: Clock, arrivals: Iterator[dict], draw: random.Random, rounds: int
) -> Day:
    deciding = unit = 0.0
    for _ in range(rounds):
        deadline = clock.now + timedelta(days=2)
        engine.add([next(arrivals) | {"deadline": deadline} for _ in range(A_DAY // rounds)])
        if draw.random() < ROUNDS / rounds:
            engine.signal(f"alert {draw.randrange(2000)}", source=f"monitor {draw.randrange(4)}")
        start = time.process_time()
        decision = engine.decide(key=clock.now.isoformat() if rounds == ROUNDS else None)
        deciding += time.process_time() - start
        unit += _yardstick()
        clock.now += timedelta(minutes=10)
        for grant in decision.grants:
            cost = {"usd": round(float(grant.hold["usd"]) * draw.uniform(0.4, 1.1), 2)}
            engine.report(grant.id, cost=cost)
            outcome = "failed" if draw.random() < 0.1 else "completed"
            engine.settle(grant.id, outcome=outcome, cost=cost, effect=draw.uniform(0, 30))
        for each in decision.rejected:
            if each.reason == "deadline":
                engine.drop(each.task_id, "it is too late")
        clock.now += timedelta(days=1) / rounds - timedelta(minutes=10)
    return Day(deciding / unit, deciding / rounds, peak_bytes())


def live(home: Path, days: int, rounds: int = ROUNDS) -> tuple[list[Day], int, int]:
    clock, arrivals, draw = Clock(datetime(2026, 1, 1, tzinfo=UTC)), tasks("t"), random.Random(0)
    settings = {"budget": {"usd": "80/day"}, "capacity": {"slots": 5}, "timezone": "UTC"}
    with Engine.open(home, clock=clock, **settings) as engine:
        lived = [_day(engine, clock, arrivals, draw, rounds) for _ in range(days)]
        status = engine.status()
    return lived, status.events, status.tasks.get("completed", 0)


def _gigabytes(home: Path) -> float:
    return sum(path.stat().st_size for path in home.iterdir()) / 1e9


def _deciding_for_each(days: int) -> Row:
    """As `run` does. Decisions are most of a ledger, and the first days have few alternatives."""
    sizes = []
    for length in (days // 2, days):
        with tempfile.TemporaryDirectory() as home:
            live(Path(home), length, A_DAY)
            sizes.append(_gigabytes(Path(home)))
    year = (sizes[1] - sizes[0]) / (days - days // 2) * 365
    note = f"projected from days {days // 2 + 1} to {days}"
    return Row("the same, with a decision for each task", year, at_most=1, note=note)


def run(setup: Setup) -> Iterator[Row]:
    days, month = (3, 1) if setup.quick else (365, 30)
    with tempfile.TemporaryDirectory() as home:
        lived, events, completed = apart(live, Path(home), days)
        size = _gigabytes(Path(home))
    # The first month fills the history that pacing goes by.
    early, late = lived[month : 2 * month], lived[-month:]
    growth = median(day.cycle for day in late) / median(day.cycle for day in early)
    note = f"{median(day.seconds for day in late) * 1e3:.1f} ms"
    yield Row("time of a cycle: last month / second month", growth, at_most=STEADY, note=note)
    growth, note = late[-1].peak / early[-1].peak, f"{late[-1].peak / 2**20:.0f} MiB"
    yield Row("peak memory: last month / second month", growth, at_most=STEADY, note=note)
    note = f"{events:,} events, {completed:,} tasks completed"
    yield Row("size of the ledger, in GB", size, at_most=1, note=note)
    yield _deciding_for_each(1 if setup.quick else SAMPLED_DAYS)
