"""Chromium and Firefox behind the same few calls, for tests that must hold in both."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

from support.required import missing
from support.shell import PATIENCE, eventually
from support.web import chromium, tab_in

PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
}


class Browser:
    def text(self, selector):
        # Firefox also gives nothing if the page is left while the script runs.
        return self.evaluate(f"document.querySelector({json.dumps(selector)})?.innerText") or ""

    def sees(self, selector, text):
        return eventually(lambda: text in self.text(selector))


class Chromium(Browser):
    def __init__(self, tab):
        self.open, self.click, self.type, self.evaluate = (
            tab.goto,
            tab.click,
            tab.fill,
            tab.evaluate,
        )
        self._tab = tab

    def resize(self, width):
        self._tab.set_viewport_size({"width": width, "height": 800})

    def text(self, selector):
        return self._tab.inner_text(selector)


class Firefox(Browser):
    """Playwright needs its own build of Firefox, so this speaks Marionette to the system's."""

    def __init__(self, stream):
        self._stream = stream
        self._receive()
        self._call("NewSession", timeouts={"implicit": PATIENCE * 1000})

    def open(self, url):
        self._call("Navigate", url=url)

    def click(self, selector):
        self._call("ElementClick", id=self._find(selector))

    def type(self, selector, text):
        self._call("ElementSendKeys", id=self._find(selector), text=text)

    def evaluate(self, expression):
        return self._call("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def resize(self, width):
        self._call("SetWindowRect", width=width, height=900)

    def _find(self, selector):
        (found,) = self._call("FindElement", using="css selector", value=selector)["value"].values()
        return found

    def _call(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    path = path or missing("Firefox is not installed")
    lines = (f"user_pref({json.dumps(n)}, {json.dumps(v)});" for n, v in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines))
    # Otherwise its window cannot be as narrow as a phone.
    (profile / "chrome").mkdir()
    (profile / "chrome/userChrome.css").write_text("* { min-width: 0 !important; }")
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env={"HOME": profile, "PATH": "/usr/bin:/bin"}, **quiet) as run:
        try:
            written = profile / "MarionetteActivePort"
            port = int(eventually(lambda: written.exists() and written.read_text()))
            with (
                socket.create_connection(("127.0.0.1", port), 2 * PATIENCE) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            run.terminate()


@contextmanager
def browser_named(name, folder):
    if name == "firefox":
        with firefox(folder) as browser:
            yield browser
    else:
        with chromium() as browser, tab_in(browser) as tab:
            yield Chromium(tab)
