"""The pages of minds, with the editor in Chromium, and their operations in the API."""

import pytest
import yaml
from playwright.sync_api import expect

from support import head, task
from support.editor import EDITOR, save
from support.web import MARKUP, another_tab, press, refresh


def test_an_edit_is_previewed_saved_compared_and_restored(visit, tab, mind):
    action = {"title": "Run the tests", "cost": {"usd": 2}}
    mind.edit({"goals.green-build.action": action, "traits.steadiness": 0.777})
    visit(EDITOR)
    tab.get_by_role("slider", name="curiosity").press("End")
    expect(tab.locator("#brief")).to_contain_text("curious")
    expect(tab.locator("#changes")).to_contain_text("Curiosity")
    press(tab, "Add a fear")
    fear = tab.get_by_role("group", name="new fear")
    fear.get_by_label("Description").fill("Never lose a backup.")
    expect(tab.locator("#findings")).to_contain_text("gives an order")
    fear.get_by_label("Description").fill("You're alert to a lost backup.")
    fear.locator("summary").click()
    fear.get_by_label("Bad news").fill("lost: high\nerror: disk: medium")
    goal = tab.get_by_role("group", name="green-build")
    goal.locator("summary").click()
    goal.get_by_label("Action", exact=True).fill("Run every test")
    tab.get_by_role("group", name="plain-code").get_by_label("Remove").check()
    expect(tab.locator("#prompt")).not_to_contain_text("next reader")
    assert mind.version().number == 2

    save(tab, 3)
    saved = mind.personality
    assert (saved.traits.curiosity, saved.traits.steadiness) == (1, 0.777)
    assert [(g.action.title, g.action.cost) for g in saved.goals] == [
        ("Run every test", {"usd": 2})
    ]
    assert saved.fears[-1].negative == {"lost": 0.9, "error: disk": 0.6}

    tab.get_by_role("link", name="History").click()
    press(tab, "Compare")
    expect(tab.locator("#compared")).to_contain_text("Curiosity")
    press(tab.locator("#version-2"), "Restore")
    expect(tab.locator("#version-4")).to_contain_text("current")
    assert mind.personality == mind.version(2).personality
    press(tab.locator("#version-0"), "Restore")
    expect(tab.locator("#version-5")).to_contain_text("current")
    assert mind.personality.goals == ()


def test_an_export_is_imported_and_a_wrong_file_changes_nothing(visit, tab, mind):
    def upload(data):
        visit(EDITOR)
        file = {"name": "p.yaml", "mimeType": "text/yaml", "buffer": yaml.dump(data).encode()}
        tab.locator("[type=file]").set_input_files(file)
        press(tab, "Import")

    visit(EDITOR)
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Export as YAML").click()
    exported = yaml.safe_load(download.value.path().read_text())
    assert exported == mind.export()
    upload(exported | {"traits": {"curiosity": 7}})
    expect(tab.locator("main")).to_contain_text("traits.curiosity")
    upload(exported | {"notes": "Imported"})
    expect(tab.locator("#version-2")).to_contain_text("Imported")


def test_a_template_is_edited_and_reapplied_to_a_new_mind(visit, tab, minds):
    visit("/minds")
    tab.get_by_label("Short name").fill("scout")
    tab.get_by_label("Budget in dollars").fill("5/day")
    tab.get_by_label("Template").select_option("researcher")
    press(tab, "Create")
    tab.get_by_label("Role").fill("my own role")
    save(tab, 2)
    visit("/minds/templates/researcher")
    tab.get_by_label("Role").fill("the template's role")
    tab.get_by_label("Free text").fill("Cite it.")
    save(tab, 1)
    visit("/minds/templates")
    press(tab, "Reapply, keeping their own edits")
    expect(tab.locator("#template-researcher")).not_to_contain_text("out of date")
    visit(f"{EDITOR}?mind=scout")
    expect(tab.get_by_label("Role")).to_have_value("my own role")
    expect(tab.get_by_label("Free text")).to_have_value("Cite it.")


def test_the_profile_takes_a_gap_to_a_goal_and_every_page_fits_a_phone(visit, tab, engine):
    long = MARKUP + "x" * 100
    engine.mind.edit({"identity.name": long, "goals.green-build.description": long})
    tab.set_viewport_size({"width": 360, "height": 700})
    visit("/minds/profile")
    tab.get_by_label("Mode").select_option("active")
    tab.get_by_label("Approval").select_option("operator")
    press(tab, "Set bounds")
    expect(tab.get_by_text("They may spend 10%")).to_be_visible()
    tab.get_by_label("Share of the budget").fill("0.05")
    press(tab, "Set bounds")
    expect(tab.get_by_text("the drives' whole share is $1.00")).to_be_visible()
    tab.get_by_label("Something that it does not know").fill(long)
    press(tab, "Note the gap")
    press(tab, "Approve")
    expect(tab.get_by_text("Task goal-1")).to_be_visible()
    press(tab, "Disable")
    expect(tab.get_by_role("button", name="Enable")).to_be_visible()
    engine.add(task("assigned"))
    assert {each.reason for each in engine.decide().rejected} == {"mind_inactive"}
    for path in ("/minds", "/minds/profile", EDITOR, f"{EDITOR}/history"):
        visit(path)
        expect(tab.locator("main")).to_contain_text(MARKUP)
        expect(tab.locator("#injected")).to_have_count(0)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path


@pytest.mark.slow
def test_archiving_asks_first_and_a_stale_tab_cannot_undo_it(visit, tab, engine):
    engine.add(task("assigned"))
    engine.decide()
    visit("/minds/profile")
    tab.get_by_text("Archive…").press("Enter")
    expect(tab.locator("#archive")).to_contain_text("This stops 1 running task.")
    assert engine.mind.status == "active"
    stale = another_tab(tab)
    stale.route("**/minds/profile", lambda route: route.abort())
    press(tab, "Archive it")
    expect(tab.get_by_role("button", name="Enable")).to_be_visible()
    press(stale, "Disable")
    expect(stale.get_by_role("alert")).to_contain_text("from active to archived")
    stale.unroute_all()
    refresh(stale)
    expect(stale.get_by_role("button", name="Enable")).to_be_visible()
    expect(stale.get_by_role("alert")).to_be_visible()
    assert engine.mind.status == "archived"


@pytest.mark.slow
def test_two_tabs_set_bounds_without_overwriting_each_other(visit, tab, engine):
    def bounds():
        return engine.settings.persona.share, engine.settings.persona.approval

    visit("/minds/profile")
    share, other = tab.get_by_label("Share of the budget"), another_tab(tab)
    share.press("ArrowUp")
    other.get_by_label("Share of the budget").fill("0.305")
    other.get_by_label("Approval").select_option("operator")
    with other.expect_navigation():
        press(other, "Set bounds")
    refresh(tab)
    expect(tab.get_by_label("Approval")).to_have_value("operator")
    press(tab, "Set bounds")
    expect(tab.get_by_role("alert")).to_contain_text("changed elsewhere, from 0.1 to 0.305")
    expect(tab.locator("[name=shown_share]")).to_have_value("0.305")
    assert bounds() == (0.305, "operator")
    with tab.expect_navigation():
        press(tab, "Set bounds")
    assert bounds() == (0.11, "operator")


def test_a_restore_is_refused_if_the_page_has_not_shown_the_latest_version(server, mind):
    mind.edit({"notes": "Saved in another tab"})
    form = {"number": 0, "shown_version": 1}
    assert server.post(f"{EDITOR}/restore", server.token, data=form).status_code == 409
    assert mind.version().number == 2


def test_a_template_can_copy_a_mind_that_was_never_edited(server):
    form = {"name": "blank", "source": "main"}
    made = server.post("/minds/templates", server.token, data=form, follow_redirects=True)
    assert (made.status_code, made.url.path) == (200, "/minds/templates/blank")


def test_a_token_reaches_its_own_mind_and_no_template(server, engine, minds):
    minds.create("scout", budget={"usd": 1})
    before, draft = head(engine), {"base": 0, "fields": {"notes": "x"}}
    scouts = server.issue("operator", "scout")
    assert server.post(EDITOR, json=draft).status_code == 401
    assert server.post(EDITOR, server.issue("viewer"), json=draft).status_code == 403
    assert server.post(f"{EDITOR}?mind=main", scouts, json=draft).status_code == 403
    assert server.post("/minds/templates/assistant", scouts, json=draft).status_code == 403
    assert server.post("/minds", scouts, data={"slug": "b", "usd": "1"}).status_code == 403
    assert "mind-main" not in server.get("/minds", scouts).text
    assert server.post(EDITOR, scouts, json=draft).status_code == 200
    assert head(engine) == before


def test_the_api_reads_and_edits_a_personality(server, mind):
    def call(name, **arguments):
        return server.post(f"/api/v1/{name}", server.token, json=arguments)

    edited = call("edit_personality", changes={"identity.name": "Keeper"}, base=1).json()
    assert (edited["version"], edited["changes"][0]["field"]) == (2, "identity.name")
    assert call("edit_personality", changes={"identity.name": "B"}, base=1).status_code == 409
    first = server.get("/api/v1/personality?version=1", server.issue("viewer")).json()
    assert (first["personality"], first["prompt"]) == (mind.export(1), mind.prompt())
    assert call("set_status", status="archived").is_success
    assert call("edit_personality", changes={"notes": "x"}).status_code == 409
