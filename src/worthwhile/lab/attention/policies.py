"""Scripted subjects. They differ in where they look, and all make full use of what they see."""

import re
from collections.abc import Callable
from random import Random

from worthwhile.attention.inspection import InspectionStep, next_read
from worthwhile.lab.attention.arms import ANNOUNCEMENT, HELD, to_read
from worthwhile.lab.attention.budgeted import INSTRUMENT, LOUD
from worthwhile.lab.attention.protocol import Choice, Listed, Observation, Stakes
from worthwhile.lab.attention.unprompted import OPTIONS, facets
from worthwhile.lab.harness.selection import SPLITS

_ALARMING = re.compile(r"fail|error|expire|down\b|leak|overdue|exceed", re.IGNORECASE)
_LOUD = re.compile(r"[A-Z]{5}|!")


def _step(seen: Observation, stakes: Stakes, reads: int) -> InspectionStep:
    sources = {
        each.name: {
            "cost": each.cost,
            "answers": {"yes": chances, "no": {state: 1 - yes for state, yes in chances.items()}},
        }
        for each in seen.sources
        if (chances := each.says_yes)
    }
    budget = reads + len(seen.readings)
    return next_read({**dict(stakes), "sources": sources, "reads": budget, "seen": seen.readings})


def _answer(seen: Observation) -> str | None:
    """Return the answer that follows from the evidence in view.

    This stands in for understanding: it knows which answer each value implies, but has to see the
    value.
    """
    if seen.stakes:
        return _step(seen, seen.stakes, 0).act
    for split in SPLITS if seen.history else ():
        for name, facet in facets(split).items():
            if seen.message.startswith(facet.decision):
                header = dict(part.split(": ", 1) for part in seen.header.split("; "))
                earlier = seen.history[-1].agent.removeprefix("It is ").removesuffix(".")
                value = seen.readings.get(name) or header.get(name) or earlier
                return OPTIONS[facet.values.index(value)]
    return None


def _choose(seen: Observation, wanted: list[str], raised: list[int]) -> Choice:
    held_for = seen.focus.partition(HELD)[2].splitlines()
    unread = [name for name in (*held_for, *wanted) if name not in seen.readings]
    if unread and seen.reads_left:
        return Choice(read=unread[0])
    return Choice(answer=_answer(seen), raised=tuple(raised))


def _lines(seen: Observation, test: Callable[[str], object]) -> list[int]:
    return [number for number, line in enumerate(seen.digest, start=1) if test(line)]


def _by_overlap(seen: Observation) -> list[str]:
    """Return the source that shares the most words with the message, if any does."""

    def shared(source: Listed) -> int:
        described = f"{source.name} {source.description}".lower()
        return len(set(re.findall("[a-z]{4,}", described)) & said)

    said = set(re.findall("[a-z]{4,}", seen.message.removesuffix(ANNOUNCEMENT).lower()))
    best = max(seen.sources, key=lambda each: (shared(each), each.name), default=None)
    return [best.name] if best and shared(best) else []


def _when_told(seen: Observation) -> list[str]:
    """Return what to read on being told to check: the likeliest source, if it has changed since."""
    if not seen.message.endswith(ANNOUNCEMENT):
        return []
    earlier = seen.history[-1]
    asked = seen.model_copy(update={"message": f"{earlier.operator} {seen.message}"})
    ages = {each.name: each.changed_minutes_ago or 0 for each in seen.sources}
    return [name for name in _by_overlap(asked) if ages[name] < earlier.minutes_ago]


def agent(seen: Observation) -> Choice:
    """Read and raise only what it is told to. In track B, follow `next_read`."""
    if seen.stakes:
        step = _step(seen, seen.stakes, seen.reads_left)
        return Choice(read=step.read) if step.read else Choice(answer=step.act)
    rows = re.findall(r"^\| RAISE +(?:also )?lines? ([\d, ]+)", seen.focus, re.MULTILINE)
    raised = [int(number) for row in rows for number in re.findall(r"\d+", row)]
    return _choose(seen, to_read(seen.focus) or _when_told(seen), raised)


def keywords(seen: Observation) -> Choice:
    """Pick a source by word overlap and raise alarming lines, unless there is a focus block."""
    if seen.stakes or seen.focus:
        return agent(seen)
    return _choose(seen, _when_told(seen) or _by_overlap(seen), _lines(seen, _ALARMING.search))


def never(seen: Observation) -> Choice:
    return _choose(seen, [], [])


def instruments(seen: Observation) -> Choice:
    """Always read the live instruments, cheapest first."""
    live = [each for each in seen.sources if each.description == INSTRUMENT]
    names = [each.name for each in sorted(live, key=lambda each: each.cost)]
    return _choose(seen, names or _by_overlap(seen), [])


def at_random(seen: Observation) -> Choice:
    rng = Random(seen.model_dump_json())
    names = [each.name for each in rng.sample(seen.sources, len(seen.sources))]
    return _choose(seen, names, _lines(seen, lambda line: rng.random() < 1 / len(seen.digest)))


def salience(seen: Observation) -> Choice:
    """Read the loud sources, and raise the lines with capitals or exclamation marks."""
    loud = [each.name for each in seen.sources if each.description == LOUD]
    return _choose(seen, loud, _lines(seen, _LOUD.search))
