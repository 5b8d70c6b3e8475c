"""What the operator needs of the dashboard while runners come and go."""

import shlex

import pytest
from playwright.sync_api import expect

from support import fund, spend, task
from support.repos import Project, work
from support.shell import eventually
from support.web import read

WAITS = 'echo "step one of $WORTHWHILE_TASK_ID"; until test -e go; do sleep 0.05; done'


def start(shell, *names):
    tasks = shell.write([work(name, WAITS) for name in names])
    runner = shell.start("run", tasks, "--budget", "usd=20")
    log = shell.home / "logs/g1.log"
    eventually(lambda: log.exists() and "step one" in log.read_text())
    return runner


def change(server, path, code=303, **form):
    response = server.post(path, server.token, data=form)
    assert response.status_code == code, response.text
    return response.text


def test_a_live_runner_shows_its_output_and_goes_on_after_a_pause(shell, serve):
    runner = start(shell, "a", "b")
    server = serve(shell.home)
    assert "1 runner alive" in read(server, "/overview")
    page = f"/tasks/one?id={shell.json('status')['running'][0]['task_id']}"
    assert "step one" in server.get(page, server.token).text
    assert "step one of" not in server.get(page).text
    assert server.get("/tasks/log?grant=g1").status_code == 401
    assert server.get("/tasks/log?grant=g1", server.issue("viewer")).status_code == 403
    assert server.get("/tasks/log?grant=../g1", server.token).status_code == 404

    change(server, "/pause")
    (shell.folder / "go").touch()
    eventually(lambda: "completed" in shell.statuses().values())
    assert "open" in shell.statuses().values()
    change(server, "/resume")
    shell.finish(runner)
    assert set(shell.statuses().values()) == {"completed"}
    overview = read(server, "/overview")
    assert "No runner" in overview
    assert overview.split("Latest results")[1].count("completed") == 2


def test_a_killed_runner_is_marked_dead(shell, serve):
    runner = start(shell, "a")
    runner.kill()
    runner.communicate()
    overview = read(serve(shell.home), "/overview")
    assert "A runner has died" in overview
    assert "Running 0" in overview
    assert "its runner died" in overview


def test_failures_are_shown_though_their_tasks_will_be_tried_again(shell, serve):
    tasks = shell.write([work(name, "exit 3", attempts=5) for name in "abc"])
    shell("run", tasks, "--budget", "usd=20", code=1)
    server = serve(shell.home)
    overview = read(server, "/overview")
    assert "three workers in a row failed at once" in overview
    assert "status 3" in overview
    assert "Failed (0)" not in read(server, "/tasks")
    assert "last run failed" in read(server, "/tasks", status="failed")


def test_finished_tasks_are_dated_and_the_latest_comes_first(server, engine, clock):
    engine.add([task("second"), task("first")])
    for name in ("first", "second"):
        clock.advance(hours=1)
        spend(engine, name, 1)
    page = read(server, "/tasks", status="completed")
    assert "second completed 2 Mar 14:00" in page.split("first completed 2 Mar 13:00")[0]


def test_an_edit_makes_the_reason_and_its_remedy_current(server, engine, tab):
    engine.add(task("dear", 90, usd=50))
    engine.decide()
    server.sign_in(tab)
    tab.goto(f"{server.url}/tasks/one?id=dear")
    expect(tab.locator("#standing")).to_contain_text("Raise the budget by at least $30.00")
    assert "lower its cost to $20.00 or less" in engine.why("dear").text
    engine.add({"id": "dear", "value": 95})
    tab.get_by_label("Cost, $").fill("2")
    tab.get_by_label("Priority").fill("0")
    tab.get_by_role("button", name="Save").click()
    expect(tab.locator("#standing")).to_contain_text("The next decision would fund it")
    edited = engine.task("dear")
    assert (edited.cost, edited.priority, edited.value) == ({"usd": 2}, 0, 95)
    assert "Now: ready to start" in engine.why("dear").text


@pytest.mark.parametrize("form", [{"priority": "7"}, {"value": "lots"}, {"cost": "-1"}])
def test_a_wrong_figure_is_named_and_changes_nothing(server, engine, form):
    engine.add(task("a"))
    before = engine.task("a")
    shown = {"value": "10", "shown_value": "10", "cost": "1", "shown_cost": "1"}
    assert next(iter(form)) in change(server, "/tasks/edit", 422, task_id="a", **shown | form)
    assert engine.task("a") == before


def test_a_figure_that_was_changed_elsewhere_is_not_overwritten(server, engine):
    engine.add(task("a", 30))
    form = {"task_id": "a", "value": "20", "shown_value": "10"}
    assert "changed elsewhere, from 10 to 30" in change(server, "/tasks/edit", 409, **form)
    assert engine.task("a").value == 30
    change(server, "/tasks/edit", 303, task_id="a", value="20")
    assert engine.task("a").value == 20


def test_a_correction_that_was_made_elsewhere_is_not_overwritten(server, engine):
    engine.steer(corrections={"label=ui": 2})
    form = {"match": "label=ui", "factor": "3", "shown_factor": ""}
    assert "from nothing to 2" in change(server, "/steering/correct", 409, **form)
    assert engine.settings.corrections == {"label=ui": 2}


def test_next_starts_with_what_is_pinned_and_left_out_with_what_could_be_funded(
    server, engine, clock
):
    for name in "xy":
        fund(engine, name)
    engine.add([task(f"t{n}", 50 - n) for n in range(12)])
    engine.add([task(f"late{n}", 500, deadline="2026-03-01") for n in range(5)])
    engine.add([{"id": "t11", "pinned": True}, task("dear", 90, usd=50)])
    following, left_out = read(server, "/").split("made now")[1].split("Left out")
    assert following.strip().startswith("t11")
    assert "dear" in left_out
    assert "late" not in left_out


def test_an_idle_budget_has_no_pace(server, engine, clock):
    engine.close()
    with engine.open(server.site.home.folder, clock=clock, budget={"usd": 20}) as again:
        clock.advance(hours=1)
        spend(again, "a", 9)
    assert "an hour" in read(server, "/")
    clock.advance(days=3)
    assert "an hour" not in read(server, "/")


def test_a_command_to_copy_names_the_home(server):
    flag = f"--home {shlex.quote(str(server.site.home))}"
    assert f"replay --without valuation {flag}" in read(server, "/experiments")


def test_a_link_pasted_over_the_sign_in_page_signs_in(server, tab):
    tab.goto(f"{server.url}/sign-in")
    tab.evaluate("token => location.hash = token", server.token)
    expect(tab.get_by_role("button", name="Sign out")).to_be_visible()


def test_a_verdict_applies_only_to_the_work_that_was_seen(shell, serve):
    project = Project(shell)
    project.run([work("a")])
    server, seen = serve(shell.home), project.review()["a"]
    assert "a.txt" not in read(server, "/")
    assert server.post("/api/v1/review", server.issue("viewer")).status_code == 403
    (item,) = server.post("/api/v1/review", server.token).json()["items"]
    assert "+done" in item["diff"]

    shell("reject", "a", "--reason", "Again")
    project.run([work("a", "echo other > a.txt")])
    ids = {"task_id": "a", "grant_id": seen["grant_id"]}
    for verdict in ("accept", "reject", "drop"):
        assert "has run again" in change(server, f"/review/{verdict}", 409, **ids, reason="No")
    assert project.files("main") == ["README.md"]
    assert server.post("/api/v1/accept", server.token, json={"task_id": "a"}).json()["accepted"]
    assert (project.folder / "a.txt").read_text() == "other\n"


def test_steering_is_edited_on_its_page(server, engine, tab):
    engine.add([task("a", labels=["ui"]), task("b", labels=["docs"])])
    spend(engine, "a", 1)
    tab.set_viewport_size({"width": 360, "height": 700})
    server.sign_in(tab)
    tab.get_by_role("link", name="Steering").click()
    for card, match in (("#prefer", "UI"), ("#never", "dcos")):
        tab.locator(card).get_by_label("Label, type or project").fill(match)
        tab.keyboard.press("Enter")
        expect(tab.locator(f"#rule-{match.lower()}")).to_be_visible()
    expect(tab.locator("#rule-dcos")).to_contain_text("It matches no task")
    tab.locator("[id='trait-label=ui']").get_by_label("You say").fill("0.5")
    with tab.expect_navigation():
        tab.keyboard.press("Enter")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.locator("#rule-dcos").get_by_role("button", name="Remove").click()
    expect(tab.locator("#rule-dcos")).to_have_count(0)
    settings = engine.settings
    assert (settings.prefer, settings.never) == ({"ui": 2}, ())
    assert settings.corrections == {"label=ui": 0.5}
