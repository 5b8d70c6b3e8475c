from datetime import timedelta
from decimal import Decimal

import pytest

from worthwhile import ConflictError, InputError

from support import NOON, fund, granted, head, payloads, reasons, task


def test_settling_frees_what_was_held_and_not_spent(engine, clock):
    grant = fund(engine, usd=4, needs={"slots": 2, "strong": 1})
    assert engine.remaining() == {"usd": 6}
    clock.advance(minutes=10)
    settled = engine.settle(grant.id, outcome="completed", cost={"usd": 1.32}, effect=35)
    assert (settled.status, settled.estimated, settled.effect) == ("settled", False, 35)
    assert engine.remaining() == {"usd": Decimal("8.68")}
    (closed,) = payloads(engine, "task_completed")
    assert (closed["wall_time"], closed["worker_time"]) == (600, 1200)
    assert closed["machine_class"] == "strong"


def test_an_unknown_cost_is_charged_at_the_hold_and_can_be_stated_later(engine):
    grant = fund(engine, usd=4)
    assert engine.settle(grant.id).estimated
    assert engine.remaining() == {"usd": 6}
    assert not engine.settle(grant.id, cost={"usd": 1}).estimated
    assert engine.remaining() == {"usd": 9}
    with pytest.raises(ConflictError):
        engine.settle(grant.id, cost={"usd": 2})


def test_a_cost_of_zero_is_a_known_cost(engine):
    assert not engine.settle(fund(engine).id, cost={"usd": 0}).estimated
    assert engine.remaining() == {"usd": 10}


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize(
    "difference",
    [{"outcome": "failed"}, {"cost": {"usd": 3}}, {"cost": {"tokens": 5}}, {"effect": 8}],
)
def test_a_repeat_does_nothing_and_a_conflict_raises(engine, clock, late, difference):
    grant = fund(engine)
    clock.advance(hours=late)
    ending = {"outcome": "completed", "cost": {"usd": 2}, "effect": 7}
    first, before = engine.settle(grant.id, **ending), head(engine)
    assert engine.settle(grant.id, **ending) == first
    with pytest.raises(ConflictError, match="already settled as completed"):
        engine.settle(grant.id, **ending | difference)
    assert (head(engine), engine.remaining()) == (before, {"usd": 8})


def test_an_effect_that_a_repeat_added_cannot_be_contradicted_by_another(engine):
    grant = engine.settle(fund(engine).id)
    assert engine.settle(grant.id, effect=5).effect == 5
    with pytest.raises(ConflictError):
        engine.settle(grant.id, effect=6)


def test_expiry_charges_the_larger_of_hold_and_last_report(engine, clock):
    grant = fund(engine, cost={"usd": 2, "tokens": 100})
    engine.report(grant.id, cost={"usd": 0.5, "tokens": 900})
    clock.advance(minutes=30)
    expired = engine.grant(grant.id)
    assert (expired.status, expired.estimated) == ("expired", True)
    assert expired.cost == {"usd": 2, "tokens": 900}
    assert engine.task("a").attempts_used == 1


def test_reading_shows_an_expiry_without_writing_it(engine, clock):
    fund(engine)
    before = engine.verify()
    clock.advance(hours=1)
    assert granted(engine.preview()) == ["a"]
    assert "Ended expired" in engine.why("a").text
    assert (engine.status().running, engine.status().events) == ((), before.events)
    assert engine.verify() == before
    assert granted(engine.decide()) == ["a"]
    assert len(payloads(engine, "grant_expired")) == 1


def test_a_late_report_answers_stop(engine, clock):
    expired, settled = fund(engine, "a"), engine.settle(fund(engine, "b").id)
    clock.advance(hours=1)
    assert engine.report(expired.id, cost={"usd": 0.5}).stop_reason == "expired"
    assert engine.report(settled.id, cost={"usd": 5}).stop_reason == "settled"
    assert engine.remaining() == {"usd": 8}


def test_a_late_settlement_corrects_the_charge_and_the_outcome(engine, clock):
    grant = fund(engine, usd=4, attempts=1)
    clock.advance(hours=1)
    engine.decide()
    assert (engine.task("a").status, engine.remaining()) == ("failed", {"usd": 6})
    engine.settle(grant.id, cost={"usd": 1})
    assert (engine.task("a").status, engine.remaining()) == ("completed", {"usd": 9})


def test_a_late_pause_gives_the_attempt_back(engine, clock):
    grant = fund(engine, attempts=1)
    clock.advance(hours=1)
    engine.settle(grant.id, outcome="paused")
    assert granted(engine.decide()) == ["a"]


def test_a_late_completion_stops_the_grant_that_took_over(engine, clock):
    first = fund(engine)
    clock.advance(hours=1)
    (second,) = engine.decide().grants
    engine.settle(first.id, cost={"usd": 1})
    assert engine.report(second.id).stop_reason == "completed_elsewhere"
    engine.settle(second.id, outcome="paused", cost={"usd": 0.5})
    assert (engine.task("a").status, engine.task("a").spent) == ("completed", {"usd": 1.5})


def test_a_late_failure_leaves_the_grant_that_took_over_alone(engine, clock):
    first = fund(engine)
    clock.advance(hours=1)
    (second,) = engine.decide().grants
    engine.settle(first.id, outcome="failed")
    assert not engine.report(second.id).stop
    assert engine.task("a").status == "running"


@pytest.mark.parametrize(
    ("outcome", "runs", "status"),
    [
        ("completed", 1, "completed"),
        ("failed", 2, "failed"),
        ("abandoned", 1, "dropped"),
        ("paused", 5, "open"),
    ],
)
def test_what_each_outcome_does_to_the_task(engine, outcome, runs, status):
    engine.add(task("a"))
    for _ in range(5):
        for grant in engine.decide().grants:
            engine.settle(grant.id, outcome=outcome, cost={"usd": 1})
    assert (len(engine.grants()), engine.task("a").status) == (runs, status)


@pytest.mark.parametrize("outcome", ["paused", "failed"])
def test_a_quota_pause_suspends_all_work_and_uses_no_attempt(engine, clock, outcome):
    grant = fund(engine, value=20, attempts=1)
    engine.add(task("b"))
    engine.settle(grant.id, outcome=outcome, retry_at=NOON + timedelta(hours=2))
    assert reasons(engine.decide()) == {"a": "quota", "b": "quota"}
    assert reasons(engine.request("b")) == {"b": "quota"}
    clock.advance(hours=2)
    assert granted(engine.decide()) == ["a", "b"]


def test_value_can_be_measured_later_and_revised(engine):
    grant = fund(engine)
    with pytest.raises(ConflictError, match="still open"):
        engine.measure(grant.id, effect=1)
    engine.settle(grant.id, effect=35)
    assert engine.measure(grant.id, effect=-4).effect == -4
    engine.measure(grant.id, effect=-4)
    assert len(payloads(engine, "outcome_measured")) == 1
    assert engine.settle(grant.id, cost={"usd": 2}, effect=35).effect == -4


def test_follow_ups_become_tasks_of_the_worker(engine):
    grant = fund(engine, project="web")
    engine.add(task("known", title="Mine"))
    follow_ups = ["Write the docs", task("next", source="ceo"), {"id": "known", "title": "Theirs"}]
    for _ in range(2):
        engine.settle(grant.id, follow_ups=follow_ups)
    assert payloads(engine, "task_completed")[0]["follow_up_created"] == ["g1.1", "next"]
    docs = engine.task("g1.1")
    assert (docs.title, docs.parent, docs.project) == ("Write the docs", "a", "web")
    assert (engine.task("next").source, engine.task("known").title) == ("worker", "Mine")
    assert len(engine.tasks()) == 4


@pytest.mark.parametrize(
    "power",
    [{"pinned": True}, {"command": ["make"]}, {"options": [{"name": "x", "command": ["make"]}]}],
)
def test_a_follow_up_has_none_of_the_operators_powers(engine, power):
    grant = fund(engine)
    with pytest.raises(InputError, match="only the operator"):
        engine.settle(grant.id, follow_ups=[power])
    assert engine.grant(grant.id).status == "open"
