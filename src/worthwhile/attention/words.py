"""Splitting text into words, and finding what each word or phrase can stand for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

from worthwhile.attention.text import plain

COMMON_WEIGHT = 0.3
SHORTEST_PART = 3
STEM, PART, NAME, HINT, SYNONYM = "stem", "part", "name", "hint", "synonym"

_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W_]+")


def words(text: str) -> list[str]:
    """Split into lower-case words. `soilMoisture` and `soil_moisture` give the same two."""
    return [word[:40] for word in _WORD.findall(_HUMP.sub(" ", plain(text)).lower())]


@lru_cache(maxsize=50_000)
def _stemmed(word: str) -> str:
    american = re.sub(r"(?<=\w{3})is(?=(e[ds]?|ing|ation)$)", "iz", word)
    # A stemmer keeps state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(american))


class Sense(NamedTuple):
    """A stem, a topic or a group of synonyms, and how a phrase relates to it."""

    relation: str
    group: str


class Lexicon:
    """The stems of words, how much each says about a subject, and their senses."""

    def __init__(
        self,
        *,
        grammar: Iterable[str],
        common: Iterable[str],
        forms: Mapping[str, str],
        senses: Iterable[tuple[str, Sense]],
        answers: Mapping[str, Iterable[str]],
    ) -> None:
        self._forms = forms
        self._grammar = frozenset(grammar)
        self._common = frozenset(map(self.stem, common))
        self._senses: dict[tuple[str, ...], set[Sense]] = defaultdict(set)
        for phrase, sense in senses:
            self._senses[self.stems(phrase)].add(sense)
        self._longest = max(map(len, self._senses), default=0)
        self._answers = {
            f" {' '.join(words(phrase))} ": kind
            for kind, some in answers.items()
            for phrase in some
        }

    def stem(self, word: str) -> str:
        return _stemmed(self._forms.get(word, word))

    def stems(self, text: str) -> tuple[str, ...]:
        return tuple(map(self.stem, words(text)))

    def weight(self, word: str) -> float:
        """Return 0 for a word of grammar, 1 for one that names a subject, and little for others."""
        if word in self._grammar:
            return 0.0
        slight = word[0].isdigit() or len(word) == 1 or self.stem(word) in self._common
        return COMMON_WEIGHT if slight else 1.0

    def parts(self, word: str) -> tuple[str, ...]:
        """Return the stems of the two known words that make a compound, such as `healthcheck`."""
        for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
            halves = self.stem(word[:cut]), self.stem(word[cut:])
            if all(half in self._common or (half,) in self._senses for half in halves):
                return tuple(half for half in halves if half not in self._common)
        return ()

    def answers(self, said: Sequence[str]) -> frozenset[str]:
        """Return the kinds of answer that the words ask for or promise, such as a time."""
        text = f" {' '.join(said)} "
        return frozenset(kind for phrase, kind in self._answers.items() if phrase in text)

    def senses(self, stems: Sequence[str]) -> Iterator[tuple[range, Sense]]:
        """Yield each sense with its words. Those of a phrase, as `credit card`, have none alone."""
        found = [
            (range(start, stop), sense)
            for start in range(len(stems))
            for stop in range(start + 1, min(start + self._longest, len(stems)) + 1)
            for sense in self._senses.get(tuple(stems[start:stop]), ())
        ]
        inside = {at for span, _ in found if len(span) > 1 for at in span}
        return ((span, sense) for span, sense in found if len(span) > 1 or span[0] not in inside)
