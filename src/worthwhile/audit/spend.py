"""Where the money went: by task and by priority, and what got none."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import TypeVar

from worthwhile.audit.records import Basis, Outlay, TaskHistory
from worthwhile.audit.scope import NOT_JOINED, Scope
from worthwhile.core.model import FrozenDict

LEAST_URGENT_LEVEL = 1
K = TypeVar("K")


@dataclass(frozen=True)
class Portion:
    """The spend on one priority, model or project."""

    name: str
    usd: float
    tokens: int
    sessions: int


@dataclass(frozen=True)
class TaskSpend:
    task_id: str
    title: str
    priority: str
    usd: float
    tokens: int
    sessions: int
    """The sessions that worked on it. In a ledger or a table, its starts."""
    joined_by: tuple[str, ...]
    """`tag`, `branch` or `prompt`. Empty where the record itself names the task."""
    first_at: datetime | None
    last_at: datetime | None


@dataclass(frozen=True)
class UnjoinedSpend:
    reason: str
    """`no_task_named`, `ambiguous`, `not_in_backlog` or `other_project`."""
    branch: str
    usd: float
    tokens: int
    sessions: int


@dataclass(frozen=True)
class UnfundedTask:
    task_id: str
    title: str
    priority: str
    waiting_since: datetime | None


@dataclass(frozen=True)
class Spend:
    usd: float | None
    tokens: int | None
    """Each token once: input, cache reads, cache writes and output."""
    calls: int | None
    sessions: int
    estimated_usd: float
    """The part of `usd` whose price was guessed, or on which two logs disagree."""
    unpriced_models: tuple[str, ...]
    unjoined_usd: float
    usd_per_task: float | None
    """The mean cost of a task. If no task is known, that of a session."""
    by_task: tuple[TaskSpend, ...]
    """Dearest first. With `unjoined`, it adds up to `usd`."""
    unjoined: tuple[UnjoinedSpend, ...]
    by_priority: tuple[Portion, ...]
    """Highest first."""
    by_model: tuple[Portion, ...]
    by_project: tuple[Portion, ...]
    urgent_unfunded: tuple[UnfundedTask, ...]
    files: Mapping[str, int]
    """How many usage logs of each kind were read."""
    skipped: Mapping[str, int]


def spend(scope: Scope) -> Spend:
    outlays, usage = scope.outlays, scope.history.usage
    by_task = _by_task(scope)
    unjoined = _grouped((c for c in outlays if c.task_id is None), lambda c: (c.basis, c.branch))
    lost = (UnjoinedSpend(why, at, *_sums(group)) for (why, at), group in unjoined.items())
    usd, tokens, sessions = _sums(outlays)
    projects = {work.id: work.project for work in scope.tasks.values() if work.project}
    has_costs = usage is not None or any("usd" in each.spent for each in scope.allocations)
    costs = [each.usd for each in by_task if each.usd] or [usd / max(sessions, 1)]
    return Spend(
        usd=usd if has_costs else None,
        tokens=tokens if tokens or usage else None,
        calls=sum(each.calls for each in outlays) if usage else None,
        sessions=sessions,
        estimated_usd=_rounded(each.guessed_usd + each.disputed_usd for each in outlays),
        unpriced_models=tuple(sorted({each.model for each in outlays if each.guessed_usd})),
        unjoined_usd=_rounded(each.usd for each in outlays if each.task_id is None),
        usd_per_task=round(fmean(costs), 6) or None,
        by_task=by_task,
        unjoined=tuple(sorted(lost, key=lambda each: (-each.usd, each.reason, each.branch))),
        by_priority=by_priority(scope, outlays),
        by_model=_dearest_first(outlays, lambda each: each.model),
        by_project=_dearest_first(outlays, lambda each: projects.get(each.task_id or "", "")),
        urgent_unfunded=tuple(_unfunded(scope, work) for work in _urgent_unfunded(scope)),
        files=FrozenDict(usage.files if usage else {}),
        skipped=FrozenDict(usage.skipped if usage else {}),
    )


def _rounded(amounts: Iterable[float]) -> float:
    return round(sum(amounts, 0.0), 9)


def _sums(outlays: Sequence[Outlay]) -> tuple[float, int, int]:
    usd, sessions = _rounded(each.usd for each in outlays), {each.session for each in outlays}
    return usd, sum(each.tokens for each in outlays), len(sessions)


def _grouped(outlays: Iterable[Outlay], key: Callable[[Outlay], K]) -> dict[K, list[Outlay]]:
    groups = defaultdict(list)
    for outlay in outlays:
        groups[key(outlay)].append(outlay)
    return groups


def _dearest_first(outlays: Sequence[Outlay], key: Callable[[Outlay], str]) -> tuple[Portion, ...]:
    parts = (Portion(name, *_sums(group)) for name, group in _grouped(outlays, key).items() if name)
    return tuple(sorted(parts, key=lambda each: (-each.usd, -each.sessions, each.name)))


def by_priority(scope: Scope, outlays: Sequence[Outlay]) -> tuple[Portion, ...]:
    """Return every priority that any task has, funded or not, and then the spend that has none."""
    groups = _grouped(outlays, lambda each: scope.priority_of(each.task_id))
    names = dict.fromkeys([*scope.priorities.values(), *sorted(groups, key=NOT_JOINED.__eq__)])
    return tuple(Portion(name, *_sums(groups.get(name, []))) for name in names)


def _by_task(scope: Scope) -> tuple[TaskSpend, ...]:
    tasks = []
    for task_id, outlays in _grouped(scope.outlays, lambda each: each.task_id).items():
        if task_id is None:
            continue
        usd, tokens, sessions = _sums(outlays)
        times = [at for each in outlays for at in (each.at, each.until) if at is not None]
        bases = Counter(each.basis for each in outlays)
        tasks.append(
            TaskSpend(
                task_id=task_id,
                title=scope.tasks[task_id].title if task_id in scope.tasks else "",
                priority=scope.priorities.get(task_id, ""),
                usd=usd,
                tokens=tokens,
                sessions=sessions,
                joined_by=tuple(filter(bases.get, Basis.JOINS)),
                first_at=scope.moment(min(times)) if times else None,
                last_at=scope.moment(max(times)) if times else None,
            )
        )
    return tuple(sorted(tasks, key=lambda each: (-each.usd, -each.sessions, each.task_id)))


def urgent(scope: Scope) -> list[TaskHistory]:
    """Return the tasks of priority 0 or 1. Without such levels, those of the top rank."""
    ranked = [scope.tasks[task_id] for task_id in scope.priorities]
    if scope.has_levels:
        return [work for work in ranked if (work.level or 0) <= LEAST_URGENT_LEVEL]
    names = list(dict.fromkeys(scope.priorities.values()))
    return [work for work in ranked if len(names) > 1 and scope.priorities[work.id] == names[0]]


def _urgent_unfunded(scope: Scope) -> list[TaskHistory]:
    funded = {each.task_id for each in scope.allocations} | scope.first_start.keys()
    return [work for work in urgent(scope) if work.id not in funded and _was_open(scope, work)]


def _was_open(scope: Scope, work: TaskHistory) -> bool:
    """Return whether a task was still open when the period ended."""
    return not work.is_closed or (work.gone_at is not None and work.gone_at > scope.end)


def _unfunded(scope: Scope, work: TaskHistory) -> UnfundedTask:
    since = None if work.available_at is None else scope.moment(work.available_at)
    return UnfundedTask(work.id, work.title, scope.priorities[work.id], since)


def queue_jumps(scope: Scope) -> tuple[int, int]:
    """Count the tasks that started while an older, better one waited, and all that started."""
    # Of the tasks so far, those that no other beats on both score and length of wait.
    scores: list[float] = []
    waited_until: list[float] = []
    jumps = starts = passed = 0
    waits = [wait for wait in scope.waits if wait[2].standing.score is not None]
    for came, left, work in waits:
        while waits[passed][0] < came:
            _, until, older = waits[passed]
            _keep_if_unbeaten(scores, waited_until, older.standing.score or 0.0, until)
            passed += 1
        if work.id in scope.first_start and scope.holds(left):
            better = bisect_right(scores, work.standing.score or 0.0)
            starts += 1
            jumps += better < len(scores) and waited_until[better] > left
    return jumps, starts


def _keep_if_unbeaten(scores: list[float], times: list[float], score: float, time: float) -> None:
    """Add a pair to two lists in which scores rise and times fall."""
    place = bisect_left(scores, score)
    if place < len(scores) and times[place] >= time:
        return
    first, end = place, bisect_right(scores, score)
    while first and times[first - 1] <= time:
        first -= 1
    scores[first:end], times[first:end] = [score], [time]
