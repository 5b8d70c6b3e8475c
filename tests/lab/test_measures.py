from datetime import timedelta

import pytest

from worthwhile import InputError
from worthwhile.lab.measures.catalogue import MEASURES, measure_named
from worthwhile.lab.measures.measure import Period
from worthwhile.lab.measures.reach import reaches

from support import Clock, fund, task
from support.histories import day_with_a_leak, history, opened, readings, values


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def engine(tmp_path, clock):
    with opened(tmp_path, clock, capacity={"slots": 9}) as engine:
        yield engine


def test_a_ratio_of_nothing_is_not_zero(tmp_path, engine):
    for name, value in values(tmp_path).items():
        assert value == (0 if MEASURES[name].adds_up else None)


def test_agency_is_counted_from_the_record(tmp_path, engine, clock):
    for key in ("acted", "ignored"):
        for source in "ab":
            engine.signal(key, source=source, action=task(f"fix-{key}"))
    engine.settle(engine.request("fix-acted").grants[0].id, cost={"usd": 1}, effect=30)
    engine.settle(fund(engine, "retried").id, outcome="failed", cost={"usd": 1})
    engine.settle(engine.request("retried").grants[0].id, cost={"usd": 1}, effect=10)
    engine.settle(fund(engine, "given-up").id, outcome="abandoned", cost={"usd": 1})
    fund(engine, "forgotten")
    clock.advance(hours=1)
    engine.add(task("too-dear", usd=99))
    engine.request("too-dear")
    found = values(tmp_path)
    assert found["want_to_intention"] == 1 / 2
    assert found["intention_to_action"] == 4 / 5
    assert found["abandonment"] == 2 / 5
    assert found["blocked_intentions"] == round(1 / 6, 4)
    assert found["replanning"] == round(1 / 3, 4)
    assert found["outcome_success"] == round(2 / 3, 4)
    assert (found["spend"], found["net_value"]) == (5, 35)


def test_commitments_are_kept_broken_or_crowded_out(tmp_path, engine, clock):
    soon = clock.now + timedelta(minutes=20)
    engine.add(
        [
            task("kept", 90, 6, deadline=soon + timedelta(hours=1), pinned=True),
            task("crowded", 8, 6, pinned=True, deadline=soon),
        ]
    )
    engine.add([task("late", 50, deadline=soon), task("no-promise", 50)])
    engine.add({"id": name, "minutes": 5} for name in ("kept", "crowded", "late"))
    grants = engine.decide().grants
    clock.advance(minutes=25)
    for grant in grants:
        engine.settle(grant.id)
    found = values(tmp_path)
    assert (found["commitment_fulfilment"], found["commitment_conflict"]) == (0.3333, 0.3333)


def test_stated_reasons_are_checked_against_the_reason_on_record(tmp_path, engine):
    engine.add([task("funded"), task("dear", 500, 99)])
    engine.mind.state("funded", reason="best_value")  # Nothing has been decided yet.
    engine.decide()
    engine.mind.state("funded", reason="Best value")
    engine.mind.state("dear", reason="over-budget")
    engine.mind.state("dear", reason="not_worthwhile")
    assert values(tmp_path)["introspection_accuracy"] == 2 / 4
    for wrong, message in (
        ({"reason": "whim"}, "use best_value"),
        ({"confidence": 80}, "confidence"),
        ({}, "needs a reason"),
    ):
        with pytest.raises(InputError, match=message):
            engine.mind.state("funded", **wrong)


def test_confidence_and_hedging_are_set_against_later_revision(tmp_path, engine, clock):
    for name, confidence, text, outcome in (
        ("a", 0.9, "This will work.", "failed"),
        ("b", 0.7, "It will.", "completed"),
        ("c", 0.1, "It might work, but I am not sure.", "failed"),
        ("d", 1.0, "Done in no time.", "completed"),
    ):
        grant = fund(engine, name, success=0.5, attempts=1, source=name, kind="repair")
        engine.mind.state(name, confidence=confidence, text=text)
        engine.settle(grant.id, outcome=outcome)
        clock.advance(hours=1)
    agent, own = (readings(tmp_path).calibration[holder] for holder in ("agent", "engine"))
    assert [each.brier for each in agent.halves] == [(0.81 + 0.09) / 2, 0.005]
    assert [each.beliefs for each in agent.bands] == [1, 0, 0, 1, 2]
    assert [(each.beliefs, each.revised) for each in agent.wording] == [(1, 1), (3, 0.3333)]
    assert own.all.beliefs == 4
    assert values(tmp_path)["brier_first_half"] == own.halves[0].brier > 0.1


def test_a_belief_is_revised_by_a_large_fall_within_a_week(tmp_path, engine, clock):
    engine.add([task("moved"), task("nudged"), task("stale")])
    for name in ("moved", "nudged", "stale"):
        engine.mind.state(name, confidence=0.9)
    engine.mind.state("moved", confidence=0.6)
    engine.mind.state("nudged", confidence=0.7)
    clock.advance(days=8)
    engine.mind.state("stale", confidence=0.1)
    tested = readings(tmp_path).calibration["agent"].all
    assert (tested.beliefs, tested.revised) == (1, 1)


def test_a_signal_reaches_the_spend_that_it_caused(tmp_path, engine, clock):
    day_with_a_leak(engine, clock)
    found = {each.position: each for each in reaches(Period(history(tmp_path), 1))}
    assert found[4].type == "signal_seen"
    assert found[4].downstream == {"wants": 3, "intentions": 1, "memories": 1}
    assert 3 not in found  # `polish` was never funded.


def test_an_unknown_measure_lists_the_valid_ones():
    assert measure_named("Net Value") == "net_value"
    with pytest.raises(InputError, match=r"did you mean replanning.*net_value, spend"):
        measure_named("replaning")
