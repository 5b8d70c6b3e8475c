import json
from contextlib import closing
from itertools import count

import pytest
import yaml

from worthwhile import ConflictError, Engine, InputError
from worthwhile.engine.state.lab_events import DecisionOverridden
from worthwhile.engine.store.home import home_of
from worthwhile.engine.store.transfer import export_ledgers, restore_ledgers
from worthwhile.lab.experiments import minds, running, suites, words
from worthwhile.lab.experiments.definition import Definition
from worthwhile.lab.experiments.effects import effect
from worthwhile.lab.experiments.files import examples, read_definition
from worthwhile.lab.experiments.notebook import Notebook, NotebookWriter, annotate, override
from worthwhile.lab.experiments.report import Entry
from worthwhile.lab.experiments.running import Lab
from worthwhile.lab.experiments.suites import RunResources
from worthwhile.lab.experiments.trials import Trial
from worthwhile.lab.measures.measure import Tally

from support import Clock
from support.histories import day_with_a_leak, opened
from support.model_server import completion, model_server
from support.terminal import terminal

CLAIM = {
    "name": "concerns",
    "hypothesis": "Signals that are ignored lose value.",
    "mechanism": "Concerns compete for budget.",
    "cases": {"history": "main"},
    "variants": {"deaf": {"without": "salience"}, "whole": None},
    "prediction": {"measure": "net_value", "rises": 100},
    "guards": [{"measure": "spend", "max_rise": 20}],
}
ON_A_SUITE = {
    "cases": {"suite": "motivation", "families": "a", "count": 6},
    "variants": {"fifo": {"policy": "fifo"}, "engine": {}},
    "prediction": {"measure": "a.score", "rises": 3},
    "guards": [],
}


def claim(**changes):
    return Definition.of(CLAIM | changes).checked()


@pytest.fixture(autouse=True)
def quick_editions(monkeypatch):
    monkeypatch.setattr(suites, "_edition_of", lambda suite: suite)


@pytest.fixture
def live(tmp_path):
    clock, keys = Clock(), count()

    def live(days):
        with opened(tmp_path, clock) as engine:
            for _ in range(days):
                day_with_a_leak(engine, clock, key := f"leak-{next(keys)}")
                engine.drop(f"polish-{key}", "its day has passed")
                clock.advance(days=1)

    return live


@pytest.fixture
def lab(tmp_path, live):
    live(5)
    return Lab(home_of(tmp_path), RunResources(tmp_path))


def test_a_run_reports_its_protocol_measures_and_comparisons(lab):
    variants = {"whole": {}, "deaf": {"omit": "type:signal_seen"}, "same": {"omit": []}}
    measures = ["concern_spend", "outcome_success"]
    standing = lab.run(claim(variants=variants, measures=measures, prediction=[], guards=[]))
    report = standing.report
    assert (standing.decision, report.entry) == (None, None)
    assert (report.protocol.kind, report.protocol.independent) == ("counterfactual", ("omit",))
    whole, deaf, _ = report.variants
    assert whole.events["main"][0] == 2
    assert deaf.events["main"][1] < whole.events["main"][1]
    assert whole.furthest[0].type == "signal_seen"
    changed, same = report.comparisons
    spend = changed.effects["concern_spend"]
    assert (spend.baseline, spend.value, spend.interval, spend.pairs) == (20, 0, (-20, -20), 5)
    assert changed.overlaps == {"wants": 0, "intentions": 0.3333, "capabilities": 1}
    assert changed.downstream_delta["wants"] == -whole.downstream["wants"] < 0
    assert set(same.overlaps.values()) == {1}
    assert report.ranges == {"concern_spend": (0, 20), "outcome_success": (1, 1)}
    assert report.architecture_share == 0.5


def test_each_run_is_labelled_against_the_previous_one(lab, live, monkeypatch):
    labels = [lab.run(claim()).report.reproducibility for _ in range(2)]
    live(1)
    labels.append(lab.run(claim()).report.reproducibility)
    monkeypatch.setattr("worthwhile.lab.measures.spending._gain", lambda run: 1.0)
    labels.append(lab.run(claim()).report.reproducibility)
    assert labels == ["single_run", "reproduced", "diverged", "nondeterministic"]


@pytest.mark.parametrize(
    ("changes", "decision"),
    [
        ({}, "keep"),
        ({"prediction": {"measure": "net_value", "rises": 9000}}, "revert"),
        ({"prediction": {"measure": "net_value", "falls": 0}}, "revert"),
        ({"prediction": {"measure": "grants", "rises": 0}}, "revert"),
        ({"guards": {"measure": "spend", "max_rise": 1}}, "revert"),
        ({"guards": {"measure": "spend", "max_fall": 0, "at_most": 45, "at_least": 45}}, "keep"),
        ({"guards": {"measure": "spend", "at_most": 44}}, "revert"),
        ({"guards": {"measure": "introspection_accuracy", "at_least": 0}}, "revert"),
        (
            {
                "cases": {"history": "main", "until": "2026-03-04"},
                "prediction": {"measure": "net_value", "rises": 1},
            },
            "revert",
        ),
    ],
)
def test_the_sealed_rule_decides(lab, changes, decision):
    lab.register(claim(**changes))
    assert lab.run(claim(**changes)).decision == decision


def test_the_entry_has_nine_fields_and_an_override_stays_beside_the_rule(lab, live, tmp_path):
    lab.run(claim())
    sealed = lab.register(claim(cost="a day"))
    assert lab.register(claim(cost="a day")).position == sealed.position
    with pytest.raises(ConflictError, match="has no decision"):
        override(lab.home, "concerns", "keep", "I like it")
    live(1)  # The cases were sealed, so this day is no part of them.
    entry = lab.run(claim(cost="a day")).report.entry
    assert len(Entry.model_fields) == 9
    assert (entry.after["spend"], entry.cost.development) == (45, "a day")
    assert entry.baseline["spend"] < 45
    assert "concern_spend" in entry.side_effects.moved
    assert "only in without.salience" in entry.causal_confidence
    assert "already been run 1 time" in entry.causal_confidence

    override(lab.home, "concerns", "Modify", "Too costly as it is")
    restore_ledgers(home_of(tmp_path / "moved"), export_ledgers(lab.home, everything=True))
    standing = Notebook.read(home_of(tmp_path / "moved")).find("concerns")
    assert (standing.decision, standing.report.entry.decision) == ("modify", "keep")
    assert standing.overrides[0].reason == "Too costly as it is"


def test_nothing_that_was_sealed_can_change_before_the_run(lab, monkeypatch):
    lab.register(claim(**ON_A_SUITE))
    with pytest.raises(ConflictError, match="its definition has changed"):
        lab.run(claim(**ON_A_SUITE | {"prediction": {"measure": "A.score", "rises": 1}}))
    monkeypatch.setattr(suites, "_edition_of", lambda suite: "another")
    with pytest.raises(ConflictError, match="its cases have"):
        lab.run(claim(**ON_A_SUITE))
    monkeypatch.setattr(running, "build", lambda: "another")
    with pytest.raises(ConflictError, match="the code has changed"):
        lab.run(claim(**ON_A_SUITE))


def test_the_code_digest_covers_a_policy_of_ones_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own, digests = claim(**ON_A_SUITE | {"variants": {"a": {}, "b": {"policy": "mine:f"}}}), set()
    for text in ("def f(seen): return {}", "def f(seen): return dict()"):
        (tmp_path / "mine.py").write_text(text)
        digests.add(running.code_of(own))
    assert len(digests) == 2


def test_held_out_cases_are_scored_once_for_each_registration(lab):
    held_out = claim(**ON_A_SUITE | {"cases": ON_A_SUITE["cases"] | {"split": "Held-out"}})
    with pytest.raises(ConflictError, match="need a registration"):
        lab.run(held_out)
    lab.register(held_out)
    first = lab.run(held_out)
    assert first.decision == "keep"
    assert "held out, and scored once" in first.report.entry.causal_confidence
    with pytest.raises(ConflictError, match="scored once"):
        lab.run(held_out)
    lab.register(held_out)
    assert "already been run 1 time" in lab.run(held_out).report.entry.causal_confidence


def test_an_edit_to_the_simulator_does_not_make_held_out_weeks_unseen(tmp_path, monkeypatch):
    lab, week = Lab(home_of(tmp_path), RunResources(tmp_path)), minds.simulate_week
    monkeypatch.setattr(minds, "simulate_week", lambda name, change: week(name, change, days=1))
    held_out = claim(cases={"weeks": 1, "split": "heldout"})
    lab.register(held_out)
    first = lab.run(held_out).report
    monkeypatch.setattr(minds, "code_digest", lambda folders: "a comment was reworded")
    lab.register(held_out)
    second = lab.run(held_out).report
    assert (second.reproducibility, second.cases == first.cases) == ("reproduced", False)
    assert "already been run 1 time" in second.entry.causal_confidence


def test_a_held_out_history_is_what_happens_after_the_registration(lab, live):
    future = claim(cases={"history": "main", "split": "heldout"})
    lab.register(future)
    with pytest.raises(InputError, match="nothing to compare yet"):
        lab.run(future)
    live(2)
    assert lab.run(future).report.entry.after["spend"] == 18


def test_an_interrupted_run_resumes_without_playing_a_case_twice(lab):
    def interrupt(done, total):
        if done == 8:
            raise KeyboardInterrupt

    lab.register(claim(**ON_A_SUITE))
    with pytest.raises(KeyboardInterrupt):
        lab.run(claim(**ON_A_SUITE), interrupt)
    assert Notebook.read(lab.home).find("concerns").status == "unfinished"
    assert lab.run(claim(**ON_A_SUITE)).decision == "keep"
    types = [line.event.type for line in Notebook.read(lab.home).history.lines]
    assert (types.count("experiment_started"), types.count("trials_played")) == (1, 12)
    assert lab.run(claim(**ON_A_SUITE)).report.reproducibility == "reproduced"


def test_a_run_with_unscored_cases_is_void_until_they_are_played(lab, tmp_path):
    pytest.importorskip("pydantic_ai")
    with model_server(lambda prompt: completion("{}")) as server:
        variants = {
            "engine": {},
            "model": {"model": "scripted", "base_url": server.url, "max_tokens": 77},
        }
        cases = ON_A_SUITE["cases"] | {"split": "heldout", "count": 2}
        definition = claim(**ON_A_SUITE | {"variants": variants, "cases": cases})
        lab.register(definition)
        void = Lab(lab.home, RunResources(tmp_path, model_budget={"tokens": 10})).run(definition)
        assert (void.status, void.decision, void.report.comparisons) == ("void", "void", ())
        assert void.report.variants[1].unscored == {"cap_reached": 2}
        assert [each.measures for each in void.report.variants] == [{}, {}]
        with pytest.raises(ConflictError, match="is void, so there is no decision"):
            override(lab.home, "concerns", "keep", "I trust it")
        # Earlier releases allowed it.
        with closing(NotebookWriter(lab.home)) as writer, writer.writing() as turn:
            fact = DecisionOverridden(name="concerns", decision="keep", reason="I trust it")
            turn.record(fact, writer.read().finish(void.report.run).position)
        again = Lab(lab.home, RunResources(tmp_path, model_budget={"usd": 5})).run(definition)
    assert (again.position, again.decision) == (void.position, "revert")
    assert again.report.entry.cost.model_usd > 0
    assert server.calls[0].get("max_tokens", server.calls[0].get("max_completion_tokens")) == 77
    assert words.entry(void)["Prediction"] == ["A.score rises by at least 3.0: not scored"]
    assert words.entry(again)["Decision"][0].endswith("I trust it")


def test_a_prediction_that_fails_for_want_of_cases_says_so(lab):
    few = claim(**ON_A_SUITE | {"cases": ON_A_SUITE["cases"] | {"count": 1}})
    assert "interval that excludes zero, from 5" in words.entry(lab.register(few))["Prediction"][0]
    standing = lab.run(few)
    assert "must also exclude zero, and that takes 5" in words.entry(standing)["Prediction"][0]
    assert words.grounds(standing).startswith("There were too few cases")
    assert standing.report.protocol.cases.startswith("1 case of")
    assert "of 1 measure." in words.remarks(standing.report)[0]


def test_lessons_and_sources_stay_with_the_record(lab, tmp_path, monkeypatch):
    lab.register(claim(sources="The March incident"))
    annotate(tmp_path, "concerns", sources=["The March incident", "A paper"])
    lab.run(claim(sources=["The March incident"]))
    with terminal(tmp_path, monkeypatch) as run:
        lesson = "experiment annotate concerns --home . --lesson 'Leaks dominate.'"
        assert "Lessons learned    Leaks dominate." in run(lesson).stdout
        shown = json.loads(run(f"{lesson} --json").stdout)
    for wrong, message in (({"lessons": " "}, "should not be blank"), ({}, "give a lesson")):
        with pytest.raises(InputError, match=message):
            annotate(tmp_path, "1", **wrong)
    assert (shown["decision"], shown["lessons"]) == ("keep", ["Leaks dominate."])
    assert shown["sources"] == ["The March incident", "A paper"]
    restore_ledgers(home_of(tmp_path / "moved"), export_ledgers(lab.home, everything=True))
    assert Notebook.read(home_of(tmp_path / "moved")).find("1").lessons == ("Leaks dominate.",)
    assert lab.register(claim()).lessons == ()


def test_a_variant_that_crashes_makes_the_run_void_and_not_low(lab, monkeypatch):
    monkeypatch.setattr(Engine, "decide", lambda *arguments, **terms: 1 / 0)
    for cases in (ON_A_SUITE["cases"], {"weeks": 1}):
        assert lab.run(claim(cases=cases, prediction=[], guards=[])).status == "void"


def test_the_interval_of_a_ratio_is_paired_and_covers_the_truth():
    def trials(gain):
        tallies = [Tally(n * 10 + gain * (n % 3), 20) for n in range(30)]
        return [Trial(case=str(n), tallies={"m": each}) for n, each in enumerate(tallies)]

    found = effect(trials(0), trials(1), "m", "number")
    assert found.difference == 0.05
    assert 0.03 < found.interval[0] < 0.05 < found.interval[1] < 0.07
    assert effect(trials(0)[:4], trials(1)[:4], "m", "number").interval is None


@pytest.mark.parametrize("name", examples())
def test_each_intervention_that_ships_can_be_registered_and_run(tmp_path, name, monkeypatch):
    simulate_week = minds.simulate_week
    monkeypatch.setattr(
        minds, "simulate_week", lambda name, change: simulate_week(name, change, days=1)
    )
    definition, lab = (
        read_definition(examples()[name], "main"),
        Lab(home_of(tmp_path), RunResources()),
    )
    fewer = {"weeks": 1} if definition.cases.weeks else {"count": 1}
    definition = definition.model_copy(update={"cases": definition.cases.model_copy(update=fewer)})
    lab.register(definition)
    assert lab.run(definition).status == "finished"
    assert len(examples()) == 6


def test_a_file_reads_the_same_however_it_is_typed(tmp_path):
    typed = {"Hypothesis" if k == "hypothesis" else k: v for k, v in CLAIM.items() if k != "cases"}
    for text in (json.dumps(typed), "\ufeff" + yaml.safe_dump(typed, sort_keys=False)):
        (tmp_path / "file.txt").write_text(text.replace("\n", "\r\n"))
        assert read_definition(tmp_path / "file.txt", "main") == claim()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name:\xa0pasted\nvariants: {a: {}, b: {}}", "line 1: has a no-break space"),
        ("variants: {a: {}, b: {}}\ncases: {weeks: 2, remarks: x}", "remarks: unknown field$"),
        ("variants: {a: {}, b: {withuot: quorum}}", "did you mean without"),
    ],
)
def test_a_slip_in_a_file_is_named(tmp_path, text, message):
    (tmp_path / "file.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read_definition(tmp_path / "file.yaml", "main")


def test_variants_in_a_list_keep_their_baseline_when_keys_are_sorted(tmp_path):
    listed = {"variants": [{"name": "old", "without": "quorum"}, {"name": "new"}]}
    (tmp_path / "file.yaml").write_text(yaml.safe_dump(listed))
    assert read_definition(tmp_path / "file.yaml", "main").variants[0].name == "old"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"measures": "velocity"}, "no measure 'velocity'.*net_value, spend"),
        (ON_A_SUITE | {"measures": "E.score"}, r"use score, A\.score"),
        ({"variants": {"a": {}, "b": {"without": "soul"}}}, r"variants\.b: there is no part"),
        ({"variants": {"a": {}, "b": {"omit": "concern:none"}}}, "use leak-0, leak-1"),
        ({"variants": {"a": {}}}, "at least 2"),
        ({"variants": {"a": {}, "b": {}, "c": {}}}, "compares two variants"),
        ({"variants": {"a": {}, "b": {"policy": "fifo"}}}, "only be tried on a suite"),
        (ON_A_SUITE | {"variants": {"a": {}, "b": {"set": {"budget.usd": 1}}}}, "has its own"),
        ({"cases": {"weeks": 2, "history": "main"}}, "one of suite, weeks and history"),
        ({"cases": {"history": "nobody"}}, "no mind nobody"),
        ({"prediction": {"measure": "spend"}}, "rises or falls"),
        ({"controlled": "salience"}, "without.salience differs"),
        ({"independent": "quorum"}, "also differ in without.salience"),
        ({"kind": "counterfactual"}, "make it ablation"),
        ({"hypothesis": ""}, "hypothesis: required"),
    ],
)
def test_a_wrong_definition_is_refused_and_writes_nothing(tmp_path, live, changes, message):
    live(2)
    with pytest.raises(InputError, match=message):
        Lab(home_of(tmp_path), RunResources()).register(claim(**changes))
    assert len(Notebook.read(home_of(tmp_path)).history) == 0
