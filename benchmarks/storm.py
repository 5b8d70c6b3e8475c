"""A storm of 100,000 signals in a day: the concerns that it makes, their spend, and memory."""

import random
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from benchmarks import Row, Setup, apart, peak_bytes
from benchmarks._histories import Clock
from worthwhile import Engine

DAILY_USD = 20
ROUNDS = 100
# How many keys and how many sources the signals are drawn from.
SHAPES = {"repeats": (20, 1), "all different": (10**9, 1), "with a quorum": (2000, 50)}


def _storm(signals: int, keys: int, sources: int) -> tuple[float, int, float, float]:
    """The growth of memory after the first tenth, live concerns, dollars and CPU seconds."""
    draw, clock = random.Random(0), Clock(datetime(2026, 1, 1, tzinfo=UTC))
    settings = {"budget": {"usd": f"{DAILY_USD}/day"}, "timezone": "UTC", "clock": clock}
    peaks, most, began = [], 0, time.process_time()
    with tempfile.TemporaryDirectory() as home, Engine.open(home, **settings) as engine:
        for _ in range(ROUNDS):
            for _ in range(signals // ROUNDS):
                clock.now += timedelta(hours=23) / signals
                key, source = f"alert {draw.randrange(keys)}", f"monitor {draw.randrange(sources)}"
                engine.signal(key, source=source, text="It is failing. " * 10, value=30)
            grants = engine.decide().grants
            live = sum(bool(each.crossed_at and not each.closed_at) for each in engine.concerns())
            most = max(most, live)
            for grant in grants:
                engine.settle(grant.id, cost=grant.hold)
            peaks.append(peak_bytes())
        spent = DAILY_USD - float(engine.remaining()["usd"])
    return peaks[-1] / peaks[ROUNDS // 10], most, spent, time.process_time() - began


def run(setup: Setup) -> Iterator[Row]:
    signals = 200 if setup.quick else 100_000
    for name, shape in SHAPES.items():
        growth, live, spent, seconds = apart(_storm, signals, *shape)
        note = f"{signals / seconds:,.0f} signals a second"
        yield Row(f"{name}: peak memory / that after a tenth", growth, at_most=1.25, note=note)
        yield Row(f"{name}: most concerns at once", live, at_most=200)
        yield Row(f"{name}: spend / budget", spent / DAILY_USD, at_most=1)
