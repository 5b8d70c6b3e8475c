"""Building the snapshot that a policy chooses from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from worthwhile.allocation.model.selectors import Selectors
from worthwhile.allocation.model.snapshot import Blocker, Candidate, Reason, Snapshot
from worthwhile.allocation.solver.screening import held
from worthwhile.allocation.value.keep import with_kept_money
from worthwhile.allocation.value.twins import one_twin_each
from worthwhile.core.amounts import Quantities, lacking, less
from worthwhile.core.budgets import NO_BUDGET
from worthwhile.core.errors import InputError
from worthwhile.core.relations import Check
from worthwhile.core.times import show_moment
from worthwhile.engine.deciding import incumbents, questions, retests, trials
from worthwhile.engine.deciding.estimating import Estimates
from worthwhile.engine.deciding.outlook import outlook_of
from worthwhile.engine.deciding.twins import waits_for_twin
from worthwhile.engine.state.roster import ListPrices, Roster
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import allowances, governor
from worthwhile.motives.concerns import LAST_RITES

# With no horizon, how long a task may wait for a better option to become available.
FORESIGHT = timedelta(days=1)
_NOTHING_NEW = Blocker(
    Reason.NOTHING_NEW, "Each of its agents has failed it. Edit it or reopen it to have one retry."
)
Gate = Callable[[Turn, TaskRecord], Blocker | None]
"""Says why a task may not be chosen now, whatever it is worth."""


@dataclass(frozen=True)
class DecisionOptions:
    """What the caller asks of one decision."""

    limit: int | None = None
    holder: str | None = None
    key: str | None = None
    horizon: timedelta | None = None
    only: tuple[str, ...] = ()
    skip: tuple[str, ...] = ()
    roster: Roster | None = None
    """The runner's agents, or None if the caller is not a runner."""

    @property
    def agents(self) -> ListPrices:
        return self.roster.names if self.roster else ()


class SnapshotBuilder:
    """Builds the snapshot of one turn, from all of the waiting tasks or from some."""

    def __init__(
        self, turn: Turn, options: DecisionOptions, estimates: Estimates, gates: Sequence[Gate]
    ) -> None:
        self.state, self.options, self.estimates = turn.state, options, estimates
        self._turn, self._gates = turn, gates
        settings, concerns = turn.state.settings, turn.state.concerns.live.values()
        if not settings.budget:
            raise InputError(NO_BUDGET)
        self.selectors = Selectors(options.only, options.skip, settings.never)
        outlook = outlook_of(turn, estimates)
        # Money is kept for work that can start before the window closes. None is kept from an
        # envelope, which may end with the run.
        self._kept_until = min((window.closes for window in outlook.windows), default=turn.now)
        self._has_later = options.horizon is None or bool(outlook.windows)
        self._at_last_rites = {each.action_id for each in concerns if each.status == LAST_RITES}
        self._allowances = allowances.of(settings)
        self._awaiting = questions.awaited_answers(turn)
        self._urgent = turn.state.concerns.urgent_work()
        grants, remaining = turn.state.grants.open(), governor.remaining(turn)
        kept = governor.still_kept(remaining, settings.keep)
        self.setting = Snapshot(
            now=turn.now,
            candidates=(),
            remaining=less(remaining, kept),
            kept=kept,
            capacity=governor.limited(settings.capacity),
            horizon=options.horizon,
            foresight=max(self._kept_until - turn.now, timedelta())
            if outlook.windows
            else FORESIGHT,
            running={each.task_id: incumbents.running(turn, estimates, each) for each in grants},
            limit=options.limit,
            seed=settings.seed,
            zone=settings.zone,
            outlook=outlook,
            cut_offs=settings.cut_offs,
        )
        """The snapshot without any candidates."""

    def singled_out(self) -> list[str]:
        """Return the tasks that a check, an answer or a concern bears on."""
        gaps = (each.task.informs for each in self.state.tasks.marked("informs"))
        checked = [gap.task for gap in gaps if isinstance(gap, Check)]
        answered = self.state.learning.knowledge.checks
        concerned = [*self._urgent, *filter(None, self._at_last_rites)]
        return [*checked, *answered, *self._awaiting, *concerned]

    def snapshot(self, waiting: Iterable[TaskRecord]) -> Snapshot:
        turn, remaining, roster = self._turn, self.setting.remaining, self.options.roster
        candidates = [self._candidate(entry) for entry in waiting]
        if roster and (out := self.state.controls.agents_out(turn.now)):
            candidates = [roster.available(each, out) for each in candidates]
        candidates = allowances.enforced(turn, candidates)
        candidates = questions.one_question_each(turn, candidates, remaining)
        # What a retest or a trial teaches is of use only if later decisions can use it.
        if self._has_later:
            candidates = retests.offered(turn, self.estimates, candidates, remaining)
            candidates = trials.offered(turn, self.estimates, candidates)
        entries = self.state.tasks.entries
        tasks = [each.task for each in candidates]
        tasks += [entries[name].task for name in self.setting.running]
        entries.prefetch(other for task in tasks for other in task.after)
        awaited = (entries.get(other) for task in tasks for other in task.after)
        finished = {entry.id: entry.finished for entry in awaited if entry and entry.finished}
        snapshot = replace(self.setting, candidates=tuple(candidates), finished=finished)
        return with_kept_money(one_twin_each(snapshot))

    def _candidate(self, entry: TaskRecord) -> Candidate:
        may_interrupt = entry.origin not in self._allowances
        ways, blocker = self.estimates.ways(entry), self._blocker(entry)
        if ways[0].agent and ways[0].agent.others < 0:
            blocker = blocker or _NOTHING_NEW
        # Urgency puts a task first, but does not pay more for it than it is worth.
        urgent = entry.id in self._urgent and any(way.claim.net_value > 0 for way in ways)
        patient = not urgent and entry.id not in self._at_last_rites
        candidate = Candidate(entry.task, ways, blocker, patient, may_interrupt, urgent)
        if not self.state.settings.max_per_task:
            return candidate
        return within_task_limit(candidate, governor.task_room(self.state, entry))

    def _blocker(self, entry: TaskRecord) -> Blocker | None:
        task = entry.task
        blocker = held(task) or self.selectors.excluded(task) or self._awaiting.get(entry.id)
        if task.concern or task.informs or entry.origin:
            for gate in self._gates:
                blocker = blocker or gate(self._turn, entry)
        if blocker is None and task.twins and entry.id not in self._urgent:
            blocker = waits_for_twin(self._turn, task)
        opens = task.not_before
        if blocker is None and self._has_later and opens and opens > self._kept_until:
            when = show_moment(opens, self.setting.zone)
            return Blocker(Reason.NOT_YET, f"It cannot start before {when}.")
        return blocker


def within_task_limit(candidate: Candidate, room: Quantities) -> Candidate:
    """Return the candidate without options that cost more than `room`, or blocked if all do."""
    if candidate.blocker:
        return candidate
    if within := [way for way in candidate.ways if not lacking(way.cost, room)]:
        return candidate.valued(within)
    cheapest = min(candidate.ways, key=lambda way: way.price)
    blocker = governor.shortfall(Reason.OVER_TASK_LIMIT, cheapest.cost, room)
    return replace(candidate, blocker=blocker)
