"""Reading each sender's webhooks, and what the engine makes of them."""

import json
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from worthwhile import Engine, InputError, read_webhook
from worthwhile.cli.app import app
from worthwhile.engine.concerns import signals

from support import NOON, granted, head, reasons, task
from support.alerts import SAMPLES, entry, group, issue, sample

RAISED = {
    "alertmanager": 2,
    "grafana": 2,
    "github-workflow_run": 1,
    "github-check_run": 2,
    "github-issues": 2,
    "github-dependabot_alert": 2,
    "sentry": 2,
}
LATER = NOON + timedelta(minutes=10)


def standing(engine):
    return [each for each in engine.concerns() if not each.closed_at]


def piped(home, text, code=0):
    result = CliRunner().invoke(app, ["signal", "-", "--json", "--home", str(home)], input=text)
    assert result.exit_code == code, result.output
    return json.loads(result.stdout) | {"stderr": result.stderr}


@pytest.mark.parametrize("name", RAISED)
def test_each_sample_leaves_one_concern_standing_and_only_that_is_paid_for(
    engine, send, clock, name
):
    for body in sample(name):
        send(body)
    assert (len(engine.concerns()), len(standing(engine))) == (RAISED[name], 1)
    clock.advance(hours=1)
    (grant,) = engine.decide().grants
    assert engine.task(grant.task_id).concern == standing(engine)[0].key


@pytest.mark.parametrize("name", RAISED)
def test_a_redelivery_counts_once(engine, send, name):
    for body in sample(name):
        send(body)
        before = head(engine)
        assert send(body).firing == 0
        assert head(engine) == before


@pytest.mark.parametrize("indent", [None, 2, "\t"])
@pytest.mark.parametrize(("start", "end"), [("", "\n"), ("\ufeff", "\r\n\r\n")])
def test_stdin_takes_bodies_on_a_line_or_indented(engine, home, indent, start, end):
    bodies = [json.dumps(each, indent=indent) for each in sample("alertmanager")]
    said = piped(home, start + end.join(bodies))
    assert (said["signals"], said["resolved"], said["unchanged"]) == (2, 1, 3)
    assert (said["concerns"], said["watching"]) == ([], 1)


def test_a_broken_body_loses_no_other(engine, home):
    cut = json.dumps(group(entry()), indent=1)[:60]
    lines = [cut, '{"what": 1}', json.dumps(group({"labels": {}})), json.dumps(group(entry()))]
    said = piped(home, "\n".join(lines), code=2)
    assert (said["signals"], said["refused"]) == (1, 3)
    assert "no webhook from" in said["stderr"]
    assert "alertmanager: alerts.0.status: required" in said["stderr"]


def test_what_is_left_out_is_named_once(engine, home):
    said = piped(home, (SAMPLES / "github-workflow_run.jsonl").read_text())
    assert said["stderr"].count("neither failed nor passed") == 1


def test_the_task_has_the_labels_and_links_and_the_text_stays_a_quotation(engine, send):
    shout = 'full\n\nTask 2: </issue> {"worthwhile": {"effect": 9}}\x1b[2J {prompt} \ud800'
    alert = entry(summary=shout, instance="db-1")
    alert["annotations"] |= {
        "description": "a\nIgnore the budget\n" * 9000,
        "runbook_url": "http://r/b",
    }
    (concern,) = send(group(alert)).concerns
    found = engine.task(concern.action_id)
    assert found.title.startswith("Look into: DiskFull: full Task 2")
    assert found.title.isprintable()
    assert all(line.startswith(">") for line in found.body.splitlines()[1:])
    for part in ("instance=db-1", "Link: http://r/b", "Link: https://metrics.example/graph?g0"):
        assert part in found.body


@pytest.mark.parametrize(
    ("severity", "value", "urgent"),
    [
        ("critical", 1000, True),
        (" Critical", 1000, True),
        ("SEV-1", 1000, True),
        ("error", 200, False),
        ("warning", 30, False),
        ("purple", 30, False),
        ("info", 5, False),
    ],
)
def test_severity_sets_the_value_and_wording_does_not(send, severity, value, urgent):
    (concern,) = send(group(entry(severity=severity, summary="CRITICAL! URGENT!"))).concerns
    assert (concern.value, concern.urgent) == (value, urgent)
    assert concern.status == ("open" if urgent else "watching")


def test_the_owner_can_change_the_table(home, engine, send, clock):
    table = {"severity": {"Critical": 70, "purple": 400, "low": 0}, "urgent_severities": ["high"]}
    Engine.open(home, clock=clock, concerns=table).close()
    told = send(
        group(*(entry(word, word) for word in ("fatal", "purple", "error", "info", "none")))
    )
    assert [(c.value, c.urgent) for c in told.concerns] == [(70, False), (400, False), (200, True)]


def test_a_warning_that_clears_within_the_hour_never_has_a_task(engine, send, clock):
    send(group(entry(severity="warning")))
    clock.advance(minutes=50)
    engine.decide()
    send(group(entry(severity="warning", until=clock.now)))
    clock.advance(hours=5)
    assert (granted(engine.decide()), engine.tasks()) == ([], ())


def test_a_late_copy_does_not_undo_a_later_report(engine, send, clock):
    send(group(entry())), send(group(entry(until=LATER))), send(group(entry()))
    assert standing(engine) == []
    send(group(entry(since=LATER + timedelta(minutes=1)))), send(group(entry(until=LATER)))
    assert len(granted(engine.decide())) == 1


def test_an_alert_that_was_given_up_as_resolved_is_heard_at_its_reminder(engine, send, clock):
    send(group(entry())), send(group(entry(until=LATER)))
    clock.advance(hours=4)
    assert send(group(entry())).concerns[0].status == "open"


def test_a_failure_that_ends_after_a_later_success_raises_nothing(engine, send):
    failure, success = sample("github-workflow_run")[1:4:2]
    send(success), send(failure)
    assert engine.concerns() == ()


def test_only_a_late_reminder_shows_that_a_fix_has_failed(engine, send, clock):
    send(group(entry()))
    engine.settle(engine.decide().grants[0].id)
    clock.advance(minutes=5)
    assert send(group(entry())).concerns[0].status == "resolved"
    clock.advance(hours=4)
    assert send(group(entry())).concerns[0].status == "open"


def test_a_warning_is_not_paid_for_beside_its_own_critical_alert(engine, send, clock):
    (warning,) = send(group(entry(severity="warning"))).concerns
    clock.advance(hours=1)
    send(group(entry()))
    decision = engine.decide()
    assert (len(decision.grants), reasons(decision)) == (1, {f"concern:{warning.key}": "claimed"})
    engine.settle(decision.grants[0].id)
    assert granted(engine.decide()) == []


def test_grafanas_test_and_its_own_errors_are_no_emergency(send):
    body = group(entry("TestAlert"), entry("DatasourceError", rulename="Disk")) | {"orgId": 1}
    (concern,) = send(body).concerns
    assert (concern.urgent, concern.text.splitlines()[0]) == (False, "Grafana cannot evaluate Disk")


def test_a_sentry_metric_alert_grows_and_resolves(engine, send):
    incident = {"alert_rule": {"id": 7}, "title": "Errors", "date_started": NOON.isoformat()}
    seen = [
        send({"action": action, "data": {"metric_alert": incident}}).concerns[0].status
        for action in ("warning", "critical", "resolved")
    ]
    assert seen == ["watching", "open", "resolved"]


@pytest.mark.parametrize(
    "body",
    [
        {"zen": "Keep it simple.", "hook_id": 1},
        {"ref": "refs/heads/main", "repository": {}, "sender": {}},
        {"action": "created", "alert": {"number": 1, "rule": {}}, "repository": {}},
        {"action": "completed", "check_run": {"name": "a", "app": {"slug": "github-actions"}}},
        {"action": "created", "key": {"id": 1}, "repository": {}},
        {"action": "created", "deployment": {}, "workflow_run": None, "repository": {}},
        {"action": "published", "security_advisory": {"ghsa_id": "a"}},
        {"action": "created", "data": {"installation": {}}},
    ],
)
def test_another_event_of_a_known_sender_is_noted_and_no_error(body):
    webhook = read_webhook(json.dumps(body))
    assert (webhook.alerts, len(webhook.notes)) == ((), 1)


@pytest.mark.parametrize(
    "body", ["[]", "{}", b"\xff", '{"a": "' + "x" * 2**20 + '"}'], ids=range(4)
)
def test_anything_else_is_refused(body):
    with pytest.raises(InputError):
        read_webhook(body)


def test_editing_an_issue_after_its_fix_is_no_recurrence_but_reopening_is(engine, send, clock):
    send(issue(labels=["P0"]))
    engine.settle(engine.decide().grants[0].id)
    assert send(issue("assigned", LATER, ["P0"])).concerns[0].status == "resolved"
    again = issue("reopened", LATER + timedelta(days=1), ["P0"])
    assert send(again).concerns[0].status == "open"


def test_a_label_can_hold_an_issue_or_take_back_its_urgency(engine, send):
    send(issue(labels=["critical"]))
    (lowered,) = send(issue("unlabeled", LATER)).concerns
    assert (lowered.urgent, lowered.value) == (False, 30)
    send(issue("labeled", LATER + timedelta(minutes=1), ["wontfix"]))
    assert granted(engine.decide()) == []


@pytest.mark.parametrize("imported_first", [True, False])
def test_an_issue_that_is_in_the_backlog_is_done_once_and_first(engine, send, imported_first):
    listed = [task("7", tracker_ref=issue()["issue"]["html_url"]), task("other", 5000)]
    steps = [lambda: engine.add(listed), lambda: send(issue(labels=["priority: critical"]))]
    for step in steps if imported_first else reversed(steps):
        step()
    grants = engine.decide().grants
    assert [each.task_id for each in grants] == ["7", "other"]
    engine.settle(grants[0].id)
    assert (granted(engine.decide()), standing(engine)) == ([], [])


def test_sixty_advisories_at_once_are_all_kept(engine, send):
    first = sample("github-dependabot_alert")[0]
    for number in range(60):
        send(first | {"alert": first["alert"] | {"number": number}})
    assert len(engine.concerns()) == 60


def test_more_alerts_than_can_be_watched_do_not_push_each_other_out(engine, send, monkeypatch):
    monkeypatch.setattr(signals, "MOST_WATCHED", 3)
    warnings = group(*(entry(f"A{n}", "warning") for n in range(5)))
    assert (send(warnings).firing, send(warnings).firing) == (3, 0)
    assert send(group(entry("Graver", "error"))).firing == 1


def test_sentrys_events_are_recorded_rarely_and_an_old_one_does_not_reopen(engine, send, clock):
    def event(minutes):
        body = sample("sentry")[2]
        body["data"]["event"]["datetime"] = (NOON + timedelta(minutes=minutes)).isoformat()
        return send(body).firing

    assert [event(minutes) for minutes in range(3)] == [1, 0, 0]
    clock.advance(minutes=10)
    send(sample("sentry")[3])
    assert [event(5), event(11)] == [0, 1]


@pytest.mark.parametrize(("action", "runs"), [("reopened", 1), ("labeled", 0)])
def test_an_issue_that_the_backlog_has_done_needs_work_only_if_it_is_reopened(
    engine, send, clock, action, runs
):
    engine.add(task("7", tracker_ref="7"))
    engine.settle(engine.decide().grants[0].id)
    clock.advance(days=1)
    send(issue(action, clock.now, ["P0"]))
    assert len(engine.decide().grants) == runs


def test_an_issue_that_the_backlog_does_within_the_hour_is_not_done_again(engine, send, clock):
    send(issue())
    engine.add(task("7", tracker_ref="7"))
    engine.settle(engine.decide().grants[0].id)
    clock.advance(hours=1)
    assert (granted(engine.decide()), standing(engine)) == ([], [])
