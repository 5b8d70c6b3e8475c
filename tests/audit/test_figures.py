"""Figures on records small enough to work out on paper."""

import pytest

from worthwhile.audit.records import History, Ranking
from worthwhile.audit.report import audit

from support.logs import at, figures


def row(name, priority, created, started=None, minutes=10, usd=1, **fields):
    stated = {"task_id": name, "priority": priority, "created_at": at(created), **fields}
    if started is None:
        return stated
    return stated | {"started_at": at(started), "finished_at": at(started + minutes), "usd": usd}


def test_loss_idleness_and_origins(audited):
    result = audited(
        [
            row("low", 3, 0, started=0, usd=3, source="operator request"),
            row("high", 0, 0, started=30, source="Backlog"),
            row("never", 4, 0),
            row("late", 0, 90, started=90, usd=4, source="pager"),
        ]
    )
    assert figures(result, "opportunity_loss") == {"rate": 0.3333, "usd": 3, "never_funded": 0}
    (example,) = result.metrics["opportunity_loss"].examples
    assert (example.other, example.other_priority, example.chosen) == ("high", "P0", "low")
    assert figures(result, "idle_and_drift") == {
        "working": 0.2,
        "idle": 0.5,
        "drift_unused": 0.2,
        "drift_elsewhere": 0.1,
        "capacity": 100,
    }
    shares = {name: size for name, size in figures(result, "allocation_share").items() if size}
    assert shares == {"operator": 0.375, "board": 0.125, "other": 0.5}


def test_work_that_could_not_start_is_no_rival(audited):
    result = audited(
        [
            row("first", 3, 0, started=0),
            row("waits", 0, 0, started=10, after="first"),
            row("lapsed", 0, -20, deadline=at(-5)),
            row("withdrawn", 0, -20, finished_at=at(-5)),
            row("worse", 4, 0),
        ]
    )
    assert figures(result, "opportunity_loss")["rate"] == 0


def test_a_better_return_on_each_dollar_is_no_loss(audited):
    cheap = row("cheap", 2, 0, started=0, estimated_value=10, estimated_cost=1)
    dear = row("dear", 1, 0, estimated_value=20, estimated_cost=10)
    assert figures(audited([cheap, dear]), "opportunity_loss")["rate"] == 0
    dear["estimated_cost"] = 1
    assert figures(audited([cheap, dear]), "opportunity_loss")["rate"] == 1


def test_exploration_is_credited_with_its_follow_ups(audited):
    result = audited(
        [
            row("x", 2, 0, 0, usd=2, kind="exploration", follow_up_created="a, b, c, d"),
            row("a", 2, 10, 10, outcome="completed", measured_effect=20),
            row("b", 2, 10, 20, outcome="completed"),
            row("c", 2, 10, 30, outcome="failed"),
            row("d", 2, 10),
        ]
    )
    assert figures(result, "exploration_yield") == {
        "usd": 2,
        "runs": 1,
        "ideas": 4,
        "experiments": 3,
        "survivors": 2,
        "improvements": 1,
        "return": 4,
        "when_stuck": None,
    }


def test_churn_tells_evidence_from_none():
    rankings = [
        Ranking(1, {"a": 1, "b": 2}, frozenset(), learned=False),
        Ranking(2, {"a": 3, "b": 2}, frozenset("a"), learned=False),
        Ranking(3, {"a": 1, "b": 2}, frozenset(), learned=False),
        Ranking(4, {"a": 3, "b": 2}, frozenset(), learned=True),
        Ranking(5, {"a": 3, "b": 2}, frozenset("b"), learned=False),
    ]
    result = audit(History("h", [], [], frozen=True, passes=[1, 5], rankings=rankings))
    assert figures(result, "priority_churn") == {
        "changed": 0.75,
        "without_evidence": 0.25,
        "responsive": 0.5,
    }
    interval = result.metrics["priority_churn"].figures["changed"].interval
    assert interval == pytest.approx((0.3006, 0.9544), abs=1e-4)
