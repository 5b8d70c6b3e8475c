"""Reading the level of a line that a program logged."""

import re

ROUTINE, SERIOUS = "routine", "serious"
HEADER = 200
"""How far into a line its time and level may stand."""

_TIME = re.compile(r"\d\d[:.]\d\d[:.]\d\d|\b\d{10}\b|^\d{6} \d{6}\b")
_NAMES = "trace|debug|info|notice|warn(?:ing)?|err(?:or)?|crit(?:ical)?|severe|fatal|emerg|panic"
_LEVEL = re.compile(
    rf"\b({_NAMES.upper()})\b|"
    rf"(?i:(?:[\[<]|\b(?:level|severity)\W{{1,4}})({_NAMES})\b)"
)


def level_of(line: str) -> str | None:
    """Return `ROUTINE` or `SERIOUS`. A warning has neither, and nor has a line with no time."""
    header = line[:HEADER]
    found = _LEVEL.search(header)
    if not found or not _TIME.search(header):
        return None
    name = (found[1] or found[2]).lower()
    if name.startswith("warn"):
        return None
    return ROUTINE if name in ("trace", "debug", "info", "notice") else SERIOUS
