"""Replaying a history in a fork: outside events are repeated, and decisions are made again."""

import heapq
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from itertools import count

from worthwhile.core.errors import ConflictError, InputError
from worthwhile.core.events import Fact
from worthwhile.core.steering import matches
from worthwhile.core.task import Task
from worthwhile.engine.deciding import model_calls
from worthwhile.engine.deciding.cycle import Cycle
from worthwhile.engine.deciding.request import own_choice, request
from worthwhile.engine.deciding.snapshot import DecisionOptions
from worthwhile.engine.state.accounts import EnvelopeOpened
from worthwhile.engine.state.decisions import CandidateRanked, ResourceRequested
from worthwhile.engine.state.replies import CALL
from worthwhile.engine.state.task_events import TaskProposed
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work.results import Decision
from worthwhile.lab.forks.change import Change
from worthwhile.lab.forks.fork import Fork
from worthwhile.lab.forks.omitting import omitted
from worthwhile.lab.forks.outcomes import OF_A_RUN, OFF_THE_RECORD, Outcomes
from worthwhile.lab.forks.positions import position_in
from worthwhile.lab.forks.stimuli import Stimuli, identity_of
from worthwhile.lab.forks.unrecorded import UnrecordedDecisions
from worthwhile.lab.history import History, Line
from worthwhile.lab.measures.measure import Period


@dataclass
class Replayed:
    fork: History
    start: int
    omitted: frozenset[int]
    decisions: int = 0
    differing: list[int] = field(default_factory=list)
    """The original's decisions at which the fork granted, held or stopped anything else."""
    skipped: list[int] = field(default_factory=list)
    """The original's events that could not be applied in the fork."""
    unmatched: list[str] = field(default_factory=list)
    """Overrides that matched no task."""

    @property
    def estimates(self) -> int:
        return sum(run.is_estimate for run in Period(self.fork, self.start).runs)

    @property
    def fidelity(self) -> str:
        """A sentence on how many decisions were reproduced, for a replay with no change."""
        first = f" The first to differ is event {self.differing[0]}." if self.differing else ""
        same = f"{self.decisions - len(self.differing):,} of {self.decisions:,}"
        return f"With nothing changed, {same} recorded decisions are made again.{first}"


def replay(original: History, start: int, change: Change) -> Replayed:
    """Fork `original` at event `start`, apply `change`, and replay the events that follow."""
    if start >= len(original):
        raise InputError(
            f"{original.mind} has no event after {start}, so there is nothing to replay"
        )
    left_out = omitted(original, change.omit, start)
    if start < original.beginning:
        raise InputError(
            f"{original.mind} was forked at event {original.beginning}; "
            "to start earlier, replay its original"
        )
    with (
        closing(Fork(original, start, change)) as fork,
        closing(UnrecordedDecisions(original, start)) as unrecorded,
    ):
        return _Replay(original, fork, unrecorded, Replayed(original, start, left_out)).play()


class _Replay:
    def __init__(
        self, original: History, fork: Fork, unrecorded: UnrecordedDecisions, result: Replayed
    ) -> None:
        self._unrecorded = unrecorded
        self._original, self._fork, self._result = original, fork, result
        self._queue: list[tuple[datetime, int, int, Callable[[], None]]] = []
        self._numbers = count()
        self._stimuli = Stimuli(original, fork, result.omitted)
        self._outcomes = Outcomes(original, result.start, result.omitted, self._in_a_turn)
        self._options: DecisionOptions | None = None
        self._by_runner = False
        self._idle = False
        """Whether the original had last asked for work, and been given none."""
        self._owed = 0
        """Grants that the fork has missed by being busy when the original asked."""

    def play(self) -> Replayed:
        with self._fork.journal.writing() as turn:
            self._outcomes.inherit(turn)
        for line in self._original.lines[self._result.start :]:
            if isinstance(line.fact, CandidateRanked):
                self._at(line.at, line.position, partial(self._decide, line, line.fact))
            elif self._stands_alone(line):
                self._at(line.at, line.position, partial(self._repeat, line))
        last = self._original[len(self._original)]
        self._at(last.at, last.position, partial(self._ask_unrecorded, last.position))
        while self._queue:
            self._fork.now, position, _, step = heapq.heappop(self._queue)
            try:
                step()
            except (InputError, ConflictError):
                self._result.skipped += filter(None, [position])
            with self._fork.journal.writing() as turn:
                self._outcomes.attend(turn, position)
                self._stimuli.positions.setdefault(position, turn.state.position)
        return replace(self._result, fork=self._fork.history(), unmatched=self._unmatched())

    def _unmatched(self) -> list[str]:
        selectors = (*self._fork.change.force_in, *self._fork.change.force_out)
        with self._fork.journal.reading() as turn:
            tasks = [each.task for each in turn.state.tasks.entries.values()] if selectors else []
        return [each for each in selectors if not any(matches(task, each) for task in tasks)]

    def _stands_alone(self, line: Line[Fact]) -> bool:
        """Return whether to repeat the event by itself. A run's results are left to `Outcomes`."""
        if line.event.caused_by and isinstance(line.fact, OF_A_RUN):
            return False
        if not self._result.omitted.isdisjoint(line.event.caused_by):
            return False
        if isinstance(line.fact, EnvelopeOpened):
            return True
        return self._original.is_from_outside(line) and not isinstance(line.fact, ResourceRequested)

    def _at(self, when: datetime, position: int, step: Callable[[], None]) -> None:
        heapq.heappush(self._queue, (when, position, next(self._numbers), step))

    def _in_a_turn(self, when: datetime, position: int, act: Callable[[Turn], None]) -> None:
        def step() -> None:
            with self._fork.journal.writing() as turn:
                busy = len(turn.state.grants.open())
                act(turn)
                freed = len(turn.state.grants.open()) < busy
            if freed and position == OFF_THE_RECORD:
                self._at(when, OFF_THE_RECORD, self._ask_again)
            elif freed and self._by_runner:
                ended = position_in(self._original, position, {})
                self._at(when, ended, partial(self._ask_unrecorded, ended))

        self._at(when, position, step)

    def _repeat(self, line: Line[Fact]) -> None:
        if line.position not in self._result.omitted:
            self._stimuli.repeat(line)

    def _decide(self, line: Line[Fact], ranked: CandidateRanked) -> None:
        fork, result = self._fork, self._result
        result.decisions += 1
        result.differing.append(line.position)
        if not result.omitted.isdisjoint(line.event.caused_by):
            return
        options = DecisionOptions(holder=ranked.holder, key=ranked.key, **dict(ranked.terms or ()))
        fork.moments = [ranked.as_of or line.at]
        with fork.journal.writing() as turn:
            self._outcomes.note_reports(turn, ranked.reports)
            busy = bool(turn.state.grants.open())
            by_runner = ranked.holder in turn.state.controls.runners
        if ranked.requested:
            decision = self._request(line, options)
        else:
            # The snapshot was taken just before the event, and estimates depend on the time.
            fork.moments = [ranked.as_of or line.at]
            decision = Cycle(fork.journal, fork.components).decide(options)
            # A runner's limit is only how many of its slots were free just then.
            self._options = replace(
                options, key=None, limit=None if by_runner else options.limit or None
            )
            self._by_runner, self._idle = by_runner, not ranked.granted
            missed = len(ranked.granted) - len(decision.grants)
            self._owed = max(self._owed + missed, 0) if busy or decision.grants else 0
        if self._is_as_recorded(decision, ranked):
            result.differing.pop()

    def _request(self, line: Line[Fact], options: DecisionOptions) -> Decision:
        (asked,) = (self._original[cause].fact for cause in line.event.caused_by)
        assert isinstance(asked, ResourceRequested)
        first, components = self._original.arrivals[asked.task_id].fact, self._fork.components
        is_call = asked.holder == model_calls.HOLDER and first.fields.get("type") == CALL
        chooser = model_calls.without_mind(components) if is_call else components
        instead = own_choice(self._fork.journal, chooser)
        with self._fork.journal.writing() as turn:
            if is_call and isinstance(first, TaskProposed):
                task = Task(id=first.task_id, **first.fields)
                return model_calls.fund(turn, components, task, first.origin, instead)
            ours = asked.model_copy(update={"task_id": self._stimuli.task_id(turn, asked.task_id)})
            return request(turn, components, ours, options.key, instead)

    def _is_as_recorded(self, decision: Decision, ranked: CandidateRanked) -> bool:
        original = self._original
        recorded = [
            (original.identity(each.candidate_id), each.option, each.resource_committed)
            for each in ranked.granted
        ]
        stopped = {original.identity(original.runs[name].task_id) for name in ranked.stops}
        with self._fork.journal.reading() as turn:
            tasks = turn.state.tasks
            ours = [(identity_of(tasks[g.task_id]), g.option, g.hold) for g in decision.grants]
            stops = {identity_of(tasks[grant.task_id]) for grant in decision.stops}
        return ours == recorded and stops == stopped

    def _ask_unrecorded(self, position: int) -> None:
        """Decide in the fork where the original may have asked without leaving a record.

        A runner asks after each run, and any idle agent may have asked after its last event.
        """
        options, changed = self._options, self._fork.change.variables()
        if (
            options
            and changed
            and self._idle
            and self._unrecorded.writes_nothing(position, options)
        ):
            self._ask(options)

    def _ask_again(self) -> None:
        """Decide when the fork frees capacity at a time for which the original has no decision."""
        fork, options = self._fork, self._options
        with fork.journal.reading() as turn:
            limits = (each for specs in turn.state.settings.budget.values() for each in specs)
            refills = any(limit.window for limit in limits)
        # Without this, the fork would spend the budget of days that the original never reached.
        if options is None or (refills and fork.now > self._original[len(self._original)].at):
            return
        if self._idle and self._unrecorded.grants_nothing(fork.now, options):
            self._ask(options)
        elif self._owed:
            self._ask(replace(options, limit=min(self._owed, options.limit or self._owed)))

    def _ask(self, options: DecisionOptions) -> None:
        granted = Cycle(self._fork.journal, self._fork.components).decide(options).grants
        self._owed = max(self._owed - len(granted), 0)
