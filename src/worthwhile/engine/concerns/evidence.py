"""Refuting a concern. The evidence must be something that the engine can check."""

import hashlib
from collections.abc import Callable, Mapping
from os import PathLike, fspath
from pathlib import Path

from worthwhile.core.amounts import dollars
from worthwhile.core.errors import ConflictError, InputError
from worthwhile.engine.concerns import claims
from worthwhile.engine.store.journal import Turn
from worthwhile.motives.concern_events import Receipt
from worthwhile.motives.concerns import DISCARDED, ConcernRecord

LARGEST_FILE = 256 * 2**20
_FORMS = (
    "should point to something that can be checked: a settled grant (g12), a task, "
    "another concern, a ledger event (event:40) or a file"
)
Lookup = Callable[[Turn, ConcernRecord, str], Receipt | None]


def refute(turn: Turn, key: str, evidence: object, *, files: bool = True) -> None:
    """Discard a concern on evidence. Pass `files=False` for a caller who may not probe files."""
    concern = turn.state.concerns[key]
    receipt = _checked(turn, concern, evidence, files)
    if concern.resolved_by:
        raise ConflictError(f"concern {key} has already ended, with {concern.resolved_by}")
    if concern.cleared_by:
        raise ConflictError(f"concern {key} has already been resolved, by {concern.cleared_by}")
    if concern.status != DISCARDED:
        claims.discard(turn, concern, receipt, refuted=True)


def _checked(turn: Turn, concern: ConcernRecord, evidence: object, files: bool) -> Receipt:
    lookups = {kind: each for kind, each in _LOOKUPS.items() if files or each is not _file}
    if isinstance(evidence, PathLike):
        evidence = {"file": fspath(evidence)}
    if isinstance(evidence, Mapping) and len(evidence) == 1:
        evidence = ":".join(map(str, next(iter(evidence.items()))))
    if isinstance(evidence, str | int) and not isinstance(evidence, bool):
        text = str(evidence).strip()
        kind, _, ref = text.partition(":")
        tries = [(lookups[kind.lower()], ref.strip())] if kind.lower() in lookups else []
        for lookup, name in [*tries, *((each, text) for each in dict.fromkeys(lookups.values()))]:
            if name and (receipt := lookup(turn, concern, name)):
                return receipt
    raise InputError(f"evidence: {_FORMS}; a sentence is not enough (got {str(evidence)[:80]!r})")


def _grant(turn: Turn, concern: ConcernRecord, name: str) -> Receipt | None:
    record = turn.state.grants.records.get(name)
    if record is None:
        return None
    if record.closed is None:
        raise InputError(f"evidence: grant {name} is still open, so it shows nothing yet")
    detail = f"{record.task_id} ended {record.closed.outcome}"
    if record.effect is not None:
        detail += f", and measured {dollars(record.effect)}"
    kind = "experiment" if record.effect is None else "measurement"
    return Receipt(kind=kind, ref=name, detail=detail, position=record.position)


def _task(turn: Turn, concern: ConcernRecord, name: str) -> Receipt | None:
    entry = turn.state.tasks.entries.get(name)
    if entry is None:
        return None
    if entry.finished in ("completed", "failed"):
        detail = f"{name} ended {entry.finished}"
        return Receipt(kind="experiment", ref=name, detail=detail, position=entry.position)
    if entry.finished or (entry.origin and entry.task.concern == concern.key):
        raise InputError(f"evidence: {name} has not been run, and cannot take the concern's place")
    return Receipt(kind="task", ref=name, detail=f"{name} supersedes it", position=entry.position)


def _duplicate(turn: Turn, concern: ConcernRecord, name: str) -> Receipt | None:
    other = turn.state.concerns.get(name)
    if other is None:
        return None
    # Without this, two concerns could each be discarded as a duplicate of the other.
    if other is concern or other.status == DISCARDED or not other.crossed_at:
        raise InputError("evidence: the original must be another concern, live or resolved")
    detail = f"it duplicates {name}"
    return Receipt(kind="duplicate", ref=name, detail=detail, position=other.trail[-1])


def _event(turn: Turn, concern: ConcernRecord, name: str) -> Receipt | None:
    if not (name.isascii() and name.isdigit() and len(name) < 16):
        return None
    if not 1 <= int(name) <= turn.state.position:
        raise InputError(f"evidence: there is no event {name}")
    if int(name) in concern.trail:
        raise InputError(f"evidence: event {name} belongs to this concern, so cannot refute it")
    if int(name) < concern.trail[0]:
        raise InputError(f"evidence: event {name} came before the concern was first seen")
    return Receipt(kind="event", ref=name, detail=f"event {name} refutes it", position=int(name))


def _file(turn: Turn, concern: ConcernRecord, name: str) -> Receipt | None:
    path = Path(name)
    try:
        if not path.is_file():
            return None
        if not 0 < path.stat().st_size <= LARGEST_FILE:
            raise InputError(f"evidence: {name} is empty, or larger than 256 MiB")
        with path.open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError):
        return None
    return Receipt(kind="file", ref=str(path.absolute()), detail=f"see {name}", sha256=sha256)


_LOOKUPS: dict[str, Lookup] = {
    "grant": _grant,
    "measurement": _grant,
    "task": _task,
    "experiment": _task,
    "concern": _duplicate,
    "duplicate": _duplicate,
    "event": _event,
    "file": _file,
}
