import sqlite3
from contextlib import closing

import pytest

from worthwhile import Engine

from support import Clock, spend, task


@pytest.fixture
def path(tmp_path):
    """A small ledger that nothing has open."""
    with Engine.open(tmp_path, budget={"usd": 5}, clock=Clock()) as engine:
        engine.add(task("dear", 1e-7, 9, title='日本語 "quoted"\n😀'))
        spend(engine, "a", 1.25)
    return tmp_path / "ledger.db"


@pytest.fixture
def tamper(tmp_path):
    """Runs SQL as the owner of the file can: with the guards taken off."""

    def run(sql, *values):
        with closing(sqlite3.connect(tmp_path / "ledger.db", isolation_level=None)) as db:
            for guard in ("refuse_update", "refuse_delete"):
                db.execute(f"DROP TRIGGER IF EXISTS events_{guard}")
            return db.execute(sql, values).fetchall()

    return run
