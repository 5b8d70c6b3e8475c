"""The personality editor loses nothing, overwrites nothing and explains each refusal."""

import pytest
from playwright.sync_api import expect

from support.browsers import firefox
from support.editor import EDITOR, save
from support.web import another_tab, press, problem_by

IS_CLEAR_OF_THE_BAR = """() => {
  const bar = document.getElementById("save-bar");
  const box = document.activeElement.getBoundingClientRect();
  if (bar.contains(document.activeElement)) return null;
  return box.top > -1 && box.bottom < bar.getBoundingClientRect().top + 1;
}"""


def group(tab, name):
    return tab.get_by_role("group", name=name)


def test_each_refusal_stands_by_its_field_even_one_that_is_folded_away(visit, tab, mind):
    def refused(field, message):
        press(tab, "Save")
        expect(problem_by(field)).to_have_text(message)
        expect(field).to_be_focused()

    visit(EDITOR)
    tab.get_by_label("Note for the history").fill("Only a note")
    press(tab, "Save")
    expect(tab.get_by_role("alert")).to_contain_text("Nothing has changed")
    name = tab.get_by_label("Name", exact=True)
    name.fill("x" * 5000)
    refused(name, "Should have at most 2000 characters.")
    name.fill("Keeper")

    goal = group(tab, "green-build")
    goal.locator("summary").click()
    goal.get_by_label("Resilient").select_option("yes")
    goal.locator("summary").click()
    refused(goal.get_by_label("Resilient"), "Only a goal of the type achievement can be resilient.")
    goal.get_by_label("Resilient").select_option("no")

    press(tab, "Add a fear")
    fear = group(tab, "new fear")
    fear.locator("summary").click()
    fear.get_by_label("Good news").fill("tests pass: hgih")
    refused(fear.get_by_label("Description"), "Required.")
    fear.get_by_label("Description").fill("You're alert to a red build.\nAt night too.")
    levels = "Tests pass: should be low, medium, high or a number from 0 to 1 (did you mean high?)"
    refused(fear.get_by_label("Good news"), levels)
    fear.get_by_label("Good news").fill("tests pass: high")

    salience = goal.get_by_label("salience, as a number")
    salience.fill("5")
    refused(salience, "Should be at most 1.")
    goal.get_by_label("Remove").check()
    tab.get_by_label("Background").fill("One.\n\nTwo.")
    save(tab, 2)
    expect(tab.get_by_label("Background")).to_have_value("One.\n\nTwo.")
    assert [each.id for each in mind.personality.goals] == ["plain-code"]
    assert mind.personality.fears[-1].description == "You're alert to a red build.\nAt night too."


def test_using_mine_overwrites_only_the_fields_that_it_names(visit, tab, mind):
    visit(EDITOR)
    other, values = another_tab(tab), tab.get_by_label("Values").input_value()
    for page, name in ((tab, "Mine"), (other, "Theirs")):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("Values").fill(f"{values}\n{name}")
    group(tab, "plain-code").get_by_label("Description").fill("You value short functions.")
    tab.get_by_label("Role").fill("my role")
    group(other, "plain-code").get_by_label("Remove").check()
    save(other, 2)

    press(tab, "Save")
    told = "Name was changed to 'Theirs'; Goal plain-code was removed."
    expect(tab.get_by_role("alert")).to_contain_text(told)
    tab.get_by_label("Use mine for: Name; Goal plain-code").check()
    expect(tab.locator("#changes")).to_contain_text("short functions")
    mind.edit({"identity.role": "a third role"})
    press(tab, "Save")
    expect(tab.get_by_role("alert")).to_contain_text("Role was changed")
    tab.get_by_label("Use mine for: Name; Goal plain-code; Role").check()
    save(tab, 4)
    who = mind.personality
    assert (who.identity.name, who.values[-2:]) == ("Mine", ("Theirs", "Mine"))
    assert (who.goals[-1].description, who.goals[-1].weight) == ("You value short functions.", 0.6)


def test_a_draft_survives_a_reload_a_save_elsewhere_and_signing_in_again(visit, server, tab, mind):
    warnings = []
    tab.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    visit(EDITOR)
    tab.get_by_label("Note for the history").press_sequentially("Why")
    tab.reload()
    assert warnings == ["beforeunload"]
    tab.get_by_label("curiosity, as a number").fill("0.777")
    press(tab, "Add a goal")
    group(tab, "new goal").get_by_label("Description").fill("You care about rest.")
    group(tab, "plain-code").get_by_label("Description").fill("You value short functions.")
    mind.edit({"identity.name": "Theirs", "goals.plain-code": None})

    tab.context.clear_cookies()
    press(tab, "Save")
    expect(tab.get_by_role("alert")).to_contain_text("You are not signed in any more")
    server.sign_in(tab)
    tab.evaluate(f"location.assign('{EDITOR}')")
    expect(tab.get_by_text("Your draft began from version 1")).to_be_visible()
    expect(tab.get_by_role("slider", name="curiosity")).to_have_value("0.78")
    tab.get_by_label("Use mine for: Goal plain-code").check()
    save(tab, 3)
    who = mind.personality
    assert (mind.version().note, who.identity.name, who.traits.curiosity) == (
        "Why",
        "Theirs",
        0.777,
    )
    assert {"You care about rest.", "You value short functions."} < {g.text for g in who.goals}

    tab.go_back(wait_until="commit")
    tab.wait_for_url(server.url + EDITOR)
    expect(tab.get_by_label("Name", exact=True)).to_have_value("Theirs")
    expect(tab.get_by_text("Your unsaved draft is back")).to_have_count(0)
    tab.get_by_label("Role").fill("a passing thought")
    tab.reload()
    press(tab, "Discard it")
    expect(tab.get_by_label("Role")).to_have_value(who.identity.role)


@pytest.mark.slow
def test_on_a_phone_the_keyboard_takes_small_steps_and_stays_clear_of_the_bar(visit, tab):
    tab.set_viewport_size({"width": 375, "height": 667})
    visit(EDITOR)
    tab.get_by_label("warmth, as a number").press("ArrowUp")
    expect(tab.get_by_role("slider", name="warmth")).to_have_value("0.51")
    tab.get_by_label("Name", exact=True).focus()
    seen = []
    while (is_clear := tab.evaluate(IS_CLEAR_OF_THE_BAR)) is not None:
        seen.append(is_clear)
        tab.keyboard.press("Tab")
    assert len(seen) > 40
    assert all(seen)


@pytest.mark.slow
def test_firefox_keeps_a_draft_and_explains_a_refusal(server, mind, tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as browser:
        browser.open(f"{server.url}/sign-in#{server.token}")
        browser.sees(".who", "Sign out")
        browser.open(server.url + EDITOR)
        browser.type("[name='identity.background']", "One.\nTwo.")
        browser.type("[name='traits.curiosity']", "\ue013")  # The up arrow.
        browser.click(".motive summary")
        browser.type("[name='goals.green-build.every']", "7d")
        browser.open(server.url + EDITOR)
        browser.sees("#messages", "Your unsaved draft is back")
        browser.click("#save-bar .primary")
        browser.sees(".motive [role=alert]", "Needs an action to repeat")
        browser.type("[name='goals.green-build.action']", "Run the tests")
        browser.click("#save-bar .primary")
        browser.sees("main", "Saved. This is version 2.")
    who = mind.personality
    assert (who.identity.background, who.traits.curiosity) == ("One.\nTwo.", 0.51)
    assert who.goals[0].every.days == 7
