"""What a home remembers: sources and their standing, the log, signals and the wake gate."""

import os

import pytest

from worthwhile import Engine, InputError, NotFoundError

from support import Clock, head, payloads, spend

ASK = "Any unread email?"
ALARM = "The database is unreachable"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def opened(tmp_path, clock):
    engines = []

    def open_(**attention):
        settings = {"attention": attention} if attention else {}
        engines.append(
            Engine.open(tmp_path / "home", budget={"usd": "9/day"}, clock=clock, **settings)
        )
        return engines[-1]

    yield open_
    for engine in engines:
        engine.close()


def status(engine, message=ASK):
    (slot,) = engine.attention.focus(message).sources
    return slot.status


def test_a_file_is_unread_settled_stale_dirty_and_missing_in_turn(opened, clock, tmp_path):
    path, engine = tmp_path / "mbox", opened()

    def write(text):
        path.write_text(text)
        os.utime(path, (clock().timestamp() - 60,) * 2)

    write("3 from Zanzibar")
    engine.attention.declare({"name": "mbox", "description": "Unread email", "path": str(path)})
    assert "Zanzibar" not in engine.attention.focus(ASK).text
    assert status(engine) == "unread"
    assert engine.attention.opened(str(path)) == ("mbox",)
    assert engine.attention.spoke("Three.") == ("mbox",)
    clock.advance(minutes=59)
    assert status(opened()) == "settled"
    clock.advance(minutes=2)
    assert status(engine) == "stale"
    write("4")
    assert status(engine) == "dirty"
    path.unlink()
    assert status(engine) == "missing"


def test_a_source_that_nothing_watches_never_settles_until_changes_are_reported(opened):
    engine = opened()
    engine.attention.declare({"name": "mbox", "description": "Unread email"})
    engine.attention.spoke("The mbox is empty.")
    assert status(engine) == "stale"
    engine.attention.changed("mbox")
    assert status(engine) == "dirty"
    engine.attention.spoke(sources=["mbox"])
    assert status(engine) == "settled"


def test_the_engines_own_budget_is_a_source(opened):
    engine, ask = opened(), "How much money is left?"
    engine.attention.spoke("The budget has $9.")
    assert status(engine, ask) == "settled"
    spend(engine, "a", 2)
    assert status(engine, ask) == "dirty"
    assert {each.source.name for each in engine.attention.sources()} == {
        "budget",
        "tasks",
        "concerns",
    }


def test_a_correction_teaches_an_alias_and_a_later_one_moves_it(opened):
    attention = opened().attention
    attention.declare({"name": "motivation_field"})
    assert attention.focus("Is the gizmo on?").sources == ()
    for name in ("motivation_field", "tasks"):
        assert attention.correct("How is the gizmo doing?", name) == "gizmo"
        assert [each.name for each in opened().attention.focus("Is the gizmo on?").sources] == [
            name
        ]
    with pytest.raises(NotFoundError, match="tasks"):
        attention.correct("the gizmo", "taks")


def test_each_block_is_logged_with_what_was_then_read(opened):
    engine = opened()
    engine.attention.focus("Are we skint? password=hunter2abc")
    engine.attention.read("tasks")
    engine.attention.focus("hello")
    first, second = engine.attention.log()
    assert (first.offered, first.read, second.read) == (("budget",), ("tasks",), ())
    assert "hunter2" not in str(list(engine.events()))
    assert engine.verify().ok


def test_switched_off_it_keeps_the_digest_and_writes_nothing(opened):
    engine = opened(enabled=False)
    before = head(engine)
    result = engine.attention.focus("Are we skint?", digest=["Sunny", ALARM])
    assert ([each.text for each in result.digest], result.text) == (["Sunny", ALARM], "")
    assert head(engine) == before


def test_raised_lines_become_concerns_only_when_asked(opened, clock):
    assert opened().attention.focus("", digest=[ALARM]).raised
    assert opened().concerns() == ()
    engine = opened(signals=True)
    for reading in (96, 97, 98):
        lines = [f"Disk on db-01 at {reading}%", "URGENT!!! Read the newsletter"]
        engine.attention.focus("", digest=lines)
        clock.advance(hours=1)
    engine.attention.focus("", digest=["Disk on db-02 at 98%"])
    assert len(engine.concerns()) == 2
    (grant,) = engine.decide().grants
    assert "db-01" in engine.task(grant.task_id).body


def test_only_trusted_senders_and_alarms_wake_at_once(opened):
    gate = opened(trusted=["Ada"]).attention
    assert not gate.receive("URGENT!!! Wake up now", sender="mallory").wake
    assert not gate.receive("All done", sender="ada", kind="result").wake
    wake = gate.receive("hello", sender="ada")
    assert (wake.reason, [each.trusted for each in wake.messages]) == (
        "trusted",
        [False, False, True],
    )
    gate.acknowledge(wake.through)
    assert gate.receive(f"Sunny\n{ALARM}", kind="digest").reason == "critical"


@pytest.mark.parametrize(("present", "minutes"), [(True, 15), (False, 120)])
def test_a_batch_waits_longer_when_the_operator_is_away(opened, clock, present, minutes):
    gate = opened(trusted=["ada"]).attention
    gate.acknowledge(gate.receive("bye", sender="ada").through)
    clock.advance(minutes=0 if present else 31)
    gate.receive("Indexed", kind="result")
    clock.advance(minutes=minutes - 1)
    assert not gate.due().wake
    clock.advance(minutes=1)
    assert gate.due().reason == "batch"


def test_nothing_is_lost_to_a_restart_or_to_a_race_with_the_acknowledgement(opened):
    engine = opened()
    for _ in range(2):
        engine.attention.receive(ALARM, key="m1")
    wake = opened().attention.due()
    assert len(wake.messages) == 1
    engine.attention.receive("The backup failed")
    engine.attention.acknowledge(wake.through)
    assert [each.text for each in opened().attention.due().messages] == ["The backup failed"]
    with pytest.raises(InputError, match="no wake gave"):
        engine.attention.acknowledge(10**6)


def test_a_flapping_alarm_wakes_once_in_a_batch_and_is_still_kept(opened, clock):
    engine = opened()
    engine.attention.acknowledge(engine.attention.receive(ALARM).through)
    assert not engine.attention.receive(ALARM).wake
    clock.advance(minutes=15)
    assert len(engine.attention.receive(ALARM).messages) == 2
    assert len(payloads(engine, "message_received")) == 3
