"""`Engine`, the public API. Each method validates its arguments and calls the layers below."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from worthwhile.core.alerts import Alert
from worthwhile.core.errors import InputError
from worthwhile.core.model_calls import Answerer
from worthwhile.core.task import TaskLike
from worthwhile.engine.api import checked
from worthwhile.engine.api.opening import change_settings, open_journal
from worthwhile.engine.api.permissions import OPERATOR
from worthwhile.engine.api.reads import EngineReads
from worthwhile.engine.api.review import Acceptance, accept
from worthwhile.engine.api.triage import Triaged, triage
from worthwhile.engine.concerns import alerts as alerting, claims, evidence as refuting, signals
from worthwhile.engine.concerns.alerts import AlertsTaken
from worthwhile.engine.concerns.results import Concern
from worthwhile.engine.deciding import closing
from worthwhile.engine.deciding.assembly import components_of
from worthwhile.engine.deciding.components import EngineComponents
from worthwhile.engine.deciding.cycle import Cycle
from worthwhile.engine.deciding.request import own_choice, request
from worthwhile.engine.state.decisions import ResourceRequested
from worthwhile.engine.state.settings import Settings
from worthwhile.engine.store.home import Home, home_of
from worthwhile.engine.store.journal import Clock, Journal
from worthwhile.engine.work import inferring, intake, operator, reporting, settlement, verdicts
from worthwhile.engine.work.intake import Intake
from worthwhile.engine.work.results import Decision, Grant
from worthwhile.motives.curiosity import read_answer

if TYPE_CHECKING:
    from worthwhile.engine.api.mind import Mind
    from worthwhile.engine.mind.attention import Attention

Cost = Mapping[str, Decimal | float | str]


class Engine(EngineReads):
    """Decides what to fund, holds it to the budget and records it all. Use `Engine.open`.

    Any number of processes may open one home, and threads may share one engine.
    """

    def __init__(self, journal: Journal, components: EngineComponents | None = None) -> None:
        self._journal = journal
        self._components = components_of(journal, components)
        self._cycle = Cycle(journal, self._components)

    @classmethod
    def open(
        cls,
        home: str | PathLike[str] | Home,
        *,
        budget: Mapping[str, Any] | None = None,
        capacity: Cost | None = None,
        timezone: str | None = None,
        lease: timedelta | str | None = None,
        max_per_task: Cost | None = None,
        keep: Cost | None = None,
        prices: Cost | None = None,
        assume: Cost | None = None,
        seed: int | None = None,
        clock: Clock | None = None,
        mind: str | None = None,
        **sections: Any,
    ) -> Self:
        """Open a mind's ledger, creating it if needed. Settings that are left out are kept."""
        settings = {
            "budget": budget,
            "capacity": capacity,
            "timezone": timezone,
            "lease": lease,
            "max_per_task": max_per_task,
            "keep": keep,
            "prices": prices,
            "assume": assume,
            "seed": seed,
            **sections,
        }
        return cls(open_journal(home_of(home, mind), settings, clock=clock))

    def close(self) -> None:
        self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def settings(self) -> Settings:
        with self._journal.reading() as turn:
            return turn.state.settings

    @property
    def attention(self) -> "Attention":
        return self._components.attention(self._journal, signal=self._components.signal)

    @property
    def mind(self) -> "Mind":
        from worthwhile.engine.api.mind import Mind

        return Mind(self._journal, self._components)

    def add(self, tasks: Iterable[TaskLike] | TaskLike) -> Intake:
        """Add tasks, or change the given fields of known ones. One invalid task rejects all."""
        checked = intake.read_edits(tasks, self.settings.zone)
        with self._journal.writing() as turn:
            added = intake.add(turn, checked)
            return replace(added, inference=inferring.after_add(turn, checked))

    def steer(
        self,
        *,
        prefer: Mapping[str, float | str] | None = None,
        never: Sequence[str] | None = None,
        corrections: Mapping[str, float | str | None] | None = None,
    ) -> None:
        """Add to the saved steering. A factor of 1 clears a preference or a `never`.

        A correction replaces what was learned of the matching tasks, and None clears it.
        """
        changes = {"prefer": prefer, "never": never, "corrections": corrections}
        change_settings(self._journal, changes)

    def triage(self, model: Answerer, *, limit: int = 20) -> tuple[Triaged, ...]:
        """Ask a model whether the best open tasks are clear, and how large. Each call is funded."""
        return triage(self._journal, self._components, model, checked.triage_limit(limit))

    def drop(self, task_id: str, reason: str, *, grant_id: str | None = None) -> None:
        """Give up on a task. If it is running, its grant is told to stop."""
        if not (checked.reason(reason) or "").strip():
            raise InputError("reason: say why the task is dropped")
        with self._journal.writing() as turn:
            verdicts.require_waiting(turn, task_id, checked.grant_id(grant_id))
            operator.drop(turn, task_id, reason)

    def reopen(self, task_id: str) -> None:
        """Make a finished task open again, with all its attempts."""
        with self._journal.writing() as turn:
            operator.reopen(turn, task_id)

    def reject(self, task_id: str, reason: str, *, grant_id: str | None = None) -> None:
        """Reject a task's work, and reopen it and its dependents. It counts against its agent."""
        reason = checked.note("reason", reason, "say what is wrong, for the next attempt")
        with self._journal.writing() as turn:
            verdicts.require_waiting(turn, task_id, checked.grant_id(grant_id))
            verdicts.reject(turn, task_id, reason)

    def accept(
        self, task_id: str, *, commit: str | None = None, grant_id: str | None = None
    ) -> Acceptance:
        """Accept a task's work, and merge its branch. On a conflict the task is opened again.

        If `commit` is given, the branch must still be at it. If `grant_id` is given, here or to
        `reject`, `answer` or `drop`, that run must still be the one that waits for review.
        """
        return accept(self._journal, task_id, checked.commit(commit), checked.grant_id(grant_id))

    def answer(self, task_id: str, text: str, *, grant_id: str | None = None) -> None:
        """Answer a task's question. The task can then run again, and is given the answer."""
        answer = checked.note("text", text, "give the answer")
        with self._journal.writing() as turn:
            verdicts.require_waiting(turn, task_id, checked.grant_id(grant_id))
            verdicts.answer(turn, task_id, answer)

    def decide(
        self,
        *,
        limit: int | None = None,
        holder: str | None = None,
        key: str | None = None,
        horizon: timedelta | str | None = None,
        only: Sequence[str] = (),
        skip: Sequence[str] = (),
    ) -> Decision:
        """Reserve budget for the best work that can start now. A repeated `key` grants no more."""
        return self._cycle.decide(checked.decision_options(limit, holder, key, horizon, only, skip))

    def preview(
        self,
        *,
        limit: int | None = None,
        horizon: timedelta | str | None = None,
        only: Sequence[str] = (),
        skip: Sequence[str] = (),
    ) -> Decision:
        """Return what `decide` would do, without writing anything."""
        return self._cycle.preview(checked.decision_options(limit, None, None, horizon, only, skip))

    def request(
        self,
        task_id: str,
        *,
        cost: Cost | None = None,
        option: str | None = None,
        holder: str | None = None,
        key: str | None = None,
    ) -> Decision:
        """Ask for a grant for one task. Every limit applies, but its value is not judged."""
        amounts, name, key = checked.cost(cost), checked.holder(holder), checked.key(key)
        with self._journal.reading() as turn:
            task_id = turn.state.tasks[task_id].id
        asked = ResourceRequested(
            task_id=task_id, holder=name, cost=amounts, option=checked.option(option)
        )
        instead = own_choice(self._journal, self._components)
        with self._journal.writing() as turn:
            return request(turn, self._components, asked, key, instead)

    def report(
        self, grant_id: str, *, cost: Cost | None = None, progress: float | None = None
    ) -> Grant:
        """Report the total cost so far and renew the lease. Stop spending if `.stop` is true."""
        amounts, share = checked.cost(cost) or {}, checked.progress(progress)
        with self._journal.writing() as turn:
            record = turn.state.grants[grant_id]
            reporting.report(turn, record, amounts, share)
            return Grant.of(turn, record)

    def settle(
        self,
        grant_id: str,
        *,
        outcome: str = "completed",
        cost: Cost | None = None,
        effect: float | None = None,
        reason: str | None = None,
        retry_at: datetime | str | None = None,
        follow_ups: Sequence[TaskLike | str] = (),
        answer: str | bool | None = None,
        headway: float | None = None,
        feedback: str | None = None,
        summary: str | None = None,
        question: str | None = None,
    ) -> Grant:
        """Close a grant with its total cost. An omitted resource is charged at its hold.

        With a `question` it is paused, whatever its `outcome`, until the owner answers.
        """
        outcome, asked = checked.outcome(outcome), checked.question(question)
        with self._journal.writing() as turn:
            record = turn.state.grants[grant_id]
            parent = turn.state.tasks[record.task_id].task
            ending = settlement.Settlement(
                outcome="paused" if asked else outcome,
                cost=checked.cost(cost) or {},
                effect=checked.effect(effect),
                reason=checked.reason(reason),
                retry_at=checked.retry_at(retry_at),
                follow_ups=intake.read_follow_ups(follow_ups, parent, record.id),
                answer=None if answer is None else read_answer(parent.informs, answer),
                headway=checked.headway(headway),
                feedback=checked.feedback(feedback),
                summary=checked.summary(summary),
                question=asked or None,
            )
            closing.settle(turn, record, ending)
            return Grant.of(turn, record)

    def measure(self, grant_id: str, *, effect: float) -> Grant:
        """Record what settled work turned out to be worth, in dollars."""
        dollars = checked.measured(effect)
        with self._journal.writing() as turn:
            record = turn.state.grants[grant_id]
            settlement.measure(turn, record, dollars)
            return Grant.of(turn, record)

    def signal(
        self,
        key: str,
        *,
        source: str | None = None,
        text: str | None = None,
        value: float | None = None,
        action: TaskLike | str | None = None,
        urgent: bool = False,
    ) -> Concern:
        """Record one sighting of a concern. `action` is the task to fund for it, or a title.

        An `urgent` one needs no quorum. Its task comes first, and may spend what is kept.
        """
        given = {"key": key, "source": source, "text": text, "value": value, "action": action}
        signal = signals.Signal.read(given | {"urgent": urgent})
        with self._journal.reading() as turn:
            if not signals.is_news(turn, signal):
                return Concern.of(turn, turn.state.concerns[signal.key])
        with self._journal.writing() as turn:
            self._components.signal(turn, signal)
            return Concern.of(turn, turn.state.concerns[signal.key])

    def take_alerts(self, alerts: Iterable[Alert]) -> AlertsTaken:
        """Take in what `read_webhook` has found. The caller vouches for the sender."""
        with self._journal.writing() as turn:
            take = partial(alerting.take, turn, record=self._components.signal)
            return alerting.taken(turn, alerts, take)

    def resolve(self, key: str, *, source: str | None = None) -> Concern:
        """End a concern because its cause is gone. Its waiting work is withdrawn."""
        said = signals.Signal.read({"key": key, "source": source or OPERATOR})
        with self._journal.writing() as turn:
            claims.clear(turn, turn.state.concerns[said.key].key, said.source)
            return Concern.of(turn, turn.state.concerns[said.key])

    def refute(
        self, key: str, *, evidence: str | int | PathLike[str] | Mapping[str, Any]
    ) -> Concern:
        """Discard a concern. `evidence` names a settled grant, task, concern, event or file."""
        with self._journal.writing() as turn:
            refuting.refute(turn, key, evidence)
            return Concern.of(turn, turn.state.concerns[key])

    def pause(
        self, reason: str | None = None, *, stop_running: bool = False, keep_runners: bool = False
    ) -> None:
        """Grant nothing until `resume`. Running work finishes, unless `stop_running`.

        A run then ends, unless it has `--wait` or `keep_runners` is true.
        """
        stop, keep = checked.stop_running(stop_running), checked.keep_runners(keep_runners)
        with self._journal.writing() as turn:
            operator.pause(turn, checked.reason(reason), stop_running=stop, keep_runners=keep)

    def resume(self) -> None:
        """End any pause, whether the operator, a quota or an outage caused it."""
        with self._journal.writing() as turn:
            operator.resume(turn)
