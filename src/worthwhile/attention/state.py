"""Attention's events, and the state that is built from them."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from worthwhile.attention.sources import Source
from worthwhile.core.events import Event, Fact, digest
from worthwhile.core.model import Frozen
from worthwhile.core.times import from_micros

REMEMBERED = 200
"""How many alarms, and how many message keys, are kept to detect repeats."""
MOST_LESSONS = 40
"""How many messages are kept for each source, of those after which it was read."""
MOST_TAUGHT = 2
"""A turn that reads more sources than this is browsing, and teaches nothing."""
ANSWERED_WITHIN = timedelta(minutes=10)
"""A later read is not taken to answer the message."""
_GRANTS = ("resource_granted", "task_", "grant_expired")
# The engine's built-in sources, and the prefixes of the event types that change each.
OWN_EVENTS = {
    "budget": (*_GRANTS, "hold_raised", "envelope_opened", "spending_", "quota_reached"),
    "tasks": (*_GRANTS, "candidate_seen", "priority_changed"),
    "concerns": ("concern_", "signal_"),
}


class SourcesDeclared(Fact):
    TYPE = "sources_declared"
    STIMULUS = True

    sources: tuple[Source, ...]


class SourceRemoved(Fact):
    TYPE = "source_removed"
    STIMULUS = True

    name: str


class SourceChanged(Fact):
    TYPE = "source_changed"
    STIMULUS = True

    name: str


class SourcesMentioned(Fact):
    TYPE = "sources_mentioned"
    STIMULUS = True

    marks: dict[str, str]
    """The fingerprint of each source when the agent mentioned it, by name."""


class SourceRead(Fact):
    TYPE = "source_read"
    STIMULUS = True

    name: str
    suggested: bool


class AliasLearned(Fact):
    TYPE = "alias_learned"
    STIMULUS = True

    name: str
    alias: str


class Offered(Frozen):
    source: Source
    words: tuple[str, ...]


class FocusShown(Fact):
    TYPE = "focus_shown"

    message: str
    """The beginning and end of the message, with secrets masked."""
    offered: tuple[Offered, ...]
    text: str


class MessageReceived(Fact):
    TYPE = "message_received"
    STIMULUS = True

    text: str
    sender: str | None
    kind: str
    key: str | None
    wakes: str | None
    """Why it cannot wait: `trusted` or `critical`."""


class MessagesDelivered(Fact):
    TYPE = "messages_delivered"
    STIMULUS = True

    through: int


@dataclass(frozen=True)
class Mention:
    at: datetime
    mark: str


@dataclass(frozen=True)
class Waiting:
    position: int
    at: datetime
    message: MessageReceived


@dataclass
class LatestTurn:
    """The latest block's message, and the sources that were read in answer to it."""

    message: str
    at: datetime
    suggested: list[str] = field(default_factory=list)
    unsuggested: list[str] = field(default_factory=list)

    def taught(self) -> list[str]:
        """Return the sources that the message was about.

        If the agent looked beyond what it was offered, then that did not hold the answer.
        """
        names = self.unsuggested or self.suggested
        return names if len(names) <= MOST_TAUGHT and self.message.strip() else []


@dataclass
class AttentionState:
    sources: dict[str, Source] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)
    """The name that each learned alias stands for."""
    changed: dict[str, datetime] = field(default_factory=dict)
    mentions: dict[str, Mention] = field(default_factory=dict)
    block: int = 0
    """The position of the latest block."""
    offered: tuple[Offered, ...] = ()
    read: list[str] = field(default_factory=list)
    """The sources that the agent has read since the latest block."""
    asked: LatestTurn | None = None
    taught: dict[str, list[str]] = field(default_factory=dict)
    """By a source's name, the messages of earlier turns that it answered, oldest first."""
    waiting: list[Waiting] = field(default_factory=list)
    operator_seen: datetime | None = None
    alarms: dict[str, datetime] = field(default_factory=dict)
    keys: dict[str, datetime] = field(default_factory=dict)

    def apply(self, fact: Fact, event: Event) -> None:
        match fact:
            case SourcesDeclared():
                self.sources |= {source.name: source for source in fact.sources}
            case SourceRemoved():
                del self.sources[fact.name]
                self.mentions.pop(fact.name, None)
                self.taught, self.asked = self.lessons(), None
                self.taught.pop(fact.name, None)
            case SourceChanged():
                self.changed[fact.name] = from_micros(event.at)
                self._outdate(fact.name)
            case SourcesMentioned():
                at = from_micros(event.at)
                self.mentions |= {name: Mention(at, mark) for name, mark in fact.marks.items()}
            case SourceRead():
                self._note_read(fact, from_micros(event.at))
            case AliasLearned():
                self.aliases[fact.alias] = fact.name
            case FocusShown():
                self.block, self.offered, self.read = event.position, fact.offered, []
                self.taught = self.lessons()
                self.asked = LatestTurn(fact.message, from_micros(event.at))
            case MessageReceived():
                self._receive(Waiting(event.position, from_micros(event.at), fact))
            case MessagesDelivered():
                self.waiting = [each for each in self.waiting if each.position > fact.through]
            case _:
                self._follow_engine(event)

    def lessons(self) -> dict[str, list[str]]:
        """Return `taught`, with what the latest turn teaches. A message's last answer stands."""
        if self.asked is None or not (names := self.asked.taught()):
            return self.taught
        message = self.asked.message
        lessons = {name: [m for m in kept if m != message] for name, kept in self.taught.items()}
        return lessons | {name: [*lessons.get(name, ()), message][-MOST_LESSONS:] for name in names}

    def _note_read(self, read: SourceRead, at: datetime) -> None:
        if read.name in self.read:
            return
        self.read = [*self.read, read.name]
        if self.asked and at - self.asked.at <= ANSWERED_WITHIN:
            (self.asked.suggested if read.suggested else self.asked.unsuggested).append(read.name)

    def _follow_engine(self, event: Event) -> None:
        for name, types in OWN_EVENTS.items():
            if event.type.startswith(types):
                self.changed[name] = from_micros(event.at)
                self._outdate(name)

    def _outdate(self, name: str) -> None:
        # Marked here, not by comparing times, because two events can have the same time.
        if mention := self.mentions.get(name):
            self.mentions[name] = Mention(mention.at, "outdated")

    def _receive(self, waiting: Waiting) -> None:
        self.waiting.append(waiting)
        message = waiting.message
        if message.wakes == "trusted":
            self.operator_seen = waiting.at
        if message.wakes == "critical":
            _remember(self.alarms, digest(message.text), waiting.at)
        if message.key is not None:
            _remember(self.keys, message.key, waiting.at)


def _remember(recent: dict[str, datetime], key: str, at: datetime) -> None:
    recent.pop(key, None)
    recent[key] = at
    if len(recent) > REMEMBERED:
        del recent[next(iter(recent))]
