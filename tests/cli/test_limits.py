"""Every reader refuses what is past its limit, and names the limit."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from worthwhile import Engine, InputError
from worthwhile.cli.app import app

ENDLESS = "/dev/zero"
READERS = {
    "plan FILE --budget usd=1": "64 MiB",
    "import FILE": "64 MiB",
    "audit FILE": "64 MiB",
    "audit --bench FILE": "64 MiB",
    "bench --policy fifo --cases 1 --against FILE": "64 MiB",
    "focus hello --sources FILE": "64 MiB",
    "focus hello --digest FILE": "64 MiB",
    "attention declare FILE": "64 MiB",
    "attention inspect FILE": "64 MiB",
    "prompt FILE": "2 MiB",
    "mind import FILE": "2 MiB",
    "experiment register FILE": "2 MiB",
    "restore FILE": "1 GiB",
}
each_reader = pytest.mark.parametrize("command", READERS)


def aliases(template):
    steps = (f"k{n}: &k{n} " + template.replace("PREVIOUS", f"*k{n - 1}") for n in range(1, 60))
    return "\n".join(["k0: &k0 lol", *steps])


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Engine.open(".worthwhile", budget={"usd": 1}).close()

    def run(command, text=None):
        if text is not None:
            Path("given.json").write_text(text)
        error = CliRunner().invoke(app, command.replace("FILE", "given.json").split()).exception
        assert isinstance(error, InputError), error
        assert len(str(error)) < 600
        return str(error)

    return run


@each_reader
def test_a_file_that_is_too_large(refusal, command):
    with Path("given.json").open("wb") as file:
        file.truncate(2**31)
    assert f"given.json: is larger than {READERS[command]}" in refusal(command)


@pytest.mark.parametrize("command", ["import FILE", "prompt FILE"])
def test_a_file_that_never_ends(refusal, command):
    assert READERS[command] in refusal(command.replace("FILE", ENDLESS))


@pytest.mark.parametrize("command", ["focus -", "focus hello --digest -", "import -"])
def test_standard_input_that_never_ends(shell, command):
    with Path(ENDLESS).open("rb") as endless:
        arguments = [sys.executable, "-m", "worthwhile", *command.split()]
        done = subprocess.run(
            arguments, stdin=endless, capture_output=True, cwd=shell.folder, env=shell.env
        )
    assert (done.returncode, done.stderr) == (2, b"error: stdin: is larger than 64 MiB; split it\n")


@pytest.mark.parametrize("command", [each for each in READERS if "--digest" not in each])
@pytest.mark.parametrize("depth", [300, 900, 100_000])
def test_deep_json(refusal, command, depth):
    nested = '{"a":' * depth + "1" + "}" * depth
    fields = ("cost", "prior", "goals", "variants", "aliases", "payload")
    assert refusal(command, "{" + ",".join(f'"{name}": {nested}' for name in fields) + "}")


@pytest.mark.parametrize(
    "command", ["import", "prompt", "experiment register", "attention declare"]
)
def test_aliases_can_neither_multiply_nor_nest_past_the_limits(refusal, command):
    assert "aliases expand past" in refusal(f"{command} FILE", aliases("[PREVIOUS, PREVIOUS]"))
    assert "nested too deeply" in refusal(f"{command} FILE", aliases("[[[PREVIOUS]]]"))


@pytest.mark.parametrize("command", ["focus hello --digest FILE", "audit --bench FILE"])
def test_too_many_values(refusal, command):
    assert "more than 5,000,000 values" in refusal(command, "[" + "[]," * 3_000_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# a note\n" * 10_000, "larger than 64 KiB"),
        ("seed = 1\n" + "a." * 20_000 + "a = 1", "line 2: has more than 200 dots"),
        ("seed = " + "[" * 20_000, "nested too deeply"),
        ("seed = " + "9" * 20_000, "cannot be read"),
    ],
    ids=["large", "dotted", "deep", "long number"],
)
def test_a_settings_file(refusal, text, message):
    Path(".worthwhile/worthwhile.toml").write_text(text)
    assert message in refusal("status")


def test_an_mcp_message_that_is_too_long_is_answered_and_the_server_carries_on(shell):
    ping = {"jsonrpc": "2.0", "method": "ping"}
    heavy = {"params": {"id": 9, "text": "x" * 9 * 2**20}}
    requests = [{"id": 1} | ping | heavy, heavy | ping | {"id": "b"}, ping | {"id": 3}]
    command = [sys.executable, "-m", "worthwhile", "mcp"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=shell.folder, env=shell.env, text=True, **pipes) as server:
        print(*map(json.dumps, requests), sep="\n", file=server.stdin, flush=True)
        answers = [json.loads(server.stdout.readline()) for _ in requests]
        server.communicate(timeout=60)
    refused = ["larger than 8 MiB" in str(answer) for answer in answers]
    assert ([answer["id"] for answer in answers], refused) == ([1, "b", 3], [True, True, False])
