"""Finding the source that a question is about, if any is.

Two regressions are multiplied: the chance that the question needs a source at all, and the chance
of each source against none of these. So no likeness of words can make a remark into a question.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import exp

from worthwhile.attention.matching.evidence import SourceWords, Text, by_description, parsed
from worthwhile.attention.matching.lessons import PastMessages
from worthwhile.attention.matching.meaning import Similarity, by_meaning
from worthwhile.attention.matching.questions import ParsedQuestion, questions
from worthwhile.attention.sources import Source
from worthwhile.attention.vocabulary import AttentionVocabulary

LIKELY = {"words": 0.7, "meaning": 0.6}
"""A question gets a source if the best two have this chance between them, by the method."""
TIE = 0.7
"""The second is offered too if it has this share of the chance of the first."""
CONTENDERS = 5
"""Only the best few share the chance, or thousands of faint matches would outweigh a clear one."""
CALLED = 3.0
"""The log odds that an alias adds. The owner gave it, so it outweighs a likeness of words."""

Evidence = dict[str, float]
"""The size of each kind of evidence, by the name that its weight has."""


@dataclass(frozen=True)
class Match:
    source: Source
    chance: float
    words: tuple[str, ...]
    """The words of the message that matched the source."""
    rival_of: str | None = None
    """The name of the better source, if both match the same question."""


class Matcher:
    def __init__(
        self,
        sources: Iterable[Source],
        vocabulary: AttentionVocabulary,
        *,
        lessons: Mapping[str, Sequence[str]] | None = None,
        similarity: Similarity | None = None,
    ) -> None:
        """`lessons` holds, by a source's name, the messages after which it was read."""
        # Sorted by name, so that the order of a registry has no effect.
        self.sources = sorted(sources, key=lambda source: source.name)
        self._vocabulary, self._similarity = vocabulary, similarity
        self._lexicon = lexicon = vocabulary.lexicon
        self._profiles = [SourceWords(source, lexicon) for source in self.sources]
        self._subjects = {
            stem
            for each in self._profiles
            for part in each.parts
            for stem in part.stems_from(least=1)
        }
        self._taught = [
            list(filter(self._teaches, (lessons or {}).get(source.name, ())))
            for source in self.sources
        ]
        self._lessons = PastMessages(
            [[parsed(text, lexicon) for text in each] for each in self._taught],
            vocabulary.other_stems if any(self._taught) else Counter(),
        )

    def match(self, message: str) -> list[Match]:
        """Return the sources that fit the message's questions about live state, best first."""
        asked = questions(message, self._vocabulary)
        answers = filter(None, map(self._answers, asked))
        found: dict[str, Match] = {}
        for matches in sorted(answers, key=lambda matches: -matches[0].chance):
            for match in matches:
                found.setdefault(match.source.name, match)
        return list(found.values())

    def evidence(self, question: ParsedQuestion) -> tuple[Evidence, list[Evidence]]:
        """Return the evidence that the question needs a source, and that for each source."""
        text = parsed(question.in_context, self._lexicon)
        described, past = by_description(text, self._profiles), self._lessons.evidence(text)
        rows = [{"constant": 1.0} | own | more for own, more in zip(described, past, strict=True)]
        fits = (row[name] for row in rows for name in ("share of question", "past message"))
        need = {
            "constant": 1.0,
            "liveness": self._vocabulary.liveness.of(question.text, self._subjects),
            "best fit": max(fits, default=0.0),
        }
        if self._similarity:
            examples, near = by_meaning(
                question.in_context, self.sources, self._taught, self._vocabulary, self._similarity
            )
            need |= examples
            for row, more in zip(rows, near, strict=True):
                row |= more
                # A near subject stands in for the words that did not match.
                row["near subject"] *= 1 - row["share of question"]
        return need, rows

    def _teaches(self, message: str) -> bool:
        """Return False for a message such as `go ahead`, after which anything may be read."""
        has_subject = 1 in parsed(message, self._lexicon).weights
        return has_subject or self._vocabulary.liveness.of(message) > 0

    def _answers(self, question: ParsedQuestion) -> list[Match]:
        text = parsed(question.in_context, self._lexicon)
        method = "meaning" if self._similarity else "words"
        weights = self._vocabulary.weights[method]
        need, rows = self.evidence(question)
        called = [profile.is_called(text) for profile in self._profiles]
        needed = _odds(need, weights["need"], called=any(called))
        odds = [
            _odds(row, weights["source"], called=by_alias)
            for row, by_alias in zip(rows, called, strict=True)
        ]
        ranked = sorted(range(len(odds)), key=lambda number: -odds[number])[:CONTENDERS]
        total = (1 + sum(odds[number] for number in ranked)) * (1 + 1 / needed)
        if sum(odds[number] for number in ranked[:2]) < LIKELY[method] * total:
            return []
        best, *others = (
            Match(
                self.sources[number], odds[number] / total, _linking(text, self._profiles[number])
            )
            for number in ranked
        )
        several = not self._vocabulary.conjunctions.isdisjoint(text.words)
        found = [best]
        for other in others:
            likelier_than_none = other.chance > 1 / total
            new_words = set(other.words).difference(*(each.words for each in found))
            if several and likelier_than_none and 1 in map(self._lexicon.weight, new_words):
                found.append(other)
            elif other is others[0] and other.chance >= TIE * best.chance:
                found.append(replace(other, rival_of=best.source.name))
        return found


def _odds(evidence: Evidence, weights: Mapping[str, float], *, called: bool) -> float:
    return exp(sum(weights[name] * size for name, size in evidence.items()) + CALLED * called)


def _linking(question: Text, profile: SourceWords) -> tuple[str, ...]:
    parts = profile.explains(question)
    linked = zip(question.words, question.weights, parts, strict=True)
    return tuple(
        dict.fromkeys(word for word, size, part in linked if size and part > max(parts) / 2)
    )
