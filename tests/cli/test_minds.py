import json
import sys

from worthwhile import Engine, Minds

from support import task

ECHO = "import sys; open('prompt.txt', 'w').write(sys.argv[1])"


def test_a_mind_from_a_template_to_its_own_funded_goal(shell):
    def mind(*arguments, code=0):
        return shell("mind", *arguments, "--json", code=code)

    mind("create", "scout", "--template", "researcher", "--budget", "usd=20/day")
    shell.env["WORTHWHILE_MIND"] = "scout"
    assert "traits.curiosity" in mind("set", "traits.curiosity=7", code=2).stderr
    (change,) = json.loads(mind("set", "identity.name=Scout").stdout)["changes"]
    assert change == {"field": "identity.name", "before": "", "after": "Scout"}
    mind("note", "gap", "slow queries", "--importance", "0.8")
    (proposal,) = json.loads(mind("drives", "--active").stdout)["proposals"]
    assert proposal["key"] == "curiosity:queries-slow"

    (run,) = shell.json("run", "--", sys.executable, "-S", "-c", ECHO, "{prompt}")["runs"]
    prompt = (shell.folder / "prompt.txt").read_text()
    assert prompt.startswith("## Personality\n\nYou are Scout, a researcher")
    assert prompt.index("What drives you:") < prompt.index(f"Task {run['task_id']}: Find out")


def test_a_runner_for_a_disabled_mind_starts_nothing_and_ends(shell):
    Minds(shell.home).create("scout")
    with Engine.open(shell.home, mind="scout") as engine:
        engine.mind.set_status("disabled")
    assert shell.run([task("a")], "--mind", "scout")["runs"] == []
