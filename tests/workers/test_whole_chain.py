"""From a signal to a change in later spending, with real workers and a restart in the middle."""

import json

from support.shell import AGENT, eventually, outcomes, scripted


def sight(shell, key, *steps):
    action = {"title": f"Look at {key}", "body": json.dumps(steps), "cost": {"usd": 1}}
    with shell.engine() as engine:
        for source in ("cron", "monitor"):
            engine.signal(key, source=source, text="it looks wrong", value=60, action=action)


def test_a_concern_wins_money_is_measured_and_changes_what_is_funded_next(shell):
    shell("init", "--budget", "usd=1")
    with shell.engine() as engine:
        engine.add(scripted("rival", value=20))
    little = ["report", {"cost": {"usd": 1}, "effect": 2}]
    sight(shell, "backups", ["once", [["note", "waiting"], ["await", "never"]]], little)
    shell("add", "newcomer", "--value", 15, "--cost", "usd=1")

    first = shell.start("run", "--", *AGENT)
    eventually(lambda: shell.notes("waiting"))
    first.kill()
    first.communicate()
    resumed = shell.json("run", "--budget", "usd=2", "--", *AGENT)
    assert outcomes(resumed) == [("concern:backups", "completed")]

    story = shell("why", "backups").stdout
    told = ["seen by cron", "reached the quorum", "resolved:", "Ahead of rival", "effect $2.00"]
    assert [story.index(each) for each in told] == sorted(story.index(each) for each in told)

    for key in ("disk", "fan"):
        sight(shell, key, little)
    again = ("run", "--new-envelope", "--budget")
    assert len(shell.json(*again, "usd=2", "--", *AGENT)["runs"]) == 2
    sight(shell, "cables", little)
    assert outcomes(shell.json(*again, "usd=1", "--", *AGENT)) == [("rival", "completed")]
    assert "value: claimed $60.00, estimated" in shell("why", "concern:cables").stdout
    assert shell.json("verify")["ok"]
