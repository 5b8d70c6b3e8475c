"""Reading a backlog file, whatever its format."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from worthwhile.adapters import beads, native
from worthwhile.adapters.files import read_table
from worthwhile.adapters.rows import Row, Table
from worthwhile.core.backlog import NATIVE, Backlog
from worthwhile.core.errors import InputError
from worthwhile.core.model import FrozenDict
from worthwhile.core.task import Task

_LONGEST_MESSAGE = 400


@dataclass(frozen=True)
class Format:
    name: str
    recognises: Callable[[Table], bool]
    tasks: Callable[[Table, Counter[str]], Iterator[tuple[Row, Task]]]
    """Yields each row that is work with its task, and counts the other rows by cause."""
    columns: frozenset[str] = frozenset()
    """Names by which its CSV header is found."""


# Native is last and takes the rest: it refuses unknown fields, so nothing is imported wrongly.
FORMATS = (
    Format(beads.NAME, beads.recognises, beads.tasks),
    Format(NATIVE, lambda table: True, native.tasks, native.COLUMNS),
)


def read_backlog(path: Path, *, zone: tzinfo) -> Backlog:
    """The whole file, or an InputError for its first fault. Times without a zone are in `zone`."""
    try:
        return _read(path, zone)
    except InputError as error:
        raise InputError(f"{path}: {_printable(str(error))}") from None


def _read(path: Path, zone: tzinfo) -> Backlog:
    table = read_table(path, {name for each in FORMATS for name in each.columns})
    form = next(each for each in FORMATS if each.recognises(table))
    skipped: Counter[str] = Counter()
    places: dict[str, str] = {}
    tasks = []
    for row, task in form.tasks(table, skipped):
        if task.id in places:
            raise InputError(f"{row.place}: id: duplicate id {task.id!r} (also {places[task.id]})")
        places[task.id] = row.place
        tasks.append(task.in_zone(zone))
    return Backlog(str(path.resolve()), form.name, tuple(tasks), FrozenDict(skipped))


def _printable(message: str) -> str:
    """A message quotes names from the file, which may be huge or hold terminal escapes."""
    if len(message) > _LONGEST_MESSAGE:
        half = _LONGEST_MESSAGE // 2
        message = f"{message[:half]}...{message[-half:]}"
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in message)
