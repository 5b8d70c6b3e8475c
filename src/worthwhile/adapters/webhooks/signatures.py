"""Checking the HMAC signatures with which GitHub, Grafana and Sentry sign their webhooks."""

import hashlib
import hmac
from collections.abc import Mapping
from datetime import datetime

from worthwhile.core.errors import InputError

SHORTEST_SECRET = 16
# How many seconds a signed timestamp may be out by.
LEEWAY = 600
HEADERS = {
    "github": "X-Hub-Signature-256",
    "grafana": "X-Grafana-Alerting-Signature",
    "sentry": "Sentry-Hook-Signature",
}
TIMESTAMP = "X-Grafana-Alerting-Timestamp"
VARIABLES = {sender: f"WORTHWHILE_{sender.upper()}_SECRET" for sender in HEADERS}


class BadSignatureError(Exception):
    """A request claims to be signed by a sender, and is not."""


def secrets_in(env: Mapping[str, str]) -> dict[str, str]:
    """Return the secret of each sender that has one."""
    found = {sender: env[name].strip() for sender, name in VARIABLES.items() if env.get(name)}
    for sender, secret in found.items():
        if len(secret) < SHORTEST_SECRET:
            raise InputError(f"{VARIABLES[sender]}: should be {SHORTEST_SECRET} or more characters")
    return found


def signer(
    headers: Mapping[str, str], body: bytes, secrets: Mapping[str, str], now: datetime
) -> str | None:
    """Return the sender that has signed the raw body, or None if there is no signature."""
    sender = next((each for each, header in HEADERS.items() if header in headers), None)
    if sender is None:
        return None
    if sender not in secrets:
        raise BadSignatureError(f"the server was started without {VARIABLES[sender]}")
    if sender == "grafana" and (stamp := headers.get(TIMESTAMP)):
        if not (
            stamp.isdecimal() and len(stamp) < 16 and abs(int(stamp) - now.timestamp()) < LEEWAY
        ):
            raise BadSignatureError(f"{TIMESTAMP} is not the present time")
        body = f"{stamp}:".encode() + body
    right = hmac.new(secrets[sender].encode(), body, hashlib.sha256).hexdigest()
    given = headers[HEADERS[sender]].strip().lower().removeprefix("sha256=")
    if not hmac.compare_digest(right.encode(), given.encode()):
        raise BadSignatureError(f"{HEADERS[sender]} does not match {VARIABLES[sender]}")
    return sender
