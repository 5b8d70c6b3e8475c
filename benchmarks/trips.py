"""On how many seeds each policy passes each trip."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import Row, Setup
from worthwhile.lab.motivation.baselines import BASELINES
from worthwhile.lab.trips.battery import TRIPS, take
from worthwhile.lab.trips.script import Trip

# The trips were written on lower seeds.
FIRST_SEED = 100


def run(setup: Setup) -> Iterator[Row]:
    seeds = range(FIRST_SEED, FIRST_SEED + (1 if setup.quick else 10))
    # A trip mostly waits for its workers.
    with ThreadPoolExecutor(2) as pool:
        for trip in TRIPS[:1] if setup.quick else TRIPS:
            engine, fifo, newest = (
                sum(pool.map(partial(_passes, trip, policy), seeds))
                for policy in (None, "fifo", "newest")
            )
            note = f"of {len(seeds)} seeds: fifo {fifo}, newest {newest}"
            yield Row(f"{trip.name}: share passed", engine / len(seeds), at_least=1, note=note)


def _passes(trip: Trip, policy: str | None, seed: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        guest = BASELINES[policy]() if policy else None
        return take(trip, Path(folder), seed=seed, guest=guest).passed
