"""Checks that keep an agent from using the operator's rights. Each raises `ForbiddenError`."""

from collections.abc import Mapping

from worthwhile.core.amounts import ZERO, Quantities, show
from worthwhile.core.errors import ForbiddenError
from worthwhile.core.task import Task, has_command
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.motives.concerns import ConcernRecord
from worthwhile.motives.signals import Signal

OPERATOR = "operator"
ESTIMATES = ("value", "success", "downside", "cost", "minutes")


def _is_trusted(turn: Turn, source: str | None) -> bool:
    trusted = (OPERATOR, *turn.state.settings.concerns.trusted)
    return (source or "").strip().casefold() in {each.strip().casefold() for each in trusted}


def check_source(turn: Turn, agent: str, source: str | None) -> None:
    if source != agent and _is_trusted(turn, source):
        raise ForbiddenError(f"source: an agent cannot pass as {source}; leave it out")


def check_signal(turn: Turn, agent: str, signal: Signal) -> None:
    check_source(turn, agent, signal.source)
    concern = turn.state.concerns.get(signal.key)
    is_anothers = concern and signal.source != agent and signal.source in concern.values
    if is_anothers and _is_guarded(turn, agent, concern):
        raise ForbiddenError(f"source: an agent cannot pass as {signal.source}; leave it out")
    if signal.urgent and not may_be_urgent(turn, agent):
        raise ForbiddenError(
            f"urgent: the owner has not listed {agent} in concerns.urgent_agents; "
            "leave it out, and state the value"
        )


def may_be_urgent(turn: Turn, agent: str) -> bool:
    return agent in turn.state.settings.concerns.urgent_agents


def may_resolve(turn: Turn, agent: str, concern: ConcernRecord) -> bool:
    """Return whether an agent may say that a cause is gone. It may not overrule a monitor."""
    others = any(each != agent and _is_trusted(turn, each) for each in concern.heard)
    return may_be_urgent(turn, agent) or not (others or _is_guarded(turn, agent, concern))


def check_refute(turn: Turn, agent: str, concern: ConcernRecord) -> None:
    if _is_guarded(turn, agent, concern):
        raise ForbiddenError(
            f"{concern.key} is urgent or comes from a monitor, so only the operator can refute it"
        )


def _is_guarded(turn: Turn, agent: str, concern: ConcernRecord | None) -> bool:
    """Return whether a concern is an alert or an emergency, and so beyond this agent."""
    return bool(concern and (concern.alert or concern.urgent)) and not may_be_urgent(turn, agent)


def proposed(turn: Turn, agent: str, task: Task) -> Task:
    """Check an agent's task or edit, and return what to add. The agent is a new task's source."""
    entry = turn.state.tasks.entries.get(task.id)
    if entry is None:
        _check_fields(turn, agent, task, task.model_fields_set)
        return task.model_copy(update={"source": agent})
    changed = {name for name in task.model_fields_set if _changes(entry, task, name)}
    _check_fields(turn, agent, task, changed)
    changed.discard("source")
    if changed:
        _check_edit(turn, agent, entry, changed)
    edits = {name: getattr(task, name) for name in changed}
    return Task(id=task.id).model_copy(update=edits)


def _changes(entry: TaskRecord, task: Task, name: str) -> bool:
    given = getattr(task, name)
    # None withdraws an earlier edit.
    return name in entry.edits if given is None else given != getattr(entry.task, name)


def _check_fields(turn: Turn, agent: str, task: Task, names: set[str]) -> None:
    if "pinned" in names and task.pinned:
        raise ForbiddenError("pinned: only the operator can pin work; state its value instead")
    if names & {"command", "options"} and has_command(task):
        raise ForbiddenError("command: only the operator can give a command to run")
    if "status" in names and task.status not in (None, "open"):
        raise ForbiddenError("status: only the operator can set it; settle a grant instead")
    if "source" in names:
        check_source(turn, agent, task.source)


def _check_edit(turn: Turn, agent: str, entry: TaskRecord, changed: set[str]) -> None:
    task = entry.task
    own = task.source == agent and entry.origin is None
    concerns = turn.state.concerns
    concern = concerns.urgent_work().get(entry.id) or concerns.live.get(task.concern or "")
    guards = {
        "has a command": has_command(task),
        "is pinned": task.pinned,
        "is for an alert or an emergency": not own and _is_guarded(turn, agent, concern),
        f"is {task.status}": task.status != "open",
        f"comes from {task.source}": not own and _is_trusted(turn, task.source),
    }
    for reason, applies in guards.items():
        if applies:
            raise ForbiddenError(f"it {reason}, so only the operator can change it")
    if not own and (others := changed.difference(ESTIMATES)):
        raise ForbiddenError(
            f"{min(others)}: of a task that it did not add, an agent can change only "
            f"{', '.join(ESTIMATES)}; add a task with another id"
        )


def action(turn: Turn, agent: str, fields: Mapping[str, object]) -> dict[str, object]:
    """Check a signal's action, and return its fields with the agent as the source."""
    task = Task(**{"id": "action", **fields})
    _check_fields(turn, agent, task, set(fields))
    entry = turn.state.tasks.entries.get(task.id) if "id" in fields else None
    if entry and entry.task.source != agent:
        raise ForbiddenError(f"id: {task.id} is another's task; leave the id out")
    return {**fields, "source": agent}


def check_holder(agent: str, record: GrantRecord) -> None:
    """Refuse another agent's grant. Anyone may use a grant that has no holder."""
    holder = record.granted.holder
    if holder is not None and holder.partition("/")[0] != agent:
        raise ForbiddenError(f"grant {record.id} is held by {holder}, not by {agent}")


def check_total(reported: Quantities, cost: Quantities) -> None:
    """Refuse a final cost below the reported one, which would refund money already spent."""
    for name, size in cost.items():
        if size < reported.get(name, ZERO):
            raise ForbiddenError(
                f"cost: is a total, and {show(name, reported[name])} is already reported; "
                "only the operator can settle for less"
            )
