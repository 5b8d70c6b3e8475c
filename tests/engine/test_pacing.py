from datetime import timedelta

import pytest

from support import granted, payloads, reasons, task


def work(engine):
    decision = engine.decide()
    for grant in decision.grants:
        engine.settle(grant.id, cost=grant.hold)
    return decision


def day(engine, clock, *, emergency=True):
    """Trivia at eight, which could take all the money, and at six something that matters."""

    def arrives(hour, name, value):
        clock.now = clock.now.replace(hour=hour)
        due = clock.now + timedelta(hours=2)
        engine.add(task(f"{name}-{clock.now:%d}", value, usd=4, deadline=due))
        return work(engine)

    clock.now = (clock.now + timedelta(days=1)).replace(hour=0)
    return arrives(8, "trivia", 6), arrives(18, "emergency", 200) if emergency else None


def test_the_mornings_trivia_does_not_eat_the_evenings_emergency(start, clock):
    engine = start("4/day")
    morning, evening = day(engine, clock)
    assert (len(morning.grants), len(evening.grants)) == (1, 0), "no history, so no pacing"
    day(engine, clock)
    morning, evening = day(engine, clock)
    assert (len(morning.grants), len(evening.grants)) == (0, 1)
    (paced,) = [each for each in morning.rejected if each.reason == "paced"]
    assert "usually arrives before" in paced.detail
    assert any(each["shadow_price"] > 0 for each in payloads(engine, "candidate_ranked"))


def test_kept_money_is_released_before_the_window_closes(start, clock):
    engine = start("4/day")
    for _ in range(3):
        day(engine, clock)
    engine.add(task("chore", 6, usd=4))
    morning, _ = day(engine, clock, emergency=False)
    assert reasons(morning)["chore"] == "paced"
    clock.now = clock.now.replace(hour=22)
    assert granted(engine.decide()) == ["chore"]


def test_an_envelope_is_never_paced(start, clock):
    engine = start(100)
    assert all(len(day(engine, clock)[0].grants) == 1 for _ in range(4))


@pytest.mark.parametrize(("budget", "first"), [("4/day", "today"), (4, "any-day")])
def test_work_that_can_wait_yields_to_work_that_cannot(start, clock, budget, first):
    engine = start(budget)
    due = clock.now + timedelta(hours=3)
    engine.add([task("any-day", 50, usd=4), task("today", 30, usd=4, deadline=due)])
    decision = engine.decide()
    assert granted(decision) == [first]
    if first == "today":
        assert reasons(decision) == {"any-day": "can_wait"}


def test_a_chain_that_costs_more_than_a_window_is_begun(start, clock):
    engine = start("4/day")
    engine.add([task("dull", 0, usd=4), task("prize", 500, usd=4, after="dull")])
    engine.add(task("rival", 12, usd=4))
    assert granted(work(engine)) == ["dull"]
    clock.advance(days=1)
    assert granted(work(engine)) == ["prize"]


@pytest.mark.parametrize(("chance", "first"), [(0.9, "step"), (0.1, "rival")])
def test_a_prerequisite_inherits_only_what_the_chain_is_likely_to_reach(start, chance, first):
    engine = start(2)
    engine.add([task("step", 0, success=chance), task("prize", 100, after="step")])
    engine.add(task("rival", 30, usd=2))
    assert granted(engine.decide()) == [first]


def test_a_weeks_money_is_paced_from_its_first_day(start, clock):
    engine = start("28/week")
    for hour in range(48):
        due = clock.now + timedelta(hours=3)
        engine.add(task(f"t{hour}", 2 + hour * 7 % 20, deadline=due))
        work(engine)
        clock.advance(hours=1)
    assert engine.remaining()["usd"] >= 10


def test_a_chain_is_begun_if_its_end_is_due_early_in_the_next_window(start, clock):
    engine = start("5/day")
    due = clock.now + timedelta(hours=22)
    engine.add([task("dull", 0, usd=4), task("prize", 500, usd=4, after="dull", deadline=due)])
    assert granted(work(engine)) == ["dull"]


def test_work_due_days_into_next_week_can_wait(start, clock):
    engine = start("4/week")
    clock.advance(days=6)
    hours = {"wednesday": 80, "tonight": 5}
    for name, value in (("wednesday", 100), ("tonight", 90)):
        engine.add(task(name, value, usd=4, deadline=clock.now + timedelta(hours=hours[name])))
    assert granted(engine.decide()) == ["tonight"]


def test_trivia_that_is_due_in_minutes_pays_the_same_price(start, clock):
    engine = start("4/day")
    for _ in range(3):
        day(engine, clock)
    clock.now = (clock.now + timedelta(days=1)).replace(hour=9)
    engine.add(task("now-or-never", 6, usd=4, deadline=clock.now + timedelta(minutes=5)))
    assert reasons(engine.decide())["now-or-never"] == "paced"
