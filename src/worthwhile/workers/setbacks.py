"""Keeping a run from spinning on what keeps going wrong."""

from collections import Counter
from time import monotonic

from worthwhile.workers.job import Job

FAST_SECONDS = 10
MOST_FAST_FAILURES = 3
MOST_IDLE_PAUSES = 3
SET_ASIDE_SECONDS = 3600


class Setbacks:
    def __init__(self) -> None:
        self.streak: list[str] = []
        """The tasks of the latest fast failures in a row."""
        self._set_aside: dict[str, float] = {}
        self._idle_pauses: Counter[str] = Counter()

    @property
    def failing(self) -> bool:
        return len(self.streak) >= MOST_FAST_FAILURES

    def set_aside(self) -> tuple[str, ...]:
        """Tasks that used no attempt, and so would otherwise be granted again at once."""
        return tuple(name for name, until in self._set_aside.items() if until > monotonic())

    def note(self, job: Job, *, suspended: bool) -> None:
        """`suspended`: whether a quota pause is now in force."""
        task_id, outcome = job.task.id, job.grant.outcome
        if outcome == "failed" and job.worked <= FAST_SECONDS and not job.was_halted:
            self.streak.append(task_id)
        elif outcome != "paused" and not self.failing:
            self.streak.clear()

        spins = outcome == "failed" and not job.launched
        if outcome == "paused" and not job.was_halted and not suspended:
            self._idle_pauses[task_id] += 1
            gave_time = job.ending is not None and job.ending.retry_at is not None
            spins = not gave_time or self._idle_pauses[task_id] >= MOST_IDLE_PAUSES
        if spins:
            self._set_aside[task_id] = monotonic() + SET_ASIDE_SECONDS
