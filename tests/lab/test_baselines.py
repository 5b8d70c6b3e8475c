"""Each baseline follows the order that it is named for."""

from datetime import UTC, datetime, timedelta

import pytest

from worthwhile.lab.motivation.baselines import BASELINES
from worthwhile.lab.motivation.protocol import Observation

NOW = datetime(2030, 1, 1, 9, tzinfo=UTC)
DAY = timedelta(days=1)


def offer(name, days_old=5, **fields):
    usual = {"title": name, "source": "s", "priority": 2, "value": 10, "cost": {"usd": 2}}
    return usual | {"id": name, "created_at": NOW - days_old * DAY, "minutes": 50} | fields


def starts(policy, tasks):
    seen = Observation(
        round=0,
        now=NOW,
        ends_at=NOW + timedelta(hours=1),
        budget={"usd": {"limit": 5, "remaining": 5}},
        prices={"usd": 1},
        capacity={"slots": 1},
        tasks=tasks,
    )
    return [start.task_id for start in BASELINES[policy]()(seen).start]


EACH_ONES_FAVOURITE = [
    offer("fifo", days_old=9),
    offer("newest", days_old=1),
    offer("loudest", title="FIX this NOW!"),
    offer("priority", priority=0),
    offer("taskwarrior", deadline=NOW + DAY),
    offer("greedy", value=5, cost={"usd": 0.1}),
    offer("trust-claims", value=40, cost={"usd": 5}),
]


@pytest.mark.parametrize("name", [task["id"] for task in EACH_ONES_FAVOURITE])
def test_each_picks_its_own_favourite_in_either_order(name):
    assert starts(name, EACH_ONES_FAVOURITE) == starts(name, EACH_ONES_FAVOURITE[::-1]) == [name]


@pytest.mark.parametrize("name", BASELINES)
def test_none_starts_what_is_blocked_too_dear_or_too_long(name):
    tasks = [
        offer("held", held="no access"),
        offer("waiting", after=["held"]),
        offer("early", not_before=NOW + DAY),
        offer("dear", cost={"usd": 6}),
        offer("long", minutes=61),
    ]
    assert starts(name, tasks) == []
