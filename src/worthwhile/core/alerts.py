"""Alerts from monitoring systems, in one form for every sender."""

from dataclasses import dataclass
from typing import Literal

from worthwhile.core.model import Frozen
from worthwhile.core.task import Id, Line

Level = Literal["critical", "high", "medium", "low", "none"]
TEXT_KEPT = 2000


class ListedAs(Frozen):
    """How a backlog would name the issue that an alert is about."""

    task_ids: tuple[Line, ...]
    tracker_refs: tuple[Line, ...]


class AlertTerms(Frozen):
    """What tells one report of an alert from another, and ties the alert to other work."""

    order: float | None = None
    """Its place among its sender's reports on this key. Deliveries can be late, or repeated."""
    reminds: bool = False
    """Whether its sender repeats it for as long as it fires."""
    is_edit: bool = False
    """True if it only changes the description, and so does not show that a fix has failed."""
    is_sample: bool = False
    """True if it is one occurrence among many, which need not each be recorded."""
    subject: str | None = None
    """Shared by alerts that differ only in severity."""
    labels: tuple[Line, ...] = ()
    issue: ListedAs | None = None


class Alert(Frozen):
    """One report that an alert is firing, or has stopped."""

    key: Id
    sender: Id
    firing: bool
    severity: str = ""
    """The sender's own word, in lower case."""
    level: Level = "medium"
    text: str = ""
    """A summary on the first line, and then its links, labels and description."""
    terms: AlertTerms = AlertTerms()


@dataclass(frozen=True)
class WebhookBody:
    """What one webhook body holds."""

    sender: str
    alerts: tuple[Alert, ...]
    notes: tuple[str, ...] = ()
    """What was left out, and why."""
