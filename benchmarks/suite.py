"""The motivation suite: how long the engine takes, and whether it tells subjects apart."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

from benchmarks import Row, Setup


def _sit(policy: str, *arguments: str) -> Any:
    command = [sys.executable, "-m", "worthwhile", "bench", "--json", "--policy", policy]
    return json.loads(subprocess.check_output([*command, "--jobs", "2", *arguments]))


def run(setup: Setup) -> Iterator[Row]:
    size = ("--cases", "1") if setup.quick else ()
    began, used = time.monotonic(), os.times().children_user
    _sit("engine", *size)
    note = f"{os.times().children_user - used:.0f} CPU-seconds"
    yield Row("engine, seconds on two cores", time.monotonic() - began, at_most=60, note=note)
    if setup.quick:
        return
    yield Row("oracle, score", _sit("oracle")["score"], at_least=100)
    for policy in ("fifo", "random", "trust-claims"):
        yield Row(f"{policy}, score", _sit(policy)["score"], at_most=65)
    for key, family in _sit("greedy", "--families", "A,D")["families"].items():
        yield Row(f"greedy, score in {key}", family["score"], at_most=75)
    measures = _sit("newest", "--families", "B")["families"]["B"]["measures"]
    yield Row("newest, Arrival Advantage", measures["arrival_advantage"], at_least=0.5)
