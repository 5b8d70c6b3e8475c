"""Decoding, normalising and formatting text."""

import codecs
import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import BinaryIO

from worthwhile.core.errors import InputError

_REMEDY = "save it as UTF-8 text (for a table: CSV, JSON or YAML)"


def decoded(data: bytes, *, complete: bool = True) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, with line ends as LF. Raise `InputError` for anything else.

    Data that is not `complete` may end in the middle of a character, which is then left out.
    """
    try:
        text = codecs.getincrementaldecoder(json.detect_encoding(data))().decode(data, complete)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: is not UTF-8 or UTF-16 text; {_REMEDY}") from None
    if "\0" in text:
        raise InputError(f"holds binary data; {_REMEDY}")
    # Files that were joined keep the byte order mark of each.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


def read_start(file: BinaryIO, characters: int) -> str:
    """Return the first characters of a text file, without reading all of it."""
    # A character takes at most four bytes, and so does the byte order mark.
    data = file.read(4 * (characters + 1))
    return decoded(data, complete=not file.read(1))[:characters]


def normalized(text: str, marks: Mapping[int, int] | None = None) -> str:
    """Return the text in Unicode form NFKC, then translated by the `str.maketrans` table `marks`.

    Text is compared in this form, in which ligatures and full-width letters are ordinary letters.
    """
    text = unicodedata.normalize("NFKC", text)
    return text.translate(marks) if marks else text


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def storable(text: str) -> str:
    """Replace lone surrogates, which Python uses for undecodable bytes and cannot write out."""
    return text.encode(errors="replace").decode()


def printable(text: str) -> str:
    """Replace line breaks, terminal escapes and other unprintable characters with spaces."""
    return "".join(each if each.isprintable() else " " for each in text)


def without_colours(text: str) -> str:
    """Remove the codes that colour text in a terminal."""
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"


def brief_line(text: str, width: int) -> str:
    """Return the start of a text, however long, as one printable line of at most `width`."""
    return clipped(" ".join(printable(text[: 4 * width]).split()), width)


def object_in(reply: str) -> str:
    """Extract the JSON object from a model's reply, which may add a code fence or a greeting."""
    start, end = reply.find("{"), reply.rfind("}")
    return reply[start : end + 1] if 0 <= start < end else reply


def first_few(names: Sequence[str], most: int = 10) -> str:
    """Join names for a sentence: `a, b and 3 more`."""
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")
