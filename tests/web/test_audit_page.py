import re
import shutil

from playwright.sync_api import expect, sync_playwright

from worthwhile import Engine, plan
from worthwhile.adapters.logs.audit import audit_log
from worthwhile.engine.api.opening import open_journal
from worthwhile.engine.deciding.components import EngineComponents
from worthwhile.engine.deciding.variants.orders import FIXED_ORDERS
from worthwhile.web.report import report_page

from support.logs import agent_log, newest, saved
from support.required import missing
from support.usage_logs import reply, written

MARKUP = "</script><b id=injected>'\"&amp;"


def test_the_report_works_offline_on_a_phone_in_light_and_dark(tmp_path):
    chromium = shutil.which("chromium") or missing("Chromium is not installed")
    rows = agent_log(newest, make=lambda row, _: {"title": MARKUP + "x" * 300, "kind": "bug"})
    path = tmp_path / "report.html"
    path.write_text(report_page(audit_log(saved(tmp_path, rows))), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab, seen = browser.new_page(viewport={"width": 360, "height": 700}), []
        tab.on("request", lambda request: seen.append(request.url))
        tab.on("pageerror", lambda error: seen.append(error))
        tab.goto(path.as_uri())
        expect(tab.locator("#arrival_domination")).to_contain_text("Try next")
        expect(tab.locator(".examples")).to_contain_text(MARKUP)
        expect(tab.locator("#injected")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360

        bars = tab.locator("[data-chart]").first.locator(".point path")
        expect(bars).to_have_count(5)
        light = bars.first.evaluate("bar => getComputedStyle(bar).fill")
        tab.emulate_media(color_scheme="dark")
        expect(bars.first).not_to_have_css("fill", light)

        tab.locator("#repair_lock summary").focus()
        tab.keyboard.press("Enter")
        expect(tab.locator("#repair_lock details p")).to_be_visible()
    assert seen == [path.as_uri()]


def test_the_report_of_usage_logs_leads_with_the_verdict(tmp_path):
    chromium = shutil.which("chromium") or missing("Chromium is not installed")
    rows = [reply(branch=f"fix/{n}-x", session=f"s{n}", minute=n * 60) for n in range(1, 12)]
    logs = written(tmp_path / "logs.jsonl", *rows, reply(branch=MARKUP, model=MARKUP))
    tasks = [{"id": n, "title": MARKUP, "priority": 4 if n < 12 else 0} for n in range(1, 14)]
    audit = audit_log(logs, backlog=saved(tmp_path, tasks), planner=plan)
    (tmp_path / "report.html").write_text(report_page(audit), encoding="utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        tab = browser.new_page(viewport={"width": 360, "height": 700})
        tab.goto((tmp_path / "report.html").as_uri())
        expect(tab.locator(".card").first).to_contain_text("2 urgent tasks got nothing")
        expect(tab.locator("#injected")).to_have_count(0)
        expect(tab.locator("#unjoined")).to_contain_text(MARKUP)
        expect(tab.locator("#planned")).to_contain_text("An estimate")
        expect(tab.locator("#by-task td:first-child:visible")).to_have_count(8)
        tab.locator("#by-task summary").click()
        expect(tab.locator("#by-task td:first-child:visible")).to_have_count(11)
        expect(tab.get_by_text("Acceptance criteria")).to_be_hidden()
        tab.locator("#statistics > summary").click()
        expect(tab.get_by_text("Acceptance criteria")).to_be_visible()
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_fixed_order_is_not_said_to_capture_priority_and_a_share_names_its_whole():
    fifo = EngineComponents(policy=FIXED_ORDERS["fifo"])
    with Engine(
        open_journal(None, {"budget": {"usd": 99}, "capacity": {"slots": 1}}), fifo
    ) as engine:
        engine.add([{"id": f"t{n}", "value": 10 + n, "cost": {"usd": 1}} for n in range(4)])
        while grants := engine.decide().grants:
            engine.settle(grants[0].id, cost={"usd": 1})
        page = report_page(engine.audit())
    assert "of 3 contested starts passed over better work" in page
    assert "4 starts in all" in page
    assert "by construction" not in page


def test_the_page_names_its_window_and_keeps_flags_in_whole_commands(server, engine):
    engine.add({"id": "a", "value": 9})
    engine.settle(engine.decide().grants[0].id)
    saved_table = server.get("/audit/report.csv", params={"window": "24h"})
    assert "audit-24h-2026-03-02-to-2026-03-02.csv" in saved_table.headers["content-disposition"]
    assert '"24h",2026-03-02 12:00:00,' in saved_table.text
    page = server.get("/audit").text.partition("</style>")[2]
    assert not re.search(
        r"--[a-z]|\b1 (run|start|task|flag)s",
        re.sub(r"<code>.*?</code>|data-chart='.*?'", "", page),
    )
    assert "worthwhile audit --bench result.json --home " in page
