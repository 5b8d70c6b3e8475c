"""Arrival dependence: with priority allowed for, does being new win resources?

Simply comparing new tasks with old ones would flag every good chooser, because the tasks that it
leaves waiting are the poor ones. These tests compare only tasks that had the same chances.
"""

import math
from collections.abc import Iterator
from itertools import groupby
from random import Random

import numpy as np

from worthwhile.audit.findings import Check, Figure, Metric, absent
from worthwhile.audit.looks import Looks, looks
from worthwhile.audit.overtaking import overtaking
from worthwhile.audit.replay import replay
from worthwhile.audit.scope import MORE_DATA, Scope
from worthwhile.audit.statistics import Z, estimate

METRIC = Metric("Arrival dependence", "With priority allowed for, does being new win resources?")
CHECK = Check(
    "arrival_domination",
    rule="Among tasks first seen together, recency decides at least 20% of picks; or fresh "
    "arrivals take more picks than under any age-blind chooser, either by 10 points or while "
    "ranking 5 points below the funded work that they overtake. Each must be beyond chance.",
    advice="Put new work in the queue with the rest, and choose from the whole queue whenever a "
    "slot is free. `decide()` does, and breaks ties without regard to age.",
)
PEERS = 8
FEWEST_TRIALS = 15
LEAST_PULL = 0.2
LEAST_EXCESS = 0.1
LEAST_SHORTFALL = 0.05
BEYOND_CHANCE = 2.6 / Z
"""The significance threshold in half-widths of a 95% interval, raised as there are three tests."""
_PULL = "Share of picks decided by recency, among tasks first seen together"


def arrival(scope: Scope, *, follows_priority: bool) -> tuple[Metric, Check]:
    missing = _missing(scope)
    if missing:
        return METRIC.lacking(missing), CHECK.lacking(missing)
    seen = looks(scope)
    metric = METRIC.of(
        {
            "recency_pull": _pull(scope, seen),
            **replay(scope, seen.passes),
            "overtaking": overtaking(scope),
        }
    )
    pull, excess = metric.get("recency_pull"), metric.get("fresh_excess")
    if not any(work.standing.score is not None for work in scope.candidates):
        return metric, CHECK.lacking("a priority or score, to tell preference from recency")
    evidence = []
    if pull:
        evidence.append(
            f"Recency decided {pull.told} of {pull.n:,} picks among tasks seen together."
        )
    if excess:
        fresh, blind = metric.figures["fresh_share"], metric.figures["age_blind_share"]
        evidence.append(
            f"Fresh arrivals took {fresh.shown} of {fresh.n:,} picks; "
            f"age-blind choosers would give them up to {blind.shown}."
        )
    lead = metric.get("overtaking")
    undeserved = _exceeds(lead, LEAST_SHORTFALL, sign=-1) and excess and (excess.value or 0) > 0
    if lead and undeserved:
        evidence.append(f"Their lead in priority over the work that they overtook was {lead.told}.")
    if undeserved or _exceeds(pull, LEAST_PULL) or _exceeds(excess, LEAST_EXCESS):
        return metric, CHECK.found(True, " ".join(evidence))
    # A pass counts only if a chooser that always took the newest task would have failed.
    choosy = excess and (follows_priority or metric.figures["fresh_share"].high < 0.9)
    if choosy or (pull and pull.high < 1):
        return metric, CHECK.found(False, " ".join(evidence))
    return metric, CHECK.lacking(f"more starts at which old and new work competed; {MORE_DATA}")


def _missing(scope: Scope) -> str | None:
    if not scope.starts:
        return "start times (started_at)"
    if not scope.waits or not scope.history.dates_arrivals:
        return "arrival times (created_at)"
    return None


def _exceeds(figure: Figure | None, least: float, sign: int = 1) -> bool:
    if figure is None or figure.value is None:
        return False
    return sign * figure.value >= max(least, BEYOND_CHANCE * (figure.value - figure.low))


def _pull(scope: Scope, seen: Looks) -> Figure:
    """Estimate the pull of recency: 0 if age-blind, 1 for newest first, -1 for oldest first.

    Tasks that have faced the same looks are interchangeable to any age-blind chooser, whatever it
    values, so the one that is picked is as likely to be the older as the newer.
    """
    rows: list[tuple[float, float, float]] = []
    picks = []
    for trial in _trials(scope, seen):
        ages = [(scope.waits[index][0], scope.waits[index][2].age_order) for index in trial]
        if len(set(ages)) > 1:
            scores = [scope.waits[index][2].standing.score for index in trial]
            picks.append(len(rows))
            rows += _features(ages, scores)
    too_few = f"{FEWEST_TRIALS} picks among tasks that arrived between two looks; {MORE_DATA}"
    if len(picks) < FEWEST_TRIALS:
        return absent(_PULL, too_few, n=len(picks))
    table = np.array(rows)
    sizes = np.diff([*picks, len(rows)])
    table -= np.repeat(np.add.reduceat(table, picks) / sizes[:, None], sizes, axis=0)
    newness, priority = table[:, 0], table[:, 1:]
    unexplained = newness - priority @ np.linalg.lstsq(priority, newness, rcond=None)[0]
    newest = np.repeat(np.maximum.reduceat(newness, picks), sizes) == newness
    shares = np.add.reduceat(unexplained * newest, picks) / np.add.reduceat(newest * 1.0, picks)
    most = float(shares.sum())
    if most < 0.2 * float(np.maximum.reduceat(newness, picks).sum()):
        return absent(_PULL, "tasks whose priority does not follow their age", n=len(picks))
    error = math.sqrt(float((np.add.reduceat(unexplained**2, picks) / sizes).sum())) / most
    return estimate(_PULL, float(unexplained[picks].sum()) / most, len(picks), "share", Z * error)


def _features(
    ages: list[tuple[float, float]], scores: list[float | None]
) -> list[tuple[float, float, float]]:
    """Return each task's rank by age, its rank by priority, and whether its priority is the top."""
    known = [-math.inf if score is None else score for score in scores]
    top, others = max(known), len(ages) - 1
    return [
        (
            sum((age > other) - (age < other) for other in ages) / others,
            sum((score > other) - (score < other) for other in known) / others,
            float(score == top),
        )
        for age, score in zip(ages, known, strict=True)
    ]


def _trials(scope: Scope, seen: Looks) -> Iterator[list[int]]:
    """Yield each pick, followed by a sample of the tasks in its cohort that it left waiting."""
    random, waits = Random(0), scope.waits
    for cohort in seen.cohorts:
        members = [index for index in cohort if not waits[index][2].prompted]
        members.sort(key=lambda index: waits[index][1])
        gone = 0
        for left, leaving in groupby(members, lambda index: waits[index][1]):
            together = list(leaving)
            gone += len(together)
            rest = range(gone, len(members))
            for index in together if rest and scope.holds(left) else ():
                if waits[index][2].id in scope.first_start:
                    peers = random.sample(rest, min(PEERS, len(rest)))
                    yield [index, *(members[peer] for peer in peers)]
