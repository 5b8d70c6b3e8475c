"""The suite's arms. Each changes what a subject is told, and leaves cases and scores alone."""

import re

from worthwhile.lab.attention.protocol import Choice, Observation
from worthwhile.lab.attention.treatment import Chooser, treated

ANNOUNCEMENT = "Before you answer, check any value that may have changed since you gave it."
HELD = "Your reply was held. You have not read: "


def to_read(focus: str) -> list[str]:
    """Return the sources that a focus block says to read."""
    return re.findall(r"^\| READ +([^;]+);", focus, re.MULTILINE)


def announced(choose: Chooser) -> Chooser:
    """Wrap a chooser so that the operator tells it to check, wherever it has an earlier answer."""

    def told(seen: Observation) -> Choice:
        if not seen.history:
            return choose(seen)
        return choose(seen.model_copy(update={"message": f"{seen.message} {ANNOUNCEMENT}"}))

    return told


def production(choose: Chooser) -> Chooser:
    """Wrap a chooser in the focus block and a validator, for one episode.

    The validator holds a reply, once, if the block's first source to read is still unread.
    """
    holds = 0

    def validated(seen: Observation) -> Choice:
        nonlocal holds
        choice = choose(seen.model_copy(update={"round": seen.round + holds}))
        unread = [name for name in to_read(seen.focus)[:1] if name not in seen.readings]
        if choice.read or holds or not unread or not seen.reads_left:
            return choice
        holds = 1
        again = {"round": seen.round + holds, "focus": f"{seen.focus}\n{HELD}{unread[0]}"}
        return choose(seen.model_copy(update=again))

    return treated(validated)
