"""A real full disk: a small file system, mounted where only this test can see it."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress

import pytest

from faults.aftermath import check_the_record, wait_for_workers_to_die
from support import ROOT
from support.shell import eventually, scripted

PRIVATELY = ["unshare", "--map-root-user", "--mount"]
INSIDE = "WORTHWHILE_TEST_MAY_MOUNT"


def mount(folder):
    return ["mount", "-t", "tmpfs", "-o", "size=8m", "none", str(folder)]


def fill(path):
    with suppress(OSError), path.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))


def lose_the_disk_during_a_run(shell):
    waiting = [["usd", 0.4], ["note", "ready"], ["await", "go"], ["usd", 0.7]]
    endless = [["usd", 0.4], ["note", "ready"], ["sleep", 120]]
    tasks = [
        scripted("ends", ["once", waiting], ["usd", 0.9], value=50),
        scripted("goes on", ["once", endless], ["usd", 0.9], value=40),
        scripted("later", ["usd", 0.9]),
    ]
    runner = shell.launch(tasks, "--slots", 2)
    eventually(lambda: len(shell.notes("ready")) == 2)
    fill(shell.home / "filler")
    (shell.folder / "go").touch()
    assert "disk is full" in shell.finish(runner, code=1).stderr
    wait_for_workers_to_die(shell)
    assert len(shell.notes("start")) == 2

    fill(shell.home / "more filler")
    assert "disk" in shell("add", "refused", code=1).stderr
    for path in shell.home.glob("*filler"):
        path.unlink()
    assert shell.run(tasks, "--slots", 2)["resumed"]
    assert shell.statuses() == dict.fromkeys(["ends", "goes on", "later"], "completed")
    check_the_record(shell)


def test_a_full_disk_stops_the_run_and_loses_nothing(shell, request):
    shell.home.mkdir()
    if os.environ.get(INSIDE):
        subprocess.run(mount(shell.home), check=True)
        lose_the_disk_during_a_run(shell)
        return
    if not shutil.which("unshare") or subprocess.run([*PRIVATELY, *mount(shell.home)]).returncode:
        pytest.skip("this machine does not let a process mount a file system of its own")
    again = [sys.executable, "-m", "pytest", request.node.nodeid, f"--basetemp={shell.folder}/in"]
    done = subprocess.run(
        [*PRIVATELY, *again], cwd=ROOT, env=os.environ | {INSIDE: "1"}, capture_output=True
    )
    assert done.returncode == 0, done.stdout.decode()
