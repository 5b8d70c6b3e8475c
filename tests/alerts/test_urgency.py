"""Urgent signals, and the money that is kept for them."""

from decimal import Decimal

import pytest

from worthwhile import Engine, InputError
from worthwhile.engine import list_notices, open_journal
from worthwhile.engine.store.home import home_of

from support import fund, granted, reasons, task

FIX = {"id": "fix", "cost": {"usd": 2}}


@pytest.fixture
def configure(engine, home, clock):
    return lambda **settings: Engine.open(home, clock=clock, **settings).close()


@pytest.fixture
def notices(engine, home, clock):
    def texts():
        journal = open_journal(home_of(home), {}, clock=clock)
        with Engine(journal):
            return " ".join(each.text for each, _ in list_notices(journal, {}))

    return texts


def drain(engine):
    while grants := engine.decide().grants:
        for grant in grants:
            engine.settle(grant.id, cost=grant.hold)


def test_an_urgent_signal_needs_no_quorum_and_comes_before_dearer_work(engine):
    engine.add(task("big", 5000))
    assert engine.signal("db", source="anyone", urgent=True, action=FIX).status == "open"
    assert granted(engine.decide(limit=1)) == ["fix"]
    assert "Its concern is urgent" in str(engine.why("fix"))


def test_urgency_does_not_pay_more_than_the_stake(engine, notices):
    engine.signal("db", urgent=True, value=1, action=FIX)
    assert reasons(engine.decide()) == {"fix": "not_worthwhile"}
    assert "The urgent task fix cannot be funded" in notices()


def test_loud_words_are_not_urgent_but_the_owner_hears_of_a_high_stake(engine, notices):
    text = "CRITICAL: production database is being deleted"
    assert engine.signal("db", source="web", text=text, value=100_000).status == "watching"
    engine.signal("petty", source="web", value=3)
    assert granted(engine.decide()) == []
    assert (text in notices(), "petty" in notices()) == (True, False)


@pytest.mark.parametrize("given", ["false", 1, "yes"])
def test_only_a_flag_says_urgent(engine, given):
    with pytest.raises(InputError, match="urgent"):
        engine.signal("db", urgent=given)


@pytest.mark.parametrize("horizon", [None, "8h"])
def test_it_preempts_ordinary_work_and_is_not_preempted(engine, configure, horizon):
    configure(capacity={"slots": 1})
    running = fund(engine, "ordinary", value=200)
    engine.signal("db", urgent=True, value=150, action=FIX)
    assert [each.id for each in engine.decide(horizon=horizon).stops] == [running.id]
    engine.settle(running.id, outcome="paused", cost={"usd": 0.1})
    assert granted(engine.decide(horizon=horizon)) == ["fix"]
    engine.add(task("huge", 10**6))
    assert engine.decide(horizon=horizon).stops == ()


def test_it_does_not_preempt_work_that_would_lose_more(engine, configure):
    configure(capacity={"slots": 1})
    fund(engine, "migration", value=900, reversible=False)
    engine.signal("db", urgent=True, action=FIX)
    assert engine.decide().stops == ()


@pytest.mark.parametrize("obstacle", [{"not_before": "2026-03-03"}, {"after": "other"}])
def test_a_task_that_cannot_start_does_not_hold_up_an_emergency(engine, obstacle):
    engine.add([task("mine", concern="db", **obstacle), task("other", status="held")])
    engine.signal("db", urgent=True, action=FIX)
    assert granted(engine.decide()) == ["fix"]


@pytest.mark.parametrize("backlog", [40, 600])
def test_keep_is_there_on_the_first_evening(engine, configure, clock, backlog):
    configure(keep={"usd": 3}, capacity={"slots": 4})
    engine.add([task(f"t{n}", 50 + n) for n in range(backlog)])
    drain(engine)
    assert (engine.remaining()["usd"], engine.status().kept) == (3, {"usd": 3})
    assert "beside $3.00 kept" in engine.decide().rejected[0].detail
    assert "pin it" in str(engine.why("t0"))
    clock.advance(hours=9)
    engine.signal("db", urgent=True, action=FIX)
    assert granted(engine.decide()) == ["fix"]
    engine.add({"id": "t0", "pinned": True})
    assert granted(engine.decide()) == ["t0"]
    assert engine.remaining()["usd"] == 0


def test_a_request_a_hold_and_a_top_up_all_leave_what_is_kept(engine, configure):
    configure(keep={"usd": 15})
    engine.add(task("dear", 500, usd=6))
    assert reasons(engine.request("dear")) == {"dear": "over_budget"}
    grant = fund(engine, value=500, usd=3)
    assert engine.report(grant.id, cost={"usd": 4.5}).hold["usd"] == 5
    assert engine.report(grant.id, cost={"usd": 5.1}).stop_reason == "over_budget"


def test_an_urgent_run_may_grow_into_what_is_kept_even_after_its_alert_clears(engine, configure):
    configure(keep={"usd": 19})
    engine.signal("db", urgent=True, action=FIX)
    (grant,) = engine.decide().grants
    engine.resolve("db")
    assert not engine.report(grant.id, cost={"usd": 5}).stop


def test_a_pin_that_cannot_be_paid_for_frees_nothing_and_blocks_nothing(engine, configure):
    configure(keep={"usd": 17})
    engine.add([task("pin", usd=50, pinned=True), task("big", 90, usd=9), task("small", 9, usd=3)])
    decision = engine.decide(limit=1)
    assert granted(decision) == ["small"]
    assert "It needs $50.00 and $20.00 is left." in [each.detail for each in decision.rejected]


def test_a_storm_of_emergencies_stays_within_the_budget(engine, configure):
    configure(keep={"usd": 3})
    for number in range(260):
        engine.signal(f"k{number}", urgent=True, value=100 + number)
    drain(engine)
    assert engine.remaining()["usd"] == Decimal("0.5")
    assert sum(each.status == "open" for each in engine.concerns()) == 100
    assert engine.signal("gravest", urgent=True, value=10**5).status == "open"


def test_neither_milder_alerts_nor_an_old_claim_lessen_an_emergency(engine):
    for key in "abc":
        engine.signal(key, source="monitor", urgent=True)
        engine.settle(engine.decide().grants[0].id, effect=0)
    engine.signal("db", source="monitor", value=10, action=FIX | {"value": 1})
    engine.signal("db", source="monitor", value=900, urgent=True)
    assert (granted(engine.decide()), engine.task("fix").estimated_value) == (["fix"], 900)


def test_keep_must_name_a_budget(configure):
    with pytest.raises(InputError, match=r"no budget for usdd \(did you mean usd"):
        configure(keep={"usdd": 3})
