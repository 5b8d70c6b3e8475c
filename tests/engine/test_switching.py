from datetime import timedelta

import pytest

from support import granted, reasons, task


@pytest.fixture
def engine(start):
    return start(100, capacity={"slots": 1}, lease="1d")


def soon(clock, minutes=70):
    return clock.now + timedelta(minutes=minutes)


def running(engine, clock, **fields):
    engine.add(task("old", **{"value": 50, "minutes": 60, "deadline": soon(clock)} | fields))
    (grant,) = engine.decide().grants
    return grant


def stops(engine):
    return [(each.task_id, each.stop_reason) for each in engine.decide().stops]


def test_much_better_work_takes_the_slot_once_it_is_free(engine, clock):
    grant = running(engine, clock)
    engine.add(task("new", 500, minutes=60, deadline=soon(clock)))
    decision = engine.decide()
    assert (granted(decision), [each.id for each in decision.stops]) == ([], [grant.id])
    assert engine.report(grant.id).stop_reason == "preempted"
    engine.settle(grant.id, outcome="paused", cost={"usd": 0.2})
    assert granted(engine.decide()) == ["new"]
    assert engine.task("old").attempts_used == 0


def test_near_equals_never_take_turns(engine, clock):
    running(engine, clock, resumable=True)
    for number in range(1, 6):
        engine.add(task(f"new{number}", 50 + number, minutes=60, deadline=soon(clock)))
        assert stops(engine) == []


@pytest.mark.parametrize(("reversible", "stopped"), [(True, 1), (False, 0)])
def test_irreversible_work_is_not_interrupted_lightly(engine, clock, reversible, stopped):
    running(engine, clock, reversible=reversible)
    engine.add(task("new", 120, minutes=60, deadline=soon(clock)))
    assert len(stops(engine)) == stopped


def test_a_pin_is_never_interrupted(engine, clock):
    running(engine, clock, pinned=True)
    engine.add(task("new", 5000, minutes=60, deadline=soon(clock)))
    assert stops(engine) == []


def test_work_that_can_follow_waits(engine, clock):
    running(engine, clock)
    engine.add(task("new", 500, minutes=30, deadline=soon(clock, 200)))
    assert stops(engine) == []


@pytest.mark.parametrize(("spent", "stopped"), [(1, 1), (19, 0)])
def test_only_what_is_still_to_be_spent_counts(engine, clock, spent, stopped):
    grant = running(engine, clock, usd=20)
    engine.report(grant.id, cost={"usd": spent}, progress=spent / 20)
    engine.add({"id": "old", "value": 5})
    assert stops(engine) == [("old", "no_longer_pays")] * stopped


def test_work_grows_when_its_deadline_moves_up(start, clock):
    engine = start(100, capacity={"slots": 4}, lease="1d")
    ways = [
        {"name": "alone", "minutes": 120},
        {"name": "team", "minutes": 30, "needs": {"slots": 4}, "cost": {"usd": 5}},
    ]
    grant = running(engine, clock, options=ways, deadline=soon(clock, 300))
    engine.add({"id": "old", "deadline": soon(clock, 45)})
    assert (grant.option, stops(engine)) == ("alone", [("old", "resized")])
    engine.settle(grant.id, outcome="paused", cost={"usd": 0})
    assert engine.decide().grants[0].option == "team"


def test_work_shrinks_to_make_room(start, clock):
    engine = start(100, capacity={"slots": 2}, lease="1d")
    ways = [
        {"name": "alone", "value": 45},
        {"name": "pair", "needs": {"slots": 2}},
    ]
    grant = running(engine, clock, options=ways, resumable=True)
    engine.add(task("new", 40, minutes=60, deadline=soon(clock)))
    assert (grant.option, stops(engine)) == ("pair", [("old", "resized")])


def test_risky_work_pauses_for_a_cheap_answer(engine, clock):
    running(engine, clock, value=200, usd=30, success=0.6, downside=150, deadline=None)
    engine.add({"id": "check", "informs": "old", "cost": {"usd": 1}, "minutes": 5})
    assert stops(engine) == [("old", "awaiting_answer")]


@pytest.mark.parametrize(("value", "option"), [(5, "cheap"), (500, "strong")])
def test_the_strong_model_is_for_work_that_repays_it(engine, value, option):
    ways = [
        {"name": "cheap", "success": 0.7, "cost": {"usd": 0.2}},
        {"name": "strong", "success": 0.9, "cost": {"usd": 4}},
    ]
    engine.add(task("a", value, options=ways))
    assert engine.decide().grants[0].option == option


def test_the_operator_is_interrupted_for_the_task_that_gains_most(start):
    engine = start(budget={"usd": 10, "interruptions": 1})
    ways = [{"name": "guess", "success": 0.5}, {"name": "ask", "cost": {"interruptions": 1}}]
    engine.add([task("small", 10, options=ways), task("large", 90, options=ways)])
    assert {g.task_id: g.option for g in engine.decide().grants} == {
        "large": "ask",
        "small": "guess",
    }


def test_better_hardware_is_waited_for_unless_the_deadline_forbids(start, clock):
    engine = start(100)
    ways = [
        {"name": "now", "success": 0.5},
        {"name": "gpu", "not_before": soon(clock, 120)},
    ]
    engine.add([task("a", 90, options=ways), task("b", 90, options=ways, deadline=soon(clock))])
    decision = engine.decide()
    assert (granted(decision), reasons(decision)) == (["b"], {"a": "not_yet"})


def test_slots_are_gathered_for_wide_work_that_is_worth_more(start, clock):
    engine = start(100, capacity={"slots": 2}, lease="1d")
    first = running(engine, clock, deadline=None, minutes=30)
    engine.add(task("wide", 60, minutes=30, needs={"slots": 2}))
    engine.add([task("long", 20, minutes=60), task("short", 10, minutes=20)])
    (short,) = engine.decide().grants
    assert short.task_id == "short"
    for grant in (short, first):
        assert granted(engine.decide()) == []
        engine.settle(grant.id)
    assert granted(engine.decide()) == ["wide"]
