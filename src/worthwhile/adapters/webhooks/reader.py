"""Recognising a webhook's body by its content, and reading its alerts."""

import json
from collections.abc import Mapping
from typing import Any

from worthwhile.adapters.webhooks import alertmanager, github, sentry
from worthwhile.core.alerts import WebhookBody
from worthwhile.core.errors import InputError
from worthwhile.core.model import located

LARGEST_BODY = 2**20
_READERS = (alertmanager, sentry, github)


def json_object(text: str | bytes) -> dict[str, Any]:
    if len(text) > LARGEST_BODY:
        raise InputError("should be at most 1 MiB")
    try:
        fields = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"is not JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError(
            'should be a JSON object: a webhook, or such as {"key": "disk", "source": "cron"}'
        )
    return fields


def webhook_in(body: Mapping[str, Any]) -> WebhookBody | None:
    """Return the alerts in a body, or None if no known sender has written it."""
    if isinstance(body.get("key"), str):
        return None  # It is a plain signal.
    for reader in _READERS:
        if sender := reader.sender_of(body):
            with located(f"a webhook from {sender}"):
                webhook: WebhookBody = reader.read(body, sender)
            return webhook
    return None


def read_webhook(body: Mapping[str, Any] | str | bytes) -> WebhookBody:
    """Read a webhook from Alertmanager, Grafana, GitHub or Sentry, for `Engine.take_alerts`."""
    webhook = webhook_in(body if isinstance(body, Mapping) else json_object(body))
    if webhook is None:
        raise InputError("this is no webhook from Alertmanager, Grafana, GitHub or Sentry")
    return webhook
