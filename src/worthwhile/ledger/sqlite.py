"""One mind's stream in a SQLite file."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from time import monotonic, sleep
from typing import Any

from worthwhile.core.errors import DamagedLedgerError, LedgerError
from worthwhile.core.events import FORMAT, GENESIS, Event, digest
from worthwhile.ledger.chain import newer_format
from worthwhile.ledger.protocol import MAIN

WAIT_SECONDS = 120
PAGE = 1000
_COLUMN_TYPES = (int, str, int, int, str, str, int, str, str, str)


def _row(event: Event) -> tuple[object, ...]:
    return (
        event.format,
        event.mind,
        event.position,
        event.at,
        event.type,
        json.dumps(event.caused_by),
        event.stimulus,
        event.settings,
        event.payload,
        event.hash,
    )


def _event(row: Sequence[Any]) -> Event:
    version, mind, position, at, type_, caused_by, stimulus, *rest = row
    # SQLite lets a column hold a value of any type.
    if tuple(map(type, row)) == _COLUMN_TYPES:
        with suppress(ValueError, TypeError, OverflowError):
            causes = tuple(map(int, json.loads(caused_by)))
            event = Event(version, mind, position, at, type_, causes, bool(stimulus), *rest)
            if _row(event) == row:
                return event
    raise DamagedLedgerError(f"event {position} cannot be read", position)


class SqliteLedger:
    """With no path, or as a `scratch` copy of one, it lives in memory and leaves no trace."""

    def __init__(self, path: Path | None, *, mind: str = MAIN, scratch: bool = False) -> None:
        self.mind = mind
        self._name = str(path or "the ledger")
        with self._errors():
            self._db = self._connect(None if scratch else path)
            try:
                if scratch and path is not None and path.exists():
                    original = self._connect(path)
                    original.backup(self._db)
                    original.close()
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    @staticmethod
    def _connect(path: Path | None) -> sqlite3.Connection:
        return sqlite3.connect(
            path or ":memory:", timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _prepare(self) -> None:
        # Checked before anything is written, so that a file we cannot read is left as it was.
        version, tables, ours = self._query(
            "SELECT user_version, (SELECT count(*) FROM sqlite_master),"
            " (SELECT count(*) FROM pragma_table_info('events') WHERE name = 'mind')"
            " FROM pragma_user_version"
        )[0]
        if version > FORMAT:
            raise newer_format(version)
        if tables and not ours:
            raise DamagedLedgerError(f"{self._name} is a database, but not a worthwhile ledger")
        self._use_wal()
        self._db.execute("PRAGMA synchronous = FULL")
        if not tables:
            with self.transaction():
                self._create()

    def _create(self) -> None:
        """Whatever part of the schema is missing."""
        schema = files(__package__).joinpath("schema.sql").read_text()
        for statement in schema.split("\n\n"):
            self._query(statement)
        self._query(f"PRAGMA user_version = {FORMAT}")

    def _use_wal(self) -> None:
        # SQLite does not wait for this lock, and processes may race to create one ledger.
        give_up = monotonic() + WAIT_SECONDS
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or monotonic() > give_up:
                    raise
                sleep(0.01)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "decode" in str(error):
                raise DamagedLedgerError(f"{self._name} is damaged: {error}") from error
            raise LedgerError(f"cannot use {self._name}: {error}") from error

    def _query(self, sql: str, *values: object) -> list[Any]:
        with self._errors():
            return self._db.execute(sql, values).fetchall()

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """One consistent view. With `write`, the only writer, and all or nothing."""
        self._query("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
            self._query("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                self._db.rollback()
            raise

    def append(self, events: Sequence[Event]) -> None:
        with self._errors():
            self._db.executemany(
                "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_row, events)
            )

    def read(self, after: int = 0) -> Iterator[Event]:
        sql = "SELECT * FROM events WHERE mind = ? AND position > ? ORDER BY position LIMIT ?"
        while rows := self._query(sql, self.mind, after, PAGE):
            yield from map(_event, rows)
            if len(rows) < PAGE:
                return
            after = rows[-1][2]

    def event(self, position: int) -> Event | None:
        sql = "SELECT * FROM events WHERE mind = ? AND position = ?"
        rows = self._query(sql, self.mind, position)
        return _event(rows[0]) if rows else None

    def minds(self) -> list[str]:
        return [mind for (mind,) in self._query("SELECT DISTINCT mind FROM events ORDER BY mind")]

    def strays(self) -> int:
        """How many rows, of any mind, do not follow on from another or begin a chain."""
        rows = self._query(
            "SELECT * FROM events AS this WHERE NOT EXISTS"
            " (SELECT 1 FROM events WHERE mind = this.mind AND position = this.position - 1)"
        )
        return sum(event.hash != event.hash_after(GENESIS) for event in map(_event, rows))

    def save_checkpoint(self, position: int, head: str, state: str) -> None:
        self._create()  # A cache may be thrown away, table and all.
        sql = "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?)"
        self._query(sql, self.mind, position, state, digest(head + state))

    def checkpoint(self) -> str | None:
        """The saved state, unless it is damaged or its event is no longer in the ledger."""
        sql = "SELECT position, state, seal FROM checkpoints WHERE mind = ?"
        with suppress(LedgerError):
            for position, state, seal in self._query(sql, self.mind):
                event = self.event(position)
                if event and isinstance(state, str) and seal == digest(event.hash + state):
                    return state
        return None

    def save_report(self, grant_id: str, report: str) -> None:
        self._query("INSERT OR REPLACE INTO reports VALUES (?, ?, ?)", self.mind, grant_id, report)

    def forget_report(self, grant_id: str) -> None:
        self._query("DELETE FROM reports WHERE mind = ? AND grant_id = ?", self.mind, grant_id)

    def reports(self) -> dict[str, str]:
        return dict(self._query("SELECT grant_id, report FROM reports WHERE mind = ?", self.mind))
