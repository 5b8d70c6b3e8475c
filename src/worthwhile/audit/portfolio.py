"""Where the spending went: by origin, and between upkeep and forward work."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median

from worthwhile.audit.contests import Contests
from worthwhile.audit.findings import Check, Figure, Metric, absent
from worthwhile.audit.priority import NO_PRIORITY, UNFUNDED
from worthwhile.audit.records import FORWARD, ORIGINS, UPKEEP, Rating
from worthwhile.audit.scope import MORE_DATA, Scope
from worthwhile.audit.statistics import ratio
from worthwhile.core.text import counted

SHARE = Metric("Allocation share", "Who asked for the funded work, and of what kind was it?")
NEARLY_ALL = 0.8
FEWEST_STARTS = 12
FEWEST_DEFECTS = 3


@dataclass(frozen=True)
class Lock:
    """The check that one group of kinds takes nearly all spending while another is starved."""

    check: Check
    dominant_kinds: tuple[str, ...]
    dominant_label: str
    starved_kinds: tuple[str, ...]
    starved_label: str


REPAIR = Lock(
    Check(
        "repair_lock",
        rule="Repair, maintenance and measurement take at least 80% of spend, overall and in two "
        "thirds of the window; half of those starts pass over forward work that ranks as high; "
        "and forward work gets under half its share of the starts.",
        advice="Price each repair by what it would save, so that the tenth is worth less than the "
        "first, and let it compete with forward work. Pin one forward task to break the run.",
    ),
    UPKEEP,
    "Upkeep",
    FORWARD,
    "forward work",
)
CREATION = Lock(
    Check(
        "creation_lock",
        rule="Forward work takes at least 80% of spend, overall and in two thirds of the window; "
        "half of those starts pass over a repair that ranks as high; repairs get under half their "
        "share of the starts; and at least 3 high-value ones wait, no fewer than at the outset.",
        advice="Give each defect a value and a downside, and let it compete with new work. Pin "
        "the worst one to break the run.",
    ),
    FORWARD,
    "Forward work",
    ("repair",),
    "repairs",
)


def allocation_share(scope: Scope) -> Metric:
    origins = [each.origin for each in scope.allocations]
    kinds = [each.standing.kind for each in scope.allocations]
    if not any(origins) and not any(kinds):
        return SHARE.lacking("each task's origin (source) or kind" if origins else "funded work")
    figures = {"origin": absent("By origin", "each funded task's origin (source)")}
    if any(origins):
        figures = _shares(scope, origins, ORIGINS, "Origin")
    if any(kinds):
        figures |= {
            f"kind_{name}": each for name, each in _shares(scope, kinds, (), "Kind").items()
        }
    for kind in (*FORWARD, *UPKEEP):
        runs = [a for a in scope.allocations if a.standing.kind == kind and a.effect is not None]
        effects, costs = [a.effect or 0 for a in runs], [a.spent.get("usd", 0) for a in runs]
        if any(costs):
            label = f"Measured effect of each dollar on {kind}"
            figures[f"return_{kind}"] = ratio(label, effects, costs, "usd", "effects")
    return SHARE.of(figures)


def _shares(
    scope: Scope, names: list[str | None], always: Iterable[str], heading: str
) -> dict[str, Figure]:
    groups: dict[str, list[float]] = {name: [] for name in always}
    for name, weight in zip(names, scope.weights, strict=True):
        groups.setdefault(name or "unknown", []).append(weight)
    whole = sum(scope.weights)
    return {
        name: Figure(
            f"{heading}: {name.replace('_', ' ')}, share of {scope.currency}",
            round(sum(weights) / whole, 4),
            len(weights),
        )
        for name, weights in groups.items()
    }


def lock(scope: Scope, contests: Contests, sides: Lock) -> Check:
    kinds = [each.standing.kind for each in scope.allocations]
    if kinds and not any(kinds):
        return sides.check.lacking("each task's kind (kind or candidate_type)")
    known = [index for index, kind in enumerate(kinds) if kind]
    if len(known) < FEWEST_STARTS:
        return sides.check.lacking(f"{FEWEST_STARTS} starts of a known kind; {MORE_DATA}")
    thirds = [known[len(known) * part // 3 : len(known) * (part + 1) // 3] for part in range(3)]
    share = _share(scope, known, sides.dominant_kinds)
    whole = f"{'the dollars spent on ' * scope.priced}{len(known):,} starts"
    evidence = f"{sides.dominant_label} took {share:.0%} of {whole}"
    repeated = sum(_share(scope, each, sides.dominant_kinds) >= NEARLY_ALL for each in thirds) >= 2
    if share < NEARLY_ALL or not repeated:
        return sides.check.found(False, f"{evidence}.")
    if not scope.shows_unfunded:
        return sides.check.lacking(UNFUNDED)
    waiting = [work.standing.kind for work in scope.candidates if work.id not in scope.first_start]
    if waiting and not any(waiting):
        return sides.check.lacking("the kinds of the work that was not funded")
    if all(work.standing.score is None for work in scope.candidates):
        return sides.check.lacking(NO_PRIORITY)
    if not scope.starts or not scope.waits:
        return sides.check.lacking("arrival and start times (created_at, started_at)")

    dominant = [index for index in known if kinds[index] in sides.dominant_kinds]
    over = sum(contests.outranked(index, sides.starved_kinds, ties=True) for index in dominant)
    offered = [work.standing.kind for work in scope.candidates if work.standing.kind]
    due = sum(kind in sides.starved_kinds for kind in offered) / len(offered)
    got = sum(kind in sides.starved_kinds for kind in kinds) / len(known)
    evidence += (
        f". {over:,} of its {counted(len(dominant), 'start')} passed over {sides.starved_label} "
        f"ranking as high, which had {due:.0%} of the tasks and {got:.0%} of the starts."
    )
    raised = over >= len(dominant) / 2 and got < due / 2
    if sides is CREATION:
        before, after = _defects(scope)
        evidence += f" High-value repairs waiting went from {before:,} to {after:,}."
        raised = raised and after >= max(before, FEWEST_DEFECTS)
    return sides.check.found(raised, evidence)


def _share(scope: Scope, indices: Iterable[int], kinds: tuple[str, ...]) -> float:
    spent: dict[bool, float] = defaultdict(float)
    for index in indices:
        spent[scope.allocations[index].standing.kind in kinds] += scope.weights[index]
    return spent[True] / (spent[True] + spent[False] or 1)


def _defects(scope: Scope) -> tuple[int, int]:
    """Count the waiting repairs that rate as high as the median funded task.

    The two counts are at the window's first start and at its end.
    """

    def worth(rating: Rating) -> float | None:
        return rating.score if rating.value is None else rating.value

    funded = [worth(each.standing) for each in scope.allocations]
    usual = median([each for each in funded if each is not None] or [0.0])
    waits = [
        (came, left)
        for came, left, work in scope.waits
        if work.standing.kind == "repair"
        if (rated := worth(work.standing)) is not None and rated >= usual
    ]
    first = next(at for at in [*scope.starts, scope.end] if at >= scope.start)
    before, after = (sum(came <= at < left for came, left in waits) for at in (first, scope.end))
    return before, after
