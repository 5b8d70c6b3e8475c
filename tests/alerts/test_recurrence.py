"""Concerns that clear, grow worse, come back and flap."""

import pytest

from worthwhile import ConflictError, Engine, NotFoundError
from worthwhile.core.changes import Changes
from worthwhile.engine import Runs, Settlement

from support import granted, head, reasons, task
from support.alerts import entry, group

LOOK = {"id": "look", "cost": {"usd": 1}}


def raise_concern(engine, value=50, text="disk 80% full", action=LOOK):
    for source in ("cron", "monitor"):
        concern = engine.signal("disk", source=source, text=text, value=value, action=action)
    return concern


def mend(engine, **ending):
    (grant,) = engine.decide().grants
    return engine.settle(grant.id, **ending)


def test_resolve_withdraws_the_engines_waiting_work_and_leaves_the_owners(engine):
    raise_concern(engine)
    engine.add(task("mine", concern="disk", status="held"))
    concern = engine.resolve("disk")
    assert (concern.status, concern.cleared_by, concern.resolved_by) == (
        "resolved",
        "operator",
        None,
    )
    assert (granted(engine.decide()), engine.remaining()["usd"]) == ([], 20)
    assert [each.status for each in engine.tasks()] == ["dropped", "held"]
    before = head(engine)
    assert (engine.resolve("disk").status, head(engine)) == ("resolved", before)
    with pytest.raises(NotFoundError, match="no concern 'dsik'"):
        engine.resolve("dsik")
    with pytest.raises(ConflictError, match="already been resolved"):
        engine.refute("disk", evidence="task:mine")


@pytest.mark.parametrize("outcome", ["failed", "paused"])
def test_work_under_way_may_finish_but_is_not_tried_again(engine, outcome):
    raise_concern(engine)
    (grant,) = engine.decide().grants
    engine.resolve("disk")
    assert not engine.report(grant.id).stop
    engine.settle(grant.id, outcome=outcome)
    assert (granted(engine.decide()), engine.task("look").status) == ([], "dropped")


@pytest.mark.parametrize("source", ["cron", "monitor", "pager"])
@pytest.mark.parametrize("action", [None, LOOK | {"value": 1, "body": "See the runbook."}])
def test_a_worse_sighting_reaches_the_waiting_task(engine, clock, source, action):
    task_id = raise_concern(engine, value=1, action=action).action_id
    assert reasons(engine.decide()) == {task_id: "not_worthwhile"}
    clock.advance(minutes=10)
    concern = engine.signal("disk", source=source, text="writes failing", value=50_000)
    assert (concern.value, concern.text) == (50_000, "writes failing")
    assert granted(engine.decide()) == [task_id]
    found = engine.task(task_id)
    assert (found.estimated_value, "writes failing" in found.body) == (50_000, True)
    assert ("80%" in found.body, "runbook" in found.body) == (False, bool(action))


def test_a_milder_or_barely_worse_sighting_changes_nothing(engine):
    raise_concern(engine)
    before = head(engine)
    engine.signal("disk", source="cron", text="81%", value=51)
    assert head(engine) == before
    assert engine.signal("disk", source="user", text="fine", value=1).text == "disk 80% full"


def test_an_emergency_gets_a_new_task_though_the_last_has_failed(engine):
    raise_concern(engine, action=LOOK | {"attempts": 1})
    mend(engine, outcome="failed", reason="no access")
    engine.signal("disk", source="cron", urgent=True)
    assert granted(engine.decide()) == ["look.2"]
    assert "no access" in engine.task("look.2").body


@pytest.mark.parametrize("minutes", [0, 30, 23 * 60])
@pytest.mark.parametrize("source", ["cron", "stranger"])
def test_a_sighting_after_the_fix_reopens_it_and_tells_what_was_tried(
    engine, clock, minutes, source
):
    raise_concern(engine)
    mend(engine, summary="Rotated the logs.")
    clock.advance(minutes=minutes)
    assert engine.signal("disk", source=source).status == "open"
    assert granted(engine.decide()) == ["look.2"]
    again = engine.task("look.2")
    assert (again.estimated_value, "> Rotated the logs." in again.body) == (50, True)


def test_work_that_was_closed_at_its_source_does_not_swallow_a_later_sighting(engine, clock):
    raise_concern(engine)
    engine.add({"id": "look", "status": "completed"})
    clock.advance(minutes=5)
    engine.signal("disk", source="cron")
    assert granted(engine.decide()) == ["look.2"]


def test_a_discarded_concern_stays_quiet_unless_it_is_far_graver(engine):
    raise_concern(engine)
    engine.add(task("proof", status="completed"))
    engine.refute("disk", evidence="experiment:proof")
    assert engine.signal("disk", source="cron", value=60).status == "discarded"
    assert engine.signal("disk", source="cron", urgent=True).status == "open"


def flap(engine, send, clock, times, severity="critical", works=True):
    for _ in range(times):
        since = clock.now
        send(group(entry(severity=severity, since=since)))
        for grant in engine.decide().grants if works else ():
            engine.settle(grant.id)
        clock.advance(minutes=15)
        send(group(entry(severity=severity, since=since, until=clock.now)))
        clock.advance(minutes=15)


def test_flapping_is_one_concern_and_one_task_until_that_runs(engine, send, clock):
    flap(engine, send, clock, 20, works=False)
    assert (len(engine.concerns()), len(engine.tasks())) == (1, 1)


@pytest.mark.parametrize("severity", ["critical", "warning"])
def test_flapping_is_paid_for_twice_and_then_ever_more_rarely(engine, send, clock, severity):
    flap(engine, send, clock, 40, severity)
    assert len(engine.grants()) == 2
    flap(engine, send, clock, 60, severity)
    assert (len(engine.grants()), len(engine.concerns())) == (3, 1)


def test_a_pin_or_a_quiet_spell_or_an_emergency_ends_the_wait(engine, clock):
    def wear_out():
        while engine.signal("disk", source="cron") and engine.preview().grants:
            mend(engine)
        (waiting,) = engine.decide().rejected
        assert waiting.reason == "flapping"
        return waiting.task_id

    raise_concern(engine)
    engine.add({"id": wear_out(), "pinned": True})
    mend(engine)
    clock.advance(hours=13)
    engine.signal("disk", source="cron")
    mend(engine)
    waiting = wear_out()
    engine.signal("disk", source="cron", urgent=True)
    assert granted(engine.decide()) == [waiting]


def test_another_process_sees_the_same_concerns(engine, send, clock, home):
    flap(engine, send, clock, 5)
    send(group(entry(since=clock.now)))
    with Engine.open(home, clock=clock) as other:
        assert other.concerns() == engine.concerns()
        assert reasons(other.preview()) == reasons(engine.preview()) != {}


@pytest.mark.parametrize("news", [{"urgent": True}, {"value": 5000}])
def test_a_run_that_began_before_the_problem_grew_does_not_resolve_it(engine, news):
    raise_concern(engine)
    (grant,) = engine.decide().grants
    engine.signal("disk", source="cron", text="writes failing", **news)
    engine.settle(grant.id, summary="Trimmed a log.")
    assert mend(engine).task_id == "look.2"
    assert all(each in engine.task("look.2").body for each in ("writes failing", "Trimmed a log"))
    assert engine.concerns()[0].status == "resolved"


def test_an_action_that_claimed_a_part_follows_a_far_higher_stake(engine):
    raise_concern(engine, action=LOOK | {"value": 3})
    engine.signal("disk", source="cron", value=5000)
    assert engine.task("look").estimated_value == 5000


def test_brief_blips_count_for_their_time_and_not_their_number(engine, send, clock):
    for _ in range(10):
        since = clock.now
        send(group(entry(severity="warning", since=since)))
        clock.advance(minutes=2)
        assert granted(engine.decide()) == []
        send(group(entry(severity="warning", since=since, until=clock.now)))
        clock.advance(minutes=70)


def test_no_second_fix_is_bought_while_the_first_waits_to_be_merged(engine):
    raise_concern(engine)
    (grant,) = engine.decide().grants
    branch = Changes(repo="/r", target="main", branch="b", base="0" * 40, commit="1" * 40)
    Runs(engine._journal).settle(
        grant.id, Settlement("completed", {}, changes=branch, for_review=True)
    )
    engine.signal("disk", source="cron")
    (waiting,) = engine.decide().rejected
    assert "look, is not merged" in waiting.detail
    engine.signal("disk", source="cron", urgent=True)
    assert granted(engine.decide()) == [waiting.task_id]
