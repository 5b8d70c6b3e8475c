"""From a file to numbered rows. Its content decides the syntax, never its name."""

import json
import re
from collections.abc import Collection
from pathlib import Path

from worthwhile.adapters.csv_rows import LEADING_LINES, csv_table, is_header
from worthwhile.adapters.json_rows import json_rows
from worthwhile.adapters.rows import MOST_BYTES, Table, limited
from worthwhile.adapters.yaml_rows import yaml_rows
from worthwhile.core.errors import InputError

# A bare word after the brackets is YAML's inline style, or a title such as "[Draft] Backlog".
_JSON = re.compile(r"\s*+[\[{][\s\[{]*+(?![^\W\d]|['#])")
_COMMENTED_JSON = re.compile(r"(\s*+)(?:(?://|/\*).*+\s*+)++[\[{]")
# As copied from a chat. The fence's own line stays, so that line numbers are still right.
_FENCED = re.compile(r"(\s*+)```\w*+(\n.*)```", re.DOTALL)
_YAML_LINE = re.compile(r"""\s*+(-(\s|$)|---|%YAML|[\[{]|["']?[\w.<-]++["']?\s*+:(\s|$))""")
_SIGNIFICANT_LINE = re.compile(r"^[ \t]*+[^\s#].*", re.MULTILINE)


def read_table(path: Path, columns: Collection[str]) -> Table:
    """`columns` are names by which a CSV header can be told from a title above it."""
    text = _text(path)
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1] + fenced[2]
    if commented := _COMMENTED_JSON.match(text):
        line = text.count("\n", 0, commented.end(1)) + 1
        raise InputError(f"line {line}: is not valid JSON: it cannot have comments")
    if _JSON.match(text):
        return Table(limited(json_rows(text)))
    if _is_yaml(text, columns):
        return Table(limited(yaml_rows(text)))
    return csv_table(text, columns)


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MOST_BYTES:
        raise InputError(f"is larger than {MOST_BYTES // 2**20} MiB; split it")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"line {line}: is not UTF-8 or UTF-16 text; save it as CSV, JSON or YAML in UTF-8"
        ) from None
    if "\0" in text:
        raise InputError("holds binary data; save it as CSV, JSON or YAML in UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _is_yaml(text: str, columns: Collection[str]) -> bool:
    found = zip(range(LEADING_LINES), _SIGNIFICANT_LINE.finditer(text), strict=False)
    lines = [match[0] for _, match in found]
    if lines and not _YAML_LINE.match(lines[0]):
        return False
    # A title such as "Backlog: March" reads as YAML, but the header below it does not.
    others = (line for line in lines if not line[0].isspace() and not _YAML_LINE.match(line))
    return not any(is_header(line, columns) for line in others)
