"""Which source a question is about.

BM25 ranks the sources. Whether the best is good enough is another matter: it must account for
enough of what the question says, and the less live the question's form, the more of it.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from worthwhile.attention.matching.asking import Question, questions
from worthwhile.attention.matching.claims import claims_in
from worthwhile.attention.matching.words import COMMON, GRAMMAR, stem, stems, words
from worthwhile.attention.sources import Source

Similarity = Callable[[str, Sequence[str]], Sequence[float]]
"""The cosine between a text and each of some others, by sentence embeddings."""

COMMON_WEIGHT = 0.3
ASKING_WEIGHT = 0.8
LEAST_SHARE = 0.24
MOST_UNEXPLAINED = 3
ENOUGH = 1.0
"""What liveness and the share accounted for must add up to."""
TIE = 0.97
UNRELATED, RELATED = 0.2, 0.5
_POINTING = re.compile(r"\b(?:it|they|them|that|those)\b", re.IGNORECASE)
_SEVERAL = re.compile(r"\b(?:and|or|plus)\b|[,&]", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    source: Source
    words: tuple[str, ...]
    """The words of the message that led to it."""
    rival_of: str | None = None
    """The better source, where both answer the same words."""


@dataclass(frozen=True)
class _Term:
    """Something to look for in a source: a stem or a claim type, and the words it stands for."""

    token: str
    span: range
    weight: float


class _Reading:
    def __init__(self, text: str) -> None:
        self.words = words(text)
        self.stems = tuple(map(stem, self.words))
        self.weights = [_weight(word) for word in self.words]
        self.terms = [
            _Term(token, range(at, at + 1), weight)
            for at, (token, weight) in enumerate(zip(self.stems, self.weights, strict=True))
            if weight
        ]
        for claim in claims_in(self.stems):
            weight = 1.0 if len(claim.span) > 1 else self.weights[claim.span[0]] or COMMON_WEIGHT
            weight *= 1 if claim.naming else ASKING_WEIGHT
            self.terms.append(_Term(f"#{claim.type}", claim.span, weight))

    def share(self, terms: Iterable[_Term]) -> float:
        """How much of what is said these terms account for."""
        terms = list(terms)
        covered = {at for term in terms for at in term.span}
        unexplained = sum(w for at, w in enumerate(self.weights) if w == 1 and at not in covered)
        strong = {at for term in terms if term.weight > COMMON_WEIGHT for at in term.span}
        if strong:
            explained = max(1.0, sum(self.weights[at] for at in strong))
            # The rest of a long question gives reasons and detail, once its subject is named.
            if any(term.weight == 1 for term in terms):
                unexplained = min(unexplained, MOST_UNEXPLAINED)
            return explained / (explained + unexplained)
        # Words such as `up` and `broken` name a subject only when nothing else does.
        typed = any(term.token.startswith("#") for term in terms)
        return 0.6 if typed and not unexplained else 0.0


def _weight(word: str) -> float:
    if word in GRAMMAR:
        return 0.0
    return COMMON_WEIGHT if stem(word) in COMMON or word.isdigit() or len(word) == 1 else 1.0


def _tokens(text: str) -> list[str]:
    said = words(text)
    types = [f"#{c.type}" for c in claims_in([stem(word) for word in said]) if c.naming]
    return [stem(word) for word in said if word not in GRAMMAR] + types


def _document(source: Source) -> list[str]:
    named = [token for text in (source.name, *source.aliases) for token in _tokens(text)]
    claimed = [token for claim in source.claims for token in (f"#{claim}", *_tokens(claim))]
    return 2 * (named + claimed) + _tokens(source.description) or ["#"]


def _holds(said: Sequence[str], phrase: Sequence[str]) -> range | None:
    for start in range(len(said) - len(phrase) + 1 if phrase else 0):
        if said[start : start + len(phrase)] == phrase:
            return range(start, start + len(phrase))
    return None


class Matcher:
    def __init__(self, sources: Iterable[Source], similarity: Similarity | None = None) -> None:
        # By name, so that the order of a registry decides nothing.
        self._sources = sorted(sources, key=lambda source: source.name)
        self._similarity = similarity

    def match(self, message: str) -> list[Match]:
        """Best first. Empty unless the message asks about live state and a source fits well."""
        found: dict[str, Match] = {}
        asked = questions(message) if self._sources else []
        for question in sorted(asked, key=lambda each: -each.liveness):
            for match in self._answers(question):
                found.setdefault(match.source.name, match)
        return list(found.values())

    @cached_property
    def _documents(self) -> list[list[str]]:
        return [_document(source) for source in self._sources]

    @cached_property
    def _vocabularies(self) -> list[set[str]]:
        return [set(document) for document in self._documents]

    @cached_property
    def _index(self) -> Any:
        import bm25s

        index = bm25s.BM25(b=0.3)
        index.index(self._documents, show_progress=False)
        return index

    def _answers(self, question: Question) -> list[Match]:
        reading = _Reading(question.text)
        if question.context and (1 not in reading.weights or _POINTING.search(question.text)):
            wider = _Reading(f"{question.context} {question.text}")
            own = self._best(reading, question) if 1 in reading.weights else []
            if matches := own or self._best(wider, question):
                return matches
        return self._best(reading, question)

    def _best(self, reading: _Reading, question: Question) -> list[Match]:
        """Embeddings add to what the words find, and never take a match away."""
        if self._similarity:
            near = self._nearness(self._similarity, " ".join(reading.words))
            if matches := self._choose(reading, question, near):
                return matches
        return self._choose(reading, question, [0.0] * len(self._sources))

    def _choose(self, reading: _Reading, question: Question, near: Sequence[float]) -> list[Match]:
        hits = [self._hits(reading, number) for number in range(len(self._sources))]
        scores = {
            number: self._score(reading, number, terms) * (0.5 + near[number]) + 2 * near[number]
            for number, terms in enumerate(hits)
            if reading.share(terms) or near[number] > 0.4
        }
        if not scores:
            return []
        best, *others = sorted(scores, key=lambda number: -scores[number])
        chosen: dict[int, str | None] = {best: None}
        terms = list(hits[best])
        for number in others:
            covered = {at for term in terms for at in term.span}
            apart = any(t.weight == 1 and covered.isdisjoint(t.span) for t in hits[number])
            if apart and _SEVERAL.search(question.text):
                chosen[number] = None
                terms += hits[number]
            elif scores[number] >= TIE * scores[best]:
                chosen[number] = self._sources[best].name
        share = max(reading.share(terms), near[best])
        called = any(term.token == "=" for term in terms)
        if share < LEAST_SHARE or share + question.liveness + 0.3 * called < ENOUGH:
            return []
        return [
            Match(self._sources[number], _linking(reading, hits[number]), rival_of)
            for number, rival_of in chosen.items()
        ]

    def _hits(self, reading: _Reading, number: int) -> list[_Term]:
        source = self._sources[number]
        terms = [term for term in reading.terms if term.token in self._vocabularies[number]]
        name = stems(source.name)
        for phrase in (*map(stems, source.aliases), name if len(name) > 1 else ()):
            if span := _holds(reading.stems, phrase):
                terms.append(_Term("=", span, 1.0))
        return terms

    def _score(self, reading: _Reading, number: int, terms: Sequence[_Term]) -> float:
        """A word counts once for its stem, and once for the best of its claim types."""
        parts: dict[tuple[int, bool], float] = {}
        for term in terms:
            if term.token == "=":
                continue
            score = (
                term.weight * len(term.span) * float(self._index.get_scores([term.token])[number])
            )
            key = term.span[0], term.token.startswith("#")
            parts[key] = max(parts.get(key, 0.0), score)
        # To be called by its very name or alias outranks any overlap of words.
        called = max((len(term.span) for term in terms if term.token == "="), default=0)
        return sum(parts.values()) + 10 * called

    def _nearness(self, similarity: Similarity, text: str) -> list[float]:
        texts = [
            ". ".join([" ".join(words(source.name)), *source.aliases, source.description])
            for source in self._sources
        ]
        cosines = similarity(text, texts)
        return [min(1.0, max(0.0, (c - UNRELATED) / (RELATED - UNRELATED))) for c in cosines]


def _linking(reading: _Reading, terms: Sequence[_Term]) -> tuple[str, ...]:
    strong = [term for term in terms if term.weight > COMMON_WEIGHT] or terms
    places = sorted({at for term in strong for at in term.span if reading.weights[at]})
    return tuple(dict.fromkeys(reading.words[at] for at in places))


def alias_from(message: str) -> str:
    """What a message calls its subject: from its first telling word to its last."""
    asked = sorted(questions(message), key=lambda each: -each.liveness)
    reading = _Reading(asked[0].text if asked else message[:400])
    telling = [at for at, weight in enumerate(reading.weights) if weight == 1]
    return " ".join(reading.words[telling[0] : telling[-1] + 1] if telling else reading.words)[:500]


def speaks_of(
    statement: str, sources: Iterable[Source], linking: Mapping[str, Sequence[str]]
) -> set[str]:
    """The sources that a statement calls by name or alias, or by the words that led to them."""
    said = set(stems(statement))
    found = set()
    for source in sources:
        names = [words(text) for text in (source.name, *source.aliases)]
        phrases = [[word for word in name if word not in GRAMMAR] for name in names]
        phrases.append([word for word in linking.get(source.name, ()) if _weight(word) == 1])
        if any(phrase and said.issuperset(map(stem, phrase)) for phrase in phrases):
            found.add(source.name)
    return found
