"""Webhooks at a real server, each authenticated as its sender can."""

import hashlib
import hmac
import json
import time
from urllib.parse import urlencode

import pytest

from worthwhile import Engine, InputError
from worthwhile.adapters.webhooks.signatures import secrets_in
from worthwhile.web.tokens import Tokens

from support import NOON, granted, head
from support.alerts import entry, group, issue, sample
from support.web import read, serving

ROUTE = "/api/v1/signal"
SECRETS = {name: f"{name}-secret-0123456789" for name in ("github", "grafana", "sentry")}
CRITICAL = group(entry())
FATAL = sample("sentry")[0]
FATAL["data"]["event"]["level"] = "fatal"
SIGNED = {
    "github": (issue(labels=["critical"]), "X-Hub-Signature-256", "sha256="),
    "grafana": (CRITICAL | {"orgId": 1}, "X-Grafana-Alerting-Signature", ""),
    "sentry": (FATAL, "Sentry-Hook-Signature", ""),
}


@pytest.fixture
def server(engine, home, clock):
    with serving(home, clock=clock, webhook_secrets=SECRETS) as server:
        yield server


@pytest.fixture
def scout(server):
    token = Tokens(server.site.home).issue("agent", "scout")[1]
    return lambda name, body: server.post(f"/api/v1/{name}", token, json=body)


def signed(sender, content, prefix=b""):
    _, header, scheme = SIGNED[sender]
    right = hmac.new(SECRETS[sender].encode(), prefix + content, hashlib.sha256).hexdigest()
    return {"content": content, "headers": {header: scheme + right}}


def is_urgent(answer):
    assert answer.status_code == 200, answer.text
    return answer.json()["concerns"][0]["urgent"]


def test_a_signature_must_be_of_the_raw_body_and_from_that_sender(server, engine):
    before = head(engine)
    for sender, (body, _, _) in SIGNED.items():
        request = signed(sender, json.dumps(body).encode())
        assert (
            server.post(ROUTE, **request | {"content": request["content"] + b" "}).status_code
            == 401
        )
        assert (
            server.post(ROUTE, **signed(sender, json.dumps(CRITICAL).encode())).status_code == 403
        )
        assert server.post(ROUTE, **signed(sender, b'{"key": "a"}')).status_code == 422
    assert server.post(ROUTE, json=CRITICAL).status_code == 401
    assert head(engine) == before
    for sender, (body, _, _) in SIGNED.items():
        assert is_urgent(server.post(ROUTE, **signed(sender, json.dumps(body).encode())))


def test_github_may_send_a_form_and_a_ping(server):
    form = urlencode({"payload": json.dumps(SIGNED["github"][0])}).encode()
    assert is_urgent(server.post(ROUTE, **signed("github", form)))
    assert server.post(ROUTE, **signed("github", b'{"zen": "Hello"}')).json()["notes"]


def test_grafanas_timestamp_is_signed_and_must_be_recent(server):
    for age, status in ((3600, 401), (0, 200)):
        stamp = str(int(time.time()) - age)
        request = signed("grafana", json.dumps(SIGNED["grafana"][0]).encode(), f"{stamp}:".encode())
        request["headers"]["X-Grafana-Alerting-Timestamp"] = stamp
        assert server.post(ROUTE, **request).status_code == status


def test_a_missing_or_short_secret_is_named(engine, home):
    with serving(home) as bare:
        assert "WORTHWHILE_SENTRY_SECRET" in bare.post(ROUTE, **signed("sentry", b"{}")).text
    with pytest.raises(InputError, match="WORTHWHILE_GITHUB_SECRET"):
        secrets_in({"WORTHWHILE_GITHUB_SECRET": "short"})


def test_an_alerts_token_is_a_bearer_or_a_password_and_can_do_nothing_else(server):
    token = server.issue("alerts")
    assert is_urgent(server.post(ROUTE, token, json=CRITICAL))
    assert is_urgent(server.post(ROUTE, json=CRITICAL, auth=("anyone", token)))
    assert server.post(ROUTE, json=CRITICAL, auth=("anyone", "wrong")).status_code == 401
    assert server.post(ROUTE, server.issue("viewer"), json=CRITICAL).status_code == 403
    assert server.post(ROUTE, token, json={"key": "a"}).status_code == 422
    assert server.post("/api/v1/decide", token).status_code == 403
    assert server.post("/sign-in", data={"token": token}).status_code == 401


def test_an_agent_cannot_declare_an_emergency_unless_it_is_allowed(scout, engine, home, clock):
    assert scout("signal", {"key": "db", "urgent": True}).status_code == 403
    assert not is_urgent(scout("signal", CRITICAL))
    assert granted(engine.decide()) == []
    Engine.open(home, clock=clock, concerns={"urgent_agents": ["scout"]}).close()
    assert scout("signal", {"key": "db", "urgent": True}).json()["status"] == "open"
    assert is_urgent(scout("signal", CRITICAL))


def test_an_agent_can_resolve_its_own_concern_but_not_silence_a_monitor(scout, engine, send):
    scout("signal", {"key": "mine"})
    assert scout("resolve", {"key": "mine"}).json()["status"] == "resolved"
    (alert,) = send(CRITICAL).concerns
    assert scout("resolve", {"key": alert.key}).status_code == 403
    assert (
        scout("signal", {"key": alert.key, "source": "alertmanager", "value": 0}).status_code == 403
    )
    assert scout("add", {"tasks": [{"id": alert.action_id, "value": 0}]}).status_code == 403
    assert scout("signal", group(entry(until=NOON))).json()["cleared"] == 0
    assert granted(engine.decide()) == [alert.action_id]


def test_the_operator_resolves_from_the_page(server, engine, send):
    (alert,) = send(CRITICAL).concerns
    assert "open urgent" in read(server, "/concerns")
    assert server.post("/concerns/resolve", data={"key": alert.key}).status_code == 401
    assert server.post("/concerns/resolve", server.token, data={"key": alert.key}).is_redirect
    assert "Cause gone, saysoperator" in read(server, "/concerns/one", key=alert.key)


def test_an_agent_cannot_refute_an_alert_or_take_its_place(scout, engine, send):
    (alert,) = send(CRITICAL).concerns
    scout("add", {"tasks": [{"id": "mine", "concern": alert.key, "value": 5000}]})
    assert scout("refute", {"key": alert.key, "evidence": "task:mine"}).status_code == 403
    urgent, own = engine.decide().grants
    engine.settle(own.id)
    assert (urgent.task_id, engine.concerns()[0].status) == (alert.action_id, "open")


@pytest.mark.parametrize("action", [{"not_before": "2027-01-01"}, {"id": "mine"}])
@pytest.mark.parametrize("sources", ["a", "ab"])
def test_an_emergency_does_not_inherit_an_agents_action(scout, engine, action, sources):
    scout("add", {"tasks": [{"id": "mine", "not_before": "2027-01-01"}]})
    for source in sources:
        assert scout("signal", {"key": "db", "source": source, "action": action}).is_success
    engine.signal("db", source="pager", urgent=True)
    (grant,) = engine.decide().grants
    assert engine.task(grant.task_id).title == "Look into db"
