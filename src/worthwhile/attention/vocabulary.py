"""What attention knows of English: the files in `data`, and what the owner adds to them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from worthwhile.attention.digest.rules import Rules
from worthwhile.attention.liveness import Liveness, Phrasing, fitted
from worthwhile.attention.settings import Additions
from worthwhile.attention.text import any_of
from worthwhile.attention.words import HINT, NAME, SYNONYM, Lexicon, Sense, words

OWNER_WEIGHT = 20
"""How many built-in examples each of the owner's counts as."""


class AttentionVocabulary:
    """Each part is built when it is first used, so that a digest does not wait for the matcher."""

    def __init__(self, data: Mapping[str, Any], added: Additions) -> None:
        self._data, self._added = data, added
        self.live: tuple[str, ...] = (*data["live"], *added.live)
        self.other: tuple[str, ...] = (*data["other"], *added.other)
        self.conjunctions = frozenset(data["conjunctions"].split())
        self.rules = Rules(data, added)
        self.weights = {
            method: {
                choice: {name: float(weight) for name, weight in weights.items()}
                for choice, weights in choices.items()
            }
            for method, choices in data["weights"].items()
        }

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(
            grammar=self._data["grammar"].split(),
            common=self._data["common"].split(),
            forms=dict(pair.split("=") for pair in self._data["forms"].split()),
            senses=self._senses(),
            answers={kind: some.split() for kind, some in self._data["answers"].items()},
        )

    @cached_property
    def phrasing(self) -> Phrasing:
        kinds = {kind: listed.split() for kind, listed in self._data["kinds"].items()}
        cues, moods = (
            {name: any_of(listing) for name, listing in self._data[part].items()}
            for part in ("cues", "moods")
        )
        return Phrasing(self.lexicon, kinds, cues, moods)

    @cached_property
    def liveness(self) -> Liveness:
        if not (self._added.live or self._added.other):
            return Liveness(self.phrasing, self._data["liveness"])
        live = (*self._data["live"], *self._added.live * OWNER_WEIGHT)
        other = (*self._data["other"], *self._added.other * OWNER_WEIGHT)
        return Liveness(self.phrasing, fitted(self.phrasing, live, other))

    @cached_property
    def other_stems(self) -> Counter[str]:
        """How many of the examples that need no source have each stem."""
        return Counter(stem for text in self.other for stem in set(self.lexicon.stems(text)))

    @cached_property
    def next_question(self) -> re.Pattern[str]:
        """Matches the gap before a second question in one sentence."""
        joining, opening = (
            "|".join(self._data[each].split()) for each in ("conjunctions", "openers")
        )
        gap = rf"(?:[,;:\u2013\u2014]|\s-)\s*(?:(?:{joining}) )?|\s(?:{joining})\s"
        return re.compile(rf"(?:{gap})(?=(?:{opening})\b)", re.IGNORECASE)

    def _senses(self) -> Iterator[tuple[str, Sense]]:
        for topic, entry in self._data["topics"].items():
            for relation, field in ((NAME, "names"), (HINT, "hints")):
                yield from ((each, Sense(relation, topic)) for each in entry.get(field, "").split())
        for group in self._data["synonyms"]:
            yield from ((each, Sense(SYNONYM, group)) for each in group.split())
        for topic, phrases in self._added.topics.items():
            sense = Sense(NAME, "_".join(words(topic)))
            yield from ((each, sense) for each in (topic, *phrases))
