"""Benchmarks. Each module here whose name has no leading underscore is one.

A benchmark has a docstring and `run(setup)`, which yields a `Row` for each figure.
"""

import gc
import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    data: Path | None
    """The folder of outside data, if one was given."""
    quick: bool
    """Small sizes, to check that the benchmark runs. The targets are for the full sizes."""

    def outside(self, name: str) -> Path | None:
        path = self.data / name if self.data else None
        return path if path and path.exists() else None


@dataclass(frozen=True)
class Row:
    measure: str
    figure: float | None
    """A ratio wherever there is something to compare with. None if it could not be measured."""
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""

    @property
    def met(self) -> bool | None:
        if self.figure is None or (self.at_least is None and self.at_most is None):
            return None
        return (self.at_least is None or self.figure >= self.at_least) and (
            self.at_most is None or self.figure <= self.at_most
        )


def timed(work: Callable[[], T], *, repeats: int = 1) -> tuple[float, T]:
    """The median CPU seconds of `work`, which other programs barely affect, and its result."""
    seconds = []
    for _ in range(repeats):
        gc.collect()
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return statistics.median(seconds), result


def apart(work: Callable[..., T], *arguments: object) -> T:
    """In a process of its own, whose peak memory owes nothing to other benchmarks."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
