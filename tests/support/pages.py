"""Reading the manual's pages, and following their examples as a reader would."""

import contextlib
import io
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

from support.shell import PATIENCE

FENCE = re.compile(r"^( *)(`{3,})([^`\n]*)\n(.*?)^\1\2 *$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    marks: list[str]
    text: str


def blocks(page):
    text = page.read_text()
    for match in FENCE.finditer(text):
        language, *marks = match[3].split() or [""]
        line = text.count("\n", 0, match.start()) + 1
        yield Block(f"{page.name}:{line}", language, marks, dedent(match[4]))


def anchors(page):
    headings = re.findall(r"(?m)^#+ +(.*)", FENCE.sub("", page.read_text()))
    return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text()))
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield link


class Reader:
    """One person at one terminal: the folder, variables and Python names carry on."""

    def __init__(self, folder, monkeypatch):
        self._patch, self._names, self._printed = monkeypatch, {"__name__": "__main__"}, ""
        self._variables = folder / "variables"
        (folder / "page").mkdir()
        monkeypatch.chdir(folder / "page")
        for name in [*os.environ]:
            if name.startswith(("WORTHWHILE_", "GIT_", "PYTHONDONTWRITEBYTECODE")):
                monkeypatch.delenv(name)
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        monkeypatch.setenv("TZ", "UTC")
        monkeypatch.setenv("TMPDIR", str(folder))
        (folder / "gitconfig").write_text("[user]\nname = Reader\nemail = reader@example.com\n")
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(folder / "gitconfig"))

    def follow(self, page):
        for block in blocks(page):
            match block.language, block.marks:
                case _, [mark] if mark.startswith("file="):
                    path = Path(mark.removeprefix("file="))
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_text(block.text)
                case _, ["output"]:
                    self._expect(block)
                case "python", []:
                    self._python(block)
                case "python", ["no-run"]:
                    compile(block.text, block.place, "exec")
                case "sh" | "bash", []:
                    self._shell(block)
                case _:
                    assert block.marks in ([], ["no-run"]), f"{block.place}: unknown mark"

    def _python(self, block):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(compile(block.text, block.place, "exec"), self._names)
        self._printed = printed.getvalue()

    def _shell(self, block):
        finished = subprocess.run(
            ["bash", "-aec", f'{block.text}\nenv -0 >"$0"', self._variables],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=PATIENCE,
        )
        self._printed = finished.stdout
        assert finished.returncode == 0, f"{block.place} failed:\n{self._printed}"
        for variable in self._variables.read_text().split("\0")[:-1]:
            self._patch.setenv(*variable.split("=", 1))
        os.chdir(os.environ["PWD"])

    def _expect(self, block):
        printed = re.sub(r"[ \t]+", " ", self._printed)
        for line in block.text.splitlines():
            parts = " ".join(line.split()).split("...")
            found = re.search(".*".join(re.escape(part.strip()) for part in parts), printed)
            assert found, f"{block.place}: {line!r} is not in:\n{self._printed}"
