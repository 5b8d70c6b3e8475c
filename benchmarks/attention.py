"""Attention: the controller on sealed, model-labelled wording, and track B against its oracle."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.util import find_spec

from benchmarks import Row, Setup
from worthwhile.adapters.embeddings import similarity
from worthwhile.lab.attention.labelled import Trial, digest_trials, message_trials, texts

AT_LEAST = {"precision": 80, "right source": 70, "buried line raised": 90}
AT_MOST = {"false fires": 3, "false alarms": 5}
REFERENCES = ("oracle", "instruments", "never", "random", "salience")


def _rows(label: str, trials: Iterable[Trial], *, judged: bool) -> Iterator[Row]:
    """Only counts are shown. Whoever reads the misses of a sealed set has spent it."""
    counts = defaultdict(list)
    for trial in trials:
        counts[trial.measure].append(trial.counts)
    for measure, results in counts.items():
        limits = (AT_LEAST.get(measure), AT_MOST.get(measure)) if judged else (None, None)
        share, note = 100 * sum(results) / len(results), f"{sum(results)} of {len(results)}"
        yield Row(f"{label}: {measure}, %", share, *limits, note=note)


def _track_b(policy: str, *arguments: str) -> float:
    command = [sys.executable, "-m", "worthwhile", "bench", "--suite", "attention", "--json"]
    result = subprocess.check_output([*command, "--families", "B", "--policy", policy, *arguments])
    return float(json.loads(result)["score"])


def run(setup: Setup) -> Iterator[Row]:
    for name in ("dev-2",) if setup.quick else ("sealed-2", "sealed-1"):
        yield from _rows(name, message_trials(texts(name)), judged=True)
        yield from _rows(name, digest_trials(texts(name)), judged=True)
    size = ("--cases", "2") if setup.quick else ("--split", "heldout")
    yield Row("track B: engine", _track_b("engine", *size), at_least=95)
    if setup.quick:
        return
    for policy in REFERENCES:
        yield Row(f"track B: {policy}", _track_b(policy, *size))
    if find_spec("fastembed"):
        trials = message_trials(texts("sealed-2"), similarity)
        yield from _rows("sealed-2 with embeddings", trials, judged=False)
