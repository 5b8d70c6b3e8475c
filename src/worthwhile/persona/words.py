"""Comparing what people write, whatever its case, spacing and punctuation."""

import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*[+#]*")


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")


def words(text: str) -> list[str]:
    return _WORD.findall(folded(text))


def slug(text: str) -> str:
    return "-".join(words(text)).replace("'", "")


def _paragraph(text: str) -> str:
    line = " ".join(filter(None, (part.strip() for part in text.splitlines())))
    if not line:
        raise ValueError("should not be blank")
    return line


def _worded(text: str) -> str:
    if not words(text):
        raise ValueError("should hold a word")
    return text


# On one line, so that no text can start a heading of its own in a prompt.
Paragraph = Annotated[str, Field(max_length=2000), AfterValidator(_paragraph)]
Phrase = Annotated[str, Field(max_length=200), AfterValidator(_paragraph), AfterValidator(_worded)]
