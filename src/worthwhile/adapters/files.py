"""From a file to numbered rows. Its content decides the syntax, never its name."""

import io
import json
import os
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from worthwhile.adapters.csv_rows import LEADING_LINES, csv_table, is_header
from worthwhile.adapters.json_rows import json_rows
from worthwhile.adapters.rows import MOST_BYTES, Row, Table, as_row, limited
from worthwhile.adapters.yaml_rows import yaml_rows
from worthwhile.core.errors import InputError

STDIN = Path("-")
_CHUNK = 2**16
_LONGEST_MESSAGE = 400
# The keys under which the trackers' APIs wrap a list of issues.
_ENVELOPES = ("issues", "items", "nodes", "edges", "node", "data", "repository", "search", "team")
_DEEPEST_ENVELOPE = 6
# A bare word after the brackets is YAML's inline style, or a title such as "[Draft] Backlog".
_JSON = re.compile(r"\s*+[\[{][\s\[{]*+(?![^\W\d]|['#])")
_COMMENTED_JSON = re.compile(r"(\s*+)(?:(?://|/\*).*+\s*+)++[\[{]")
# As copied from a chat. The fence's own line stays, so that line numbers are still right.
_FENCED = re.compile(r"(\s*+)```\w*+(\n.*)```", re.DOTALL)
_YAML_LINE = re.compile(r"""\s*+(-(\s|$)|---|%YAML|[\[{]|["']?[\w.<-]++["']?\s*+:(\s|$))""")
_SIGNIFICANT_LINE = re.compile(r"^[ \t]*+[^\s#].*", re.MULTILINE)


class TooLargeError(InputError):
    """For a caller that knows a better remedy."""


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Name the file in an error. What it quotes from the file may be huge or hold escapes."""
    try:
        yield
    except InputError as error:
        message = str(error)
        if len(message) > _LONGEST_MESSAGE:
            half = _LONGEST_MESSAGE // 2
            message = f"{message[:half]}...{message[-half:]}"
        message = "".join(each if each.isprintable() else repr(each)[1:-1] for each in message)
        raise InputError(f"{'stdin' if path == STDIN else path}: {message}") from None


def read_table(path: Path, columns: Collection[str]) -> Table:
    return table_in(read_text(path), columns)


def table_in(text: str, columns: Collection[str]) -> Table:
    """`columns` are names by which a CSV header can be told from a title above it."""
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if commented := _COMMENTED_JSON.match(text):
        line = text.count("\n", 0, commented.end(1)) + 1
        raise InputError(f"line {line}: is not valid JSON: it cannot have comments")
    if _JSON.match(text):
        return Table(limited(_unwrapped(json_rows(text))))
    if _is_yaml(text, columns):
        return Table(limited(yaml_rows(text)))
    return csv_table(text, columns)


def _unwrapped(rows: Iterable[Row], depth: int = 0) -> Iterator[Row]:
    for row in rows:
        key = next(filter(row.fields.__contains__, _ENVELOPES), None)
        inner = row.fields[key] if key else None
        is_issue = not row.fields.keys().isdisjoint(("id", "key", "number", "title", "identifier"))
        if is_issue or not isinstance(inner, list | dict) or depth == _DEEPEST_ENVELOPE:
            yield row
        elif isinstance(inner, dict):
            yield from _unwrapped([Row(row.place, inner)], depth + 1)
        else:
            each = (as_row(f"{row.place}, item {n}", item) for n, item in enumerate(inner, 1))
            yield from _unwrapped(each, depth + 1)


def read_bytes(path: Path, most: int = MOST_BYTES) -> bytes:
    """It stops at the limit, so a pipe or a device that never ends is refused like a file."""
    try:
        with open(0, "rb", closefd=False) if path == STDIN else path.open("rb") as file:
            # One read of the limit would reserve that much for even the smallest file.
            data, too_large = io.BytesIO(), os.fstat(file.fileno()).st_size > most
            while not too_large and data.write(file.read(_CHUNK)):
                too_large = data.tell() > most
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if too_large:
        raise TooLargeError(f"is larger than {most // 2**20:,} MiB; split it")
    return data.getvalue()


def lines_in(stream: BinaryIO, longest: int) -> Iterator[bytes]:
    """A line that is too long loses its middle, and is still too long."""
    while line := stream.readline(longest + 1):
        end, part = b"", line
        while len(part) > longest and not part.endswith(b"\n"):
            part = stream.readline(longest + 1)
            end = (end + part)[-_CHUNK:]
        yield line + end


def read_text(path: Path, most: int = MOST_BYTES) -> str:
    text = decoded(read_bytes(path, most))
    if path == STDIN and not text.strip():
        raise InputError("is empty, as if the command before it failed; an empty backlog is []")
    return text


def decoded(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line}: is not UTF-8 or UTF-16 text; save it as CSV, JSON or YAML in UTF-8"
        ) from None
    if "\0" in text:
        raise InputError("holds binary data; save it as CSV, JSON or YAML in UTF-8")
    # Files that were joined keep the byte order mark of each.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


def _is_yaml(text: str, columns: Collection[str]) -> bool:
    found = zip(range(LEADING_LINES), _SIGNIFICANT_LINE.finditer(text), strict=False)
    lines = [match[0] for _, match in found]
    if lines and not _YAML_LINE.match(lines[0]):
        return False
    # A title such as "Backlog: March" reads as YAML, but the header below it does not.
    others = (line for line in lines if not line[0].isspace() and not _YAML_LINE.match(line))
    return not any(is_header(line, columns) for line in others)
