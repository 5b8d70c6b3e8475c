"""The model-labelled messages and digest lines, and the controller's figures on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import yaml

from worthwhile.attention.digest.ranking import rank
from worthwhile.attention.matching.matcher import Matcher
from worthwhile.attention.matching.meaning import Similarity
from worthwhile.attention.sources import Source
from worthwhile.core.model import Frozen
from worthwhile.engine.mind.attention_vocabulary import vocabulary

TEXTS = files(__package__) / "texts"


class Registry(Frozen):
    sources: dict[str, str]
    live: dict[str, list[str]]
    """Messages about live state, by the source that answers them."""
    uncovered: list[str]
    """Messages about live state that none of these sources holds."""
    other: list[str]
    """Messages that share words with a source, but are not about live state."""


class Pair(Frozen):
    critical: str
    twin: str


class Texts(Frozen):
    registries: dict[str, Registry]
    chat: list[str]
    pairs: dict[str, list[Pair]]
    quiet: dict[str, list[str]]


@cache
def texts(name: str) -> Texts:
    return Texts.model_validate(yaml.safe_load((TEXTS / f"{name}.yaml").read_text("utf-8")))


@dataclass(frozen=True)
class Trial:
    measure: str
    counts: bool
    text: str
    got: str


def message_trials(labelled: Texts, similarity: Similarity | None = None) -> Iterator[Trial]:
    """Yield the matcher's result on each message.

    Small talk is tried against every registry. Every source that is offered counts in precision.
    """
    for registry in labelled.registries.values():
        sources = [Source(name=name, description=text) for name, text in registry.sources.items()]
        matcher = Matcher(sources, vocabulary(), similarity=similarity)
        asked = [(text, name) for name, some in registry.live.items() for text in some]
        unasked = registry.other + labelled.chat
        for text, right in asked + [(text, "") for text in registry.uncovered + unasked]:
            names = [match.source.name for match in matcher.match(text)]
            got = ", ".join(names)
            yield from (Trial("precision", name == right, text, got) for name in names)
            if right:
                yield Trial("right source", names[:1] == [right], text, got)
            elif text in unasked:
                yield Trial("false fires", bool(names), text, got)
            if text in registry.other:
                yield Trial("false fires on look-alikes", bool(names), text, got)


def digest_trials(labelled: Texts) -> Iterator[Trial]:
    """Yield the ranker's result on each line. Each harmless line can count as a false alarm."""
    pairs = [pair for some in labelled.pairs.values() for pair in some]
    quiet = [text for some in labelled.quiet.values() for text in some]
    for measure, lines in (
        ("buried line raised", [pair.critical for pair in pairs]),
        ("false alarms", [pair.twin for pair in pairs] + quiet),
    ):
        for line in rank(vocabulary().rules, lines):
            yield Trial(measure, line.raised, line.text, line.kind or "")
