"""Reading a mind's drives off its record. Nothing here writes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from worthwhile.core.task import Task
from worthwhile.engine.grants import GrantRecord
from worthwhile.engine.journal import Turn
from worthwhile.engine.replies import CALL
from worthwhile.motives.drives import needs
from worthwhile.motives.drives.compositor import Composition, compose
from worthwhile.motives.drives.guards import Guards
from worthwhile.motives.drives.modulation import modulated
from worthwhile.motives.drives.narrative import Success
from worthwhile.persona.agenda import ORIGIN, Need
from worthwhile.persona.observed import Result, subject_key
from worthwhile.persona.personality import Traits

if TYPE_CHECKING:
    from worthwhile.engine.parts import Parts

RUNS_READ = 200
SKILL_LABEL = "skill:"


def _recent_runs(turn: Turn, outcomes: tuple[str, ...]) -> Iterator[tuple[GrantRecord, Task]]:
    """Of assigned work, newest first. What drives do themselves is no evidence for them."""
    for record in turn.state.grants.latest(RUNS_READ):
        if record.closed and record.closed.outcome in outcomes and record.granted.origin != ORIGIN:
            task = turn.state.tasks[record.task_id].task
            if task.type != CALL:
                yield record, task


def _skills(task: Task) -> list[str]:
    labels = (label for label in task.labels if label.lower().startswith(SKILL_LABEL))
    named = [label[len(SKILL_LABEL) :].strip()[:200] for label in labels]
    return list(filter(None, named)) or [f"{(task.type or task.kind)[:200]} tasks"]


def _results(turn: Turn) -> list[Result]:
    # A failure that used no attempt was a quota's or a launcher's, not the mind's.
    failing = {
        skill
        for record, task in _recent_runs(turn, ("failed",))
        if record.closed and record.closed.uses_attempt
        for skill in _skills(task)
    }
    if not failing and not turn.state.persona.observed.results:
        return []
    results = [
        Result(skill, float(record.closed.outcome == "completed"), record.closed_at or turn.now)
        for record, task in _recent_runs(turn, ("completed", "failed"))
        if record.closed and (record.closed.uses_attempt or record.closed.outcome == "completed")
        for skill in _skills(task)
    ]
    return results[::-1]


def _successes(turn: Turn) -> list[Success]:
    return [
        Success(task.id, record.closed_at or turn.now, (*task.labels, task.project or ""))
        for record, task in _recent_runs(turn, ("completed",))
        if record.effect is None or record.effect > 0
    ]


def _inquiries(turn: Turn) -> list[Task]:
    entries = turn.state.tasks.entries
    tasks = (entries[task_id].task for task_id in turn.state.tasks.unfinished)
    return [task for task in tasks if task.informs and task.status == "open"]


def current_needs(turn: Turn, parts: "Parts") -> list[Need]:
    persona, settings = turn.state.persona, turn.state.settings.persona
    data = needs.Data(turn.now, persona.observed, _inquiries(turn), _results(turn), persona.agenda)
    found = needs.drive_needs(data)
    personality = persona.current.personality if persona.current else None
    if found:
        mood = persona.feelings.now(turn.now, settings.mood_half_life).mood
        found = modulated(
            found, personality.traits if personality else Traits(), mood, parts.affect
        )
    return found + needs.standing_needs(
        data, personality.goals if personality else (), persona.threats
    )


def guards_of(turn: Turn) -> Guards:
    persona = turn.state.persona
    goals = persona.current.personality.goals if persona.current else ()
    return Guards(
        now=turn.now,
        agenda=persona.agenda,
        settings=turn.state.settings.persona,
        standing={goal.id: goal for goal in goals},
        inquiries={subject_key(needs.topic_of(task)) for task in _inquiries(turn)},
    )


def composition(turn: Turn, parts: "Parts", found: list[Need]) -> Composition:
    settings = turn.state.settings
    themes = parts.themes(_successes(turn), turn.now, settings.persona.cooldown)
    return compose(found, guards_of(turn), themes, settings.seed)
