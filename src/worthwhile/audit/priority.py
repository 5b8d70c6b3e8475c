"""Measuring whether recorded priority predicts what is funded and what is passed over."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from worthwhile.audit.contests import Contest, Contests
from worthwhile.audit.findings import Check, Example, Figure, Metric, absent, count
from worthwhile.audit.records import RESOURCES
from worthwhile.audit.scope import MORE_DATA, Scope
from worthwhile.audit.statistics import correlation, percentiles, proportion, ratio
from worthwhile.core.amounts import dollars

SPEND = Metric("Priority against spend", "Did work that ranked higher beforehand get more?")
LOSS = Metric("Opportunity loss", "How often did better work wait while worse work ran?")
CHECK = Check(
    "priority_fiction",
    rule="Spending captures under 15% of the priority that the best choices would have, "
    "counted from what blind choices would have, and the sample rules out 50%.",
    advice="Either the priorities or the choices are wrong. Look at the work that was passed "
    "over: if it matters, let priority choose; if not, correct its priority.",
)
FICTION, TOLERABLE = 0.15, 0.5
FEWEST_CONTESTS = 15
RANK_VARIANCE = 1 / 12
EXAMPLES = 5
NO_PRIORITY = "a priority or score for each task"
UNFUNDED = "the work that was not funded: add its rows, or give --backlog"
_NEEDS = {
    "usd": "what each task cost (usd)",
    "worker_minutes": "worker_time, or started_at and finished_at",
    "wall_minutes": "wall_time, or started_at and finished_at",
    "strong_minutes": "runs on a strong machine (machine_class)",
}


def no_contest(scope: Scope) -> str:
    """Return what is missing when there are too few contested starts to judge."""
    scores = {work.standing.score for work in scope.candidates} - {None}
    if not scope.allocations:
        return f"funded work; {MORE_DATA}"
    if not scores:
        return NO_PRIORITY
    if len(scores) < 2:
        return "priorities that differ"
    if not scope.starts or not scope.waits:
        return "arrival and start times (created_at, started_at)"
    return f"more starts at which work of another priority was waiting; {MORE_DATA}"


def priority_to_spend(scope: Scope, contests: Contests) -> tuple[Metric, Check]:
    scored = [work for work in scope.candidates if work.standing.score is not None]
    if not scored:
        missing = NO_PRIORITY if scope.candidates else no_contest(scope)
        return SPEND.lacking(missing), CHECK.lacking(missing)
    ones = [1.0] * len(scope.allocations)
    figures = {
        "captured": _captured(
            scope, contests, "Share of the priority on offer captured, by starts", ones
        )
    }
    for name, title in RESOURCES.items():
        label = f"Share of it captured, by {title.lower()}"
        amounts = [each.spent.get(name, 0.0) for each in scope.allocations]
        figures[f"captured_{name}"] = (
            _captured(scope, contests, label, amounts)
            if any(amounts)
            else absent(label, _NEEDS[name])
        )
    figures |= {name: _against(scope, name) for name in RESOURCES}
    pairs = [(each.standing.score, each.effect) for each in scope.allocations]
    known = [(score, effect) for score, effect in pairs if score is not None and effect is not None]
    figures["effect"] = correlation(
        "Rank correlation with measured effect",
        [score for score, _ in known],
        [effect for _, effect in known],
        "measured effects (measured_effect) that differ",
    )
    metric = SPEND.of(figures)
    return metric, _fiction(scope, metric)


def _against(scope: Scope, resource: str) -> Figure:
    """Correlate priority with the use of a resource, over every candidate.

    Among funded tasks alone, a good chooser can come out negative.
    """
    label = f"Rank correlation with {RESOURCES[resource].lower()}"
    spent: dict[str, float] = defaultdict(float)
    for each in scope.allocations:
        if resource in each.spent:
            spent[each.task_id] += each.spent[resource]
    if not any(spent.values()):
        return absent(label, _NEEDS[resource], "number")
    unknown = {each.task_id for each in scope.allocations}.difference(spent)
    pairs = [
        (work.standing.score, spent.get(work.id, 0.0))
        for work in scope.candidates
        if work.standing.score is not None and work.id not in unknown
    ]
    scores, amounts = [score for score, _ in pairs], [amount for _, amount in pairs]
    return correlation(label, scores, amounts, "5 tasks that differ in priority and in spend")


def _captured(scope: Scope, contests: Contests, label: str, weights: Sequence[float]) -> Figure:
    """Return (chosen - random) / (best - random), by score or by score per dollar if higher."""

    def on(scale: Sequence[Contest | None]) -> Figure:
        real = [
            (contest, weight, each.started_at or 0.0)
            for contest, weight, each in zip(scale, weights, scope.allocations, strict=True)
            if contest and weight and contest.top > contest.mean + 1e-9
        ]
        gains = [weight * (each.rank - each.mean) for each, weight, _ in real]
        bests = [weight * (each.top - each.mean) for each, weight, _ in real]
        # The noise from which tasks were waiting vanishes for a chooser that always takes the best.
        blindness = 1 - min(max(sum(gains) / (sum(bests) or 1), 0), 1)
        shared = _shared_variance(
            scope, [at for _, _, at in real], [w / each.size for each, w, _ in real]
        )
        return ratio(label, gains, bests, "share", missing, shared * blindness**2)

    missing = no_contest(scope)
    figure = on(contests.by_score)
    if "per_dollar" in contests.by_scale and figure.value is not None:
        per_dollar = on(contests.by_scale["per_dollar"])
        if per_dollar.value is not None and per_dollar.value > figure.value:
            return per_dollar
    return figure if any(contests.by_score) else _captured_in_all(scope, label, weights, figure)


def _shared_variance(scope: Scope, times: list[float], shares: list[float]) -> float:
    """Return the variance added by tasks that wait through many contests."""
    totals = np.cumsum([0.0, *shares])
    came = np.searchsorted(times, [at for at, _, _ in scope.waits])
    left = np.searchsorted(times, [at for _, at, _ in scope.waits])
    return float(((totals[left] - totals[came]) ** 2).sum()) * RANK_VARIANCE


def _captured_in_all(scope: Scope, label: str, weights: Sequence[float], none: Figure) -> Figure:
    """Compare the funded set with the best set of its size, for a log without times."""
    if (scope.starts and scope.waits) or not scope.shows_unfunded:
        return none
    scores = {w.id: w.standing.score for w in scope.candidates if w.standing.score is not None}
    ranks = dict(zip(scores, percentiles(list(scores.values())).tolist(), strict=True))
    pairs = zip(scope.allocations, weights, strict=True)
    funded = [(ranks[each.task_id], w) for each, w in pairs if w and each.task_id in ranks]
    best = sorted(ranks.values(), reverse=True)[: len({a.task_id for a in scope.allocations})]
    lead = sum(best) / len(best) - 0.5 if best else 0.0
    gains = [weight * (rank - 0.5) for rank, weight in funded]
    bests = [weight * lead * (lead > 1e-9) for _, weight in funded]
    return ratio(label, gains, bests, "share", no_contest(scope))


def _fiction(scope: Scope, metric: Metric) -> Check:
    starts = metric.get("captured")
    if starts is None or starts.value is None or starts.n < FEWEST_CONTESTS:
        return CHECK.lacking(no_contest(scope) if scope.shows_unfunded else UNFUNDED)
    # With funded tasks only, a chooser that filters by priority and then goes in order looks
    # random.
    if not scope.shows_unfunded and starts.high > -FICTION:
        return CHECK.lacking(UNFUNDED)
    evidence = f"{starts.n:,} contested starts captured {starts.told} of the priority on offer"
    money = metric.get("captured_usd")
    if money is None or money.n < FEWEST_CONTESTS:
        money = starts
    else:
        evidence += f", and their dollars {money.told}"
    # A few costly tasks make the figure for dollars imprecise, and then the starts decide.
    blind_starts = starts.value < FICTION and starts.high < TOLERABLE and money.low < FICTION / 2
    if blind_starts or money.high < FICTION:
        return CHECK.found(True, f"{evidence}.")
    if any(each.low > 0 and (each.value or 0) >= FICTION for each in (starts, money)):
        return CHECK.found(False, f"{evidence}.")
    return CHECK.lacking(f"a larger sample ({evidence}); {MORE_DATA}")


def opportunity_loss(scope: Scope, contests: Contests) -> Metric:
    contested = [index for index, each in enumerate(contests.by_score) if each]
    if not contested:
        return LOSS.lacking(no_contest(scope))
    lost = [index for index in contested if contests.outranked(index)]
    passed: Counter[str] = Counter()
    worst: dict[str, tuple[float, int, float]] = {}
    for index in lost:
        contest = contests.by_score[index]
        if contest and (rival := contest.best()):
            passed[rival.task_id] += 1
            gap = (rival.rank - contest.rank, index, rival.score)
            worst[rival.task_id] = max(gap, worst.get(rival.task_id, gap))
    never = sum(task_id not in scope.first_start for task_id in passed)
    spent = sum(scope.allocations[index].spent.get("usd", 0.0) for index in lost)
    label = "Spent on those starts"
    figures = {
        "rate": proportion(
            "Share of contested starts that passed over better work", len(lost), len(contested)
        ),
        "usd": Figure(label, round(spent, 6), len(lost), "usd")
        if scope.priced
        else absent(label, _NEEDS["usd"], "usd"),
        "never_funded": count("Best waiting tasks that were never funded", never, len(passed)),
    }
    examples = (
        _example(scope, task_id, *worst[task_id][1:], times)
        for task_id, times in passed.most_common(EXAMPLES)
    )
    return LOSS.of(figures, tuple(examples))


def _example(scope: Scope, passed: str, index: int, score: float, times: int) -> Example:
    chosen = scope.allocations[index]
    priorities = scope.tasks[chosen.task_id].priority, scope.tasks[passed].priority
    if scope.history.scores_in_dollars:
        priorities = dollars(chosen.standing.score or 0), dollars(score)
    return Example(
        at=f"{scope.moment(chosen.started_at or scope.end):%Y-%m-%d %H:%M}",
        chosen=scope.name(chosen.task_id),
        chosen_priority=priorities[0],
        other=scope.name(passed),
        other_priority=priorities[1],
        times=times,
    )
