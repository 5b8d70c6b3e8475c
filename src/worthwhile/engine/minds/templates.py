"""A home's templates. They have a stream of their own, which belongs to no mind."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import replace
from typing import Any

from worthwhile.core.errors import InputError, NotFoundError
from worthwhile.core.model import suggestion
from worthwhile.engine.home import SLUG, Home, expire_leases, open_ledger
from worthwhile.engine.journal import Clock, Journal, Turn
from worthwhile.engine.minds.editor import Editor
from worthwhile.persona.examples import EXAMPLES
from worthwhile.persona.personality import Personality
from worthwhile.persona.versions import Template, TemplateSaved, Version

STREAM = "_templates"


@contextmanager
def turn_at(home: Home, clock: Clock | None, *, write: bool = False) -> Iterator[Turn]:
    """One turn of a stream, with its settings left as they are."""
    with closing(open_ledger(home, create=write)) as ledger:
        journal = Journal(ledger, clock or ledger.now, expire_leases)
        with journal.writing() if write else journal.reading() as turn:
            yield turn


class TemplateEditor(Editor):
    """A template that does not exist yet is created by its first change."""

    def __init__(self, home: Home, name: str, clock: Clock | None) -> None:
        self.name = str(name).strip().lower()
        if not SLUG.fullmatch(self.name):
            raise InputError(
                f"template: should be up to 63 letters, digits, - and _ (got {name!r})"
            )
        self._home, self._clock = home, clock

    def _turn(self, *, write: bool = False) -> AbstractContextManager[Turn]:
        return turn_at(replace(self._home, mind=STREAM), self._clock, write=write)

    def _positions(self, turn: Turn) -> Sequence[int]:
        return turn.state.persona.templates.get(self.name, ())

    def _fact(self, version: Version, /, **fields: Any) -> TemplateSaved:
        return TemplateSaved(name=self.name, **fields)

    def _first(self) -> Personality:
        return Personality.of(EXAMPLES.get(self.name, {}))

    def current(self) -> Template:
        version = self.version()
        if not version.number and self.name not in EXAMPLES:
            hint = suggestion(self.name, names(self._home, self._clock))
            raise NotFoundError(f"there is no template {self.name}{hint}")
        return Template(name=self.name, version=version.number, personality=version.personality)


def names(home: Home, clock: Clock | None) -> list[str]:
    with turn_at(replace(home, mind=STREAM), clock) as turn:
        return sorted({*EXAMPLES, *turn.state.persona.templates})
