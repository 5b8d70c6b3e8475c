"""Splitting a stream into JSON documents: one to a line, or indented over many."""

from collections.abc import Iterator
from typing import BinaryIO

from worthwhile.adapters.tables.files import lines_in
from worthwhile.adapters.webhooks.reader import LARGEST_BODY

_BOM = b"\xef\xbb\xbf"


def documents_in(stream: BinaryIO) -> Iterator[tuple[int, bytes]]:
    """Yield each document as soon as it ends, with the number of its first line.

    A document that is cut short ends where the next begins, at a brace in the first column.
    """
    first, document = 0, bytearray()
    for number, line in enumerate(lines_in(stream, LARGEST_BODY), start=1):
        line = line.removeprefix(_BOM)
        if document and line.startswith(b"{"):
            yield first, bytes(document)
            document.clear()
        if not document:
            first = number
        if len(document) <= LARGEST_BODY and (document or line.strip()):
            document += line
        if document and (line.startswith(b"}") or (number == first and _is_whole(line))):
            yield first, bytes(document)
            document.clear()
    if document:
        yield first, bytes(document)


def _is_whole(line: bytes) -> bool:
    """Return whether a first line needs no other: it closes its object, or opens none."""
    text = line.strip()
    return not text.startswith(b"{") or text.endswith(b"}")
