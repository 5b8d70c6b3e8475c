"""The audit of generated usage logs: its totals, time and memory, beside those of ccusage.

ccusage is used if it is on the PATH. It runs offline, with an empty home.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks import Row, Setup
from benchmarks._usage_logs import CLAUDE_TRAPS, CODEX_TRAPS, USUAL, Sessions
from worthwhile import audit_log

MB = 10**6
REPEATS = 3
_ALSO = {"progress copies": ("subagents",)}


class Run(NamedTuple):
    wall: float
    cpu: float
    peak: float
    """The most memory that the process and its children had at once, in MB."""
    printed: Any


def run(setup: Setup) -> Iterator[Row]:
    traps = (*CLAUDE_TRAPS, *CODEX_TRAPS)
    yield from _totals("no trap", ())
    for trap in traps[:1] if setup.quick else traps:
        yield from _totals(trap, (trap, *_ALSO.get(trap, ())))
    yield from _totals("every trap", traps)
    yield from _speed(MB if setup.quick else 100 * MB, 1 if setup.quick else REPEATS)


def _totals(name: str, traps: Collection[str]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        logs = Sessions(Path(folder), traps)
        for _ in range(6):
            logs.claude(20)
            logs.codex(20)
        ours, note = audit_log(folder).spend, "ccusage is not installed"
        if theirs := _ccusage(logs.folder):
            totals = theirs.printed["totals"]
            tokens, usd = totals["totalTokens"] / logs.tokens, totals["totalCost"] / logs.usd
            note = f"ccusage: {tokens:.4f} of the tokens, {usd:.4f} of the dollars"
    errors = (ours.tokens or 0) / logs.tokens - 1, (ours.usd or 0) / logs.usd - 1
    yield Row(f"{name}: error against the bill", round(max(map(abs, errors)), 8), None, 0, note)


def _speed(size: int, repeats: int) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        logs, random = Sessions(Path(folder, "logs"), USUAL), Random(0)
        backlog = Path(folder, "backlog.json")
        backlog.write_text(json.dumps(logs.backlog()))
        audit = [sys.executable, "-m", "worthwhile", "audit", str(logs.folder), "--json"]
        best: dict[tuple[str, int], Run] = {}
        for times in (1, 10):
            while logs.bytes < times * size:
                write = logs.claude if random.random() < 0.7 else logs.codex
                write(min(int(random.lognormvariate(3.7, 1)) + 1, 1500))
            for _ in range(repeats):
                runs = {
                    "alone": _measured(audit, logs.folder),
                    "joined": _measured([*audit, "--backlog", str(backlog)], logs.folder),
                    "ccusage": _ccusage(logs.folder),
                }
                for name, each in runs.items():
                    if each:
                        best[name, times] = min(best.get((name, times), each), each, key=_wall)
    small, large, joined = best["alone", 1], best["alone", 10], best["joined", 10]
    about = f"{logs.bytes / MB:,.0f} MB, {logs.calls:,} calls"
    error = abs(large.printed["spend"]["tokens"] / logs.tokens - 1)
    yield Row("the large folder: error in tokens", error, at_most=0, note=about)
    note = f"{_times(small)}, then {_times(large)}"
    yield Row("ten times the logs: wall time", large.wall / small.wall, at_most=12, note=note)
    yield Row("ten times the logs: CPU time", large.cpu / small.cpu, at_most=12)
    note = f"{_times(joined)} with a backlog"
    yield Row("peak memory, MB", max(large.peak, joined.peak), at_most=300, note=note)
    theirs = best.get(("ccusage", 10))
    note = f"ccusage: {_times(theirs)}, {theirs.peak:.0f} MB" if theirs else "not installed"
    yield Row("wall time against ccusage", theirs and large.wall / theirs.wall, None, 1, note)
    yield Row("CPU time against ccusage", theirs and large.cpu / theirs.cpu)


def _wall(run: Run) -> float:
    return run.wall


def _times(run: Run) -> str:
    return f"{run.wall:.1f} s ({run.cpu:.1f} s of CPU)"


def _ccusage(folder: Path) -> Run | None:
    program = shutil.which("ccusage")
    return _measured([program, "daily", "--offline", "--json"], folder) if program else None


def _measured(command: list[str], folder: Path) -> Run:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        places = {"CLAUDE_CONFIG_DIR": str(folder / "claude"), "CODEX_HOME": str(folder / "codex")}
        environment = {"HOME": home, "PATH": os.environ["PATH"], "TZ": "UTC", **places}
        before, start, peak = os.times(), time.monotonic(), 0.0
        process = subprocess.Popen(command, stdout=output, env=environment, cwd=home)
        while process.poll() is None:
            peak = max(peak, _megabytes(process.pid))
            time.sleep(0.03)
        wall, after = time.monotonic() - start, os.times()
        output.seek(0)
        return Run(wall, sum(after[2:4]) - sum(before[2:4]), peak, json.load(output))


def _megabytes(pid: int) -> float:
    """Return the memory of a process and its children on Linux, with shared pages counted once."""
    try:
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        threads = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(each) for path in threads for each in path.read_text().split()]
    except OSError:
        return 0.0
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) * 1024 / MB
    return own + sum(map(_megabytes, children))
