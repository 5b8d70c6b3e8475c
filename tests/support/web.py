"""A real server on a free loopback port, and Chromium to look at it."""

import html
import re
import shutil
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass

import httpx
from playwright.sync_api import sync_playwright

from worthwhile.engine.store.home import home_of
from worthwhile.web.server import listen, server_of
from worthwhile.web.site import Site
from worthwhile.web.tokens import Tokens, new_secret

from support.required import missing

MARKUP = "</script><b id=injected>'\"&amp;"


@dataclass
class Server:
    url: str
    token: str
    site: Site
    anyone: httpx.Client

    def request(self, method, path, token=None, headers=(), **more):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        return self.anyone.request(method, path, headers=headers, **more)

    def get(self, path, token=None, **more):
        return self.request("GET", path, token, **more)

    def post(self, path, token=None, **more):
        return self.request("POST", path, token, **more)

    def issue(self, role, mind="main"):
        return Tokens(home_of(self.site.home, mind)).issue(role)[1]

    def sign_in(self, tab):
        tab.goto(f"{self.url}/sign-in#{self.token}")
        tab.wait_for_url(f"{self.url}/")


def read(server, path, **query):
    """Return a page's text, without its markup."""
    response = server.get(path, params=query)
    assert response.status_code == 200, response.text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", response.text)).split())


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def problem_by(field):
    """Return the message that follows a field's label."""
    return field.locator(
        "xpath=ancestor::*[self::label or @class='slider']/following-sibling::*[1][@role='alert']"
    )


def another_tab(tab):
    """Open the same page in a second tab of the same browser."""
    other = tab.context.new_page()
    other.goto(tab.url)
    return other


def refresh(tab):
    """Have a page refresh itself now, and wait until it has."""
    tab.evaluate("refresh()")


@contextmanager
def serving(home, **options):
    token = new_secret()
    with (
        listen("127.0.0.1", 0) as listener,
        closing(Site(home_of(home), token=token, **options)) as site,
    ):
        url, server = f"http://127.0.0.1:{listener.getsockname()[1]}", server_of(site)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=url, trust_env=False, verify=False, timeout=90) as client:
                yield Server(url, token, site, client)
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def chromium():
    path = shutil.which("chromium") or missing("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@contextmanager
def tab_in(browser, **options):
    """Fails if a script throws or is blocked, or if a page asks for anything from elsewhere."""
    faults = []

    def asked(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:")):
            faults.append(request.url)

    with browser.new_context(**options) as context:
        tab = context.new_page()
        tab.set_default_timeout(60_000)
        tab.on("request", asked)
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        yield tab
    assert faults == []
