"""Resolves `--omit` selectors to the events that a replay leaves out."""

import re
from collections.abc import Callable, Iterable

from worthwhile.core.errors import InputError, NotFoundError
from worthwhile.core.events import Fact
from worthwhile.core.model import suggestion
from worthwhile.engine.state.task_events import CandidateSeen
from worthwhile.lab.history import History, Line
from worthwhile.motives.concern_events import ConcernFact

_FORMS = "a position (12), a range (12-20), concern:KEY, task:ID, source:NAME or type:TYPE"
_LISTED = 30


def omitted(history: History, selectors: Iterable[str], start: int = 0) -> frozenset[int]:
    """Return the selected positions. Only outside events qualify: the rest are derived again."""
    stimuli = [line for line in history.lines[history.beginning :] if history.is_from_outside(line)]
    found: set[int] = set()
    for selector in selectors:
        later = [position for position in _selected(selector, stimuli) if position > start]
        if not later:
            raise InputError(f"omit: {selector} comes before the snapshot, at event {start}")
        found.update(later)
    return frozenset(found)


def _selected(selector: str, stimuli: list[Line[Fact]]) -> list[int]:
    if span := re.fullmatch(r"([0-9]{1,15})(?:\s*-\s*([0-9]{1,15}))?", selector):
        first, last = int(span[1]), int(span[2] or span[1])
        if found := [line.position for line in stimuli if first <= line.position <= last]:
            return found
        nearest = sorted(stimuli, key=lambda line: abs(line.position - first))[:8]
        nearest.sort(key=lambda line: line.position)
        valid = ", ".join(f"{line.position} ({line.event.type})" for line in nearest)
        raise NotFoundError(
            f"omit: no event at {selector} came from outside, and only those can be left out; "
            f"the nearest are {valid or 'none'}. All are listed by: worthwhile experiment events"
        )
    kind, name, *_ = (*map(str.strip, re.split("[:=]", selector, maxsplit=1)), "")
    if kind.lower() not in _NAMES or not name:
        raise InputError(f"omit: should be {_FORMS} (got {selector[:60]!r})")
    named = {line.position: _NAMES[kind.lower()](line) for line in stimuli}
    if found := [position for position, each in named.items() if each == name]:
        return found
    known = list(dict.fromkeys(filter(None, named.values())))
    valid = ", ".join(known[:_LISTED]) + (", ..." if known[_LISTED:] else "")
    raise NotFoundError(
        f"omit: no event has the {kind} {name[:60]!r}{suggestion(name, known)}; "
        + (f"use {valid}" if valid else f"none has a {kind}")
    )


def subject_of(line: Line[Fact]) -> str:
    """Return what an event is about, written as a selector if it has one."""
    named = (
        f"{kind}:{name}" for kind in ("concern", "task", "source") if (name := _NAMES[kind](line))
    )
    return " ".join(named) or str(getattr(line.fact, "task_id", ""))


def _source(line: Line[Fact]) -> str | None:
    if isinstance(line.fact, CandidateSeen):
        return line.fact.fields.get("source")
    return getattr(line.fact, "source", None) or getattr(line.fact, "sender", None)


_NAMES: dict[str, Callable[[Line[Fact]], str | None]] = {
    "concern": lambda line: line.fact.key if isinstance(line.fact, ConcernFact) else None,
    "task": lambda line: line.fact.task_id if isinstance(line.fact, CandidateSeen) else None,
    "source": _source,
    "type": lambda line: line.event.type,
}
