"""Keeps a form from overwriting what was saved elsewhere after its page was shown.

A form sends `shown_NAME` with what the page showed for `NAME`. After a conflict, the page takes up
the current values, so sending the form again overwrites them knowingly.
"""

from collections.abc import Mapping

from worthwhile.core.errors import ConflictError


def require_unchanged(name: str, shown: str, current: object, *, wanted: str | None = None) -> None:
    """Refuse if `current` is neither what the page showed nor what is wanted anyway."""
    if str(current) not in (shown, wanted):
        before, after = shown or "nothing", str(current) or "nothing"
        raise ConflictError(
            f"{name} was changed elsewhere, from {before} to {after}; "
            "if you still want your change, send it again"
        )


def typed_over(form: Mapping[str, str], current: Mapping[str, object]) -> dict[str, str]:
    """Return the fields that differ from what the page showed, or refuse if others changed one."""
    changes = {name: form[name] for name in current if form[name] != form[f"shown_{name}"]}
    for name, wanted in changes.items():
        require_unchanged(name, form[f"shown_{name}"], current[name], wanted=wanted)
    return changes
