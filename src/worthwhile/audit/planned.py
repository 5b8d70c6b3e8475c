"""An estimate of what a plan would have funded with the money that was spent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from worthwhile.audit.records import Outlay
from worthwhile.audit.scope import Scope
from worthwhile.audit.spend import Portion, Spend, by_priority, urgent
from worthwhile.core.task import Task


class _Selected(Protocol):
    @property
    def task_id(self) -> str: ...
    @property
    def cost(self) -> Mapping[str, Decimal]: ...


class _Plan(Protocol):
    @property
    def selected(self) -> Sequence[_Selected]: ...


class Planner(Protocol):
    """What `worthwhile.plan` is. The audit does not depend on the code that chooses."""

    def __call__(self, tasks: list[Task], /, *, budget: Any, assume: Any, now: Any) -> _Plan: ...


@dataclass(frozen=True)
class PlannedTask:
    task_id: str
    title: str
    priority: str
    usd: float
    was_funded: bool
    """If so, `usd` is what it did cost. Otherwise it is the stated cost, or the mean one."""


@dataclass(frozen=True)
class PlannedSpend:
    budget: float
    """The dollars that were joined to tasks, or all of them if none were."""
    usd: float
    tasks: tuple[PlannedTask, ...]
    """Those that got nothing come first."""
    by_priority: tuple[Portion, ...]
    urgent: int
    """How many of its tasks are urgent ones that got nothing."""
    estimate: bool = True


def planned(scope: Scope, spent: Spend, planner: Planner) -> PlannedSpend | None:
    costs = {each.task_id: _exact(each.usd) for each in spent.by_task if each.usd}
    budget = sum(costs.values()) or _exact(spent.usd or 0)
    if not budget or not any(task.status == "open" for task in scope.history.backlog):
        return None
    tasks = [
        task.model_copy(update={"cost": {"usd": costs[task.id]}, "options": ()})
        if task.id in costs
        else task
        for task in scope.history.backlog
    ]
    # The plan is for the whole period: any deadline in it can be met, and any start date has come.
    tasks = [_free_in(task, scope.end) for task in tasks]
    now = scope.moment(scope.start) if scope.timed else None
    assume = {"usd": _exact(spent.usd_per_task or 0)}
    plan = planner(tasks, budget={"usd": budget}, assume=assume, now=now)
    usd = {each.task_id: float(each.cost.get("usd", 0)) for each in plan.selected}
    titles, order = {task.id: task.title for task in tasks}, [*scope.priorities, *usd]
    chosen = [
        PlannedTask(name, titles[name], scope.priorities.get(name, ""), usd[name], name in costs)
        for name in dict.fromkeys(order)
        if name in usd
    ]
    return PlannedSpend(
        budget=float(budget),
        usd=round(sum(usd.values()), 6),
        tasks=tuple(sorted(chosen, key=lambda each: each.was_funded)),
        by_priority=by_priority(scope, [Outlay(name, name, size) for name, size in usd.items()]),
        urgent=sum(work.id in usd and work.id not in costs for work in urgent(scope)),
    )


def _exact(usd: float) -> Decimal:
    return Decimal(f"{usd:.6f}")


def _free_in(task: Task, end: float) -> Task:
    has_come = task.not_before is not None and task.not_before.timestamp() <= end
    return task.model_copy(update={"not_before": None}) if has_come else task
