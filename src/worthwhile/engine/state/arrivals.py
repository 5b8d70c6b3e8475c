"""The recent arrivals of tasks and the spend by kind, which pacing and reserves use."""

from dataclasses import dataclass, field
from datetime import timedelta

from worthwhile.allocation.value.forecast import MOST_WINDOWS
from worthwhile.core.budgets import Calendar, Limit, Rolling
from worthwhile.core.events import Event, Fact
from worthwhile.core.task import Task
from worthwhile.core.times import decay, from_micros
from worthwhile.engine.state.decisions import CandidateRanked
from worthwhile.engine.state.settings import Configuration
from worthwhile.engine.state.task_events import CandidateSeen
from worthwhile.engine.state.tasks import Tasks
from worthwhile.estimates.estimate import price_of
from worthwhile.estimates.learning import Profile
from worthwhile.motives.concern_state import Concerns

MOST_ARRIVALS = 2000
MOST_REPAIRS = 8
SPENDING_HALF_LIFE = timedelta(days=7).total_seconds()
FOR_EVER = 1e12
_LENGTHS = {"hour": 1 / 24, "day": 1, "week": 7, "month": 30}


def length_of(limit: Limit) -> timedelta | None:
    match limit.window:
        case Calendar(unit):
            return timedelta(days=_LENGTHS[unit])
        case Rolling(length):
            return length
    return None


@dataclass(frozen=True, slots=True)
class ClaimedArrival:
    """A task as it was claimed when it arrived. Times other than `minutes` are in seconds."""

    at: float
    patience: float
    delay: float
    profile: Profile
    value: float
    success: float
    downside: float
    cost: dict[str, float]
    minutes: float
    improves_by: float


@dataclass
class ArrivalHistory:
    since: float | None = None
    """The time from which `arrivals` is complete. Tasks before the first decision are left out."""
    arrivals: list[ClaimedArrival] = field(default_factory=list)
    repairs: list[ClaimedArrival] = field(default_factory=list)
    """The latest repair tasks that improve later work. They show what a repair costs."""
    spent_by_kind: dict[str, float] = field(default_factory=dict)
    spent_at: float = 0.0

    def apply(
        self,
        fact: Fact,
        event: Event,
        tasks: Tasks,
        concerns: Concerns,
        configuration: Configuration,
    ) -> None:
        """Apply a fact. Call this after `tasks` has applied it."""
        at = event.at / 1e6
        if isinstance(fact, CandidateRanked):
            if not _longest_window(configuration):
                self.since, self.arrivals = None, []
            elif self.since is None:
                self.since = at
            if fact.granted and fact.requested is None:
                self._spend(fact, at, configuration)
        elif isinstance(fact, CandidateSeen):
            entry = tasks.entries.get(fact.task_id)
            if entry is None or entry.status != "open":
                return
            task = entry.task
            if task.value is None and (concern := concerns.live.get(task.concern or "")):
                task = task.model_copy(update={"value": concern.value})
            if task.kind == "repair" and task.improves and task.improves.by > 0:
                self.repairs = [*self.repairs, _claimed(task, event, configuration)][-MOST_REPAIRS:]
            if self.since is not None and entry.first_position == event.position:
                self._arrive(_claimed(task, event, configuration), configuration)

    def _spend(self, fact: CandidateRanked, at: float, configuration: Configuration) -> None:
        left = decay(at - self.spent_at, SPENDING_HALF_LIFE)
        spent = {kind: size * left for kind, size in self.spent_by_kind.items()}
        for each in fact.granted:
            price = price_of(each.estimated_cost, configuration.settings.prices)
            spent[each.candidate_type] = spent.get(each.candidate_type, 0.0) + price
        self.spent_by_kind, self.spent_at = spent, at

    def _arrive(self, claimed: ClaimedArrival, configuration: Configuration) -> None:
        if claimed.patience < 0:
            return
        self.arrivals.append(claimed)
        oldest = claimed.at - MOST_WINDOWS * _longest_window(configuration)
        while len(self.arrivals) > MOST_ARRIVALS or self.arrivals[0].at < oldest:
            self.since = max(self.arrivals.pop(0).at, oldest)


def _claimed(task: Task, event: Event, configuration: Configuration) -> ClaimedArrival:
    way = max(configuration.estimator.ways(task, {}), key=lambda way: way.net_value)
    at, patience = from_micros(event.at), FOR_EVER
    if task.deadline:
        left = (task.deadline - at).total_seconds()
        patience = left - way.minutes * 60
        if "minutes" in way.guessed and left > 0:
            patience = max(patience, 0.0)
    return ClaimedArrival(
        at=event.at / 1e6,
        patience=patience,
        delay=max(((way.not_before or at) - at).total_seconds(), 0.0),
        profile=Profile.of(task, way),
        value=way.value,
        success=way.success,
        downside=way.downside,
        cost={name: float(size) for name, size in way.cost.items()},
        minutes=way.minutes,
        improves_by=task.improves.by if task.improves else 0.0,
    )


def _longest_window(configuration: Configuration) -> float:
    limits = (limit for limits in configuration.settings.budget.values() for limit in limits)
    return max(((length_of(each) or timedelta()).total_seconds() for each in limits), default=0.0)
