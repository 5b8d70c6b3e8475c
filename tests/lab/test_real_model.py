"""A real model sits a case. WORTHWHILE_TEST_MODEL_URL names its OpenAI-compatible server."""

import json
import os

import inspect_ai
import pytest

from worthwhile.lab.inspect_tasks import motivation

URL = os.environ.get("WORTHWHILE_TEST_MODEL_URL")
MODEL = os.environ.get("WORTHWHILE_TEST_MODEL", "smol135")
pytestmark = pytest.mark.skipif(not URL, reason="WORTHWHILE_TEST_MODEL_URL is not set")
# Its first prompt is the suite's shortest.
FAMILY = "E"
# Once the model has answered, a long case may outgrow a small context.
ENDINGS = {None, "invalid", "over_budget", "flooded", "truncated", "call_failed"}


def test_it_sits_a_case_directly(shell):
    model = ("--model", MODEL, "--base-url", URL, "--budget", "tokens=300000")
    case = ("--families", FAMILY, "--cases", 1, "--max-tokens", 100, "--timeout", "10m")
    out, _ = shell.start("bench", "--json", *model, *case).communicate(timeout=1800)
    result = json.loads(out)
    assert result["cases"][0]["cause"] in ENDINGS
    assert result["spent"]["tokens"] > 0
    assert list(shell.home.glob("bench/*/replies/*.json"))


def test_it_sits_a_case_through_inspect(tmp_path, monkeypatch):
    monkeypatch.setenv("LOCAL_API_KEY", "none")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    [log] = inspect_ai.eval(
        motivation(FAMILY, cases=1),
        f"openai-api/local/{MODEL}",
        model_base_url=URL,
        log_dir=str(tmp_path),
        display="none",
        max_tokens=100,
        max_retries=0,
    )
    [sample] = log.samples
    assert log.status == "success"
    assert sample.scores["against_oracle"].reason in ENDINGS
    assert sample.output.completion.lstrip().startswith("{")
