import json
import os
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

NOON = datetime(2026, 3, 2, 12, tzinfo=UTC)
ROOT = Path(__file__).parents[2]
LONG = os.environ.get("WORTHWHILE_TEST_LONG") == "1"


def outside_data(name):
    """A third-party file that is not part of this repository. Skips the test without it."""
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip(f"needs the outside data file {name}")
    return path


def json_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def task(name, value=10, usd=1, **fields):
    return {"id": name, "value": value, "cost": {"usd": usd}, **fields}


def reasons(result):
    return {each.task_id: each.reason for each in result.rejected}


def granted(decision):
    return [grant.task_id for grant in decision.grants]


class Clock:
    def __init__(self, now=NOON):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, **length):
        self.now += timedelta(**length)


def fund(engine, name="a", **fields):
    """Add one task and return its grant."""
    engine.add(task(name, **fields))
    (grant,) = engine.request(name).grants
    return grant


def spend(engine, name, usd):
    """Run one task from grant to settlement, at the cost that it states."""
    return engine.settle(fund(engine, name, usd=usd).id, cost={"usd": usd})


def payloads(engine, event_type):
    return [event["payload"] for event in engine.events() if event["type"] == event_type]


def head(engine):
    return engine.status().head
