import math

import inspect_ai
import pytest

from worthwhile.lab.harness.selection import Selection
from worthwhile.lab.inspect_tasks import task_for
from worthwhile.lab.subjects.policy import Policy

from support.model_server import completion, model_server
from support.toy_suite import TOY, Shelf, first, run


@pytest.fixture
def evaluate(tmp_path, monkeypatch):
    monkeypatch.setenv("LOCAL_API_KEY", "none")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))

    def evaluate(task, url, model="scripted", **options):
        settings = {"log_dir": str(tmp_path), "display": "none", "max_retries": 0} | options
        [log] = inspect_ai.eval(task, f"openai-api/local/{model}", model_base_url=url, **settings)
        assert log.status == "success", log.error
        return log

    return evaluate


def takes_the_first(prompt):
    return completion(first(Shelf.model_validate_json(prompt)).model_dump_json())


def test_inspect_gives_the_same_scores_as_the_harness(evaluate):
    with model_server(takes_the_first) as server:
        log = evaluate(task_for(Selection(TOY, cases=3, seed=4)), server.url)
    expected = run(Policy(TOY, "first"), cases=3, seed=4)
    metrics = {name: each.value for name, each in log.results.scores[0].metrics.items()}
    assert metrics["weighted_score"] == expected.score
    assert metrics["Y"] == pytest.approx(expected.families["Y"].score, abs=0.01)
    assert log.eval.metadata["suite"]["digest"] == expected.suite.digest


def test_inspect_leaves_failed_calls_unscored(evaluate):
    answers = [(400, {"error": {"message": "no"}}), completion("", "content_filter")]
    with model_server(lambda prompt: answers.pop() if answers else completion("Hm.")) as server:
        log = evaluate(task_for(Selection(TOY, ["X"], 3)), server.url)
    scores = {s.reason: s.value for sample in log.samples for s in sample.scores.values()}
    assert scores["invalid"] == 0
    assert math.isnan(scores["refused"])
    assert math.isnan(scores["call_failed"])
