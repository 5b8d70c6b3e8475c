"""The webhooks of Alertmanager and of Grafana, which has adopted its format."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from worthwhile.adapters.webhooks.common import Part, key_of, order_of, severity_of, text_of
from worthwhile.core.alerts import Alert, AlertTerms, WebhookBody
from worthwhile.core.events import canonical, digest
from worthwhile.core.model import validated

ALERTMANAGER, GRAFANA = "alertmanager", "grafana"
# Grafana sends these with the labels of a rule that it could not evaluate.
_NOT_EVALUATED = ("DatasourceError", "DatasourceNoData")


class _Entry(Part):
    status: Literal["firing", "resolved"]
    labels: dict[str, str]
    annotations: dict[str, str] = Field(default_factory=dict)
    fingerprint: str = ""
    starts_at: datetime | None = Field(None, alias="startsAt")
    ends_at: datetime | None = Field(None, alias="endsAt")
    generator: str = Field("", alias="generatorURL")
    panel: str = Field("", alias="panelURL")
    dashboard: str = Field("", alias="dashboardURL")
    figures: str = Field("", alias="valueString")

    @property
    def name(self) -> str:
        return self.labels.get("alertname", "alert")


class _Group(Part):
    alerts: list[_Entry]
    truncated: int = Field(0, alias="truncatedAlerts")


def sender_of(body: Mapping[str, Any]) -> str | None:
    if "alerts" not in body or not body.keys() & {"groupKey", "receiver", "version", "status"}:
        return None
    return GRAFANA if "orgId" in body else ALERTMANAGER


def read(body: Mapping[str, Any], sender: str) -> WebhookBody:
    group = validated(_Group, body)
    real = [each for each in group.alerts if (sender, each.name) != (GRAFANA, "TestAlert")]
    notes = ["a test notification is no alert"] if len(real) < len(group.alerts) else []
    if group.truncated:
        notes.append(f"the sender left {group.truncated:,} out; raise its max_alerts")
    return WebhookBody(sender, tuple(_alert(each, sender) for each in real), tuple(notes))


def _alert(entry: _Entry, sender: str) -> Alert:
    labels, firing = entry.labels, entry.status == "firing"
    notes = {name: text for name, text in entry.annotations.items() if not name.startswith("__")}
    said = notes.pop("summary", "")
    summary = f"{entry.name}: {said}" if said else f"{entry.name} {labels.get('instance', '')}"
    severity = next((word for name, word in labels.items() if name.lower() == "severity"), "")
    if sender == GRAFANA and entry.name in _NOT_EVALUATED:
        summary, severity = f"Grafana cannot evaluate {labels.get('rulename', 'a rule')}", "warning"
    links = [notes.pop("runbook_url", ""), entry.panel or entry.dashboard, entry.generator]
    about = [notes.pop("description", ""), *(f"{name}: {text}" for name, text in notes.items())]
    subject = {name: value for name, value in labels.items() if name.lower() != "severity"}
    return Alert(
        key=key_of(sender, entry.fingerprint or digest(canonical(labels))[:16]),
        sender=sender,
        firing=firing,
        **severity_of(severity),
        text=text_of(summary, links, labels, "\n".join(filter(None, [*about, entry.figures]))),
        terms=AlertTerms(
            order=order_of(entry.starts_at, None if firing else entry.ends_at),
            reminds=True,
            subject=digest(canonical(subject))[:16],
        ),
    )
