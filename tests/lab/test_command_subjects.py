import subprocess
import sys
import textwrap

import pytest

from worthwhile import InputError
from worthwhile.lab.subjects.command import Command, PythonPolicy

from support.toy_suite import outcomes, run

# It misbehaves once, in the first round of the run, and plays perfectly after that.
POLICY = """
import json, os, pathlib, subprocess, sys, time

def choose(seen):
    marker = pathlib.Path("misbehaved")
    if not marker.exists():
        marker.touch()
{fault}
    return {{"name": max(seen["prizes"], key=seen["prizes"].get)}}

if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(choose(json.loads(line))), flush=True)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def subject_with(folder, fault, form, timeout=30):
    (folder / "mine.py").write_text(POLICY.format(fault=textwrap.indent(fault, " " * 8)))
    if form == "command":
        return Command([sys.executable, "mine.py"], timeout)
    return PythonPolicy("mine:choose", timeout)


def alive(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return bool(state.strip()) and not state.strip().startswith("Z")


@pytest.mark.parametrize("form", ["command", "callable"])
@pytest.mark.parametrize(
    ("fault", "cause", "detail"),
    [
        ("raise ValueError('oops')", "crashed", "ValueError: oops"),
        ("os.kill(os.getpid(), 9)", "crashed", "signal 9"),
        ("sys.exit()", "exited", "status 0"),
        ("while True: print('x' * 9999, end='')", "flooded", "1 MiB"),
        ("while True: print('x' * 9999, file=sys.stderr)", "flooded", "stderr"),
        ("return None", "invalid", "should be an object"),
        ("return {'nane': 'a'}", "invalid", "did you mean name"),
        ("return {'name': '\\x1b[2J'}", "invalid", "no prize  [2J"),
    ],
)
def test_a_fault_loses_one_case_and_the_run_goes_on(folder, form, fault, cause, detail):
    result = run(subject_with(folder, fault, form), families=["X"], cases=3)
    assert outcomes(result) == [cause, 100, 100]
    assert detail in result.cases[0].detail
    assert (result.score, result.forfeited) == (66.67, {cause: 1})


CHILD = "marker.write_text(f\"{os.getpid()} {subprocess.Popen(['sleep', '600']).pid}\")\n"


@pytest.mark.parametrize(
    ("form", "fault", "timeout", "outcome"),
    [
        ("callable", "time.sleep(600)", 1.5, "timeout"),
        ("command", "os.close(1); os.close(2); time.sleep(600)", 1.5, "timeout"),
        ("command", "os._exit(3)", 30, "crashed"),
        ("command", "", 30, 100),
    ],
)
def test_no_process_is_left_behind(folder, form, fault, timeout, outcome):
    result = run(subject_with(folder, CHILD + fault, form, timeout), families=["X"], cases=2)
    assert outcomes(result) == [outcome, 100]
    assert [alive(pid) for pid in (folder / "misbehaved").read_text().split()] == [False, False]


@pytest.mark.parametrize(
    "fault", ["print('thinking')", "os.write(1, b'\\xff\\n')", "print('[' * 99999)"]
)
def test_a_stray_line_from_a_command_is_not_taken_for_a_later_answer(folder, fault):
    result = run(subject_with(folder, fault, "command"), families=["X"], cases=2)
    assert outcomes(result) == ["invalid", 100]


def test_a_callable_may_print(folder, capfd):
    subject = subject_with(folder, "print('thinking'); os.system('echo more')", "callable")
    assert run(subject, cases=1).score == 100
    assert capfd.readouterr().out == ""


def test_a_class_is_made_afresh_for_each_episode(folder):
    (folder / "counting.py").write_text(
        "class Counting:\n"
        "    rounds = 0\n"
        "    def __call__(self, seen):\n"
        "        assert seen['round'] == self.rounds\n"
        "        self.rounds += 1\n"
        "        return {'name': max(seen['prizes'], key=seen['prizes'].get)}\n"
    )
    assert outcomes(run(PythonPolicy("counting:Counting", 30), cases=2)) == [100] * 4


@pytest.mark.parametrize(
    ("address", "message"),
    [("absent:f", "No module named"), ("json:absent", "no attribute"), ("os:sep", "neither")],
)
def test_a_policy_that_cannot_be_loaded_is_bad_input(address, message):
    with pytest.raises(InputError, match=message):
        PythonPolicy(address, 30)


def test_a_missing_command_is_bad_input():
    with pytest.raises(InputError, match="no command"):
        Command(["./absent"], 30)
