import json

from support import json_lines, outside_data
from support.shell import AGENT, eventually, outcomes, scripted


def test_the_best_affordable_work_runs_and_the_rest_is_explained(shell):
    tasks = [
        scripted("best", ["usd", 2], value=50, usd=2),
        scripted("dull", ["usd", 1], value=0),
        scripted("unlocked", ["usd", 1], value=40, after=["dull"]),
        scripted("loser", value=20, usd=2),
        scripted("huge", value=90, usd=9),
    ]
    summary = shell.run(tasks, budget="usd=4")
    assert [name for name, _ in outcomes(summary)] == ["best", "dull", "unlocked"]
    assert summary["spent"] == {"usd": 4}
    huge, loser = summary["rejected"]
    assert (loser["task_id"], loser["reason"]) == ("loser", "outbid")
    assert (huge["task_id"], huge["detail"]) == ("huge", "It needs $9.00 and $0.00 is left.")
    assert shell.json("verify", "--head", summary["head"])["ok"]


def test_a_real_backlog_stays_within_its_budget_and_runs_only_ready_work(shell):
    path = outside_data("backlogs/beads-vc.jsonl")
    summary = shell.json("run", path, "--budget", "usd=20", "--slots", 2, "--", *AGENT, "{prompt}")
    rows = {row["id"]: row for row in json_lines(path)}
    done = {name for name, row in rows.items() if row["status"] == "closed"}
    assert 17 < summary["spent"]["usd"] <= 20
    for start in shell.notes("start"):
        row = rows[start["task"]]
        edges = row.get("dependencies", [])
        assert (row["status"], row["issue_type"] == "epic") == ("open", False)
        assert {e["depends_on_id"] for e in edges if e["type"] == "blocks"} & rows.keys() <= done
        assert row["title"] in start["argv"][0]
        done.add(row["id"])
    assert shell.json("verify")["ok"]


def test_reports_are_running_totals(shell):
    tasks = [scripted("a", ["usd", 0.25], ["usd", 0.28]), scripted("b", ["usd", 0.03])]
    assert shell.run(tasks, "--slots", 2)["spent"] == {"usd": 0.31}


def test_an_unreported_cost_is_the_hold_marked_estimated(shell):
    (ran,) = shell.run([scripted("quiet", usd=1.25)])["runs"]
    assert (ran["cost"], ran["estimated"]) == ({"usd": 1.25}, True)


def test_a_worker_past_the_budget_is_stopped_and_its_overrun_is_booked(shell):
    tasks = [scripted("greedy", ["exit_on_term", 0], ["usd", 5.11], ["sleep", 120], usd=0.4)]
    summary = shell.run(tasks, budget="usd=0.5")
    assert outcomes(summary) == [("greedy", "paused")]
    assert summary["spent"] == {"usd": 5.11}
    assert summary["budget"][0]["remaining"] == -4.61


def test_finished_work_whose_last_report_passes_the_budget_is_still_completed(shell):
    steps = [["report", {"cost": {"usd": 0.6}, "outcome": "completed"}]]
    summary = shell.run([scripted("late", *steps, usd=0.4)], budget="usd=0.5")
    assert outcomes(summary) == [("late", "completed")]


def test_max_per_task_stops_one_task_and_the_run_goes_on(shell):
    tasks = [scripted("hog", ["usd", 2.5], ["sleep", 120], value=99), scripted("next")]
    summary = shell.run(tasks, "--max-per-task", "usd=2")
    assert outcomes(summary) == [("hog", "failed"), ("next", "completed")]


def test_a_timeout_frees_the_slot_and_the_spend_is_not_zero(shell):
    tasks = [scripted("hangs", ["sleep", 120], value=99, attempts=1), scripted("next", ["usd", 0])]
    summary = shell.run(tasks, "--timeout", "2s")
    assert outcomes(summary) == [("hangs", "failed"), ("next", "completed")]
    assert summary["spent"] == {"usd": 1}


def test_cost_comes_from_an_agents_own_result(shell):
    result = {"total_cost_usd": 0.42, "usage": {"input_tokens": 900, "output_tokens": 100}}
    tasks = [
        scripted("ok", ["print", json.dumps(result, indent=2)], value=30),
        scripted("error", ["print", json.dumps(result | {"is_error": True})], attempts=1),
    ]
    tokens = "tokens=usage.input_tokens+usage.output_tokens"
    summary = shell.run(tasks, "--cost-from", "usd=total_cost_usd", "--cost-from", tokens)
    assert outcomes(summary) == [("ok", "completed"), ("error", "failed")]
    assert summary["spent"] == {"usd": 0.84, "tokens": 2000}


def test_zero_funds_nothing_and_a_missing_budget_is_an_error(shell):
    refused = shell("run", shell.write([scripted("a")]), "--", *AGENT, code=2)
    assert "no budget" in refused.stderr
    assert not shell.home.exists()
    summary = shell.run([scripted("a")], budget="usd=0")
    assert (summary["runs"], summary["spent"]) == ([], {"usd": 0})


def test_a_finished_run_leaves_the_next_a_new_envelope_but_not_a_new_window(shell):
    tasks = [scripted(name, value=value) for name, value in zip("abc", (30, 20, 10), strict=True)]
    options = ("--budget", "usd=2/30d")
    runs = [outcomes(shell.run(tasks, *options, budget="usd=1")) for _ in range(3)]
    assert runs == [[("a", "completed")], [("b", "completed")], []]


def test_two_runners_share_one_envelope_and_its_slots(shell):
    tasks = [scripted(f"t{n}", ["await", "go"]) for n in range(8)]
    first = shell.launch(tasks, "--slots", 2, budget="usd=4")
    eventually(lambda: len(shell.notes("start")) == 2)
    second = shell.launch(tasks, "--slots", 3, budget="usd=4")
    eventually(lambda: len(shell.notes("start")) == 3)
    (shell.folder / "go").touch()
    spent = [shell.summary(each)["spent"]["usd"] for each in (first, second)]
    starts = shell.notes("start")
    assert sum(spent) == len({each["task"] for each in starts}) == len(starts) == 4
    assert {each["env"]["WORTHWHILE_SLOT"] for each in starts[:3]} == {"1", "2", "3"}


def test_a_dry_run_shows_the_queue_and_leaves_nothing(shell):
    tasks = [scripted("a", value=30), scripted("b", value=20), scripted("c")]
    text = shell("run", shell.write(tasks), "--budget", "usd=2", "--dry-run").stdout
    assert [line.split()[:2] for line in text.splitlines()[1:3]] == [["now", "a"], ["later", "b"]]
    assert "outbid" in text
    assert not shell.home.exists()
