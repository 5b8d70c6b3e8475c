import json
import signal
import time

from support.shell import eventually, outcomes, scripted


def test_three_fast_failures_stop_the_run_and_burn_no_task(shell):
    tasks = [scripted(f"t{n}", ["usd", 0], ["exit", 1], attempts=1) for n in range(6)]
    summary = shell.run(tasks, "--notify", "tee inbox.txt", code=1)
    assert (summary["ended"], len(summary["runs"])) == ("failing", 3)
    assert set(shell.statuses().values()) == {"open"}
    assert "Escalation: A run has stopped" in (shell.folder / "inbox.txt").read_text()
    shell.run(tasks, budget="usd=0")
    assert shell.json("notify", "--list")["notices"] == []


def test_one_failing_task_uses_its_attempts_and_the_run_goes_on(shell):
    tasks = [scripted("bad", ["exit", 3], value=99), scripted("good")]
    summary = shell.run(tasks)
    assert outcomes(summary) == [("bad", "failed"), ("bad", "failed"), ("good", "completed")]
    assert "status 3" in summary["runs"][0]["detail"]
    assert shell.statuses() == {"bad": "failed", "good": "completed"}


def test_a_short_quota_pause_suspends_all_work_and_uses_no_attempt(shell):
    steps = [["once", [["quota", 2], ["note", "limited"], ["exit", 1]]]]
    summary = shell.run([scripted("a", *steps, value=99, attempts=1), scripted("b")])
    assert outcomes(summary) == [("a", "paused"), ("a", "completed"), ("b", "completed")]
    assert shell.notes("start")[1]["at"] > shell.notes("start")[0]["at"] + 2


def test_a_long_quota_pause_from_the_agents_own_notice_ends_the_run(shell):
    limit = {"status": "rejected", "resetsAt": int(time.time()) + 7200}
    notice = json.dumps({"type": "rate_limit_event", "rate_limit_info": limit})
    summary = shell.run([scripted("a", ["print", notice], ["exit", 1], value=99), scripted("b")])
    assert (summary["ended"], outcomes(summary)) == ("quota", [("a", "paused")])


def test_a_worker_that_keeps_pausing_is_set_aside(shell):
    tasks = [
        scripted("shy", ["report", {"outcome": "paused", "cost": {"usd": 0}}], value=99),
        scripted("stale", ["quota", -5], value=50),
        scripted("fine"),
    ]
    expected = [("shy", "paused"), *[("stale", "paused")] * 3, ("fine", "completed")]
    assert outcomes(shell.run(tasks)) == expected


def test_a_command_that_cannot_start_costs_nothing_and_uses_no_attempt(shell):
    tasks = [scripted("odd", command=["no-such-program"], value=99), scripted("b", ["usd", 0.1])]
    summary = shell.run(tasks)
    assert outcomes(summary) == [("odd", "failed"), ("b", "completed")]
    assert (summary["spent"], shell.statuses()["odd"]) == ({"usd": 0.1}, "open")
    assert "could not start" in summary["rejected"][0]["detail"]


def test_wait_stays_for_a_new_window_a_changed_file_and_added_work(shell):
    tasks = [scripted("a"), scripted("b")]
    runner = shell.launch(tasks, "--wait", budget="usd=1/1s")
    eventually(lambda: len(shell.notes("end")) == 2)
    shell.write([*tasks, scripted("c")])
    shell("add", "d", "--value", 5, "--cost", "usd=1")
    eventually(
        lambda: set(shell.statuses().values()) == {"completed"} and len(shell.notes("end")) == 4
    )
    runner.send_signal(signal.SIGINT)
    assert sorted(name for name, _ in outcomes(shell.summary(runner, code=130))) == list("abcd")
