"""Bringing a backlog file into a home."""

from contextlib import suppress
from datetime import tzinfo
from pathlib import Path

from worthwhile.adapters.backlogs import read_backlog
from worthwhile.cli import output
from worthwhile.core.backlog import Backlog
from worthwhile.core.errors import InputError
from worthwhile.engine.intake import Intake, import_backlog
from worthwhile.engine.journal import Journal


def take_in(journal: Journal, backlog: Backlog) -> Intake:
    with journal.writing() as turn:
        intake = import_backlog(turn, backlog)
    for task_id, fields in [*intake.overridden.items()][:5]:
        output.warn(f"{task_id}: the file's {', '.join(fields)} gives way to what `add` has set")
    return intake


def told(backlog: Backlog, intake: Intake) -> str:
    counts = {name: size for name, size in vars(intake).items() if isinstance(size, int)}
    counts |= {f"skipped ({cause})": size for cause, size in backlog.skipped.items()}
    parts = ", ".join(f"{size:,} {name}" for name, size in counts.items() if size)
    return f"{Path(backlog.name).name} ({backlog.format}): {parts or 'no tasks'}."


class Follower:
    """Imports a file again once it has changed and then stood still, as a finished export does."""

    def __init__(self, path: Path, journal: Journal, zone: tzinfo) -> None:
        self._path, self._journal, self._zone = path, journal, zone
        self._imported = self._last = self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size
        return None

    def __call__(self) -> None:
        before, self._last = self._last, self._stamp()
        if self._last == before and self._last not in (None, self._imported):
            self._imported = self._last
            try:
                backlog = read_backlog(self._path, zone=self._zone)
            except InputError as error:
                output.warn(f"not imported: {error}")
            else:
                output.note(told(backlog, take_in(self._journal, backlog)))
