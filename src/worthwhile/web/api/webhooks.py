"""Taking a monitoring system's webhook at the route for signals."""

from base64 import b64decode
from contextlib import suppress
from datetime import UTC, datetime
from urllib.parse import parse_qs

from fastapi import HTTPException, Request

from worthwhile.adapters.webhooks.reader import json_object, webhook_in
from worthwhile.adapters.webhooks.signatures import BadSignatureError, signer
from worthwhile.core.alerts import WebhookBody
from worthwhile.core.errors import InputError
from worthwhile.engine import AgentAccess
from worthwhile.rpc.agent import DEFAULT_NAME
from worthwhile.rpc.responses import AlertsResponse, ConcernResponse
from worthwhile.web import guards
from worthwhile.web.site import OpenMind
from worthwhile.web.tokens import Token

SIGNED = "signed"
"""The id of the token that stands for a good signature. Its name is the sender's."""


async def sender_token(request: Request) -> Token | None:
    """Return a request's token: a bearer's, the password of basic authentication, or a signer's."""
    if token := guards.bearer(request) or _basic(request):
        return token
    secrets = guards.site_of(request).webhook_secrets
    try:
        sender = signer(request.headers, await request.body(), secrets, datetime.now(UTC))
    except BadSignatureError as error:
        raise HTTPException(401, str(error)) from None
    return Token(id=SIGNED, role="alerts", mind=None, name=sender) if sender else None


def _basic(request: Request) -> Token | None:
    scheme, _, encoded = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "basic":
        return None
    with suppress(ValueError):
        password = b64decode(encoded).decode().partition(":")[2]
        if token := guards.site_of(request).token(password.strip()):
            return token
    raise HTTPException(401, "the password should be a token, and is unknown or revoked")


def webhook_of(body: bytes, token: Token) -> WebhookBody | None:
    """Return the alerts in a body, or None if it is to be taken as an ordinary signal."""
    if body.startswith(b"payload="):
        # GitHub sends a form, unless it is told otherwise.
        body = parse_qs(body.decode(errors="replace")).get("payload", [""])[0].encode()
    try:
        fields = json_object(body)
    except InputError:
        fields = {}
    webhook = webhook_in(fields)
    if token.role == "alerts" and webhook is None:
        raise InputError("the body is no webhook from Alertmanager, Grafana, GitHub or Sentry")
    if token.id == SIGNED and webhook and webhook.sender != token.name:
        raise HTTPException(403, f"the body is from {webhook.sender}, but {token.name} signed it")
    return webhook


def take(webhook: WebhookBody, token: Token, open_mind: OpenMind) -> AlertsResponse:
    open_mind.engine.settings.refuse_if_fork("takes alerts")
    is_agent, name = token.role == "agent", token.name or DEFAULT_NAME
    taker = AgentAccess(open_mind.journal, name) if is_agent else open_mind.engine
    taken = taker.take_alerts(webhook.alerts)
    concerns = [ConcernResponse.of(each) for each in taken.concerns]
    return AlertsResponse.of(taken, sender=webhook.sender, notes=webhook.notes, concerns=concerns)
