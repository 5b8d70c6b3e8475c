from playwright.sync_api import expect


def test_the_operator_signs_in_by_the_printed_link_and_pauses(server, engine, tab):
    server.sign_in(tab)
    tab.get_by_role("button", name="Pause").click()
    expect(tab.locator("main")).to_contain_text("Spending is paused")
    assert engine.status().paused
