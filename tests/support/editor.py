"""The personality editor's page."""

from playwright.sync_api import expect

from support.web import press

EDITOR = "/minds/personality"


def save(tab, version):
    press(tab, "Save")
    expect(tab.get_by_text(f"Saved. This is version {version}.")).to_be_visible()
