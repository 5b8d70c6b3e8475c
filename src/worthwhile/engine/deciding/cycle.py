"""The decision cycle. No lock is held while the policy chooses, so reports never wait for it."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import count
from time import sleep

from worthwhile.allocation.model.snapshot import Choice
from worthwhile.core.amounts import total
from worthwhile.engine.deciding import idle, recorder
from worthwhile.engine.deciding.components import EngineComponents
from worthwhile.engine.deciding.recorder import CheckedChoice
from worthwhile.engine.deciding.situation import Situation, refresh_index
from worthwhile.engine.deciding.snapshot import DecisionOptions
from worthwhile.engine.store.journal import Journal, Turn, WouldWriteError
from worthwhile.engine.work import governor
from worthwhile.engine.work.results import Decision

# After this many tries, a choice is committed although the ledger has moved on since its snapshot.
FRESH_TRIES = 2
# After this many, it is committed even if another process has granted work since.
CONTENDED_TRIES = 10
# Work is not interrupted if it has reported this much more progress since the snapshot.
FURTHER_ALONG = 0.05


class Cycle:
    def __init__(self, journal: Journal, components: EngineComponents) -> None:
        self._journal, self._components = journal, components

    def decide(self, options: DecisionOptions) -> Decision:
        """Grant the best work that can start, and record the decision."""
        with self._journal.deciding:
            attempts = (self._attempt(options, number) for number in count(1))
            return next(filter(None, attempts))

    def _attempt(self, options: DecisionOptions, number: int) -> Decision | None:
        # 1. Catch up with the ledger. A repeated key, or unchanged idleness, needs no new choice.
        with self._journal.reading() as turn:
            if known := recorder.repeat(turn, options) or self._still_idle(turn, options):
                return known
        # 2 to 5. Refresh the index, let motives propose, take a snapshot, and choose.
        situation, choice = self.choose(options, turn.clock)
        with self._journal.writing() as turn:
            if repeat := recorder.repeat(turn, options):
                return repeat
            # 6. Check the choice against the ledger as it is now.
            self._propose_again(turn, situation)
            fresh = _is_fresh(turn, situation)
            if not fresh and not _may_stand(turn, situation, choice, number):
                return None
            if choice.stops and not _stops_stand(turn, situation, choice):
                choice = replace(choice, stops=())
            # 7. Commit what the governor admits.
            decision = CheckedChoice.of(turn, options, situation, choice).record(turn)
            if fresh and turn.reports == situation.reports:
                idle.note(turn, self._components, options, situation.snapshot, decision)
            return decision

    def preview(self, options: DecisionOptions) -> Decision:
        """Return what `decide` would do. Nothing is written."""
        situation, choice = self.choose(options)

        def check(turn: Turn) -> Decision:
            self._propose_again(turn, situation)
            known = [pick for pick in choice.picks if pick.task.id in turn.state.tasks.entries]
            kept = replace(choice, picks=tuple(known))
            return CheckedChoice.of(turn, options, situation, kept).unrecorded(turn)

        return self._journal.rehearse(check, situation.snapshot.now)

    def choose(
        self, options: DecisionOptions, at: datetime | None = None
    ) -> tuple[Situation, Choice]:
        """Return a situation and the policy's choice in it. Nothing is written."""
        situation = self._situation(options, at, whole=False)
        choice = situation.choose(self._components.policy)
        if situation.needs_whole_backlog(choice):
            situation = self._situation(options, at, whole=True)
            choice = situation.choose(self._components.policy)
        return situation, choice

    def _situation(self, options: DecisionOptions, at: datetime | None, whole: bool) -> Situation:
        def look(turn: Turn) -> Situation | None:
            if refresh_index(turn, self._components, options):
                return None
            self._components.propose(turn)
            return Situation.of(turn, self._components, options, whole=whole)

        while (situation := self._journal.rehearse(look, at)) is None:
            sleep(0)  # Lets a waiting thread take the journal's lock.
        return situation

    def _propose_again(self, turn: Turn, situation: Situation) -> None:
        """Record what motives proposed on a draft, or have to propose since the snapshot."""
        if turn.version != situation.version:
            self._components.propose(turn)

    def _still_idle(self, turn: Turn, options: DecisionOptions) -> Decision | None:
        if decision := idle.recall(turn, self._components, options):
            with suppress(WouldWriteError):
                self._components.propose(turn)
                return decision
        return None


def _is_fresh(turn: Turn, situation: Situation) -> bool:
    """Return whether no event, new window or set time has come since the snapshot."""
    snapshot = situation.snapshot
    money = total([snapshot.remaining, snapshot.kept])
    if turn.version != situation.version or governor.remaining(turn) != money:
        return False
    return not any(snapshot.now < moment <= turn.now for moment in idle.set_times(turn, snapshot))


def _may_stand(turn: Turn, situation: Situation, choice: Choice, tries: int) -> bool:
    """Return whether to commit a stale choice, so that a busy ledger cannot starve a decision."""
    state = turn.state
    needed = FRESH_TRIES if state.decisions.grants == situation.grants else CONTENDED_TRIES
    if tries <= needed or state.configuration.digest != situation.settings:
        return False
    return all(situation.still_describes(turn, pick.task.id) for pick in choice.picks)


def _stops_stand(turn: Turn, situation: Situation, choice: Choice) -> bool:
    """Return whether the work to be stopped, and the work to replace it, are as they were."""
    stopped = {each.task_id for each in choice.stops}
    records = [each for each in turn.state.grants.open() if each.task_id in stopped]
    for record in records:
        before = situation.reports.get(record.id)
        gained = (turn.report_of(record).progress or 0) - ((before and before.progress) or 0)
        if record.position > situation.position or gained > FURTHER_ALONG:
            return False
    newcomers = (pick.task.id for pick in choice.first if pick.task.id not in stopped)
    unchanged = all(situation.still_describes(turn, task_id) for task_id in newcomers)
    return unchanged and len(records) == len(stopped)
