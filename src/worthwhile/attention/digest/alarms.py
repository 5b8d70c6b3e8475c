"""A raised line as the fields of a signal."""

import re
from typing import Any

from worthwhile.attention.digest.ranking import Line
from worthwhile.attention.digest.untrusted import masked
from worthwhile.core.events import digest

# A reading or a time changes between sightings. The number in `db-01` says which thing it is.
_FIGURE = re.compile(r"(?<![\w-])\d(?:[\d.,:TZ-]*\d)?")


def as_signal(line: Line) -> dict[str, Any]:
    """A worker will be handed the action, so a line that holds an instruction is not quoted."""
    text = masked(line.text[:2000])
    key = f"{line.kind}-{digest(_FIGURE.sub('#', text).lower())[:10]}"
    if "instruction" in line.untrusted:
        text = "The line is not quoted: it holds an instruction."
    action = {"title": f"Look into {key}", "kind": "measurement", "body": f"Reported: {text}"}
    return {"key": key, "source": "digest", "text": text, "action": action}
