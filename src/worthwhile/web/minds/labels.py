"""The editor's words for the paths of a personality's fields."""

from worthwhile.persona.changes import BY_ID, DEEPEST

_LABELS = {
    "notes": "free text",
    "weight": "salience",
    "positive": "good news",
    "negative": "bad news",
    "every": "repeat every",
    "value": "dollars at stake",
}


def label_of(path: str) -> str:
    """Return `Name` for `identity.name`, and `Goal tidy, salience` for `goals.tidy.weight`."""
    section, *rest = path.split(".", DEEPEST)
    if section not in BY_ID:
        name = rest[-1] if rest else section
        return _LABELS.get(name, name).capitalize()
    if not rest:
        return f"Order of the {section}"
    key, *fields = rest
    fields[:1] = [_LABELS.get(name, name) for name in fields[:1]]
    return ", ".join((f"{section.removesuffix('s').capitalize()} {key}", *fields))
