"""Comparing what was written down before a start with what came of it."""

from collections import defaultdict

from worthwhile.audit.findings import Figure, Metric
from worthwhile.audit.scope import Scope
from worthwhile.audit.statistics import correlation, proportion, ratio

METRIC = Metric("Commitments", "Did spend keep to what was committed, and what else did it follow?")
NEEDS = "costs, with resource_committed, estimated_uncertainty or salience_charge"
_FEW = "5 tasks that differ in both"


def commitments(scope: Scope) -> Metric:
    figures = _overruns(scope) | _uncertainty(scope) | _charge(scope)
    return METRIC.of(figures) if figures else METRIC.lacking(NEEDS)


def _overruns(scope: Scope) -> dict[str, Figure]:
    pairs = [
        (each.spent["usd"], each.committed)
        for each in scope.allocations
        if each.committed and "usd" in each.spent
    ]
    if not pairs:
        return {}
    over = sum(spent > committed + 1e-9 for spent, committed in pairs)
    spent, committed = zip(*pairs, strict=True)
    return {
        "used": ratio(
            "Spent, as a share of the dollars committed", spent, committed, "share", NEEDS
        ),
        "overruns": proportion("Share of commitments that were overrun", over, len(pairs)),
    }


def _uncertainty(scope: Scope) -> dict[str, Figure]:
    runs = [(a.uncertainty, a) for a in scope.allocations if a.uncertainty is not None]
    if not runs:
        return {}
    costs = [(doubt, each.spent["usd"]) for doubt, each in runs if "usd" in each.spent]
    misses = [
        (doubt, abs(each.effect - each.expected))
        for doubt, each in runs
        if each.effect is not None and each.expected is not None
    ]
    return {
        "uncertainty_to_spend": _correlated("uncertainty with dollars", costs, _FEW),
        "uncertainty_to_error": _correlated(
            "uncertainty with the error of the estimated value", misses, "measured effects"
        ),
    }


def _charge(scope: Scope) -> dict[str, Figure]:
    """Correlate salience with funding over every candidate, since the unfunded are the evidence."""
    spent: dict[str, float] = defaultdict(float)
    for each, weight in zip(scope.allocations, scope.weights, strict=True):
        spent[each.task_id] += weight
    pairs = [(w.salience, spent[w.id]) for w in scope.candidates if w.salience is not None]
    if not pairs:
        return {}
    return {"salience_to_spend": _correlated(f"salience with {scope.currency}", pairs, _FEW)}


def _correlated(what: str, pairs: list[tuple[float, float]], missing: str) -> Figure:
    xs, ys = [x for x, _ in pairs], [y for _, y in pairs]
    return correlation(f"Rank correlation of {what}", xs, ys, missing)
