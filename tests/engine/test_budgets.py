import decimal
from datetime import datetime, timedelta
from decimal import Decimal

import pytest

from worthwhile import InputError

from support import fund, granted, reasons, spend, task


def test_zero_funds_nothing(start):
    engine = start(0)
    engine.add([task("stated"), {"id": "unpriced"}, task("pin", pinned=True)])
    assert reasons(engine.decide()) == dict.fromkeys(["stated", "unpriced", "pin"], "over_budget")
    assert reasons(engine.request("stated")) == {"stated": "over_budget"}


def test_a_missing_budget_is_an_error(start):
    engine = start()
    engine.add(task("a"))
    for call in (engine.decide, engine.preview, lambda: engine.request("a")):
        with pytest.raises(InputError, match="no budget is set"):
            call()


def test_unlimited_has_to_be_written(start):
    engine = start("unlimited")
    assert spend(engine, "a", 10**9).cost == {"usd": 10**9}
    assert engine.remaining() == {"usd": Decimal("Infinity")}
    assert not engine.report(fund(engine, "b").id, cost={"usd": 2}).stop


def test_a_tenth_and_seven_tenths_of_eight_tenths_leave_exactly_zero(start):
    engine = start(0.8)
    engine.add([task("a", usd=0.1), task("b", usd=0.7)])
    for grant in engine.decide().grants:
        engine.settle(grant.id, cost={"usd": float(grant.hold["usd"])})
    assert engine.remaining() == {"usd": 0}


def test_the_host_programs_decimal_precision_does_not_round_money(start):
    with decimal.localcontext(prec=2):
        engine = start("1234.56")
        spend(engine, "a", "100.01")
        assert engine.remaining() == {"usd": Decimal("1134.55")}


def test_an_unbudgeted_resource_is_recorded_and_not_limited(engine):
    grant = fund(engine, cost={"usd": 1, "tokens": 100})
    assert not engine.report(grant.id, cost={"tokens": 10**9}).stop
    assert engine.settle(grant.id, cost={"usd": 1, "tokens": 10**9}).cost["tokens"] == 10**9
    assert engine.remaining() == {"usd": 9}


@pytest.mark.parametrize(
    ("spec", "zone", "opens", "turns"),
    [
        ("5/day", "Asia/Tokyo", "2026-03-02T00:00+09:00", "2026-03-03T00:00+09:00"),
        ("5/day@18:00", "Asia/Tokyo", "2026-03-02T18:00+09:00", "2026-03-03T18:00+09:00"),
        ("5/day", "America/New_York", "2026-03-08T00:00-05:00", "2026-03-09T00:00-04:00"),
        ("5/day", "America/New_York", "2026-11-01T00:00-04:00", "2026-11-02T00:00-05:00"),
        ("5/day@02:30", "America/New_York", "2026-03-07T02:30-05:00", "2026-03-08T03:30-04:00"),
        ("5/day@01:30", "America/New_York", "2026-11-01T01:30-04:00", "2026-11-02T01:30-05:00"),
        ("5/hour", "America/New_York", "2026-11-01T01:00-04:00", "2026-11-01T01:00-05:00"),
        ("5/hour", "Asia/Kolkata", "2026-03-02T10:00+05:30", "2026-03-02T11:00+05:30"),
        ("5/week", "Europe/Paris", "2026-03-23T00:00+01:00", "2026-03-30T00:00+02:00"),
        ("5/month", "UTC", "2028-02-01T00:00Z", "2028-03-01T00:00Z"),
        ("5/month@09:00", "Asia/Tokyo", "2026-12-01T09:00+09:00", "2027-01-01T09:00+09:00"),
        ("5/5h", "UTC", "2026-03-02T22:17Z", "2026-03-03T03:17Z"),
    ],
)
def test_a_window_refills_at_its_edge_and_no_sooner(start, clock, spec, zone, opens, turns):
    clock.now = datetime.fromisoformat(opens)
    engine = start(spec, timezone=zone)
    spend(engine, "first", 5)
    engine.add(task("second"))

    clock.now = datetime.fromisoformat(turns) - timedelta(microseconds=1)
    assert reasons(engine.decide()) == {"second": "over_budget"}
    assert engine.status().budget[0].refills_at == datetime.fromisoformat(turns)
    clock.advance(microseconds=1)
    assert granted(engine.decide()) == ["second"]
    assert engine.remaining() == {"usd": 4}


def test_the_tightest_of_several_limits_binds(start, clock):
    engine = start(["4/day", "6/week", 9])
    spend(engine, "monday", 3)
    assert engine.remaining() == {"usd": 1}
    clock.advance(days=1)
    assert engine.remaining() == {"usd": 3}
    spend(engine, "tuesday", 3)
    clock.advance(days=1)
    assert engine.remaining() == {"usd": 0}
    clock.advance(days=7)
    assert engine.remaining() == {"usd": 3}


def test_an_open_hold_counts_in_every_window_and_its_spend_in_the_first(start, clock):
    engine = start("5/day", lease="3d")
    grant = fund(engine, usd=2)
    clock.advance(days=1)
    assert engine.remaining() == {"usd": 3}
    engine.settle(grant.id, cost={"usd": 4})
    assert engine.remaining() == {"usd": 5}


def test_a_top_up_is_paid_by_the_window_that_allowed_it(start, clock):
    engine = start("5/day", lease="3d")
    grant = fund(engine, usd=2)
    clock.advance(days=1)
    engine.report(grant.id, cost={"usd": 3})
    engine.settle(grant.id, cost={"usd": 3.5})
    assert engine.remaining() == {"usd": Decimal("3.5")}


def test_a_rolling_token_budget_binds_from_settlement_though_no_dollar_is_spent(start, clock):
    engine = start(budget={"tokens": "1000/5h"}, lease="1d")
    grant = fund(engine, cost={"tokens": 600})
    clock.advance(hours=4)
    engine.settle(grant.id, cost={"usd": 0, "tokens": 700})
    engine.add(task("b", cost={"tokens": 600}))
    clock.advance(hours=4, minutes=59)
    assert reasons(engine.decide()) == {"b": "over_budget"}
    clock.advance(minutes=1)
    assert granted(engine.decide()) == ["b"]


def test_an_envelope_lasts_until_its_amount_is_changed(start, clock):
    spend(start(5), "a", 3)
    clock.advance(days=400)
    assert start(5).remaining() == start("5.00").remaining() == start().remaining() == {"usd": 2}
    assert start(6).remaining() == {"usd": 6}


def test_changing_a_recurring_limit_keeps_what_was_spent(start):
    spend(start("5/day"), "a", 3)
    assert start("2/day").remaining() == {"usd": -1}


def test_a_clock_that_runs_backwards_does_not_reopen_yesterday(start, clock):
    engine = start("5/day")
    spend(engine, "a", 5)
    clock.advance(days=-1)
    engine.add(task("b"))
    assert reasons(engine.decide()) == {"b": "over_budget"}
    assert len({event["at"] for event in engine.events()}) == 1


def test_a_clock_that_runs_backwards_does_not_shorten_a_lease(engine, clock):
    grant = fund(engine)
    clock.advance(minutes=20)
    renewed = engine.report(grant.id).expires_at
    clock.advance(minutes=-20)
    assert engine.report(grant.id).expires_at == renewed
