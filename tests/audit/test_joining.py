"""Spend goes to the task that a tag, a branch or a first prompt names, and to no other."""

import json

import pytest

from worthwhile import audit_log
from worthwhile.adapters.logs.calls.record import SessionStart
from worthwhile.adapters.logs.joining import Joiner
from worthwhile.adapters.logs.references import in_prompt, labelled
from worthwhile.core.changes import branch_of
from worthwhile.core.task import Task

from support.usage_logs import codex, header, reply, said, total, written

IDS = (
    *("412", "413", "3", "12", "20", "2026", "2.2", "PROJ-12", "PROJ-1", "bd-a1b2", "bd-a1b2.1"),
    *("fix-login", "fix-login-2", "export", "task-7", "odd id?"),
)
JOINER = Joiner([Task(id=each) for each in IDS], ())
NONE, SEVERAL, ABSENT = "no_task_named", "ambiguous", "not_in_backlog"


def joined(tags=(), branch="", prompt=""):
    join = JOINER.join(labelled((), tags)[1], branch, SessionStart(prompt=in_prompt(prompt)))
    return join.task_id or join.basis


BRANCHES = {
    "412": "worthwhile/412 fix/412-x 412-x 412 ann/issue-412 gh-412 fix-412 fix/412-2fa "
    "claude/issue-412-20260302-0900 feature/#412 fix/412-500-errors issues/412",
    "PROJ-12": "PROJ-12-add-3-things ann/proj-12-x feature/PROJ-12_x",
    "bd-a1b2.1": "work/bd-a1b2.1-x",
    "fix-login-2": "fix-login-2",
    "fix-login": "ann/fix-login-again",
    "export": "feature/export",
    "12": "12-2-factor-auth",
    "2.2": "task-2.2",
    "task-7": "tasks/task-7-ship",
    "odd id?": branch_of("odd id?"),
    SEVERAL: "fix/412-413-both PROJ-1-and-PROJ-12",
    ABSENT: "worthwhile/999 PROJ-120-x",
    NONE: "main HEAD release/3 release/2.2 v3 2026-03-12 notes/2026/03/12 12-20-backup python-3.12 "
    "upgrade-node-20 fix/4120-x fix/41-x fix/export-bug 3.x pr/412 sprint/12 deadbeef412 "
    "dependabot/npm/20 fix/3d-view 012-spec hotfix/3.12.1",
}
PROMPTS = {
    "412": [
        "Fix #412.",
        "please look at issue 412, after step #3 and PR #413",
        "See https://github.com/a/b/issues/412 and https://github.com/a/b/pull/413#3",
        "GH-412 is UTF-8 trouble in 3 of 20 files since 2026-03-12",
        "Be brief.\n\nTask 412: Fix it\n\nLike #413, and blocks #3",
        "Fix #412 [Image #3] [Pasted text #12 +40 lines]",
        "修复#412的问题",
        "Issue#412",
        "Fix #412\n```\n#3 0x00 in main\n```",
    ],
    "PROJ-12": [
        "do proj-12",
        "https://x.atlassian.net/browse/PROJ-12",
        "https://x/b?selectedIssue=PROJ-12",
    ],
    "export": ["Work on task export"],
    "2.2": ["Implement task 2.2"],
    "task-7": ["Start task-7", "Start task 7"],
    SEVERAL: [
        "#412 and #413",
        "issues 412 and 413",
        "Fix #999 as we did #412",
        "PROJ-1, PROJ-12",
        "Task 3: read\nTask 4: write",
    ],
    ABSENT: ["Fix #4120", "PROJ-120"],
    NONE: [
        "Export 412 rows by 2026-03-12 with Python 3.12",
        "set color: #412 and &#412; here",
        "the issue 3.5% of users have",
        "open src/fix-login/main.py, our #1 priority",
    ],
}


@pytest.mark.parametrize("expected", BRANCHES)
def test_branches(expected):
    names = BRANCHES[expected].split()
    assert {name: joined(branch=name) for name in names} == dict.fromkeys(names, expected)


@pytest.mark.parametrize("expected", PROMPTS)
def test_prompts(expected):
    texts = PROMPTS[expected]
    assert {text: joined(prompt=text) for text in texts} == dict.fromkeys(texts, expected)


def test_a_tag_outweighs_a_branch_which_outweighs_a_prompt():
    assert joined(["prod", "issue=#413"], "fix/412-x", "#3") == "413"
    assert joined(["prod", "PROJ-12"], "fix/412-x", "#3") == "PROJ-12"
    assert joined(["prod", "team:12"], "fix/412-x", "#3") == "412"
    assert joined(["task:412", "task:413"], "fix/412-x") == SEVERAL
    assert joined(["task:999"], "fix/412-x") == ABSENT
    assert joined(["issue-413"], "fix/412-x") == "413"
    assert joined(["task_id:9f1c2d7e"], "fix/412-x") == "412"
    assert joined(["task_id:9f1c2d7e"]) == ABSENT
    assert joined(branch="412-413-error", prompt="#412") == "412"


@pytest.mark.parametrize(("key", "value"), [("task", "Write to Bob"), ("agent.task", "hello")])
def test_a_prompt_in_an_attribute_is_no_tag(key, value):
    assert labelled([(key, value)]) == ("", ())


def test_a_worktree_is_of_the_repository_that_its_prompt_cites():
    joiner = Joiner([Task(id="412", source="github", project="acme/teapot")], ["/srv/teapot"])
    start = SessionStart("/wt/fix", in_prompt("https://github.com/acme/teapot/issues/412"))
    assert joiner.join((), "fix/412-x", start).task_id == "412"
    assert joiner.join((), "fix/412-x", SessionStart("/srv/kettle")).basis == "other_project"


@pytest.fixture
def tasks_of(tmp_path):
    def read(*logs, backlog=({"id": 412}, {"id": 413, "status": "completed"})):
        for number, rows in enumerate(logs):
            written(tmp_path / "logs" / f"{number}.jsonl", *rows)
        (tmp_path / "backlog.json").write_text(json.dumps(backlog))
        path = tmp_path / "backlog.json" if backlog else None
        spend = audit_log(tmp_path / "logs", backlog=path).spend
        tasks = {each.task_id: (each.usd, *each.joined_by) for each in spend.by_task}
        for each in spend.unjoined:
            tasks[each.reason] = tasks.get(each.reason, 0) + each.usd
        return tasks

    return read


def test_each_row_goes_by_its_own_branch_and_closed_tasks_count(tasks_of):
    rows = [said("Fix #412"), reply(), reply(branch="413-x"), reply(branch="fix/412")]
    assert tasks_of(rows) == {"412": (2, "branch", "prompt"), "413": (1, "branch")}


def test_only_the_first_typed_prompt_counts(tasks_of):
    decoys = [
        said("#413", isMeta=True),
        said("#413", isCompactSummary=True),
        said("#413", isSidechain=True),
        said([{"type": "tool_result", "content": "#413"}]),
        said("<command-name>/cost</command-name><command-args>#413</command-args>"),
        said("<local-command-stdout>#413</local-command-stdout>"),
        said("[Request interrupted by user]"),
    ]
    blocks = [{"type": "text", "text": t} for t in ("<ide_selection>#413</ide_selection>", "#412")]
    assert tasks_of([*decoys, said(blocks), reply(), said("#413"), reply()]) == {
        "412": (2, "prompt")
    }


def test_a_command_that_the_model_answered_is_a_prompt(tasks_of):
    command = "<command-name>/fix-issue</command-name>\n<command-args>412</command-args>"
    assert tasks_of([said(command), reply(), said("thanks"), reply()]) == {"412": (2, "prompt")}


def test_a_fork_goes_by_its_own_prompt_and_leaves_the_copies_to_the_original(tasks_of):
    first = [said("Fix #412"), reply()]
    fork = [row | {"sessionId": "f", "forkedFrom": {"sessionId": "s"}} for row in first]
    own = [said("Now #413", session="f"), reply(session="f")]
    assert tasks_of([*fork, *own], first) == {"412": (1, "prompt"), "413": (1, "prompt")}


def test_codex_prompts_in_both_forms(tasks_of):
    typed = codex("event_msg", type="user_message", message="#413\n## My request for Codex:\n#412")
    item = {"type": "UserMessage", "content": [{"type": "text", "text": "Now #413"}]}
    parent = [*header("p"), typed, total(800_000, 800_000)]
    own = [codex("event_msg", type="item_completed", item=item), total(2_400_000, 1_600_000)]
    fork = [header("f", forked_from_id="p")[0], *parent, *own]
    assert tasks_of(parent, fork) == {"412": (1, "prompt"), "413": (2, "prompt")}


def test_another_repositorys_412_is_not_this_one(tasks_of):
    issues = [{"number": 412, "state": "OPEN", "url": "https://github.com/acme/shop/issues/412"}]
    elsewhere = [reply(session="o", cwd="/srv/blog", branch="fix/412")]
    linked = [said("See other/blog#412", session="l"), reply(session="l")]
    found = tasks_of([reply(branch="fix/412")], elsewhere, linked, backlog=issues)
    assert found == {"412": (1, "branch"), "other_project": 2}


def test_without_a_backlog_only_a_stated_id_is_a_task(tasks_of):
    rows = [said("Fix #412"), reply(branch="fix/412"), reply(branch="worthwhile/export")]
    assert tasks_of(rows, backlog=()) == {"export": (1, "branch"), NONE: 1}


def test_a_slash_command_that_names_a_task_is_the_first_prompt(tasks_of):
    command = "<command-name>/fix</command-name><command-args>PROJ-12</command-args>"
    rows = [said(command), reply(), said("Also see OPS-7"), reply()]
    assert tasks_of(rows, backlog=[{"id": "PROJ-12"}, {"id": "OPS-7"}]) == {
        "PROJ-12": (2, "prompt")
    }
