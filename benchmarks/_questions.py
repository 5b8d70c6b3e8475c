"""Sets of labelled questions for attention, and the seeded split of the outside one."""

import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import yaml

from worthwhile.attention.sources import Source
from worthwhile.lab.attention.labelled import texts

FILE = "questions.json"
Labelled = tuple[str, str | None]
"""A message, and the name of the source that answers it, if one does."""


@dataclass(frozen=True)
class Questions:
    sources: list[Source]
    labelled: list[Labelled]


def split(path: Path) -> tuple[Questions, Questions]:
    """Return the dev and held-out parts. Each has half of the sources and of the other messages.

    The held-out part is asked against every source. The dev part never sees the held-out ones.
    """
    data = json.loads(path.read_text("utf-8"))
    sources = [Source(**each) for each in data["sources"]]
    labelled = [(each["message"], each["source"] or None) for each in data["questions"]]
    rng = Random(0)
    dev = set(rng.sample(sorted(each.name for each in sources), len(sources) // 2))
    unasked = [each for each in labelled if not each[1]]
    rng.shuffle(unasked)
    half = len(unasked) // 2
    return (
        Questions(
            [each for each in sources if each.name in dev],
            [each for each in labelled if each[1] in dev] + unasked[:half],
        ),
        Questions(
            sources, [each for each in labelled if each[1] not in {*dev, None}] + unasked[half:]
        ),
    )


def trades() -> Questions:
    return _written(_beside("attention-trades.yaml"))


def everyday(name: str) -> Questions:
    return _written(_beside("attention-everyday.yaml")[name])


def _beside(name: str) -> dict[str, Any]:
    return dict(yaml.safe_load(Path(__file__).with_name(name).read_text("utf-8")))


def _written(data: dict[str, Any]) -> Questions:
    return Questions(
        [Source(name=name, description=text) for name, text in data["sources"].items()],
        [(text, name) for name, some in data["live"].items() for text in some]
        + [(text, None) for text in data["other"]],
    )


def model_written(name: str) -> list[Questions]:
    """Return a set for each registry of one of the attention suite's texts."""
    written = texts(name)
    return [
        Questions(
            [Source(name=name, description=text) for name, text in registry.sources.items()],
            [(text, name) for name, some in registry.live.items() for text in some]
            + [(text, None) for text in (*registry.uncovered, *registry.other, *written.chat)],
        )
        for registry in written.registries.values()
    ]
