"""The plain verdict, what is saved of it, and the step from an audit to a home."""

import csv
import json
import shutil
import subprocess
import zipfile
from random import Random
from xml.etree import ElementTree

import pytest

import worthwhile
from worthwhile.adapters.logs.audit import read_log
from worthwhile.audit.export import as_csv
from worthwhile.audit.scope import Scope
from worthwhile.audit.spend import queue_jumps

from support.logs import agent_log, at, best, figures, newest, saved
from support.terminal import terminal
from support.usage_logs import reply, said, spend_row, written

SECRET = "swordfish"
BACKLOG = [
    {"id": "1", "title": "Checkout is down", "priority": 0, "created_at": at(-900)},
    {"id": "2", "title": "Done by hand", "priority": 0, "status": "completed"},
    {"id": "3", "title": "Animate the logo", "priority": 4, "created_at": at(-10)},
    {"id": "4", "title": "Export", "priority": 1, "created_at": at(-2000), "status": "completed"},
    {"id": "5", "title": "Filed later", "priority": 0, "created_at": at(9000)},
]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """In a folder with $6 of logs: $3 on task 3, $1 on task 4, and $2 on none."""
    (tmp_path / "backlog.json").write_text(json.dumps(BACKLOG))
    branches = ("fix/3-logo", "fix/3-logo", "fix/3-logo", "4-export", "main", "main")
    for number, branch in enumerate(branches):
        place = {"session": f"s{number}", "branch": branch, "minute": 60 * number}
        rows = said(f"The {SECRET}-42 is task {SECRET}", **place), reply(**place), {"type": SECRET}
        with written(tmp_path / "logs" / f"{number}.jsonl", *rows).open("a") as file:
            file.write(f'{{"message":"{SECRET}')
    with terminal(tmp_path, monkeypatch) as run:
        yield run


def test_the_verdict_comes_first_and_is_plain(command):
    lines = command("audit logs --backlog backlog.json").stdout.splitlines()
    assert [" ".join(line.split()) for line in lines[2:10]] == [
        "Spent $6.00 for 6,000,000 tokens, in 6 sessions. $4.00, 67% of the dollars, is joined to "
        "2 tasks.",
        "Priorities Of all the dollars: P0 0%, P1 17%, P4 50%, not joined 33%.",
        "Dearest 3: Animate the logo ($3.00, P4); 4: Export ($1.00, P1).",
        "Urgent 1 urgent task got nothing that could be joined: 1: Checkout is down (P0).",
        "Repeats Taken up again and again: 3: Animate the logo (3 sessions, $3.00).",
        "Queue 1 of 2 funded tasks started ahead of older work of higher priority. That alone "
        "does not show a habit.",
        "Estimate A plan for the same $4.00 would have funded about 2 tasks, for $3.00. Of those, "
        "1 got nothing (1 urgent).",
        "Not shown The record cannot show whether the work succeeded.",
    ]


def test_it_only_reads_and_copies_no_conversation(command, tmp_path):
    before = set(tmp_path.rglob("*"))
    line = "audit logs --backlog backlog.json"
    texts = [command(f"{line} --html a.html --csv a.csv").output, command(f"{line} --json").output]
    saved_files = set(tmp_path.rglob("*")) - before
    assert {path.name for path in saved_files} == {"a.html", "a.csv"}
    texts += [path.read_text() for path in saved_files]
    assert all("Animate the logo" in text and SECRET not in text for text in texts)


def test_python_gives_what_the_command_does(command):
    printed = command.json("audit logs --backlog backlog.json")
    audit = worthwhile.audit_log("logs", backlog="backlog.json", planner=worthwhile.plan)
    assert [(e["task_id"], e["usd"]) for e in printed["spend"]["by_task"]] == [("3", 3), ("4", 1)]
    assert (printed["spend"]["usd"], printed["starts"]) == (audit.spend.usd, 4)
    planned = [(each.task_id, each.usd, each.was_funded) for each in audit.planned.tasks]
    assert planned == [("1", 2, False), ("4", 1, True)]
    assert [each["task_id"] for each in printed["planned"]["tasks"]] == ["1", "4"]


def test_measured_costs_seed_a_home(command):
    line = command("audit logs --backlog backlog.json").stdout.partition("costs: worthwhile ")[2]
    made = command(f"{line.splitlines()[0]} --budget usd=9 --budget tokens=9000000")
    assert "$2.00 for a task: the mean of 2 tasks" in made.stderr
    with worthwhile.Engine.open(".worthwhile") as engine:
        engine.add({"id": "new", "value": 50})
        assert engine.decide().grants[0].hold == {"usd": 2, "tokens": 2_000_000}
    stated = command.json("init --from-logs logs --assume usd=7 --home other")
    assert float(stated["settings"]["assume"]["usd"]) == 7


def test_queue_jumps_are_those_that_a_search_finds(tmp_path):
    rows = agent_log(lambda waiting, random: random.choice(waiting), rounds=60)
    for row in rows:
        row["priority"] = Random(row["task_id"]).randrange(12)
    funded = [row for row in rows if "usd" in row]
    jumps = sum(
        any(
            other["created_at"] < row["created_at"]
            and other["priority"] < row["priority"]
            and other.get("started_at", "never") > row["started_at"]
            for other in rows
        )
        for row in funded
    )
    assert 0 < jumps < len(funded)
    assert queue_jumps(Scope(read_log(saved(tmp_path, rows)))) == (jumps, len(funded))


def test_a_table_and_a_ledger_have_the_verdict_too(audited, tmp_path):
    remarks = {each.topic: each.text for each in audited(agent_log(newest)).summary}
    assert remarks["Queue"].startswith("New work jumped the queue")
    assert remarks["Warning"] == "Spending ignores priority."
    with worthwhile.Engine.open(tmp_path / "home", budget={"usd": 9}) as engine:
        engine.add({"id": "a", "priority": 1})
        engine.settle(engine.decide().grants[0].id)
        audit = engine.audit()
    assert audit.summary[0].text == "$1.50 on 1 task, in 1 start."
    assert "of 1 run that" in " ".join(audit.limits)
    assert "by construction" in " ".join(audit.limits)


def test_a_tables_charge_uncertainty_commitment_and_project_are_used(audited):
    def make(row, random):
        doubt = random.uniform(1, 9)
        stated = {"estimated_value": 10, "estimated_uncertainty": doubt}
        return stated | {"salience_charge": 4 - row["priority"], "goal/project": "shop"}

    rows = agent_log(best, make=make)
    funded = [row for row in rows if "usd" in row]
    for number, row in enumerate(funded):
        row["resource_committed"] = "$1" if number % 4 == 0 else '{"usd": 3}'
        row["measured_effect"] = 10 + row["estimated_uncertainty"] * (-1) ** number
    audit = audited(rows)
    found = figures(audit, "commitments")
    assert (found["used"], found["overruns"], found["uncertainty_to_error"]) == (0.6, 0.25, 1)
    assert found["salience_to_spend"] > 0.5
    assert figures(audit, "allocation_share")["concern"] > 0.9
    assert [(each.name, each.usd) for each in audit.spend.by_project] == [("shop", 180)]


def test_a_commitment_stands_in_for_a_missing_cost_and_words_are_no_error(audited):
    rows = [
        {"task_id": "a", "timestamp": at(0), "resource_committed": 2, "salience_charge": "high"}
    ]
    rows += [{"task_id": "b", "timestamp": at(1), "usd": 1, "resource_committed": "one worker"}]
    audit = audited(rows)
    assert (audit.usd, audit.starts) == (3, 2)
    assert "stands in for the cost of 1 start." in " ".join(audit.limits)


ODD_IDS = ("007", "1.10", "2e5", "3-4", "DEC-12", "TRUE", "=1+1", "@x", "2026-03-02", 'a,"b"')


@pytest.fixture
def table(tmp_path):
    rows = [spend_row(minute=n, request_tags=[f"task:{name}"]) for n, name in enumerate(ODD_IDS)]
    audit = worthwhile.audit_log(written(tmp_path / "log.jsonl", *rows), window="24h")
    (tmp_path / "audit.csv").write_bytes(as_csv(audit).encode("utf-8-sig"))
    return tmp_path / "audit.csv"


def test_every_row_of_the_csv_has_the_window(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        windows = {(row["window"], row["since"], row["until"]) for row in csv.DictReader(file)}
    assert windows == {("24h", "2026-03-02 12:00:00", "2026-03-02 12:09:00")}


@pytest.mark.slow
def test_a_spreadsheet_types_the_csv_rightly(table, tmp_path):
    program = shutil.which("soffice") or pytest.skip("LibreOffice is not installed")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    # The eighth option makes it detect dates and other special numbers, as Excel does.
    options = ["--headless", "--infilter=CSV:44,34,76,1,,1033,false,true", "--convert-to", "ods"]
    subprocess.run([program, profile, *options, table], cwd=tmp_path, check=True, timeout=120)
    sheet = ElementTree.fromstring(zipfile.ZipFile(tmp_path / "audit.ods").read("content.xml"))
    names = []
    for row in sheet.iterfind(".//{*}table-row"):
        cells = [("".join(cell.itertext()), *_kinds(cell)) for cell in row if len(cell)]
        if cells and cells[0][0] == "by_task":
            names.append(cells[1][0].removeprefix("'"))
            kinds = [each[1] for each in cells]
            assert kinds[:4] == ["string", "string", "string", "float"]
            assert kinds[-3:] == ["date", "date", "string"]
    assert sorted(names) == sorted(ODD_IDS)


def _kinds(cell):
    return [value for name, value in cell.attrib.items() if name.endswith("}value-type")]


def remarks(*arguments, **options):
    return {each.topic: each.text for each in worthwhile.audit_log(*arguments, **options).summary}


def test_an_urgent_task_that_waited_throughout_is_named_though_it_closed_later(tmp_path):
    def issue(number, label, minute, **more):
        return {"number": number, "title": "t", "labels": [label], "createdAt": at(minute), **more}

    issues = [issue(99, "P0", -900, state="CLOSED", closedAt=at(90_000))]
    for number in range(1, 9):
        issues.append(issue(number, "P3", 60 * number - 10, state="OPEN"))
        row = reply(session=f"s{number}", branch=f"fix/{number}-x", minute=60 * number)
        written(tmp_path / "logs" / f"{number}.jsonl", row)
    (tmp_path / "issues.json").write_text(json.dumps(issues))
    said = remarks(tmp_path / "logs", backlog=tmp_path / "issues.json")
    assert said["Urgent"].startswith("1 urgent task got nothing: 99")
    assert said["Queue"].startswith("New work jumped the queue. 8 of 8")


def test_a_commitment_is_no_start_and_is_marked_where_it_stands_for_a_cost(tmp_path):
    rows = [
        {"task_id": "a", "priority": 2, "started_at": at(0), "usd": 2},
        {"task_id": "b", "priority": 2, "started_at": at(9), "resource_committed": 5},
        {"task_id": "c", "priority": 0, "resource_committed": 10},
    ]
    said = remarks(written(tmp_path / "log.jsonl", *rows))
    assert (said["Spent"], said["Guessed"][:13]) == (
        "$7.00 on 2 tasks, in 2 starts.",
        "$5.00 of that",
    )
