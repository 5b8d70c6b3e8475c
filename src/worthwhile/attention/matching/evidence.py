"""Measuring how well a question's words fit a source's name and description."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import log1p, sqrt

from worthwhile.attention.sources import Source
from worthwhile.attention.words import HINT, NAME, PART, STEM, SYNONYM, Lexicon, Sense, words

DESCRIBED = 0.85
"""How much a word of the description counts, against one of the name."""
STRENGTHS = {
    STEM: {STEM: 1.0, PART: 0.7},
    PART: {STEM: 0.7, PART: 0.5},
    NAME: {NAME: 0.75, HINT: 0.4},
    HINT: {NAME: 0.7, HINT: 0.35},
    SYNONYM: {SYNONYM: 0.65},
}
"""How much a shared sense counts, by its relation to the question's word, then the source's."""

_CLAUSE_END = re.compile(r"[.,;:()\n]\s")


@dataclass(frozen=True)
class Text:
    words: tuple[str, ...]
    stems: tuple[str, ...]
    weights: tuple[float, ...]
    senses: tuple[tuple[range, Sense], ...]
    answers: frozenset[str]

    @property
    def pairs(self) -> set[tuple[str, str]]:
        """The stems that follow each other, leaving out grammar."""
        return set(pairwise(self.stems_from(least=0.1)))

    def stems_from(self, *, least: float) -> list[str]:
        """Return the stems of the words that have at least this weight."""
        return [stem for stem, size in zip(self.stems, self.weights, strict=True) if size >= least]

    def matched(self, strengths: Mapping[Sense, float]) -> list[float]:
        """Return each word's weight, times the strength of its best sense."""
        parts = [0.0] * len(self.words)
        for span, sense in self.senses:
            for at in span if sense in strengths else ():
                # A known phrase weighs as much as a subject word, whatever its own words are.
                weight = (
                    self.weights[at] if len(span) == 1 else max(self.weights[at], 1 / len(span))
                )
                parts[at] = max(parts[at], weight * strengths[sense])
        return parts


@lru_cache(maxsize=20_000)
def parsed(text: str, lexicon: Lexicon) -> Text:
    said = tuple(words(text))
    stems, weights = tuple(map(lexicon.stem, said)), tuple(map(lexicon.weight, said))
    own = [(range(at, at + 1), Sense(STEM, stem)) for at, stem in enumerate(stems) if weights[at]]
    parts = [
        (span, Sense(PART, part))
        for span, _ in own
        if weights[span[0]] == 1
        for part in lexicon.parts(said[span[0]])
    ]
    return Text(said, stems, weights, (*own, *parts, *lexicon.senses(stems)), lexicon.answers(said))


class SourceWords:
    """What a source's name, aliases, claims and description say about it."""

    def __init__(self, source: Source, lexicon: Lexicon) -> None:
        self._aliases = [parsed(each, lexicon) for each in source.aliases]
        names = [parsed(each, lexicon) for each in (source.name, *source.aliases, *source.claims)]
        clauses = [parsed(each, lexicon) for each in _CLAUSE_END.split(source.description)]
        self.parts = [*names, *clauses]
        self.pairs = {pair for part in self.parts for pair in part.pairs}
        self.answers = {kind for part in self.parts for kind in part.answers}
        self._senses = {sense: DESCRIBED for part in clauses for _, sense in part.senses}
        self._senses |= {sense: 1.0 for part in names for _, sense in part.senses}
        self._senses |= {Sense(NAME, claim): 1.0 for claim in source.claims}

    def explains(self, question: Text) -> list[float]:
        """Return, for each word of the question, how much of it this source accounts for."""
        return question.matched(
            {
                sense: max(size * self._senses.get(other, 0) for other, size in _akin(sense))
                for _, sense in question.senses
            }
        )

    def is_called(self, question: Text) -> bool:
        """Return whether the question holds one of the source's aliases."""
        said = f" {' '.join(question.stems)} "
        return any(f" {' '.join(each.stems)} " in said for each in self._aliases if each.stems)


@lru_cache(maxsize=20_000)
def _akin(sense: Sense) -> list[tuple[Sense, float]]:
    """Return the senses of a source that a question's sense matches, and how strongly."""
    return [(Sense(other, sense.group), size) for other, size in STRENGTHS[sense.relation].items()]


def by_description(question: Text, profiles: Sequence[SourceWords]) -> list[dict[str, float]]:
    """Return, for each source, the evidence that its own words give."""
    explained = [profile.explains(question) for profile in profiles]
    # A word that many sources explain says little about which is meant.
    totals = [sum(column) for column in zip(*explained, strict=True)]
    asked: dict[Sense, float] = {}
    for _, sense in question.senses:
        asked |= {other: max(size, asked.get(other, 0)) for other, size in _akin(sense)}
    pairs, rows = question.pairs, []
    for profile, parts in zip(profiles, explained, strict=True):
        rest = sum(max(0, size - part) for size, part in zip(question.weights, parts, strict=True))
        distinctive = (part**2 / total for part, total in zip(parts, totals, strict=True) if part)
        covered = (sum(each.matched(asked)) / (sum(each.weights) + 0.5) for each in profile.parts)
        share = sum(parts) / (sum(parts) + rest + 0.1)
        promised = len(profile.answers) or 1
        rows.append(
            {
                "distinctive words": log1p(sum(distinctive)),
                "share of question": share,
                "share of source": min(1.0, max(covered)),
                "kind of answer": share * len(profile.answers & question.answers) / sqrt(promised),
                "other kind": share * len(profile.answers - question.answers) / promised,
                "word pair": float(not pairs.isdisjoint(profile.pairs)),
            }
        )
    return rows
