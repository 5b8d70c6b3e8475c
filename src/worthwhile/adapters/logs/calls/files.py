"""Streaming the rows of a usage log, which may be compressed, or still being written."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

from pydantic_core import from_json

from worthwhile.adapters.logs.calls.record import Skip
from worthwhile.adapters.logs.calls.values import Row
from worthwhile.adapters.tables.options import ReadOptions
from worthwhile.core.errors import InputError

HEAD_BYTES = 2**16
LARGEST_DOCUMENT = 256 * 2**20
_OUTLINED_BYTES = 2**22
_BUFFER = 2**18
_GZIP, _ZSTD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"
_DOCUMENT = re.compile(r"\s*+(\[|\{[ \t\r]*+\n)")
_VALUE = re.compile(r"[^\s,\ufeff]")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_UNINDENTED = re.compile(r"\n(?=[\[{])")
_DECODER = json.JSONDecoder(strict=False)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    """Open a file for its uncompressed bytes. A fault in reading it is an `InputError`."""
    try:
        with path.open("rb", _BUFFER) as file:
            start = file.read(len(_ZSTD))
            file.seek(0)
            if start.startswith(_ZSTD):
                with _zstd(file) as unpacked:
                    yield unpacked
            elif start.startswith(_GZIP):
                with gzip.open(file) as stream:
                    yield cast(BinaryIO, stream)
            else:
                yield file
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or "it is damaged"
        raise InputError(f"cannot be read: {cause}") from None


@contextmanager
def _zstd(file: BinaryIO) -> Iterator[BinaryIO]:
    import zstandard  # Few folders need it.

    try:
        reader = zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True)
        yield io.BufferedReader(cast(Any, reader), _BUFFER)
    except zstandard.ZstdError as error:
        raise OSError from error


def _text(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")


@dataclass(frozen=True)
class LogFile:
    path: Path
    head: str
    """Its first part, by which its kind is recognised."""
    is_wide: bool
    """Whether it is UTF-16, as a Windows shell saves output."""
    options: ReadOptions

    @classmethod
    def at(cls, path: Path, options: ReadOptions) -> "LogFile":
        with _opened(path) as stream:
            start = stream.read(HEAD_BYTES)
        return cls(path, _text(start), b"\0" in start[:4], options)

    def outline(self) -> str:
        """Return its first part without long strings, since one prompt can fill all of `head`."""
        with _opened(self.path) as stream:
            start = _text(stream.read(_OUTLINED_BYTES))
        return _STRING.sub(lambda each: each[0] if len(each[0]) < 100 else '""', start)[:HEAD_BYTES]

    def text(self) -> str:
        with _opened(self.path) as stream:
            return _text(_within_limit(stream.read(LARGEST_DOCUMENT + 1)))

    def rows(
        self, skipped: Counter[str], is_idle: Callable[[bytes], object] | None = None
    ) -> Iterator[Row]:
        """Yield the objects of JSON Lines or of JSON documents.

        `is_idle` is a quick test for a line that is known to hold no usage, and need not be parsed.
        """
        if self.is_wide or _DOCUMENT.match(self.head):
            yield from _rows_in(self.text(), skipped)
            return
        with _opened(self.path) as stream:
            while line := stream.readline(LARGEST_DOCUMENT + 1):
                if is_idle and line.endswith(b"}\n") and is_idle(line):
                    continue
                try:
                    row = from_json(line, cache_strings="keys")
                except ValueError:
                    row = None
                if type(row) is dict:
                    yield row
                else:
                    # The slower parser also takes half an emoji, as left by an agent that cut text.
                    yield from _rows_in(_within_limit(line).decode(errors="replace"), skipped)


def _within_limit(data: bytes) -> bytes:
    if len(data) > LARGEST_DOCUMENT:
        raise InputError(
            f"has a document or line over {LARGEST_DOCUMENT // 2**20} MiB; save it as JSON Lines"
        )
    return data


def _rows_in(text: str, skipped: Counter[str]) -> Iterator[Row]:
    """Yield the objects in a run of JSON values. After a damaged value, go on at the next."""
    position = 0
    while start := _VALUE.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            skipped[Skip.DAMAGED] += 1
            following = _UNINDENTED.search(text, start.start())
            position = following.end() if following else len(text)
            value = _whole_items(text[start.start() : position])
        for each in value if type(value) is list else [value]:
            if type(each) is dict:
                yield each
            else:
                skipped[Skip.UNKNOWN] += 1


def _whole_items(text: str) -> list[Any]:
    """Return the items of a list or a page that was cut short, but for the one that was cut."""
    with suppress(ValueError):
        value = from_json(text, allow_partial=True)
        items = value.get("data") if type(value) is dict else value
        if type(items) is list:
            return items[:-1]
    return []
