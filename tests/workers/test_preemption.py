from datetime import UTC, datetime, timedelta

from support.shell import eventually, is_alive, outcomes, scripted


def test_the_runner_kills_lesser_work_for_urgent_work_and_then_returns_to_it(shell):
    waits = ["once", [["usd", 0.1], ["note", "busy"], ["await", "never"]]]
    process = shell.launch([scripted("chore", waits, value=5, minutes=60)], "--slots", 1)
    (busy,) = eventually(lambda: shell.notes("busy"))
    with shell.engine() as engine:
        due = datetime.now(UTC) + timedelta(minutes=20)
        engine.add(scripted("outage", value=500, minutes=5, deadline=due))
    expected = [("chore", "paused"), ("outage", "completed"), ("chore", "completed")]
    assert outcomes(shell.summary(process)) == expected
    assert not is_alive(busy["pid"])
