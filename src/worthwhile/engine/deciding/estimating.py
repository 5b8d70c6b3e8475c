"""Estimating a recorded task: its claims, corrected by track records, tries and checks."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING

from worthwhile.allocation.value.inquiry import worth_of_check
from worthwhile.core.amounts import Quantities, largest
from worthwhile.core.relations import Check, Question
from worthwhile.core.task import Task
from worthwhile.core.times import micros
from worthwhile.engine.deciding.trait_estimates import TraitEstimates
from worthwhile.engine.state.fold import State
from worthwhile.engine.state.grant_events import Stop
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.roster import ListPrices
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.work import governor
from worthwhile.estimates.estimate import Estimate, Estimator, Ways, preferred
from worthwhile.estimates.learning import (
    COST,
    Findings,
    Profile,
    corrected,
    findings,
    triage_factor,
)
from worthwhile.estimates.track_records import SUCCESS
from worthwhile.motives.exploration.events import ORIGIN as EXPLORATION

if TYPE_CHECKING:
    from worthwhile.engine.deciding.agent_estimates import AgentEstimates

# A task's chance of success counts as this many tries against its own failures.
OWN_RECORD = 3
# The chance that work takes as long as it claims, when work like it has taken longer.
AS_CLAIMED = 0.1


class Estimates:
    """Estimates tasks at one moment. An ablation overrides a method to measure its benefit."""

    def __init__(self, state: State, now: datetime, agents: ListPrices = ()) -> None:
        """`agents` are those of the runner that asks, if one does."""
        self.state, self.agents = state, agents
        self.estimator = state.configuration.estimator
        self._now, self._at = now, micros(now)
        self._found: dict[tuple[Profile, tuple[str, ...]], Findings] = {}
        self._last_corrected: dict[object, tuple[Estimate | None, Estimate]] = {}
        self.traits, self._steering = TraitEstimates(state, self._at), state.settings.steering
        self._urgent = state.concerns.urgent_work()
        seen = state.learning.unclaimed.groups
        self._unclaimed = [name for name in state.settings.budget if name in seen]
        """The resources with a budget that work has used without claiming them."""

    @cached_property
    def _of_agents(self) -> "AgentEstimates":
        # Imported late because numpy is slow to import, and most decisions do without it.
        from worthwhile.engine.deciding.agent_estimates import AgentEstimates

        return AgentEstimates(self.state, self._at, self.agents)

    def findings(self, profile: Profile, resources: Iterable[str]) -> Findings:
        key = profile, tuple(resources)
        if (found := self._found.get(key)) is None:
            found = self._found[key] = findings(self.state.learning.records, *key, self._at)
        return found

    def ways(self, entry: TaskRecord) -> Ways:
        """Return an estimate per option, allowing for saved progress and the deadline."""
        ways, done = self.whole(entry), progress_kept(self.state, entry)
        if done:
            ways = tuple(replace(way.rest(1 - done), agent=None, roster=None) for way in ways)
        if entry.task.deadline and ways[0].stated:
            left = (entry.task.deadline - self._now).total_seconds() / 60
            ways = tuple(_allowing_for_deadline(way, left, entry.task.late) for way in ways)
        return ways

    def whole(self, entry: TaskRecord) -> Ways:
        """Return an estimate per option for the whole task, ignoring saved progress."""
        task, ways = entry.task, self.traits.ways(entry, self._learned(entry))
        if self._unclaimed:
            ways = tuple(self._with_unclaimed(task, way) for way in ways)
        if takes_agents(entry, self.agents) or self.state.tasks.roster_of(entry) is not None:
            chance, size = self._by_triage(task, ways) if task.triage else (1.0, 1.0)
            chance *= self.traits.chance_for_agents(entry)
            ways = self._of_agents.ways(entry, ways, chance, size)
        if entry.grants:
            ways = self._after_tries(entry, ways)
        knowledge = self.state.learning.knowledge
        if entry.id in knowledge.checks:
            chances = [knowledge.success(entry.id, way.success, self._at) for way in ways]
            ways = tuple(_with(w, success=p) for w, p in zip(ways, chances, strict=True))
        value = self.worth_of_answer(task.informs) if task.informs else None
        if value is not None:
            ways = tuple(way.worth(value) for way in ways)
        if (urgent := self._urgent.get(entry.id)) and (stake := urgent.value) is not None:
            # No claim about the task, or record of milder alerts, lessens an emergency.
            ways = tuple(way.worth(stake) for way in ways)
        return preferred(ways, self._steering.factor(task))

    def _by_triage(self, task: Task, ways: Ways) -> tuple[float, float]:
        """Return the factors on the chance and the cost of any agent."""
        records, profiles = self.state.learning.records, [Profile.of(task, way) for way in ways]
        chance, size = (
            triage_factor(records, profiles, n, self._at) for n in (SUCCESS, COST + "usd")
        )
        return max(chance, 0.01), max(size, 0.01)

    def is_due_a_retest(self, entry: TaskRecord) -> bool:
        """Return whether the task is untried and every record that corrects it is stale."""
        task, checks = entry.task, self.state.learning.knowledge.answers(entry.id, self._at)
        if entry.grants or checks or task.informs or task.strategy:
            return False
        found = [each for way in entry.memo.get("found") or () for each in way.values()]
        return any(each.stale and each.ratio != 1 for each in found) and all(
            each.stale for each in found if each.ratio != 1
        )

    def worth_of_answer(self, gap: Check | Question) -> float | None:
        """Return the value of a check or a question, or None if the checked task is unknown."""
        if isinstance(gap, Question):
            return self.state.learning.knowledge.worth(gap)
        target = self.state.tasks.entries.get(gap.task)
        if target is None:
            return None
        if target.finished or isinstance(target.task.informs, Check):
            return 0.0
        return worth_of_check(self.ways(target), gap.accuracy)

    def _learned(self, entry: TaskRecord) -> Ways:
        """Return the corrected claims. They are cached on the entry, as they seldom change."""
        memo, stake = entry.memo, self._stake(entry) if entry.task.concern else None
        if memo.get("estimator") is not self.estimator or memo["given"] != (stake, self.agents):
            claims = claims_of(self.estimator, entry, self.agents)
            if stake is not None and "value" in claims[0].guessed:
                # The value that the concern's sources report is a claim too, and is corrected.
                claims = tuple(way.worth(stake) for way in claims)
            profiles = [(Profile.of(entry.task, way), tuple(way.cost)) for way in claims]
            memo.update(estimator=self.estimator, given=(stake, self.agents))
            memo.update(claims=claims, profiles=profiles, found=None)
        found = [self.findings(*profile) for profile in memo["profiles"]]
        if found != memo["found"]:
            ways = tuple(map(self._corrected, memo["claims"], memo["profiles"], found))
            memo.update(found=found, ways=ways)
        learned: Ways = memo["ways"]
        return learned

    def _stake(self, entry: TaskRecord) -> float | None:
        """Return what is at stake in the task's concern or, once that is over, what was."""
        concerns, key = self.state.concerns, entry.task.concern or ""
        if key in concerns.live and not entry.finished:
            return concerns.live[key].value
        if entry.grants and (entry.finished or entry.running):
            claim = self.state.grants[entry.grants[-1]].granted.claim
            return None if "value" in claim.profile.guessed else claim.value
        concern = concerns.get(key) if entry.finished and entry.origin else None
        return concern.value if concern else None

    def _corrected(self, claim: Estimate, profile: object, found: Findings) -> Estimate:
        """Return the corrected claim. Tasks that state only a priority share a few claims."""
        last, way = self._last_corrected.get(profile, (None, claim))
        if claim != last:
            way = corrected(self.estimator, claim, found)
            self._last_corrected[profile] = claim, way
        return way

    def _with_unclaimed(self, task: Task, way: Estimate) -> Estimate:
        names = [name for name in self._unclaimed if not way.cost.get(name)]
        if not names:
            return way
        floor = self.state.learning.unclaimed.expected(Profile.of(task, way), names, self._at)
        return self.estimator.at_least(way, floor)

    def _after_tries(self, entry: TaskRecord, ways: Ways) -> Ways:
        tries = governor.tries(self.state, entry)
        result = []
        for way in ways:
            own = [each for each in tries if each.granted.option == way.option]
            way = self.estimator.at_least(way, largest(*map(_floor, own)))
            closings = [each.closed for each in own if each.closed]
            failures = sum(c.outcome == "failed" and c.uses_attempt for c in closings)
            if failures and not way.agent:
                way = _with(way, success=way.success * OWN_RECORD / (OWN_RECORD + failures))
            result.append(way)
        return tuple(result)


def takes_agents(entry: TaskRecord, agents: ListPrices) -> bool:
    """Return whether a runner's agents become the task's options."""
    task = entry.task
    return bool(agents) and not (task.options or task.command or entry.origin == EXPLORATION)


def claims_of(estimator: Estimator, entry: TaskRecord, agents: ListPrices) -> Ways:
    """Return a task's ways as they are claimed, before any evidence."""
    ways = estimator.ways(entry.task, {})
    if takes_agents(entry, agents):
        return tuple(replace(ways[0], option=name) for name, _ in agents)
    return ways


def progress_kept(state: State, entry: TaskRecord) -> float:
    """Return the share of a resumable task that its last run saved, if that run was paused."""
    if not entry.grants or not entry.task.resumable:
        return 0.0
    closings = [each.closed for each in governor.tries(state, entry) if each.closed]
    paused = closings and closings[-1].outcome == "paused"
    return min(closings[-1].progress or 0.0, 0.99) if paused else 0.0


def _with(way: Estimate, *, success: float) -> Estimate:
    return replace(way, success=success, stated=way.claim)


def _allowing_for_deadline(way: Estimate, minutes_left: float, late: float) -> Estimate:
    """Discount work that meets its deadline by its claimed duration but not by its record."""
    claim = way.claim
    if not claim.minutes <= minutes_left < way.minutes or "minutes" in way.guessed:
        return way
    share = late + AS_CLAIMED * (1 - late)
    return replace(way, minutes=claim.minutes, value=way.value * share)


def _floor(record: GrantRecord) -> Quantities:
    """Return the minimum cost of the task, as shown by one run that did not complete it."""
    closed = record.closed
    if closed is None or closed.outcome == "completed":
        return {}
    if record.stop and record.stop.reason in Stop.TOO_COSTLY:
        # A stop uses no attempt, so only this keeps the task from being funded and stopped again.
        return largest(closed.actual_cost, record.stop.still_to_come)
    guessed = "cost" in record.granted.claim.profile.guessed
    if closed.outcome == "failed" and (guessed or record.started):
        # An agent that was capped at its hold and used it up would only fail there again.
        hold = record.granted.hold
        over = {n: size for n, size in closed.known_cost.items() if size >= hold.get(n, size + 1)}
        return {name: 2 * size for name, size in over.items() if guessed or size > hold[name]}
    return {}
