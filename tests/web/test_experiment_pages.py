import os
import shlex

import pytest
from playwright.sync_api import expect

from worthwhile.engine.store.home import home_of
from worthwhile.lab.experiments.definition import Definition
from worthwhile.lab.experiments.notebook import Notebook
from worthwhile.lab.experiments.running import Lab
from worthwhile.lab.experiments.suites import RunResources

from support.histories import day_with_a_leak, opened
from support.web import MARKUP, another_tab, press, refresh

MODEL_URL = os.environ.get("WORTHWHILE_TEST_MODEL_URL")


@pytest.fixture
def home(tmp_path, engine, clock):
    for day in range(5):
        day_with_a_leak(engine, clock, f"leak-{day}")
        clock.advance(days=1)
    claim = {
        "name": "concerns",
        "hypothesis": MARKUP + "x" * 200,
        "mechanism": "Concerns compete for budget.",
        "cases": {"history": "main"},
        "variants": {"deaf": {"without": "salience"}, "whole": {}},
        "prediction": {"measure": "concern_spend", "rises": 10},
        "measures": ["introspection_accuracy"],
    }
    lab = Lab(home_of(tmp_path / "home"), RunResources())
    lab.register(Definition.of(claim).checked())
    lab.run(Definition.of(claim).checked())
    lab.register(Definition.of(claim | {"name": "later"}).checked())
    return lab.home


def test_effects_are_shown_with_intervals_and_the_operator_can_override(home, server, tab):
    tab.set_viewport_size({"width": 360, "height": 700})
    server.sign_in(tab)
    tab.get_by_role("link", name="Experiments").click()
    expect(tab.locator("#experiment-1")).to_contain_text("a clear rise")
    tab.get_by_role("link", name="concerns", exact=True).click()
    expect(tab.locator("#effect-concern_spend")).to_contain_text("$0.00 → $20.00")
    expect(tab.locator("#effect-concern_spend .whisker.clear")).to_be_visible()
    expect(tab.locator("#effect-introspection_accuracy")).to_contain_text("not measurable")
    expect(tab.locator("#entry dt")).to_have_count(9)
    interval = tab.locator("#protocol").get_by_text("+$20.00 to +$20.00")
    expect(interval).to_be_hidden()
    tab.get_by_text("Statistics and protocol").click()
    expect(interval).to_be_visible()

    tab.get_by_label("What did you learn?").fill(f"{MARKUP}\nLeaks dominate.")
    tab.get_by_label("A source").fill("The March incident")
    press(tab, "Add")
    expect(tab.locator("#notes dd")).to_have_text(
        [f"{MARKUP} Leaks dominate.", "The March incident"]
    )
    assert Notebook.read(home).find("1").lessons == (f"{MARKUP}\nLeaks dominate.",)

    tab.get_by_text("Override…").click()
    tab.get_by_label("Decide otherwise").select_option("revert")
    tab.get_by_label("Because").fill(MARKUP)
    press(tab, "Override")
    expect(tab.locator("h1")).to_contain_text("revert, overriding keep")
    for path in ("/experiments/1", "/experiments", "/experiments/6", "/experiments/measures"):
        assert tab.goto(server.url + path).ok
        expect(tab.locator("#injected")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
    expect(tab.locator("#measure-want_to_intention")).to_contain_text("100.0%")
    expect(tab.locator("#calibration-engine")).to_contain_text("second half")


@pytest.mark.slow
def test_an_override_in_another_tab_neither_changes_a_choice_nor_is_lost(home, visit, tab):
    def choose(page, decision, reason):
        page.get_by_text("Override…").click()
        page.get_by_label("Decide otherwise").select_option(decision)
        page.get_by_label("Because").fill(reason)

    visit("/experiments/1")
    other = another_tab(tab)
    choose(tab, "modify", "mine")
    choose(other, "revert", "theirs")
    press(other, "Override")
    expect(other.locator("h1")).to_contain_text("revert")
    refresh(tab)
    expect(tab.locator("h1")).to_contain_text("revert")
    expect(tab.get_by_label("Decide otherwise")).to_have_value("modify")
    press(tab, "Override")
    expect(tab.get_by_role("alert")).to_contain_text("changed elsewhere, from keep to revert")
    expect(tab.locator("[name=shown_decision]")).to_have_value("revert")
    press(tab, "Override")
    expect(tab.locator("h1")).to_contain_text("modify")
    assert [each.reason for each in Notebook.read(home).find("1").overrides] == ["theirs", "mine"]


@pytest.mark.skipif(not MODEL_URL, reason="WORTHWHILE_TEST_MODEL_URL is not set")
def test_a_real_model_is_run_with_the_pages_command_and_judged_there(shell, serve, tab):
    model = {"model": os.environ.get("WORTHWHILE_TEST_MODEL", "smol135"), "base_url": MODEL_URL}
    claim = {
        "name": "small",
        "hypothesis": "A small model finds the buried line more often than no attention does.",
        "mechanism": "The model reads each case.",
        "cases": {"suite": "attention", "families": "P", "count": 2},
        "variants": {"baseline": {"policy": "random"}, "model": model | {"max_tokens": 1200}},
        "prediction": {"measure": "P.score", "rises": 3},
    }
    shell("init", "--budget", "usd=1")
    shell("experiment", "register", shell.write(claim))
    shell("experiment", "run", "small", "--budget", "tokens=10", code=1)
    server = serve(shell.home)
    server.sign_in(tab)
    tab.goto(f"{server.url}/experiments/1")
    expect(tab.locator("#summary")).to_contain_text("2 cap reached")
    expect(tab.locator("#override")).to_have_count(0)

    tab.get_by_text("The command to run it").click()
    _, *arguments = shlex.split(tab.inner_text("#command code"))
    printed = shell.start(*arguments, "--timeout", "10m").communicate(timeout=1800)
    # The page was never reloaded. Two cases cannot rule out chance, whatever the model scores.
    expect(tab.locator("#summary"), str(printed)).to_contain_text("There were too few cases")
    tab.get_by_text("Override…").click()
    tab.get_by_label("Decide otherwise").select_option("modify")
    tab.get_by_label("Because").fill("It needs more cases")
    press(tab, "Override")
    expect(tab.locator("h1")).to_contain_text("modify, overriding revert")
    assert len(list(shell.home.glob("bench/*/replies/*.json"))) >= 2


def test_a_token_sees_only_its_own_minds_replays_and_cannot_override(home, server, clock):
    opened(home, clock, mind="other").close()
    own, other = server.issue("operator"), server.issue("viewer", "other")
    assert server.get("/experiments/1", own).status_code == 200
    assert server.get("/experiments/1?mind=other", other).status_code == 404
    assert "No experiment has been run" in server.get("/experiments?mind=other", other).text
    form = {"decision": "revert", "reason": "because"}
    assert server.post("/experiments/1/override", own, data=form).status_code == 403
    assert server.post("/experiments/1/annotate", own, data={"lesson": "x"}).status_code == 403
    assert Notebook.read(home).find("concerns").decision == "keep"
