"""A home's personality templates. They are kept in their own stream, outside any mind."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from worthwhile.core.errors import InputError, NotFoundError
from worthwhile.core.model import suggestion
from worthwhile.engine.api.opening import turn_at
from worthwhile.engine.mind.editor import Editor
from worthwhile.engine.store.home import SLUG, Home
from worthwhile.engine.store.journal import Clock, Turn
from worthwhile.persona.examples import EXAMPLES
from worthwhile.persona.personality import Personality
from worthwhile.persona.versions import Template, TemplateSaved, Version

STREAM = "_templates"


class TemplateEditor(Editor):
    """Edits one template. One that does not exist yet is created when it is first saved."""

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

    def _exists(self, current: Version) -> bool:
        return current.number > 0 or self.name in EXAMPLES

    def current(self) -> Template:
        version = self.version()
        if not self._exists(version):
            hint = suggestion(self.name, names(self._home, self._clock))
            raise NotFoundError(f"there is no template {self.name}{hint}")
        return Template(name=self.name, version=version.number, personality=version.personality)


def names(home: Home, clock: Clock | None) -> list[str]:
    with turn_at(replace(home, mind=STREAM), clock) as turn:
        return sorted({*EXAMPLES, *turn.state.persona.templates})
