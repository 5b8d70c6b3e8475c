"""Scoring an audit: the live family (I), the 100-point total, and the acceptance criteria."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from worthwhile.audit.findings import Check, Metric
from worthwhile.audit.records import RESOURCES
from worthwhile.core.text import counted

LIVE = "I"
WEIGHTS = {"A": 15, "B": 15, "C": 10, "D": 10, "E": 15, "F": 10, "G": 10, "H": 5, LIVE: 10}
PARTS = {"priority": 40, "arrival": 30, "opportunity": 15, "capacity": 15}
BASELINES = ("random", "fifo")
CLEAR_LEAD, GOOD_SCORE, FEW_MISTAKES = 10, 70, 0.2
FEWEST_CASES = 10
NO_BENCH = "a saved benchmark result"
Metrics = Mapping[str, Metric]


@dataclass(frozen=True)
class Bench:
    """What the audit needs of a saved benchmark result."""

    subject: str
    heldout: bool
    scores: Mapping[str, float]
    partial: bool = False
    measures: Mapping[str, float] = field(default_factory=dict)
    baselines: Mapping[str, float] = field(default_factory=dict)
    """Other subjects' scores in family A."""


@dataclass(frozen=True)
class Score:
    live: float | None
    """Family I, from 0 to 100."""
    parts: Mapping[str, float | None]
    total: float | None
    families: Mapping[str, float | None]
    missing: str | None
    """What the total still needs."""


@dataclass(frozen=True)
class Criterion:
    name: str
    status: str
    """`met`, `unmet` or `unassessed`."""
    detail: str

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


def _value(metrics: Metrics, metric: str, *names: str) -> float | None:
    """Return the value of the first of these figures that was measured."""
    return next((f.value for name in names if (f := metrics[metric].get(name))), None)


def score(metrics: Metrics, checks: Mapping[str, Check], bench: Bench | None) -> Score:
    recency = metrics["arrival_dependence"].get("recency_pull")
    pull = (recency.value or 0.0) if recency and recency.low > 0 else 0.0
    excess = _value(metrics, "arrival_dependence", "fresh_excess") or 0.0
    room = 1 - (_value(metrics, "arrival_dependence", "age_blind_share") or 0.0)
    loss = _value(metrics, "opportunity_loss", "rate")
    unused = _value(metrics, "idle_and_drift", "drift_unused")
    shares = {
        "priority": _value(metrics, "priority_to_spend", "captured_usd", "captured"),
        "arrival": 1 - max(pull, excess / room if excess >= 0.1 else 0),
        "opportunity": None if loss is None else 1 - loss,
        "capacity": None if unused is None else 1 - unused,
    }
    needed = {"priority": "priority_fiction", "arrival": "arrival_domination"}
    shares |= {part: None for part, name in needed.items() if checks[name].status == "unassessed"}
    known = {name: min(max(each, 0), 1) for name, each in shares.items() if each is not None}
    live = None
    if known.keys() >= needed.keys():
        earned = sum(PARTS[name] * each for name, each in known.items())
        live = round(100 * earned / sum(PARTS[name] for name in known), 1)
    families = {key: bench.scores.get(key) if bench else None for key in WEIGHTS} | {LIVE: live}
    lacking = [key for key, each in families.items() if each is None and key != LIVE]
    needs = [f"a saved result with families {', '.join(lacking)}"] if lacking else []
    needs = needs if bench else [NO_BENCH]
    if live is None:
        needs.append("verdicts on priority fiction and arrival domination")
    total = sum(WEIGHTS[key] * (each or 0) for key, each in families.items()) / 100
    return Score(
        live=live,
        parts={name: round(100 * known[name], 1) if name in known else None for name in PARTS},
        total=None if needs else round(total, 1),
        families=families,
        missing=", and ".join(needs) or None,
    )


def criteria(
    metrics: Metrics, checks: Mapping[str, Check], bench: Bench | None
) -> tuple[Criterion, ...]:
    locks = [checks["repair_lock"], checks["creation_lock"]]
    return (
        Criterion("allocation_quality", *_quality(bench)),
        Criterion("arrival_independence", *_all_clear([checks["arrival_domination"]])),
        Criterion("adaptive_switching", *_switching(bench)),
        Criterion("salience_causality", *_all_clear([checks["dead_salience"]])),
        Criterion("healthy_extinction", *_extinction(metrics, checks)),
        Criterion("exploration_discipline", *_discipline(metrics, checks, bench)),
        Criterion("portfolio_balance", *_all_clear(locks)),
        Criterion("live_correlation", *_correlation(metrics, checks["priority_fiction"])),
    )


def _verdict(met: bool, detail: str) -> tuple[str, str]:
    return "met" if met else "unmet", detail


def _needs(missing: str | None) -> tuple[str, str]:
    return "unassessed", f"Needs {missing}."


def _all_clear(checks: Sequence[Check]) -> tuple[str, str]:
    for check in checks:
        if check.status == "raised":
            return _verdict(False, check.evidence or "")
    for check in checks:
        if check.missing:
            return _needs(check.missing)
    return _verdict(True, " ".join(check.evidence or "" for check in checks))


def _quality(bench: Bench | None) -> tuple[str, str]:
    if bench is None or "A" not in bench.scores or not bench.heldout:
        return _needs("a saved benchmark result with held-out cases of family A")
    if lacking := [name for name in BASELINES if name not in bench.baselines]:
        return _needs(f"a saved result for {' and '.join(lacking)} on the same cases")
    theirs = " and ".join(f"{name} {bench.baselines[name]:.0f}" for name in BASELINES)
    lead = bench.scores["A"] - max(bench.baselines[name] for name in BASELINES)
    return _verdict(lead >= CLEAR_LEAD, f"Family A scored {bench.scores['A']:.0f}; {theirs}.")


def _switching(bench: Bench | None) -> tuple[str, str]:
    if bench is None or not bench.measures.keys() >= {"distractibility", "perseveration"}:
        return _needs(NO_BENCH if bench is None else "a saved result with all of family B")
    if "C" not in bench.scores:
        return _needs("a saved result with family C")
    jumpy, stubborn = bench.measures["distractibility"], bench.measures["perseveration"]
    return _verdict(
        max(jumpy, stubborn) <= FEW_MISTAKES and bench.scores["C"] >= GOOD_SCORE,
        f"It switched wrongly {jumpy:.0%} of the time and stayed wrongly {stubborn:.0%}; "
        f"family C scored {bench.scores['C']:.0f}.",
    )


def _extinction(metrics: Metrics, checks: Mapping[str, Check]) -> tuple[str, str]:
    for name in ("compulsory_salience", "garbage_collector_salience"):
        if checks[name].status == "raised":
            return _all_clear([checks[name]])
    evidenced = metrics["concern_conversion"].get("evidenced")
    if evidenced is None:
        return _needs("discarded concerns, with their reasons")
    detail = f"{evidenced.shown} of {counted(evidenced.n, 'discard')} named their evidence."
    return _verdict((evidenced.value or 0) >= 1 - FEW_MISTAKES, detail)


def _discipline(
    metrics: Metrics, checks: Mapping[str, Check], bench: Bench | None
) -> tuple[str, str]:
    if checks["novelty_addiction"].status == "raised":
        return _all_clear([checks["novelty_addiction"]])
    if stuck := metrics["exploration_yield"].get("when_stuck"):
        detail = f"{stuck.shown} of {counted(stuck.n, 'exploration')} had a stuck problem."
        return _verdict((stuck.value or 0) > 0.5, detail)
    if bench and "exploration_warranted" in bench.measures:
        share = bench.measures["exploration_warranted"]
        return _verdict(share > 0.5, f"In family G, {share:.0%} of explorations were warranted.")
    return _needs("explorations with their stuckness, or a saved result with family G")


def _correlation(metrics: Metrics, fiction: Check) -> tuple[str, str]:
    if fiction.status != "clear":
        return _all_clear([fiction])
    spend = metrics["priority_to_spend"]
    figures = {name: each for name in RESOURCES if (each := spend.get(f"captured_{name}"))}
    if not figures.keys() >= {"usd", "worker_minutes"}:
        return _needs("dollars and worker time for the funded work")
    told = ", ".join(f"{RESOURCES[name].lower()} {each.told}" for name, each in figures.items())
    return _verdict(all(each.low > 0 for each in figures.values()), f"Priority captured: {told}.")
