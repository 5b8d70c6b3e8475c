"""A file of tasks, as a reader hands it to the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from worthwhile.core.task import Task

NATIVE = "native"


@dataclass(frozen=True)
class Backlog:
    name: str
    """What identifies it from one import to the next: the file's absolute path."""

    format: str
    """`native` for the operator's own file, else the name of the tracker."""

    tasks: tuple[Task, ...]
    """Every row that is work, closed ones too. Ids are distinct."""

    skipped: Mapping[str, int] = field(default_factory=dict)
    """How many rows were not work, by cause."""
