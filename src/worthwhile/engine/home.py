"""Opening a home: the folder with the ledger and the settings file."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path

from worthwhile.core.errors import InputError
from worthwhile.engine import operator
from worthwhile.engine.journal import Clock, Journal
from worthwhile.engine.settings import read_file, stated
from worthwhile.engine.settlement import expire_leases
from worthwhile.ledger.sqlite import SqliteLedger

LEDGER = "ledger.db"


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
