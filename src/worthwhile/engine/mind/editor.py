"""Editing a personality, a mind's or a template's. Every change appends a version."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import Any

from worthwhile.core.amounts import Count
from worthwhile.core.errors import NotFoundError
from worthwhile.core.model import Argument
from worthwhile.core.task import Line
from worthwhile.core.times import from_micros
from worthwhile.engine.store.journal import Turn
from worthwhile.persona import changes as diffs
from worthwhile.persona.changes import Change
from worthwhile.persona.lint import Finding, lint
from worthwhile.persona.personality import Personality
from worthwhile.persona.prompt import render_motivational_context
from worthwhile.persona.versions import Revision, Version, overrides_after

Changes = Mapping[str, Any] | Personality
_number = Argument("version", Count | None)
_note = Argument("note", Line | None)
_overwrite = Argument("overwrite", frozenset[str])


@dataclass(frozen=True)
class Preview:
    """The personality that an edit would produce, with its prompt text and lint findings."""

    personality: Personality
    changes: tuple[Change, ...]
    """The differences from the current version."""
    brief: str
    prompt: str
    findings: tuple[Finding, ...]


class Editor(ABC):
    """Edits a personality and keeps every version of it.

    `base` is the version that an edit began from. What others have saved since then is kept, and a
    different change to the same field raises `ConflictError`, unless `overwrite` names the field.
    """

    @abstractmethod
    def _turn(self, *, write: bool = False) -> AbstractContextManager[Turn]: ...

    @abstractmethod
    def _positions(self, turn: Turn) -> Sequence[int]: ...

    @abstractmethod
    def _fact(self, version: Version, /, **fields: Any) -> Revision: ...

    def _first(self) -> Personality:
        return Personality()

    def _exists(self, current: Version) -> bool:
        return True

    @property
    def personality(self) -> Personality:
        return self.version().personality

    def version(self, number: int | None = None) -> Version:
        """Return a version, by default the current one. Version 0 precedes every change."""
        with self._turn() as turn:
            return self._version(turn, number)

    def history(self) -> tuple[Version, ...]:
        """Return every saved version, oldest first."""
        with self._turn() as turn:
            count = len(self._positions(turn))
            return tuple(self._version(turn, number) for number in range(1, count + 1))

    def diff(self, before: int, after: int | None = None) -> tuple[Change, ...]:
        """Return the changes from version `before` to `after`, by default the current one."""
        return diffs.diff(self.version(before).personality, self.version(after).personality)

    def export(self, number: int | None = None) -> dict[str, Any]:
        """Return a version as plain data that `import_` accepts."""
        return self.version(number).personality.plain()

    def preview(
        self,
        changes: Changes | None = None,
        *,
        base: int | None = None,
        overwrite: Collection[str] = (),
    ) -> Preview:
        """Return what `edit` would produce, without writing anything."""
        with self._turn() as turn:
            current = self._version(turn).personality
            after = self._merged(
                turn, lambda old: diffs.edited(old, changes or {}), base, overwrite
            )
        prompt = render_motivational_context(after.goals, after.fears)
        findings = lint(after.goals, after.fears)
        return Preview(after, diffs.diff(current, after), after.brief(), prompt, findings)

    def edit(
        self,
        changes: Changes,
        *,
        base: int | None = None,
        note: str | None = None,
        overwrite: Collection[str] = (),
    ) -> Version:
        """Change the fields named, as in `{"traits.curiosity": 0.8}`. None removes or resets."""
        return self._change(lambda old: diffs.edited(old, changes), base, "edit", note, overwrite)

    def import_(
        self, data: Changes, *, base: int | None = None, note: str | None = None
    ) -> Version:
        """Replace the sections that `data` names, and keep the others."""
        return self._change(lambda old: diffs.imported(old, data), base, "import", note)

    def restore(self, number: int, *, note: str | None = None) -> Version:
        """Save a copy of an old version as the newest. Those in between stay in the history."""
        with self._turn(write=True) as turn:
            old = self._version(turn, number)
            note = note or f"version {old.number}"
            return self._append(turn, replace(old, cause="restore", note=note))

    def _change(
        self,
        change: Callable[[Personality], Personality],
        base: int | None,
        cause: str,
        note: str | None,
        overwrite: Collection[str] = (),
    ) -> Version:
        with self._turn(write=True) as turn:
            current, after = self._version(turn), self._merged(turn, change, base, overwrite)
            changes, template = diffs.diff(current.personality, after), current.template
            overrides = (
                overrides_after(current.overrides, changes, template.personality, after)
                if template
                else ()
            )
            wanted = replace(
                current, personality=after, overrides=overrides, cause=cause, note=note
            )
            return self._append(turn, wanted)

    def _merged(
        self,
        turn: Turn,
        change: Callable[[Personality], Personality],
        base: int | None,
        overwrite: Collection[str],
    ) -> Personality:
        began, current = self._version(turn, base), self._version(turn)
        ours = change(began.personality)
        if began.number == current.number:
            return ours
        return diffs.merged(began.personality, ours, current.personality, _overwrite(overwrite))

    def _append(self, turn: Turn, wanted: Version) -> Version:
        """Record `wanted` as the next version, unless it equals the current one."""
        current = self._version(turn)
        changes = diffs.diff(current.personality, wanted.personality)
        same_origin = (wanted.template, wanted.overrides) == (current.template, current.overrides)
        if not changes and same_origin and self._exists(current):
            return current
        fields: dict[str, Any] = {
            "version": current.number + 1,
            "personality": wanted.personality,
            "changes": changes,
            "cause": wanted.cause,
            "note": _note(wanted.note),
        }
        turn.record(self._fact(wanted, **fields))
        return replace(wanted, number=current.number + 1, at=turn.now, changes=changes)

    def _version(self, turn: Turn, number: int | None = None) -> Version:
        positions = self._positions(turn)
        wanted = len(positions) if number is None else _number(number)
        if wanted > len(positions):
            raise NotFoundError(f"there is no version {wanted}; the latest is {len(positions)}")
        if wanted == 0:
            return Version(0, None, None, None, (), self._first())
        fact, event = turn.recorded(positions[wanted - 1], Revision)
        return fact.as_version(from_micros(event.at))
