"""Brainstorms through the real runner: by a command, a scripted model and a real one."""

import json
import os
import sys

import pytest

from worthwhile import Engine

from support import payloads
from support.model_server import completion, model_server
from support.problems import get_stuck
from support.shell import AGENT

URL = os.environ.get("WORTHWHILE_TEST_MODEL_URL")


def explored(shell, *options, problems=("flaky",), **settings):
    with Engine.open(shell.home, budget={"usd": "100/day"}, exploration=settings) as engine:
        for key in problems:
            get_stuck(engine, key, body="The login test fails one run in ten.")
        shell("run", *options, "--", *AGENT)
        ended = payloads(engine, "serendipity_completed")
        assert len(payloads(engine, "serendipity_started")) == len(ended)
        return ended, engine.concerns()


def test_the_users_command_brainstorms_and_the_agent_tries_the_idea(shell):
    said = {"follow_ups": ["$(touch pwned); rm -rf x"], "cost": {"usd": 0.02}}
    script = (
        f"import sys; assert 'stuck' in sys.argv[1]; print({json.dumps({'worthwhile': said})!r})"
    )
    check = f"{sys.executable} -c \"import sys; sys.exit('brainstorm' in sys.argv[1])\" {{id}}"
    (ended,), (concern,) = explored(
        shell, "--check", check, command=[sys.executable, "-c", script, "{prompt}"]
    )
    assert (ended["outcome"], ended["usd"]) == ("completed", 0.02)
    assert [each["task"] for each in shell.notes("start")] == [concern.resolved_by]
    assert not (shell.folder / "pwned").exists()
    assert shell.json("brainstorms")["brainstorms"][0]["survived"] == 1
    assert "not yet known" in shell("brainstorms").stdout


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [('```json\n{"ideas": [{"title": "Pin the clock"}]}\n```', "completed"), ("Sorry!", "failed")],
)
def test_a_models_answer_is_charged_whatever_it_is(shell, answer, outcome):
    with model_server(lambda prompt: completion(answer, usage=(1000, 200))) as server:
        (ended,), (concern,) = explored(shell, model="scripted", base_url=server.url)
    assert (ended["outcome"], ended["usd"], len(server.calls)) == (outcome, 0.03, 1)
    assert concern.status == ("resolved" if outcome == "completed" else "claimed")


def test_a_model_that_could_pass_the_ceiling_is_not_called(shell):
    with model_server(lambda prompt: completion("")) as server:
        (ended,), _ = explored(shell, model="scripted", base_url=server.url, usd=0.01)
    assert (ended["outcome"], ended["usd"], server.calls) == ("failed", 0, [])


@pytest.mark.skipif(not URL, reason="WORTHWHILE_TEST_MODEL_URL is not set")
def test_both_arms_run_against_a_real_model(shell):
    model = os.environ.get("WORTHWHILE_TEST_MODEL", "smol135")
    problems = ("flaky", "slow", "leaky")
    ended, _ = explored(shell, problems=problems, model=model, base_url=URL, per_day=3, ideas=2)
    assert {each["arm"] for each in ended if each["ideas"]} == {"serendipity", "direct"}
    assert all(each["usd"] > 0 for each in ended)
