"""Holds, running totals, top-ups and stops."""

from decimal import Decimal
from random import Random
from statistics import quantiles

import pytest

from support import fund, granted, head, payloads, reasons, task


def teach(engine, costs, **ending):
    """Run a task that claims $1 for each of the costs."""
    for number, usd in enumerate(costs):
        engine.settle(fund(engine, f"past{number}").id, cost={"usd": usd}, **ending)


def test_the_hold_is_the_stated_cost_until_there_is_history(start):
    engine = start(100)
    teach(engine, [3] * 2)
    assert fund(engine, usd=2).hold == {"usd": 2}


def test_with_history_the_hold_is_the_ninetieth_percentile(start):
    engine = start(100)
    rng = Random(1)
    costs = [round(rng.lognormvariate(0, 0.5), 2) for _ in range(40)]
    teach(engine, costs)
    ninetieth = 2 * quantiles(costs, n=10)[-1]
    assert float(fund(engine, usd=2).hold["usd"]) == pytest.approx(ninetieth, rel=0.15)
    assert fund(engine, "other", usd=2, source="elsewhere").hold == {"usd": 2}


def test_a_task_is_admitted_at_its_expected_cost_and_its_hold_is_clipped(start):
    teach(start(100), [1] * 8 + [3, 5])
    engine = start(4)
    engine.add([task("a", value=20), task("b"), task("c", value=5)])
    decision = engine.decide()
    first, second = (grant.hold["usd"] for grant in decision.grants)
    assert first > second == engine.task("b").estimated_cost["usd"] > 1
    assert reasons(decision) == {"c": "outbid"}
    assert engine.remaining() == {"usd": 0}


def test_runs_that_were_cut_short_do_not_make_work_look_cheap(start):
    engine = start(100)
    teach(engine, [0.1] * 6, outcome="paused")
    assert fund(engine).hold == {"usd": 1}


def test_a_corrected_settlement_teaches_once(start):
    engine = start(100)
    for name in "ab":
        grant = fund(engine, name, cost={"usd": 1, "tokens": 10})
        engine.settle(grant.id, cost={"usd": 3})
        engine.settle(grant.id, cost={"usd": 3, "tokens": 10})
    assert fund(engine, "next").hold == {"usd": 1}


def test_one_bill_on_a_tiny_claim_does_not_price_out_all_other_work(start):
    engine = start(20)
    teach(engine, [1] * 5)
    engine.settle(fund(engine, "tiny", usd=0.001).id, cost={"usd": 0.5})
    engine.add(task("next"))
    assert granted(engine.decide()) == ["next"]


def test_an_absurd_history_does_not_break_the_estimate(start):
    engine = start("unlimited")
    for number in range(5):
        engine.settle(fund(engine, f"t{number}", usd="1e-9").id, cost={"usd": 10**12})
    engine.add(task("a", usd=10**12))
    assert reasons(engine.decide()) == {"a": "not_worthwhile"}


def test_a_report_past_a_hard_stop_answers_stop_and_the_overrun_is_booked_in_full(start):
    engine = start(0.5)
    grant = fund(engine, usd=0.5)
    assert not engine.report(grant.id, cost={"usd": 0.5}).stop
    assert engine.report(grant.id, cost={"usd": 0.6}).stop_reason == "over_budget"
    assert [each.id for each in engine.decide().stops] == [grant.id]
    engine.settle(grant.id, outcome="paused", cost={"usd": 5.11})
    assert engine.remaining() == {"usd": Decimal("-4.61")}
    decision = engine.decide()
    assert (decision.stops, reasons(decision)) == ((), {"a": "over_budget"})


def test_reports_are_running_totals(start):
    one, other = start(1), start()
    first, second = fund(one, "a", usd=0.01), fund(other, "b", usd=0.01)
    one.report(first.id, cost={"usd": 0.25})
    one.report(first.id, cost={"usd": 0.28})
    other.report(second.id, cost={"usd": 0.03})
    assert sum(grant.cost["usd"] for grant in one.grants()) == Decimal("0.31")
    for grant in one.grants():
        one.settle(grant.id, cost=grant.cost)
    assert other.remaining() == {"usd": Decimal("0.69")}


def test_a_report_that_arrives_out_of_order_does_not_lower_the_total(engine):
    grant = fund(engine)
    engine.report(grant.id, cost={"usd": 0.8})
    assert engine.report(grant.id, cost={"usd": 0.2}).cost == {"usd": Decimal("0.8")}


def test_reports_under_the_hold_renew_the_lease_and_add_no_event(engine, start, clock):
    grant = fund(engine)
    before = head(engine)
    for cents in range(1, 6):
        clock.advance(minutes=29)
        assert not engine.report(grant.id, cost={"usd": cents / 100}).stop
    assert head(engine) == before
    assert start().grant(grant.id).status == "open"


def test_a_top_up_goes_ahead_of_new_grants(start):
    engine = start(3)
    grant = fund(engine)
    engine.add(task("better", value=1000, usd=2))
    answer = engine.report(grant.id, cost={"usd": 1.2})
    assert not answer.stop
    assert answer.hold["usd"] > Decimal("1.2")
    assert reasons(engine.decide()) == {"better": "over_budget"}


def test_a_top_up_never_takes_another_grants_hold(start):
    engine = start(3)
    first, second = fund(engine, "a"), fund(engine, "b")
    assert engine.report(first.id, cost={"usd": 1.9}).hold == {"usd": 2}
    assert engine.report(first.id, cost={"usd": 2.1}).stop
    assert not engine.report(second.id, cost={"usd": 0.9}).stop


def test_sunk_cost_does_not_count_against_finishing(start):
    engine = start(100)
    assert not engine.report(fund(engine, value=5).id, cost={"usd": 18}, progress=0.9).stop


def test_work_that_is_not_worth_finishing_is_stopped_and_not_funded_again(start):
    engine = start("unlimited")
    grant = fund(engine, value=10)
    assert engine.report(grant.id, cost={"usd": 2}, progress=0.1).stop_reason == "not_worthwhile"
    engine.settle(grant.id, outcome="paused", cost={"usd": 2})
    assert reasons(engine.decide()) == {"a": "not_worthwhile"}
    engine.add({"id": "a", "value": 100})
    assert granted(engine.decide()) == ["a"]


def test_a_pin_is_topped_up_whatever_it_is_worth(start):
    engine = start(100)
    grant = fund(engine, value=0, pinned=True)
    assert not engine.report(grant.id, cost={"usd": 2}, progress=0.1).stop


def test_work_too_dear_for_a_day_is_not_started_again_every_day(start, clock):
    engine = start("2/day")
    grant = fund(engine, value=100)
    assert engine.report(grant.id, cost={"usd": 2.5}).stop
    engine.settle(grant.id, outcome="paused")
    clock.advance(days=1)
    assert reasons(engine.decide()) == {"a": "over_budget"}


def test_a_stop_is_recorded_once_and_stands_when_budget_returns(start):
    engine = start(2)
    first, second = fund(engine, "a"), fund(engine, "b")
    assert engine.report(first.id, cost={"usd": 1.1}).stop
    engine.settle(second.id, cost={"usd": 0})
    assert engine.report(first.id, cost={"usd": 1.2}).stop
    assert len(payloads(engine, "task_preempted")) == 1


def test_the_limit_for_one_task_counts_all_its_attempts(start):
    engine = start(100, max_per_task={"usd": 3})
    engine.add(task("dear", usd=4))
    engine.settle(fund(engine, attempts=5).id, outcome="failed", cost={"usd": 1.5})
    decision = engine.decide()
    assert reasons(decision) == {"dear": "over_task_limit"}
    answer = engine.report(decision.grants[0].id, cost={"usd": 1.6})
    assert answer.stop_reason == "over_task_limit"
