"""The dashboard in Chromium. The `tab` fixture fails on any request that leaves this machine."""

from urllib.parse import quote

from playwright.sync_api import expect

from support import busy, granted, spend, task
from support.web import MARKUP


def refresh(tab):
    tab.clock.run_for(5100)


def test_every_page_reads_on_a_phone_and_keeps_text_as_text(server, engine, clock, tab):
    busy.live_through(engine, clock, days=2)
    long = MARKUP + "x" * 200
    fields = dict.fromkeys(("title", "body", "source", "project", "labels"), long)
    engine.add(task(long, 900, usd=0.1, needs={}, concern=long, **fields))
    for source in (MARKUP, "cron"):
        engine.signal(long, source=source, text=long)
    assert long in granted(engine.decide())
    decision = engine.why(long).steps[-1].position
    tab.set_viewport_size({"width": 360, "height": 700})
    server.sign_in(tab)
    details = [f"/tasks/one?id={quote(long)}", f"/concerns/one?key={quote(long)}"]
    for path in ["/", "/tasks", "/decisions", f"/decisions/{decision}", "/concerns", *details]:
        assert tab.goto(server.url + path).ok
        expect(tab.locator("main")).to_contain_text(MARKUP)
        expect(tab.locator("[data-chart]:not(.js-plotly-plot)")).to_have_count(0)
        expect(tab.locator("#injected")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
        if path == "/concerns":
            expect(tab.locator(".annotation-text", has_text=MARKUP[:16])).to_have_count(1)
            expect(tab.locator(".scatterlayer .trace")).to_have_count(4)

    tab.get_by_role("link", name="Audit").click()
    bar = tab.locator("[data-chart] .point path").first
    light = bar.evaluate("bar => getComputedStyle(bar).fill")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.emulate_media(color_scheme="dark")
    expect(bar).not_to_have_css("fill", light)
    expect(tab.locator("body")).to_have_css("background-color", "rgb(18, 22, 28)")


def test_a_chart_of_one_bar_is_labelled_with_its_time(server, engine, tab):
    spend(engine, "a", 1)
    tab.goto(server.url)
    expect(tab.locator("[data-chart]").first.locator(".xtick")).to_have_text(["2026-03-02 12:00"])


def test_the_operator_pins_drops_and_pauses_from_the_keyboard(server, engine, tab):
    def press(name, within="main"):
        """Tab to it, as someone without a mouse must."""
        target = tab.locator(within).get_by_text(name, exact=True)
        expect(target).to_be_visible()
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return tab.keyboard.press("Enter")
            tab.keyboard.press("Tab")
        raise AssertionError(f"{name} cannot be reached")

    engine.add([task("dear", 90, usd=20), task("cheap", 5)])
    server.sign_in(tab)
    press("Pin", "#out-cheap")
    expect(tab.locator("#next-cheap")).to_contain_text("pinned")
    press("Drop…", "#out-dear")
    tab.keyboard.press("Tab")
    tab.keyboard.type("done by hand\n")
    expect(tab.locator("#out-dear")).to_have_count(0)
    assert (engine.task("dear").status, engine.task("dear").reason) == ("dropped", "done by hand")
    press("Pause spending…")
    press("Pause")
    expect(tab.locator("main")).to_contain_text("Spending is paused")
    assert engine.decide().grants == ()
    press("Resume")
    expect(tab.locator("#next-cheap")).to_be_visible()
    assert granted(engine.decide()) == ["cheap"]


def test_a_page_refreshes_without_disturbing_a_form_and_says_when_it_cannot(server, engine, tab):
    engine.add([task("first", 50), task("dear", 90, usd=30)])
    tab.clock.install()
    server.sign_in(tab)
    tab.locator("#out-dear summary").click()
    tab.locator("#out-dear").get_by_label("Why is it dropped?").fill("too de")
    engine.add(task("dearer", 200, usd=40))
    engine.decide()
    refresh(tab)
    expect(tab.locator("#running-first")).to_be_visible()
    expect(tab.locator("#gauges")).to_contain_text("$19.00 of $20.00")
    tab.keyboard.type("ar\n")
    expect(tab.locator("#out-dear")).to_have_count(0)
    assert (engine.task("dear").reason, engine.task("dearer").status) == ("too dear", "open")

    tab.wait_for_load_state()
    tab.context.set_offline(True)
    refresh(tab)
    expect(tab.get_by_role("status")).to_contain_text("Not updated since")


def test_the_agents_card_stands_apart_and_fits_a_phone(server, engine, tab):
    engine.add({"id": "a", "options": [{"name": "claude:claude-sonnet-4-5-20250929"}]})
    engine.settle(engine.decide().grants[0].id, cost={"usd": 1.25})
    tab.set_viewport_size({"width": 360, "height": 700})
    tab.goto(server.url)
    expect(tab.locator("#agents")).to_contain_text("$1.25")
    agents, spending = (tab.locator(each).bounding_box() for each in ("#agents", "#spend"))
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert spending["y"] > agents["y"] + agents["height"] + 5
    assert tab.locator("#agents bdi").bounding_box()["height"] < 50
