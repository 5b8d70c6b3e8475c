"""Reading a folder of saved results as a history of scores."""

import re
from collections import defaultdict
from pathlib import Path

from worthwhile.core.errors import InputError
from worthwhile.core.model import Frozen
from worthwhile.lab.harness.results import Edition, Interval, Result
from worthwhile.lab.harness.scores import compare

MOST_RESULTS = 500


class Point(Frozen):
    version: str
    """The name of the result's file, without its suffix."""
    subject: str
    score: float | None
    interval: Interval | None
    partial: bool
    change: float | None = None
    """The paired difference from the subject's last whole run, if this one is whole too."""
    change_interval: Interval | None = None


class Panel(Frozen):
    """Results on the same cases. Those of different panels cannot be compared."""

    suite: Edition
    split: str
    seed: int
    points: tuple[Point, ...]

    @property
    def title(self) -> str:
        suite = self.suite
        return f"{suite.name} v{suite.version} ({suite.digest}), {self.split}, seed {self.seed}"


def score_history(folder: Path) -> tuple[Panel, ...]:
    """Return the scores in a folder's `.json` files, in the order of their names."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give one of results saved by bench --out")
    files = [each for each in folder.glob("*.[jJ][sS][oO][nN]") if not each.name.startswith(".")]
    if not files:
        raise InputError(f"{folder} holds no .json file; save results there with bench --out")
    if len(files) > MOST_RESULTS:
        raise InputError(f"{folder} holds more than {MOST_RESULTS} results; move some away")
    panels: dict[tuple[Edition, str, int], list[Point]] = defaultdict(list)
    latest: dict[tuple[object, ...], Result] = {}
    for file in sorted(files, key=_version_order):
        result = Result.load(file)
        cases = result.suite, result.split, result.seed
        earlier = None if result.partial else latest.get((cases, result.subject))
        change = compare(result, earlier) if earlier else None
        panels[cases].append(
            Point(
                version=file.stem,
                subject=result.subject,
                score=result.score,
                interval=result.interval,
                partial=result.partial,
                change=change.difference if change else None,
                change_interval=change.interval if change else None,
            )
        )
        if not result.partial:
            latest[cases, result.subject] = result
    return tuple(
        Panel(suite=suite, split=split, seed=seed, points=tuple(points))
        for (suite, split, seed), points in panels.items()
    )


def _version_order(file: Path) -> str:
    """Return a key that puts 0.9 before 0.10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), file.stem.casefold())
