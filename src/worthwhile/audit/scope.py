"""The window of a history that is audited, with the sorted views that the metrics share."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from worthwhile.audit.records import Allocation, History, Outlay, TaskHistory

WEEK = timedelta(days=7)
DAY = 86400.0
MORE_DATA = "record for longer or widen the window"
NOT_JOINED = "not joined"
NO_PRIORITY = "no priority"
MOST_LEVELS = 6
_FIFTHS = ("Top fifth", "Second fifth", "Third fifth", "Fourth fifth", "Bottom fifth")


@dataclass(frozen=True)
class Scope:
    history: History
    window: timedelta | None = WEEK
    until: datetime | None = None

    @cached_property
    def _times(self) -> list[float]:
        history = self.history
        if history.usage:
            return list(history.usage.period or ())
        times = [each.available_at for each in history.work]
        times += [at for each in history.allocations for at in (each.started_at, each.finished_at)]
        times += [*history.passes, *(each.crossed_at for each in history.concerns)]
        times += [each.ended_at for each in history.concerns]
        latest = self.until.timestamp() if self.until else math.inf
        return [at for at in times if at is not None and math.isfinite(at) and at <= latest]

    @cached_property
    def end(self) -> float:
        return max(self._times, default=self.until.timestamp() if self.until else 0.0)

    @cached_property
    def start(self) -> float:
        """The window's start.

        It is counted back from the last choice, so that a late arrival cannot push every choice out
        of the window.
        """
        first = min(self._times, default=self.end)
        if self.window is None or self.history.usage:
            return first
        choices = [*self.starts[-1:], *(at for at in self.history.passes if at <= self.end)]
        last = self.until.timestamp() if self.until else max(choices, default=self.end)
        return min(max(first, last - self.window.total_seconds()), self.end)

    @property
    def timed(self) -> bool:
        return bool(self._times)

    def holds(self, at: float | None) -> bool:
        return at is None or self.start <= at <= self.end

    @cached_property
    def _timeline(self) -> list[tuple[float, Allocation]]:
        pairs = ((each.started_at, each) for each in self.history.allocations)
        timed = [(at, each) for at, each in pairs if at is not None and at <= self.end]
        return sorted(timed, key=lambda pair: (pair[0], pair[1].task_id))

    @cached_property
    def timeline(self) -> list[Allocation]:
        """Every start up to the end, in order. Earlier ones decide what waits in the window."""
        return [each for _, each in self._timeline]

    @cached_property
    def starts(self) -> list[float]:
        return [at for at, _ in self._timeline]

    @cached_property
    def allocations(self) -> list[Allocation]:
        """The allocations in the window, in order, and then any that have no time."""
        untimed = [each for each in self.history.allocations if each.started_at is None]
        return [each for at, each in self._timeline if at >= self.start] + untimed

    @cached_property
    def first_start(self) -> dict[str, float]:
        return {each.task_id: at for at, each in reversed(self._timeline)}

    @cached_property
    def tasks(self) -> dict[str, TaskHistory]:
        return {each.id: each for each in sorted(self.history.work, key=lambda each: each.id)}

    @cached_property
    def waits(self) -> list[tuple[float, float, TaskHistory]]:
        """The start and end of each task's wait to be chosen, in order of arrival."""
        untimed = {each.task_id for each in self.allocations if each.started_at is None}
        waits = []
        for work in self.tasks.values():
            if work.available_at is None or work.id in untimed:
                continue
            gone = math.inf if work.gone_at is None else work.gone_at
            left = self.first_start.get(work.id, gone)
            came = min(work.available_at, left)
            if came <= self.end and (came < left or work.id in self.first_start):
                waits.append((came, left, work))
        return sorted(waits, key=lambda wait: (wait[0], wait[2].age_order))

    @cached_property
    def candidates(self) -> list[TaskHistory]:
        """Every task that was funded in the window, or could have been."""
        ids = {each.task_id for each in self.allocations}
        ids |= {work.id for _, left, work in self.waits if left >= self.start}
        undated = (work for work in self.tasks.values() if work.available_at is None)
        ids |= {work.id for work in undated if work.id not in self.first_start}
        return [work for work in self.tasks.values() if work.id in ids]

    @cached_property
    def outlays(self) -> Sequence[Outlay]:
        """All the spend in the window."""
        if self.history.usage:
            return self.history.usage.outlays
        return [
            Outlay(
                str(number),
                each.task_id,
                each.spent.get("usd", 0),
                each.tokens,
                each.started_at,
                each.finished_at,
                disputed_usd=each.assumed_usd,
            )
            for number, each in enumerate(self.allocations)
        ]

    @cached_property
    def ranks(self) -> dict[str, str]:
        """Each rated candidate's score, or its fifth if there are many scores. Highest first."""
        scored = [(w.standing.score, w) for w in self.candidates if w.standing.score is not None]
        scored.sort(key=lambda pair: -pair[0])
        order = [-score for score, _ in scored]
        if len(set(order)) <= MOST_LEVELS:
            return {work.id: work.priority for _, work in scored}
        return {
            work.id: _FIFTHS[len(_FIFTHS) * bisect_left(order, -score) // len(order)]
            for score, work in scored
        }

    @cached_property
    def has_levels(self) -> bool:
        return any(work.level is not None for work in self.candidates)

    @cached_property
    def priorities(self) -> dict[str, str]:
        """Each candidate's stated priority, or its rank if none has one. Highest first."""
        if not self.has_levels:
            return self.ranks
        stated = (work for work in self.candidates if work.level is not None)
        ordered = sorted(stated, key=lambda work: (work.level, work.available_at or 0))
        return {work.id: f"P{work.level}" for work in ordered}

    def priority_of(self, task_id: str | None) -> str:
        return NOT_JOINED if task_id is None else self.priorities.get(task_id, NO_PRIORITY)

    @cached_property
    def shows_unfunded(self) -> bool:
        """Whether the history includes unfunded work, and so can show what was passed over."""
        funded = {each.task_id for each in self.history.allocations}
        return self.history.frozen or not funded.issuperset(self.tasks)

    @cached_property
    def weights(self) -> list[float]:
        """Each allocation's dollars. One whose cost is unknown counts as the average one."""
        known = [each.spent["usd"] for each in self.allocations if "usd" in each.spent]
        if not self.priced:
            return [1.0] * len(self.allocations)
        usual = sum(known) / len(known)
        return [each.spent.get("usd", usual) for each in self.allocations]

    @cached_property
    def priced(self) -> bool:
        return any(each.spent.get("usd") for each in self.allocations)

    @property
    def currency(self) -> str:
        return "dollars" if self.priced else "starts"

    def moment(self, at: float) -> datetime:
        return datetime.fromtimestamp(round(at), self.history.zone)

    def name(self, task_id: str) -> str:
        title = self.tasks[task_id].title if task_id in self.tasks else ""
        return f"{task_id}: {title}" if title else task_id
