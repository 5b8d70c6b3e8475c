"""Sentry's webhooks: issue alerts, changes to an issue, and metric alerts."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import AliasPath, Field

from worthwhile.adapters.webhooks.common import Part, key_of, order_of, severity_of, text_of
from worthwhile.core.alerts import Alert, AlertTerms, WebhookBody
from worthwhile.core.model import validated

SENTRY = "sentry"
_OVER = ("resolved", "ignored", "archived")


class _Problem(Part):
    title: str = ""
    level: str = "error"
    culprit: str = ""
    web_url: str = ""


class _Event(_Problem):
    issue_id: str
    message: str = ""
    at: datetime | None = Field(None, alias="datetime")
    tags: list[tuple[str | None, str | None] | None] = Field(default_factory=list)


class _Issue(_Problem):
    id: str
    status: str = ""
    permalink: str = ""
    first_seen: datetime | None = Field(None, alias="firstSeen")


class _Incident(Part):
    rule: str = Field(validation_alias=AliasPath("alert_rule", "id"))
    title: str = ""
    date_started: datetime | None = None
    date_closed: datetime | None = None


class _Data(Part):
    event: _Event | None = None
    triggered_rule: str = ""
    issue: _Issue | None = None
    metric_alert: _Incident | None = None
    description_text: str = ""
    web_url: str = ""


class _Body(Part):
    action: str
    data: _Data


def sender_of(body: Mapping[str, Any]) -> str | None:
    return SENTRY if "action" in body and isinstance(body.get("data"), dict) else None


def read(body: Mapping[str, Any], sender: str) -> WebhookBody:
    told = validated(_Body, body)
    if told.data.event:
        alert = _of_event(told.data.event, told.data.triggered_rule)
    elif told.data.metric_alert:
        alert = _of_incident(told.data.metric_alert, told)
    elif told.data.issue and "comment" not in body["data"]:
        alert = _of_issue(told.data.issue, told.action)
    else:
        return WebhookBody(sender, (), ("it is no issue alert, issue or metric alert",))
    return WebhookBody(sender, (alert,))


def _of_event(event: _Event, rule: str) -> Alert:
    tags = {name: value for name, value in filter(None, event.tags) if name and value}
    labels = {"rule": rule, "culprit": event.culprit, **tags}
    return Alert(
        key=key_of(SENTRY, "issue", event.issue_id),
        sender=SENTRY,
        firing=True,
        **severity_of(event.level),
        text=text_of(event.title or event.message, [event.web_url], labels, event.message),
        terms=AlertTerms(order=order_of(event.at), is_sample=True),
    )


def _of_issue(issue: _Issue, action: str) -> Alert:
    labels = {"culprit": issue.culprit, "level": issue.level}
    # No time is sent for a change of status, and the issue's last sighting may be out of date.
    order = order_of(issue.first_seen) if action == "created" else None
    is_over = action in _OVER or issue.status in _OVER
    return Alert(
        key=key_of(SENTRY, "issue", issue.id),
        sender=SENTRY,
        firing=not is_over,
        **severity_of(issue.level),
        text=text_of(issue.title, [issue.web_url or issue.permalink], labels),
        terms=AlertTerms(order=order, is_edit=action not in ("created", "unresolved")),
    )


def _of_incident(incident: _Incident, told: _Body) -> Alert:
    return Alert(
        key=key_of(SENTRY, "metric", incident.rule),
        sender=SENTRY,
        firing=told.action != "resolved",
        **severity_of(told.action),
        text=text_of(incident.title, [told.data.web_url], {}, told.data.description_text),
        terms=AlertTerms(order=order_of(incident.date_started, incident.date_closed)),
    )
