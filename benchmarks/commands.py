"""Whole commands: `status` against a bare import, and `next` on a million events."""

import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks import Row, Setup, timed
from benchmarks._histories import SETTINGS, fill, tasks
from worthwhile import Engine

BARE = "import pydantic, typer, rich.table"
OPEN_TASKS = 100


def _process(*arguments: object) -> tuple[float, str]:
    """Its CPU seconds and its output."""
    # An installed package has its bytecode, as the libraries that it is compared with do.
    env = {name: text for name, text in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def _status(home: Path) -> float:
    return _process("-m", "worthwhile", "status", "--home", home)[0]


def _next(home: Path) -> float:
    seconds, printed = _process("-m", "worthwhile", "next", "--json", "--home", home)
    (grant,) = json.loads(printed)["grants"]
    with Engine.open(home) as engine:
        engine.settle(grant["id"], outcome="paused", cost={"usd": 0})
    return seconds


def _open_and_decide(home: Path) -> float:
    seconds, engine = timed(partial(Engine.open, home))
    with engine:
        more, decision = timed(partial(engine.decide, limit=1))
        engine.settle(decision.grants[0].id, outcome="paused", cost={"usd": 0})
    return seconds + more


def _ratio(
    name: str, ours: Callable[[], float], peer: Callable[[], float], pairs: int, most: float | None
) -> Row:
    ours()
    seconds = [(ours(), peer()) for _ in range(pairs)]
    first, second = (median(each) * 1e3 for each in zip(*seconds, strict=True))
    note = f"{first:.0f} ms against {second:.0f} ms"
    return Row(name, median(a / b for a, b in seconds), at_most=most, note=note)


def compare(new: Path, young: Path, old: Path, pairs: int) -> Iterator[Row]:
    events = {}
    for home in (new, young, old):
        with Engine.open(home, **SETTINGS) as engine:
            engine.add(islice(tasks("open"), OPEN_TASKS))
            events[home] = f"{engine.status().events:,} events"
    for home in (new, old):
        name, status = f"status on {events[home]} / the bare import", partial(_status, home)
        yield _ratio(name, status, lambda: _process("-c", BARE)[0], pairs, 3)
    name = f"next on {events[old]} / on {events[new]}"
    yield _ratio(name, partial(_next, old), partial(_next, new), pairs, 2)
    # Without the start of a process to hide behind. A new home has no history to pace by.
    for home, most in ((new, None), (young, 2)):
        name = f"open and decide on {events[old]} / on {events[home]}"
        ours, peer = partial(_open_and_decide, old), partial(_open_and_decide, home)
        yield _ratio(name, ours, peer, pairs, most)


def run(setup: Setup) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        new, young, old = (Path(folder) / name for name in ("new", "young", "old"))
        fill(young, 1 if setup.quick else 10_000)
        fill(old, 1 if setup.quick else 1_000_000)
        yield from compare(new, young, old, 1 if setup.quick else 15)
