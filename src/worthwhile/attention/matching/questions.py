"""Splitting a message into the parts that could each ask about a source."""

import re
from dataclasses import dataclass

from worthwhile.attention.text import ends, plain
from worthwhile.attention.vocabulary import AttentionVocabulary
from worthwhile.attention.words import words

LONGEST_MESSAGE = 20_000
SHORT_MESSAGE = 30
LONGEST_QUESTION = 60
MOST_QUESTIONS = 12

_QUOTED = re.compile(r"```.*?```|^>.*?$", re.DOTALL | re.MULTILINE)
_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")


@dataclass(frozen=True)
class ParsedQuestion:
    text: str
    context: str = ""
    """The words around it, if it names no subject: they may say what `it` is."""

    @property
    def in_context(self) -> str:
        return f"{self.context} {self.text}".strip()


def questions(message: str, vocabulary: AttentionVocabulary) -> list[ParsedQuestion]:
    """Return a message's questions or, if it has none, its other clauses.

    In a long message, a clause counts only if it sounds like a question about live state.
    """
    text = plain(_QUOTED.sub(" ", ends(message, LONGEST_MESSAGE)))
    short = len(words(text)) <= SHORT_MESSAGE
    parts = [
        " ".join(part.split()[-LONGEST_QUESTION:])
        for sentence in _SENTENCE.split(text)
        for part in vocabulary.next_question.split(sentence)
        if words(part)
    ]
    asking = [part for part in parts if vocabulary.phrasing.asks(part)]
    found = []
    for at, part in enumerate(parts):
        if part in (asking or parts) and (short or vocabulary.liveness.of(part) > 0):
            found.append(ParsedQuestion(part))
            around = parts[:at] + parts[at + 1 :] if short else parts[max(at - 1, 0) : at]
            if around and all(vocabulary.lexicon.weight(word) < 1 for word in words(part)):
                found.append(ParsedQuestion(part, " ".join(around)))
    return found[-MOST_QUESTIONS:]
