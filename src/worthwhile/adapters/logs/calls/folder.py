"""Finding the usage logs in a folder by their content, and reading every call in them."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from worthwhile.adapters.logs.calls import claude, codex, litellm, otel
from worthwhile.adapters.logs.calls.files import LogFile
from worthwhile.adapters.logs.calls.merging import across_kinds, distinct, in_sessions
from worthwhile.adapters.logs.calls.record import TASK_COLUMNS, LogContents, Skip
from worthwhile.adapters.tables.options import ReadOptions
from worthwhile.core.errors import InputError
from worthwhile.core.text import first_few

# In order of how much each knows of a call's session.
READERS = {reader.NAME: reader for reader in (claude, codex, otel, litellm)}
_NOT_LOGS = (".git", "node_modules")
_BYTES_FOR_A_PROCESS = 32 * 2**20
_MOST_PROCESSES = 8
# A log that was rotated or cut may begin with part of a line.
_JSON = re.compile(r'\s*+[\[{]\s*+["{]|.*\n\{"')
_TASK_ROW = re.compile(rf'[\s\[]*\{{[^{{]*"(?:{"|".join(TASK_COLUMNS)})"\s*:')


@dataclass(frozen=True)
class LoggedUsage:
    found: LogContents
    """Each call once, in its session."""
    files: Counter[str]
    """How many files there were of each kind."""


def is_usage_log(path: Path, options: ReadOptions) -> bool:
    """Return whether a file is a usage log. A pipe is left unread."""
    try:
        return path.is_file() and bool(_kind_of(LogFile.at(path, options)))
    except (InputError, OSError):
        return False


def _kind_of(file: LogFile) -> str | None:
    if "\0" in file.head[:100]:
        return None
    if not _JSON.match(file.head):
        return litellm.NAME if litellm.is_csv(file.head) else None
    if _TASK_ROW.match(file.head):
        return None
    return _marked_kind(file.head) or _marked_kind(file.outline())


def _marked_kind(head: str) -> str | None:
    # One kind of log may quote another, so the earliest mark decides.
    kind, end = None, len(head)
    for name, reader in READERS.items():
        mark = reader.MARK.search(head, 0, end)
        if mark and (reader is not litellm or litellm.has_spend(head)):
            kind, end = name, mark.start()
    return kind


def read_usage(path: Path, options: ReadOptions, *, processes: int = 1) -> LoggedUsage:
    """Read a usage log, or all those in a folder. `processes` may be forked to share the work."""
    whole, files = LogContents(), Counter[str]()
    kinds: dict[str, LogContents] = defaultdict(LogContents)
    paths = sorted(_files_in(path, whole)) if path.is_dir() else [path]
    faults = []
    for each, (kind, found, fault) in zip(paths, _read_all(paths, options, processes), strict=True):
        if fault and each == path:
            raise InputError(fault)
        if fault:
            faults.append(f"{each.relative_to(path)} ({fault})")
        (kinds[kind] if kind else whole).add(found)
        files.update([kind] if kind else [])
    if faults:
        whole.notes.append(f"Not read to the end: {first_few(faults, 3)}")
    if not files:
        others = f" Of its files, {len(paths):,} are of another kind." if paths else ""
        unread = f" {whole.notes[-1]}" if faults else others
        raise InputError(f"holds no logs of {', '.join(READERS)}.{unread}")
    _merge(kinds, whole)
    return LoggedUsage(whole, files)


def _merge(kinds: dict[str, LogContents], whole: LogContents) -> None:
    lists, copies = [], 0
    for name in filter(kinds.__contains__, READERS):
        found = kinds.pop(name)
        READERS[name].finish(found)
        copies += len(found.calls)
        lists.append(distinct(found.calls))
        found.calls, found.pending = [], []
        whole.add(found)
    calls = across_kinds(lists)
    billed = [call for call in calls if call.usage.tokens or call.usage.usd or call.others]
    whole.calls = list(in_sessions(billed))
    whole.skipped.update({Skip.REPEAT: copies - len(calls)})
    whole.skipped.update({Skip.UNBILLED: len(calls) - len(billed)})


def _files_in(folder: Path, found: LogContents) -> Iterator[Path]:
    """Yield the regular files. Links to folders are followed, and no folder is entered twice."""
    entered = set()

    def note(error: OSError) -> None:
        found.skipped[Skip.UNREADABLE] += 1

    for parent, folders, names in os.walk(folder, onerror=note, followlinks=True):
        real = os.path.realpath(parent)
        is_new = real not in entered
        entered.add(real)
        folders[:] = sorted(name for name in folders if is_new and name not in _NOT_LOGS)
        yield from filter(os.path.isfile, (Path(parent, name) for name in names if is_new))


def _read_all(
    paths: Sequence[Path], options: ReadOptions, processes: int
) -> Iterator[tuple[str | None, LogContents, str]]:
    read = partial(_read_file, options=options)
    if processes > 1:
        size = sum(map(_size, paths))
        processes = min(processes, _MOST_PROCESSES, len(paths), size // _BYTES_FOR_A_PROCESS)
    if processes < 2:
        yield from map(read, paths)
        return
    with ProcessPoolExecutor(processes, get_context("fork")) as pool:
        yield from pool.map(read, paths, chunksize=max(len(paths) // (32 * processes), 1))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError:  # An agent has just archived or deleted it.
        return 0


def _read_file(path: Path, options: ReadOptions) -> tuple[str | None, LogContents, str]:
    """Return a file's kind, what it holds, and any fault that stopped the reading."""
    kind, found = None, LogContents()
    try:
        file = LogFile.at(path, options)
        if kind := _kind_of(file):
            READERS[kind].read(file, found)
            if found.skipped[Skip.DAMAGED] and not (found.calls or found.pending or found.sessions):
                return kind, found, f"looks like a log of {kind}, but is not valid JSON"
        else:
            found.skipped[Skip.UNRELATED] += 1
    except InputError as error:
        found.skipped[Skip.UNREADABLE] += 1
        return kind, found, str(error)
    return kind, found, ""
