import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from worthwhile.lab.harness.play import Play
from worthwhile.lab.harness.selection import Selection
from worthwhile.lab.report.page import page
from worthwhile.lab.subjects.policy import Oracle, Policy
from worthwhile.lab.suite import suite_named

from support.required import missing
from support.toy_suite import TOY, run


def test_a_dot_on_the_chart_opens_its_case_and_nothing_is_fetched(tmp_path):
    chromium = shutil.which("chromium") or missing("Chromium is not installed")
    path, selected = tmp_path / "report.html", {"families": ["Y"], "cases": 1}
    path.write_text(page(run(Policy(TOY, "smallest"), **selected), Selection(TOY, **selected)))
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium).new_page()
        requests, errors = [], []
        tab.on("request", lambda request: requests.append(request.url))
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(path.as_uri())
        expect(tab.get_by_text("The oracle's choices")).to_be_hidden()
        # The chart ignores a click until it has noticed the pointer and shown its tip.
        dot = tab.locator("#by-case .point")
        for _ in range(2):
            dot.hover(force=True)
            expect(tab.locator("#by-case .hovertext")).to_be_visible()
            dot.click(force=True, delay=100)
            expect(tab.get_by_text("The oracle's choices")).to_be_visible()
            tab.locator("summary").click()
            expect(tab.get_by_text("The oracle's choices")).to_be_hidden()
            tab.wait_for_timeout(400)  # Or the chart takes the next click for a double click.
    assert (requests, errors) == ([path.as_uri()], [])


@pytest.mark.parametrize(
    ("family", "index", "told"),
    [
        ("A", 0, r'runs x4f662b "\w'),
        ("B", 1, r'switching to: x01edee "\w'),
        ("E", 1, r'xc689bf ".+" is real, but the same money.*\n.* 1 lone sighting, and 4 bursts'),
        ("F", 0, r'The answer to x5c5a5b ".+" could reverse'),
        ("G", 0, r'needs a systematic search\. The task that fits it: x\w+ "\w'),
    ],
)
def test_the_hidden_truth_gives_titles_and_plain_words(family, index, told):
    play = Play(Selection(suite_named("motivation")).spec(family, index))
    play.through(Oracle().chooser)
    assert re.search(told, play.verdict.note), play.verdict.note
