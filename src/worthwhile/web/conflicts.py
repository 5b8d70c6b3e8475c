"""Keeps a form from overwriting what was saved elsewhere after its page was shown.

A form sends `shown_NAME` with what the page showed for `NAME`. After a conflict, the page takes up
the current values, so sending the form again overwrites them knowingly. A program that sends no
such field is not checked.
"""

from collections.abc import Mapping
from typing import Annotated

from fastapi import Depends, Request

from worthwhile.core.errors import ConflictError

_PREFIX = "shown_"


async def _shown(request: Request) -> dict[str, str]:
    fields = (await request.form()).items()
    return {n.removeprefix(_PREFIX): str(text) for n, text in fields if n.startswith(_PREFIX)}


OnPage = Annotated[Mapping[str, str], Depends(_shown)]
"""What the page showed, by the name of each field."""


def require_unchanged(
    name: str, shown: OnPage, current: object, *, wanted: str | None = None
) -> None:
    """Refuse if `current` is neither what the page showed nor what is wanted anyway."""
    _refuse([_conflict(name, shown, current, wanted)])


def typed_over(
    form: Mapping[str, str], shown: OnPage, current: Mapping[str, object]
) -> dict[str, str]:
    """Return the fields that differ from what the page showed, or refuse if others changed any."""
    changes = {name: form[name] for name in current if form[name] != shown.get(name, "")}
    _refuse([_conflict(name, shown, current[name], wanted) for name, wanted in changes.items()])
    return changes


def _conflict(name: str, shown: OnPage, current: object, wanted: str | None) -> str | None:
    if name not in shown or str(current) in (shown[name], wanted):
        return None
    before, after = shown[name] or "nothing", str(current) or "nothing"
    return f"{name} was changed elsewhere, from {before} to {after}"


def _refuse(conflicts: list[str | None]) -> None:
    if told := "; ".join(filter(None, conflicts)):
        raise ConflictError(f"{told}; if you still want your change, send it again")
