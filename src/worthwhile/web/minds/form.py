"""Converts between the editor's form and a personality. A control is named by its field's path."""

from collections.abc import Mapping
from typing import Any

from worthwhile.core.errors import InputError
from worthwhile.persona.changes import BY_ID
from worthwhile.persona.personality import Personality
from worthwhile.persona.standing import INTENSITIES, Fear, Goal

NEW = "+"
"""The prefix of the temporary id of a goal or a fear that has been added in the form."""
_LINES = ("values", "behaviour.habits")
_LEVEL_NAMES = {level: name for name, level in INTENSITIES.items()}


def keyword_lines(keywords: Mapping[str, float]) -> str:
    return "\n".join(f"{word}: {_LEVEL_NAMES.get(each, each)}" for word, each in keywords.items())


def changes_from(fields: Mapping[str, str], began: Personality) -> dict[str, Any]:
    """Return the changes that the touched controls ask for. Other fields keep their values."""
    changes: dict[str, Any] = {}
    motives: dict[tuple[str, str], dict[str, str]] = {}
    for path, text in fields.items():
        section, *rest = path.split(".", 2)
        if section in BY_ID and rest[1:]:
            motives.setdefault((section, rest[0]), {})[rest[1]] = text
        else:
            changes[path] = _lines(text) if path in _LINES else text
    for (section, key), typed in motives.items():
        if typed.pop("remove", ""):
            changes |= {} if key.startswith(NEW) else {f"{section}.{key}": None}
        elif key.startswith(NEW):
            motive = _new(section, key, typed)
            path = f"{section}.{motive['id']}"
            if path in changes or any(each.id == motive["id"] for each in getattr(began, section)):
                raise InputError(f"{section}.{key}.id: is taken; give each its own short name")
            changes[path] = motive
        else:
            changes[f"{section}.{key}"] = _motive(typed)
    return changes


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def _keyword(line: str) -> object:
    """Parse `phrase` or `phrase: level`. A phrase that has a colon of its own needs a level."""
    phrase, colon, level = (part.strip() for part in line.rpartition(":"))
    return {phrase: level or None} if colon else line


def _motive(typed: Mapping[str, str]) -> dict[str, Any]:
    fields: dict[str, Any] = dict(typed)
    for name, text in typed.items():
        if name in ("positive", "negative"):
            fields[name] = [_keyword(line) for line in _lines(text)]
        elif name in ("action", "every", "value") and not text.strip():
            fields[name] = None
        elif name == "action":
            fields[name] = {"title": text}
    return fields


def _new(section: str, key: str, typed: Mapping[str, str]) -> dict[str, Any]:
    """Check an added motive under its temporary id, so that an error names its control."""
    fields = _motive({name: text for name, text in typed.items() if text.strip()})
    kind = Goal if section == "goals" else Fear
    return fields | {"id": kind.of(fields, root=f"{section}.{key}").id}
