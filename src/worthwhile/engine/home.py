"""Opening a home: the folder with the ledger and the settings file."""

from collections.abc import Mapping
from contextlib import closing
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from worthwhile.core.errors import InputError
from worthwhile.engine import operator
from worthwhile.engine.journal import Clock, Journal
from worthwhile.engine.settings import Settings, read_file, stated
from worthwhile.engine.settlement import expire_leases
from worthwhile.ledger.sqlite import SqliteLedger

LEDGER = "ledger.db"
MAIN = "main"


def home_of(home: object, mind: object = MAIN) -> Path:
    if not isinstance(home, str | PathLike) or home == "":
        raise InputError(f"home: should be the path of a folder (got {home!r})")
    if mind != MAIN:
        raise InputError(f"mind: there is no mind {mind!r}")
    return Path(home)


def open_journal(
    home: Path | None,
    settings: Mapping[str, object],
    *,
    clock: Clock | None = None,
    scratch: bool = False,
) -> Journal:
    """With no home, or as a `scratch` copy of one, nothing is written to disk."""
    arguments, file = stated(settings), read_file(home) if home else {}
    if clock is not None and not callable(clock):
        raise InputError("clock: should be a function that returns the time")
    if home is not None and not scratch:
        try:
            home.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{home}: cannot be used as a home: {error.strerror}") from None
    ledger = SqliteLedger(home / LEDGER if home else None, scratch=scratch)
    journal = Journal(ledger, clock or (lambda: datetime.now(UTC)), expire_leases)
    try:
        operator.configure(journal, file, arguments)
    except BaseException:
        ledger.close()
        raise
    return journal


def settings_at(home: Path, settings: Mapping[str, object]) -> Settings:
    """The settings that opening the home would put in force. Nothing is written."""
    arguments, file = stated(settings), read_file(home)
    with closing(SqliteLedger(home / LEDGER if (home / LEDGER).is_file() else None)) as ledger:
        journal = Journal(ledger, lambda: datetime.now(UTC), expire_leases)
        with journal.reading() as turn:
            change = turn.state.configuration.change(file, arguments)
            return Settings.model_validate(change.settings) if change else turn.state.settings
