"""The wake gate: what wakes the agent now, and what waits for a batch."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from worthwhile.attention.digest.ranking import rank
from worthwhile.attention.digest.rules import Rules
from worthwhile.attention.digest.untrusted import masked
from worthwhile.attention.settings import AttentionSettings
from worthwhile.attention.state import AttentionState, MessageReceived
from worthwhile.core.events import digest


@dataclass(frozen=True)
class Message:
    text: str
    sender: str | None
    kind: str
    at: datetime
    trusted: bool


@dataclass(frozen=True)
class Wake:
    wake: bool
    reason: str | None
    """`trusted`, `critical` or `batch`."""
    messages: tuple[Message, ...]
    """On waking, every waiting message, oldest first. They stay until they are acknowledged."""
    through: int
    """The position to acknowledge once the agent has the messages."""
    waiting: int
    due_at: datetime | None
    """When the batch will wake the agent, if nothing does sooner."""
    away: bool


Admit = Callable[
    [AttentionState, AttentionSettings, Rules, datetime, MessageReceived], MessageReceived
]


def admit(
    state: AttentionState,
    settings: AttentionSettings,
    rules: Rules,
    now: datetime,
    message: MessageReceived,
) -> MessageReceived:
    """Return the message with `wakes` set: why it wakes the agent at once, or None.

    A trusted sender counts only for a `message`, since a result or a digest is not that sender
    speaking.
    """
    trusted = {name.casefold() for name in settings.trusted}
    if message.kind == "message" and (message.sender or "").strip().casefold() in trusted:
        return message.model_copy(update={"wakes": "trusted"})
    text = masked(message.text)
    # An alarm that has just woken the agent does not do so again, or a flapping check would wake it
    # all night.
    last = state.alarms.get(digest(text))
    repeat = last is not None and now - last < settings.batch
    critical = not repeat and any(
        line.raised for line in rank(rules, message.text.splitlines(), now)
    )
    return message.model_copy(update={"text": text, "wakes": "critical" if critical else None})


def admit_to_batch(
    state: AttentionState,
    settings: AttentionSettings,
    rules: Rules,
    now: datetime,
    message: MessageReceived,
) -> MessageReceived:
    """Admit a message, but make a critical one wait too. The notifications ablation uses it."""
    admitted = admit(state, settings, rules, now, message)
    return admitted.model_copy(update={"wakes": None}) if admitted.wakes == "critical" else admitted


def wake(state: AttentionState, settings: AttentionSettings, now: datetime) -> Wake:
    leaves = state.operator_seen and state.operator_seen + settings.away_after
    away = leaves is None or now >= leaves
    if not state.waiting:
        return Wake(False, None, (), 0, 0, None, away)
    oldest = state.waiting[0].at
    # Presence is judged as of the end of the short wait, so that a batch once due stays due.
    due_at = oldest + settings.batch
    if leaves is None or due_at >= leaves:
        due_at = max(due_at, oldest + settings.batch_away)
    reasons = {each.message.wakes for each in state.waiting}
    reason = next((each for each in ("critical", "trusted") if each in reasons), None)
    if reason is None and now < due_at:
        return Wake(False, None, (), 0, len(state.waiting), due_at, away)
    messages = tuple(
        Message(each.text, each.sender, each.kind, at, each.wakes == "trusted")
        for at, each in ((waiting.at, waiting.message) for waiting in state.waiting)
    )
    through = state.waiting[-1].position
    return Wake(True, reason or "batch", messages, through, len(messages), None, away)
