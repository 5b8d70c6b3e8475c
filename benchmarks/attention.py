"""Attention: matching and digests on outside and model-written text, and track B.

With `--data DIR` it reads `questions.json` and `log-lines.jsonl` from DIR. Each row of the latter
has a `set`, a `split` (`dev` or `heldout`), a `line`, and whether it is an `alert`.
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path
from random import Random

from benchmarks import Row, Setup
from benchmarks._questions import FILE, Labelled, Questions, everyday, split, trades
from worthwhile import Engine, focus
from worthwhile.adapters.embeddings import similarity
from worthwhile.attention.focus import Focus
from worthwhile.attention.matching.meaning import Similarity
from worthwhile.lab.attention.labelled import Trial, digest_trials, message_trials, texts

AT_LEAST = {"precision": 80, "right source": 70, "buried line raised": 90}
AT_MOST = {"false fires": 3, "false alarms": 5}
LINES = "log-lines.jsonl"
LESSONS = 10
"""How many of each source's questions are first asked and answered by a read."""
REFERENCES = ("oracle", "instruments", "never", "random", "salience")


def _rows(label: str, trials: Iterable[Trial], *, judged: bool) -> Iterator[Row]:
    """Only counts are shown. Whoever reads the misses of a sealed set has spent it."""
    counts = defaultdict(list)
    for trial in trials:
        counts[trial.measure].append(trial.counts)
    for measure, results in counts.items():
        least, most = (AT_LEAST.get(measure), AT_MOST.get(measure)) if judged else (None, None)
        yield _share(f"{label}: {measure}", results, at_least=least, at_most=most)


def _share(measure: str, results: list[bool], **target: float | None) -> Row:
    note = f"{sum(results)} of {len(results)}"
    return Row(f"{measure}, %", 100 * sum(results) / len(results), note=note, **target)


def _matched(
    label: str,
    labelled: list[Labelled],
    ask: Callable[[str], Focus],
    targets: tuple[float | None, float | None] = (None, None),
) -> Iterator[Row]:
    firsts = [([each.name for each in ask(text).sources[:1]], right) for text, right in labelled]
    found = [first == [right] for first, right in firsts if right]
    fired = [bool(first) for first, right in firsts if not right]
    yield _share(f"{label}: right source", found, at_least=targets[0])
    yield _share(f"{label}: false fires", fired, at_most=targets[1])


def _cold(
    label: str, part: Questions, near: Similarity | None, *, judged: bool = False
) -> Iterator[Row]:
    targets = ((88, 3) if near else (78, 5)) if judged else (None, None)
    yield from _matched(
        label,
        part.labelled,
        lambda text: focus(text, sources=part.sources, similarity=near),
        targets,
    )


def _learned(
    label: str, part: Questions, earlier: list[Labelled], near: Similarity | None
) -> Iterator[Row]:
    """Teach a home by recorded reads, reopen it, and ask the questions that it has not seen."""
    every = sorted({*earlier, *part.labelled}, key=str)
    Random(0).shuffle(every)
    lessons = [
        lesson
        for source in part.sources
        for lesson in [each for each in every if each[1] == source.name][:LESSONS]
    ]
    unseen = [each for each in part.labelled if each not in lessons]
    with tempfile.TemporaryDirectory() as home:
        with Engine.open(home) as engine:
            engine.attention.declare(part.sources)
            for text, right in lessons:
                engine.attention.focus(text, similarity=near)
                engine.attention.read(str(right))
        with Engine.open(home) as engine:
            yield from _matched(
                label, unseen, lambda text: engine.attention.focus(text, similarity=near)
            )


def _questions(path: Path, near: Similarity | None, *, quick: bool) -> Iterator[Row]:
    dev, heldout = split(path)
    method = "embeddings" if near else "no extra"
    if quick:
        few = Questions(dev.sources, dev.labelled[::10])
        yield from _cold(f"CLINC150 dev, {method}", few, near)
        yield from _learned(f"CLINC150 dev, {method}, after reads", few, dev.labelled, near)
        return
    yield from _cold(f"CLINC150 dev, {method}", dev, near)
    yield from _cold(f"CLINC150 held out, {method}", heldout, near, judged=True)
    yield from _learned(f"CLINC150 held out, {method}, after reads", heldout, dev.labelled, near)


def _log_lines(path: Path, part: str) -> Iterator[Row]:
    raised = defaultdict(list)
    for row in map(json.loads, path.read_text("utf-8").splitlines()):
        if row["split"] == part:
            kind = "alerts" if row["alert"] else "other lines"
            raised[f"{row['set']} {part}: {kind} raised"].append(
                bool(focus("", digest=[row["line"]]).raised)
            )
    yield from (_share(measure, results) for measure, results in raised.items())


def _outside(setup: Setup) -> Iterator[Row]:
    methods = (None, similarity) if find_spec("fastembed") and not setup.quick else (None,)
    for near in methods:
        method = "embeddings" if near else "no extra"
        yield from _cold(f"trades, {method}", trades(), near)
        for name in () if setup.quick else ("office", "town"):
            yield from _cold(f"{name}, {method}", everyday(name), near)
        if path := setup.outside(FILE):
            yield from _questions(path, near, quick=setup.quick)
    if path := setup.outside(LINES):
        yield from _log_lines(path, "dev" if setup.quick else "heldout")
    for name in (FILE, LINES):
        if not setup.outside(name):
            yield Row(name, None, note=f"needs --data DIR, with {name} in DIR")


def _track_b(policy: str, *arguments: str) -> float:
    command = [sys.executable, "-m", "worthwhile", "bench", "--suite", "attention", "--json"]
    result = subprocess.check_output([*command, "--families", "B", "--policy", policy, *arguments])
    return float(json.loads(result)["score"])


def run(setup: Setup) -> Iterator[Row]:
    yield from _outside(setup)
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
