"""Exploration yield: how many ideas were tried, succeeded and had a measured effect."""

from collections import defaultdict

from worthwhile.audit.findings import Check, Figure, Metric, absent, count
from worthwhile.audit.records import Allocation
from worthwhile.audit.scope import MORE_DATA, Scope
from worthwhile.audit.statistics import proportion, ratio
from worthwhile.core.text import counted

YIELD = Metric("Exploration yield", "What did the money spent on exploring turn into?")
CHECK = Check(
    "novelty_addiction",
    rule="Exploration and its follow-ups return less than they cost, beyond chance, and "
    "exploration still takes at least 10% of the spend in the later half of the window.",
    advice="Report effects with `measure`, so that the estimates learn what exploring returns, "
    "and explore only problems on which ordinary attempts have stalled.",
)
FEWEST = 8
PERSISTS = 0.1
NO_EFFECTS = "what exploring cost and returned (usd, measured_effect)"
_SAY_NOTHING = (None, "board", "other")
_STAGES = {
    "ideas": "Ideas",
    "experiments": "Experiments",
    "survivors": "Survivors",
    "improvements": "Measured improvements",
}


def explores(allocation: Allocation) -> bool:
    kind, origin = allocation.standing.kind, allocation.origin
    return kind == "exploration" or origin in ("curiosity", "exploration")


def exploration(scope: Scope) -> tuple[Metric, Check]:
    # Work of any kind can come from a board.
    if not any(a.standing.kind or a.origin not in _SAY_NOTHING for a in scope.allocations):
        missing = "each funded task's kind or origin (kind, source)"
        return YIELD.lacking(missing), CHECK.lacking(missing)
    proposed = {name for a in scope.allocations if explores(a) for name in a.follow_ups or ()}
    runs = [a for a in scope.allocations if explores(a) and a.task_id not in proposed]
    if not runs:
        check = CHECK.found(False, f"None of {len(scope.allocations):,} starts was exploration.")
        if len(scope.allocations) < FEWEST:
            check = CHECK.lacking(f"{FEWEST} starts; {MORE_DATA}")
        return YIELD.lacking("funded exploration"), check
    by_task: dict[str, list[Allocation]] = defaultdict(list)
    for each in scope.timeline:
        by_task[each.task_id].append(each)
    families = [_family(run, by_task) for run in runs]
    judged = [family for family in families if _is_judged(family)]
    stuck = [run.stuck for run in runs if run.stuck is not None]
    spent = sum(run.spent.get("usd", 0) for run in runs)
    figures = {
        "usd": Figure("Spent", round(spent, 6), len(runs), "usd")
        if scope.priced
        else absent("Spent", "what each task cost (usd)", "usd"),
        "runs": count("Explorations", len(runs), len(scope.allocations)),
        **_stages(runs, by_task),
        "return": ratio(
            "Dollars returned on each dollar, follow-ups included",
            [sum(each.effect or 0 for each in family) for family in judged],
            [sum(each.spent.get("usd", 0) for each in family) for family in judged],
            "number",
            NO_EFFECTS,
        ),
        "when_stuck": proportion(
            "Share of explorations whose problem was stuck", sum(stuck), len(stuck), "stuckness"
        ),
    }
    return YIELD.of(figures), _addiction(scope, figures["return"], len(runs))


def _family(run: Allocation, by_task: dict[str, list[Allocation]]) -> list[Allocation]:
    """Return the run and all its follow-up work."""
    family, seen = [run], {run.task_id}
    for member in family:
        for name in member.follow_ups or ():
            if name not in seen:
                seen.add(name)
                family += by_task.get(name, ())
    return family


def _is_judged(family: list[Allocation]) -> bool:
    """Return whether the return is known: every run failed, or some effect was measured."""
    barren = all(each.outcome in ("failed", "abandoned") for each in family)
    return barren or any(each.effect is not None for each in family)


def _stages(runs: list[Allocation], by_task: dict[str, list[Allocation]]) -> dict[str, Figure]:
    if all(run.follow_ups is None for run in runs):
        missing = "the tasks that each run proposed (follow_up_created)"
        return {"ideas": absent("Ideas, and what became of them", missing, "count")}
    ideas = {name for run in runs for name in run.follow_ups or ()}
    tried = [by_task[name] for name in ideas if name in by_task]
    survived = [tries for tries in tried if any(each.outcome == "completed" for each in tries)]
    improved = [tries for tries in survived if sum(each.effect or 0 for each in tries) > 0]
    sizes = map(len, (ideas, tried, survived, improved))
    stages = zip(_STAGES.items(), sizes, strict=True)
    return {name: count(label, size, len(runs)) for (name, label), size in stages}


def _addiction(scope: Scope, returned: Figure, runs: int) -> Check:
    half = len(scope.allocations) // 2
    later = list(zip(scope.allocations, scope.weights, strict=True))[half:]
    share = sum(w for each, w in later if explores(each)) / (sum(w for _, w in later) or 1)
    evidence = f"Exploration took {share:.0%} of the {scope.currency} in the later half"
    if returned.value is not None:
        evidence += (
            f", and returned {returned.told} on each dollar over {counted(returned.n, 'run')}"
        )
    if share < PERSISTS and len(scope.allocations) >= FEWEST:
        return CHECK.found(False, f"{evidence}.")
    if returned.value is None:
        return CHECK.lacking(NO_EFFECTS)
    # Failures are known at once and successes only when measured, so a few would mislead.
    if returned.n < max(FEWEST, runs / 2):
        return CHECK.lacking(f"effects for {FEWEST} explorations, and for half of all {runs:,}")
    if returned.value < 1 <= returned.high:
        return CHECK.lacking(f"a larger sample ({evidence.lower()}); {MORE_DATA}")
    return CHECK.found(returned.high < 1, f"{evidence}.")
