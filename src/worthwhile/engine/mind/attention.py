"""`engine.attention`, and a stateless `focus` that needs no home."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Literal

from worthwhile.attention import gate
from worthwhile.attention.digest.alarms import as_signal
from worthwhile.attention.digest.untrusted import masked
from worthwhile.attention.focus import Controller, Focus, FocusInput, focused
from worthwhile.attention.gate import Wake
from worthwhile.attention.log import Block, blocks
from worthwhile.attention.matching.meaning import Similarity
from worthwhile.attention.matching.naming import alias_from, speaks_of
from worthwhile.attention.source_view import SourceState
from worthwhile.attention.sources import MOST_SOURCES, Label, Labels, SourceLike, registry
from worthwhile.attention.state import (
    AliasLearned,
    FocusShown,
    MessageReceived,
    MessagesDelivered,
    Offered,
    SourceChanged,
    SourceRead,
    SourceRemoved,
    SourcesDeclared,
    SourcesMentioned,
)
from worthwhile.attention.text import ends
from worthwhile.attention.vocabulary import AttentionVocabulary
from worthwhile.core.amounts import Count
from worthwhile.core.errors import InputError
from worthwhile.core.model import Argument
from worthwhile.core.text import storable
from worthwhile.core.times import Instant
from worthwhile.engine.concerns import signals
from worthwhile.engine.mind.attention_registry import (
    find,
    holding,
    known,
    registered,
    views_of,
    watch,
)
from worthwhile.engine.mind.attention_vocabulary import vocabulary
from worthwhile.engine.store.journal import Journal, Turn

MOST_LINES = 10_000
MOST_SIGNALS = 20
LONGEST_RECEIVED = 200_000
Digest = str | Iterable[str]
Sources = Iterable[SourceLike] | SourceLike

_name = Argument("source", Label)
_names = Argument("sources", Labels)
_alias = Argument("alias", Label | None)
_sender = Argument("sender", Label | None)
_key = Argument("key", Label | None)
_kind = Argument("kind", Literal["message", "result", "digest"])
_through = Argument("through", Count)
_now = Argument("now", Instant | None)
_take_signal = partial(signals.take, crossing=None)


def focus(
    message: str,
    *,
    sources: Sources = (),
    digest: Digest = (),
    now: datetime | str | None = None,
    similarity: Similarity | None = None,
) -> Focus:
    """Return the sources to read for a message and the digest lines to raise. Stores nothing."""
    watched = [watch(source) for source in registry(sources)]
    moment = _now(now) or datetime.now(UTC)
    return focused(
        FocusInput(
            _text(message), watched, lines_of(digest), moment, vocabulary(), similarity=similarity
        )
    )


class Attention:
    """Tells an agent which sources to read for a message, and when to wake for new ones."""

    def __init__(
        self,
        journal: Journal,
        signal: Callable[..., None] = _take_signal,
        controller: Controller = focused,
        admit: gate.Admit = gate.admit,
    ) -> None:
        self._signal = signal
        self._admit = admit
        self._journal = journal
        self._controller = controller

    def declare(self, sources: Sources) -> int:
        """Add sources, or replace those of the same name. Return how many were new or changed."""
        given = registry(sources)
        with self._journal.writing() as turn:
            present = turn.state.attention.sources
            if len(present.keys() | {each.name for each in given}) > MOST_SOURCES:
                raise InputError(f"a home holds at most {MOST_SOURCES:,} sources; remove some")
            new = tuple(each for each in given if present.get(each.name) != each)
            if new:
                turn.record(SourcesDeclared(sources=new))
            return len(new)

    def remove(self, source: str) -> None:
        """Remove a declared source."""
        with self._journal.writing() as turn:
            name = find(turn, _name(source)).name
            if name not in turn.state.attention.sources:
                raise InputError(f"{name} was not declared, so it cannot be removed")
            turn.record(SourceRemoved(name=name))

    def sources(self) -> tuple[SourceState, ...]:
        """Return each registered source, with its status, last change and last mention."""
        with self._journal.reading() as turn:
            fresh_for = turn.state.settings.attention.fresh_for
            return tuple(
                SourceState(
                    each.source,
                    each.status(turn.now, fresh_for),
                    each.changed_at,
                    each.mention.at if each.mention else None,
                )
                for each in views_of(turn, registered(turn).values())
            )

    def changed(self, source: str) -> None:
        """Record that a source has just changed. A file's changes are noticed without this."""
        with self._journal.writing() as turn:
            turn.record(SourceChanged(name=find(turn, _name(source)).name))

    def focus(
        self,
        message: str,
        *,
        digest: Digest = (),
        sources: Sources | None = None,
        similarity: Similarity | None = None,
    ) -> Focus:
        """Return and log the focus block for a message. `sources` replace the registered ones."""
        message, lines = _text(message), lines_of(digest)
        given = None if sources is None else {each.name: each for each in registry(sources)}
        with self._journal.reading() as turn:
            settings = turn.state.settings.attention
            given = registered(turn) if given is None else given
            watched = views_of(turn, given.values())
            lessons, known_words = turn.state.attention.lessons(), _vocabulary(turn)
        # Outside the lock, as loading a model for `similarity` can take seconds.
        result = self._controller(
            FocusInput(
                message, watched, lines, turn.now, known_words, settings, similarity, lessons
            )
        )
        if not settings.enabled:
            return result
        offered = tuple(Offered(source=given[s.name], words=s.words) for s in result.sources)
        brief = ends(masked(ends(message, 4000)), 400)
        with self._journal.writing() as turn:
            turn.record(FocusShown(message=brief, offered=offered, text=result.text))
            block = turn.state.position
            raised = [line for line in result.digest if line.raised and settings.signals]
            for line in raised[:MOST_SIGNALS]:
                signal = signals.Signal.read(as_signal(line))
                if signals.is_news(turn, signal):
                    self._signal(turn, signal, block)
        return result

    def read(self, source: str) -> None:
        """Record that the agent has read this source, and whether the last block suggested it."""
        with self._journal.writing() as turn:
            name, state = find(turn, _name(source)).name, turn.state.attention
            suggested = any(each.source.name == name for each in state.offered)
            turn.record(SourceRead(name=name, suggested=suggested), *filter(None, [state.block]))

    def opened(self, path: str) -> tuple[str, ...]:
        """Record that the agent has read this file. Return the sources that it belongs to."""
        with self._journal.reading() as turn:
            names = holding(turn, _text(path, "path"))
        for name in names:
            self.read(name)
        return names

    def spoke(self, reply: str = "", *, sources: Sequence[str] = ()) -> tuple[str, ...]:
        """Record the agent's reply. Return `sources` and the others that the reply mentions."""
        reply, names = ends(_text(reply, "reply"), 20_000), _names(sources)
        with self._journal.writing() as turn:
            state = turn.state.attention
            named = {find(turn, name).name for name in names}
            linking = {each.source.name: each.words for each in state.offered}
            # A source that was offered and then read counts as mentioned, even by a bare "$42".
            named |= linking.keys() & set(state.read)
            every = views_of(turn, known(turn).values())
            lexicon = _vocabulary(turn).lexicon
            named |= speaks_of(reply, [each.source for each in every], linking, lexicon)
            marks = {each.source.name: each.mark for each in every if each.source.name in named}
            if marks:
                turn.record(SourcesMentioned(marks=marks))
            return tuple(marks)

    def correct(self, message: str, source: str, *, alias: str | None = None) -> str:
        """Record that the message was about `source`, and return the alias learned from it."""
        with self._journal.reading() as turn:
            known_words = _vocabulary(turn)
        learned = (_alias(alias) or alias_from(masked(_text(message)), known_words)).lower()
        if not any(each.isalnum() for each in learned):
            raise InputError("message: has no words to learn an alias from")
        with self._journal.writing() as turn:
            name = find(turn, _name(source)).name
            if turn.state.attention.aliases.get(learned) != name:
                turn.record(AliasLearned(name=name, alias=learned))
        return learned

    def log(self) -> tuple[Block, ...]:
        """Return every focus block, oldest first, with what the agent then read."""
        return blocks(self._journal.export())

    def receive(
        self, text: str, *, sender: str | None = None, kind: str = "message", key: str | None = None
    ) -> Wake:
        """Queue a message and return whether to wake the agent. A repeated `key` is ignored."""
        text = _text(text, "text")
        if len(text) > LONGEST_RECEIVED:
            raise InputError(f"text: is longer than {LONGEST_RECEIVED:,} characters; split it")
        lines_of(text)
        message = MessageReceived(
            text=text, sender=_sender(sender), kind=_kind(kind), key=_key(key), wakes=None
        )
        with self._journal.writing() as turn:
            state, settings = turn.state.attention, turn.state.settings.attention
            if message.key not in state.keys:
                rules = _vocabulary(turn).rules
                turn.record(self._admit(state, settings, rules, turn.now, message))
            return gate.wake(state, settings, turn.now)

    def due(self) -> Wake:
        """Return whether to wake the agent now. Nothing is written."""
        with self._journal.reading() as turn:
            return gate.wake(turn.state.attention, turn.state.settings.attention, turn.now)

    def acknowledge(self, through: int) -> None:
        """Mark the messages of a wake as delivered. `through` is the number that it gave."""
        with self._journal.writing() as turn:
            if _through(through) > turn.state.position:
                raise InputError(f"through: no wake gave the number {through}")
            if any(each.position <= through for each in turn.state.attention.waiting):
                turn.record(MessagesDelivered(through=through))


def _vocabulary(turn: Turn) -> AttentionVocabulary:
    return vocabulary(turn.state.settings.attention.vocabulary)


def _text(value: object, name: str = "message") -> str:
    if not isinstance(value, str):
        raise InputError(f"{name}: should be text (got {type(value).__name__})")
    return storable(value)


def lines_of(digest: Digest) -> list[str]:
    if isinstance(digest, str):
        digest = digest.splitlines()
    if not isinstance(digest, Iterable):
        raise InputError("digest: should be text, or a list of lines")
    lines = [text for each in digest if (text := _text(each, "digest").strip())]
    if len(lines) > MOST_LINES:
        raise InputError(f"digest: has more than {MOST_LINES:,} lines; split it")
    return lines
