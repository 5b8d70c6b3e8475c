"""The engine as a remote agent may use it. A permission is checked in its write's transaction."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from worthwhile.core.alerts import Alert
from worthwhile.core.amounts import Quantities
from worthwhile.core.errors import ForbiddenError
from worthwhile.core.model import located
from worthwhile.core.task import Task, TaskLike
from worthwhile.engine.api import permissions
from worthwhile.engine.concerns import alerts, claims, evidence, signals
from worthwhile.engine.concerns.alerts import AlertsTaken
from worthwhile.engine.concerns.results import Concern
from worthwhile.engine.deciding.assembly import components_of
from worthwhile.engine.store.journal import Journal, Turn
from worthwhile.engine.work import governor, intake
from worthwhile.engine.work.intake import Intake
from worthwhile.engine.work.results import Grant
from worthwhile.motives.signals import AgentSignal


@dataclass(frozen=True)
class Holdings:
    """One holder's open grants, their tasks, and the remaining budget."""

    grants: tuple[Grant, ...]
    tasks: Mapping[str, Task]
    remaining: Mapping[str, Decimal]


class AgentAccess:
    """The calls in which a named agent has fewer rights than the operator."""

    def __init__(self, journal: Journal, name: str) -> None:
        self._journal, self._name = journal, name
        self._components = components_of(journal)

    def add(self, tasks: Iterable[TaskLike]) -> Intake:
        """Add or edit tasks. New ones get the agent as their source."""
        with self._journal.reading() as turn:
            zone = turn.state.settings.zone
        given = intake.read_edits(tasks, zone)
        with self._journal.writing() as turn:
            allowed = []
            for task in given:
                with located(f"task {task.id}"):
                    allowed.append(permissions.proposed(turn, self._name, task))
            return intake.add(turn, allowed, by=self._name)

    def signal(self, fields: Mapping[str, Any]) -> Concern:
        """Record a sighting. It cannot claim a trusted source or urgency, or carry a command."""
        signal = signals.Signal.read(fields)
        with self._journal.writing() as turn:
            permissions.check_signal(turn, self._name, signal)
            if signal.action is not None:
                with located("action"):
                    action = permissions.action(turn, self._name, signal.action)
                signal = signal.model_copy(update={"action": action})
            if not permissions.may_be_urgent(turn, self._name):
                signal = AgentSignal(**dict(signal), agent=self._name)
            self._components.signal(turn, signal)
            return Concern.of(turn, turn.state.concerns[signal.key])

    def take_alerts(self, given: Iterable[Alert]) -> AlertsTaken:
        """Take alerts that the agent passes on. They count as its own ordinary signals."""
        with self._journal.writing() as turn:
            if permissions.may_be_urgent(turn, self._name):
                take = partial(alerts.take, turn, record=self._components.signal)
            else:
                take = partial(self._take_unvouched, turn)
            return alerts.taken(turn, given, take)

    def _take_unvouched(self, turn: Turn, alert: Alert) -> None:
        concern = turn.state.concerns.get(alert.key)
        if seen := alerts.signal_of(turn, alert):
            said = seen.model_dump(include={"key", "text", "value"})
            self._components.signal(turn, AgentSignal(**said, source=self._name, agent=self._name))
        elif concern and permissions.may_resolve(turn, self._name, concern):
            claims.clear(turn, alert.key, self._name)

    def resolve(self, key: str) -> Concern:
        """End a concern whose cause is gone, unless a source that outranks the agent raised it."""
        with self._journal.writing() as turn:
            if not permissions.may_resolve(turn, self._name, turn.state.concerns[key]):
                raise ForbiddenError(
                    f"{key} is urgent, or comes from a monitor or a trusted source, "
                    "so only its sender or the operator can resolve it"
                )
            claims.clear(turn, key, self._name)
            return Concern.of(turn, turn.state.concerns[key])

    def refute(self, key: str, receipt: str | Mapping[str, Any]) -> Concern:
        """Discard a concern. A file is not accepted as evidence."""
        with self._journal.writing() as turn:
            permissions.check_refute(turn, self._name, turn.state.concerns[key])
            evidence.refute(turn, key, receipt, files=False)
            return Concern.of(turn, turn.state.concerns[key])

    def check_grant(self, grant_id: str, final_cost: Quantities) -> None:
        """Refuse another holder's grant, and a final cost below what was reported."""
        with self._journal.reading() as turn:
            record = turn.state.grants[grant_id]
            permissions.check_holder(self._name, record)
            reported = record.closed.reported if record.closed else turn.report_of(record).cost
            permissions.check_total(reported, final_cost)

    def has_used_key(self, key: str) -> bool:
        with self._journal.reading() as turn:
            return key in turn.state.decisions.keys

    def holdings(self, holder: str, task_ids: Iterable[str] = ()) -> Holdings:
        """Return the holder's open grants, with their tasks and those of `task_ids` on record."""
        with self._journal.reading() as turn:
            records = [each for each in turn.state.grants.open() if each.granted.holder == holder]
            names = [*task_ids, *(each.task_id for each in records)]
            entries = filter(None, map(turn.state.tasks.entries.get, names))
            return Holdings(
                grants=tuple(Grant.of(turn, each) for each in records),
                tasks={entry.id: entry.task for entry in entries},
                remaining=governor.remaining(turn),
            )
