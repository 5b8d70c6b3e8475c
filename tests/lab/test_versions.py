"""`bench --history`: scores over versions."""

import pytest

from worthwhile import InputError
from worthwhile.lab.attention.suite import SUITE
from worthwhile.lab.harness.digest import edition
from worthwhile.lab.harness.run import run_suite
from worthwhile.lab.harness.selection import Selection
from worthwhile.lab.subjects.naming import policy_named
from worthwhile.lab.versions.page import chart
from worthwhile.lab.versions.scores import score_history

from support.terminal import terminal


@pytest.fixture
def run(tmp_path, monkeypatch):
    with terminal(tmp_path, monkeypatch) as run:
        yield run


@pytest.fixture
def folder(tmp_path):
    """Four results of one subject: two whole, one partial, and one on other cases."""
    selection, ours = Selection(SUITE, ["U"], 6), edition(SUITE)
    folder = tmp_path / "scores"
    folder.mkdir()
    for name, policy, changes in (
        ("0.9", "never", {}),
        ("0.10", "oracle", {}),
        ("0.11<b>", "never", {"partial": True}),
        ("0.12", "never", {"suite": ours.model_copy(update={"version": 2})}),
    ):
        result = run_suite(selection, policy_named(SUITE, policy, (), 5), ours)
        result = result.model_copy(update={"subject": "mine", "partial": False} | changes)
        (folder / f"{name}.json").write_text(result.model_dump_json())
    return folder


def test_versions_are_in_order_and_each_suite_version_has_a_panel(run, folder):
    first, second = run.json("bench --history scores")["panels"]
    assert [(each["version"], each["score"], each["change"]) for each in first["points"]] == [
        ("0.9", 66.67, None),
        ("0.10", 100, 33.33),
        ("0.11<b>", 66.67, None),
    ]
    assert [(each["version"], each["change"]) for each in second["points"]] == [("0.12", None)]


def test_the_chart_has_a_baseline_and_hollow_partial_runs_and_keeps_names_as_text(run, folder):
    _, baseline, line, dots = chart(score_history(folder)[0])["data"]
    assert (baseline["y"], line["y"]) == ([66.67, 66.67], [66.67, 100])
    assert dots["marker"]["symbol"] == ["circle", "circle", "circle-open"]
    assert "+33.3" in run("bench --history scores --report chart.html").stdout
    body = (folder.parent / "chart.html").read_text().rpartition("<body>")[2]
    assert "0.11&lt;b&gt;" in body
    assert "<b>" not in body


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("nowhere", "not a folder"),
        ("empty", "no .json file"),
        ("empty --policy fifo", "--policy does not go"),
        (".", "a.json is not a saved result"),
    ],
)
def test_bad_input_is_named(run, tmp_path, arguments, words):
    (tmp_path / "empty").mkdir()
    (tmp_path / "a.json").write_text("[]")
    with pytest.raises(InputError, match=words):
        run(f"bench --history {arguments}")
