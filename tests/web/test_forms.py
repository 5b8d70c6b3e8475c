"""What every form of the dashboard does with a refusal, a second click and unsent text."""

from playwright.sync_api import expect

from support import task
from support.web import press, problem_by, refresh


def test_a_form_explains_each_refusal_keeps_its_text_and_is_sent_once(visit, server, tab, minds):
    visit("/minds")
    name, budget = tab.get_by_label("Short name"), tab.get_by_label("Budget in dollars")
    budget.fill("lots")
    for typed, message in (("my scout", "with no spaces"), ("Main", "already a mind main")):
        name.fill(typed)
        press(tab, "Create")
        expect(problem_by(name)).to_contain_text(message)
    name.fill("scout")
    press(tab, "Create")
    expect(problem_by(budget)).to_be_visible()
    refresh(tab)
    expect(problem_by(budget)).to_be_visible()
    budget.fill("5/day")

    for fault, message in (
        (lambda route: route.abort(), "does not answer"),
        (lambda route: route.fulfill(status=502, body="Bad Gateway"), "status 502"),
    ):
        tab.route("**/minds", fault)
        press(tab, "Create")
        expect(tab.get_by_role("alert")).to_contain_text(message)
        tab.unroute_all()

    tab.context.clear_cookies()
    refresh(tab)
    press(tab, "Create")
    expect(tab.get_by_role("alert")).to_contain_text("You are not signed in any more")
    server.sign_in(tab)
    visit("/minds")
    expect(budget).to_have_value("5/day")

    posts = []
    tab.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    tab.get_by_role("button", name="Create").evaluate("each => { each.click(); each.click(); }")
    expect(tab.locator("h1")).to_have_text("Minds / scout")
    assert (len(posts), [each.slug for each in minds.list()]) == (1, ["main", "scout"])
    visit("/minds")
    expect(name).to_have_value("")


def test_a_refresh_waits_rather_than_remove_unsent_text(visit, tab, engine):
    engine.add(task("dear", 90, usd=30))
    visit("/overview")
    row = tab.locator("#out-dear")
    row.locator("summary").click()
    row.get_by_label("Why is it dropped?").fill("A long reason")
    engine.drop("dear", "elsewhere")
    refresh(tab)
    expect(tab.locator("#stale")).to_contain_text("would remove what you have typed")
    expect(row.get_by_label("Why is it dropped?")).to_have_value("A long reason")
    press(tab, "Discard it")
    expect(row).to_have_count(0)
    expect(tab.locator("#stale")).to_be_hidden()
