"""Running the whole audit on one history."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

from worthwhile.audit import portfolio, scoring
from worthwhile.audit.arrival import arrival
from worthwhile.audit.churn import churn
from worthwhile.audit.commitments import commitments
from worthwhile.audit.contests import Contests
from worthwhile.audit.exploration import exploration
from worthwhile.audit.findings import Check, Metric
from worthwhile.audit.idleness import UNSEEN_BUDGET, idle_and_drift
from worthwhile.audit.planned import PlannedSpend, Planner, planned
from worthwhile.audit.priority import opportunity_loss, priority_to_spend
from worthwhile.audit.records import History
from worthwhile.audit.salience import salience
from worthwhile.audit.scope import DAY, WEEK, Scope
from worthwhile.audit.scoring import Bench, Criterion, Score
from worthwhile.audit.series import Series, series
from worthwhile.audit.shadow import shadow
from worthwhile.audit.spend import Spend, spend
from worthwhile.audit.summary import Remark, money, reading, summary
from worthwhile.core.errors import InputError
from worthwhile.core.text import counted
from worthwhile.core.times import duration, show_duration


@dataclass(frozen=True)
class Audit:
    source: str
    since: datetime | None
    until: datetime | None
    tasks: int
    starts: int
    usd: float | None
    flags: tuple[str, ...]
    """The names of the checks that are raised."""
    unassessed: tuple[str, ...]
    """The names of the checks that the data can neither raise nor clear."""
    missing: Mapping[str, str]
    """The data that each unassessed check and each unmeasurable metric needs."""
    checks: Mapping[str, Check]
    metrics: Mapping[str, Metric]
    shadow: Metric | None
    criteria: tuple[Criterion, ...]
    score: Score
    limits: tuple[str, ...]
    series: Series
    window: str
    """`all`, or a length such as `7d`."""
    summary: tuple[Remark, ...]
    """The verdict, in plain sentences."""
    spend: Spend
    planned: PlannedSpend | None
    """For usage logs with a backlog, an estimate of what a plan would have funded instead."""

    FIRST_STEPS = (
        "No work was funded in this window. Start some with `worthwhile run`, or audit another "
        "agent with `worthwhile audit FOLDER`, where FOLDER holds the logs of Claude Code, Codex, "
        "OpenTelemetry or LiteLLM."
    )

    @property
    def empty(self) -> bool:
        return not self.spend.sessions and len(self.unassessed) == len(self.checks)

    @property
    def extent(self) -> str:
        tasks, starts = counted(self.tasks, "task"), counted(self.starts, "start")
        if self.spend.files:
            starts = counted(self.spend.sessions, "session")
        spent = "" if self.usd is None else f", {money(self.usd)}"
        dates = (
            f", from {self.since:%Y-%m-%d %H:%M} to {self.until:%Y-%m-%d %H:%M %Z}"
            if self.since
            else ""
        )
        return f"{f'{tasks}, ' if self.tasks or not self.spend.files else ''}{starts}{spent}{dates}"

    @property
    def verdict(self) -> str:
        assessed = len(self.checks) - len(self.unassessed)
        if self.flags:
            names = ", ".join(name.replace("_", " ") for name in self.flags)
            return f"Unhealthy: {names}."
        if not assessed:
            return "Nothing can be judged yet."
        if self.unassessed:
            return f"No flag is raised, but only {assessed} of {len(self.checks)} can be assessed."
        return "Healthy: no flag is raised."


def read_window(window: timedelta | str, until: datetime | None = None) -> timedelta | None:
    """Check a window and its end. Return its length, or None for all."""
    if until is not None and (not isinstance(until, datetime) or until.utcoffset() is None):
        raise InputError(f"until: should be a datetime with a time zone (got {until!r})")
    if isinstance(window, str) and window.strip().lower() == "all":
        return None
    try:
        return duration(window)
    except ValueError as error:
        raise InputError(f"window: {error}, or all (got {window!r})") from None


def audit(
    history: History,
    *,
    window: timedelta | str | None = None,
    until: datetime | None = None,
    bench: Bench | None = None,
    planner: Planner | None = None,
) -> Audit:
    """Audit a history. Unless `window` is given, it is all of usage logs, or a week of the rest."""
    if window is None:
        window = "all" if history.usage else WEEK
    scope = Scope(history, read_window(window, until), until)
    contests = Contests(scope)
    captured, fiction = priority_to_spend(scope, contests)
    dependence, domination = arrival(scope, follows_priority=fiction.status == "clear")
    funnel, concern_checks = salience(scope, contests)
    exploration_yield, addiction = exploration(scope)
    locks = [portfolio.lock(scope, contests, s) for s in (portfolio.REPAIR, portfolio.CREATION)]
    checks = {c.name: c for c in (domination, *concern_checks, addiction, *locks, fiction)}
    metrics = {
        "priority_to_spend": captured,
        "arrival_dependence": dependence,
        "allocation_share": portfolio.allocation_share(scope),
        "opportunity_loss": opportunity_loss(scope, contests),
        "idle_and_drift": idle_and_drift(scope, contests),
        "priority_churn": churn(scope),
        "concern_conversion": funnel,
        "exploration_yield": exploration_yield,
        "commitments": commitments(scope),
    }
    statuses = defaultdict(list)
    for check in checks.values():
        statuses[check.status].append(check.name)
    findings: dict[str, Check | Metric] = {**checks, **metrics}
    spent = spend(scope)
    plan = planned(scope, spent, planner) if planner else None
    return Audit(
        source=history.name,
        since=scope.moment(scope.start) if scope.timed else None,
        until=scope.moment(scope.end) if scope.timed else None,
        tasks=len(scope.candidates),
        starts=len(scope.allocations),
        usd=None if spent.usd is None else round(spent.usd, 6),
        flags=tuple(statuses["raised"]),
        unassessed=tuple(statuses["unassessed"]),
        missing={name: each.missing for name, each in findings.items() if each.missing},
        checks=checks,
        metrics=metrics,
        shadow=shadow(scope),
        criteria=scoring.criteria(metrics, checks, bench),
        score=scoring.score(metrics, checks, bench),
        limits=(*_usage_limits(scope, spent, plan), *_limits(scope, metrics, bench)),
        series=series(scope),
        window=_window_name(scope.window),
        summary=summary(scope, spent, checks, plan),
        spend=spent,
        planned=plan,
    )


def _window_name(length: timedelta | None) -> str:
    if length is None:
        return "all"
    return "24h" if length == timedelta(days=1) else show_duration(length)


def _usage_limits(scope: Scope, spent: Spend, plan: PlannedSpend | None) -> Iterator[str]:
    if not scope.history.usage:
        return
    yield reading(spent)
    yield "A call that states no cost has its day's list price, which a subscription does not pay."
    if disputed := sum(each.disputed_usd for each in scope.outlays):
        yield f"Two logs disagree on calls that cost {money(disputed)}; the higher figure counts."
    if plan:
        yield (
            "The plan is an estimate. A funded task costs what it did, and any other its stated "
            f"cost or the mean, {money(spent.usd_per_task or 0)}. Values that are not stated are "
            "guessed from priority."
        )


def _limits(scope: Scope, metrics: Mapping[str, Metric], bench: Bench | None) -> tuple[str, ...]:
    history, limits = scope.history, list(scope.history.limits)
    if left_out := len(history.allocations) - len(scope.allocations):
        every = counted(len(history.allocations), "start")
        limits.append(f"The window leaves out {left_out:,} of {every}.")
    if history.usage:
        return tuple(limits)
    if scope.allocations and scope.timed and scope.end - scope.start < 6.5 * DAY:
        limits.append("The score is provisional: it is meant for seven days of data.")
    if history.ready is None and not metrics["idle_and_drift"].missing:
        limits.append(UNSEEN_BUDGET)
    if bench:
        cases = "a part of the suite" if bench.partial else "the whole suite"
        split = "held-out" if bench.heldout else "development"
        limits.append(f"Families A to H are those of {bench.subject}, on {split} cases: {cases}.")
    return tuple(limits)
