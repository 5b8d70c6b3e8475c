"""Comparing what people write, whatever its case, spacing and punctuation."""

import re
from typing import Annotated

from pydantic import AfterValidator, Field

from worthwhile.core.text import normalized

_MARKS = str.maketrans("\u2019", "'")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*[+#]*")


def folded(text: str) -> str:
    return normalized(text, _MARKS).casefold()


def words(text: str) -> list[str]:
    return _WORD.findall(folded(text))


def slug(text: str) -> str:
    return "-".join(words(text)).replace("'", "")


def on_one_line(text: str) -> str:
    return " ".join(filter(None, (part.strip() for part in text.splitlines())))


def _trimmed(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _filled(text: str) -> str:
    if not text:
        raise ValueError("should not be blank")
    return text


def _worded(text: str) -> str:
    if not words(text):
        raise ValueError("should contain a word")
    return text


Filled = AfterValidator(_filled)
Prose = Annotated[str, Field(max_length=2000), AfterValidator(_trimmed)]
"""Text that keeps its line breaks."""
# Joined into one line, so that no text can start a heading of its own in a prompt.
Paragraph = Annotated[str, Field(max_length=2000), AfterValidator(on_one_line), Filled]
Phrase = Annotated[
    str, Field(max_length=200), AfterValidator(on_one_line), Filled, AfterValidator(_worded)
]
