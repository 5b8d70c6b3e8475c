"""Replaying the logged arrivals under age-blind choosers, as a baseline for fresh picks."""

import heapq
import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, variance

import numpy as np

from worthwhile.audit.findings import Figure, absent
from worthwhile.audit.scope import MORE_DATA, Scope
from worthwhile.audit.statistics import Floats, Z, estimate, percentiles, proportion

FIDELITIES = (0.0, 0.7, 1.0)
"""How closely each chooser's hidden scores follow the recorded priority."""
FEWEST_PICKS = 20
BISECTIONS = 7
# A long log needs few replays, because each is then close to the mean.
MOST_REPLAYS, FEWEST_REPLAYS, PICKS_REPLAYED = 16, 2, 3000
_FRESH = "Share of picks that arrived since the previous start"


@dataclass(frozen=True)
class _Stream:
    came: list[float]
    gone: list[float]
    looks: list[tuple[float, bool]]
    """Each chance to start a task, and whether the logged chooser took it."""
    start: float


def replay(scope: Scope, passes: Sequence[float]) -> dict[str, Figure]:
    waits = [wait for wait in scope.waits if not wait[2].prompted]
    picks = [(came, left) for came, left, work in waits if work.id in scope.first_start]
    moments = sorted({left for _, left in picks})
    fresh = [_is_fresh(came, left, moments) for came, left in picks if left >= scope.start]
    if len(fresh) < FEWEST_PICKS:
        return {"fresh_share": absent(_FRESH, f"{FEWEST_PICKS} starts; {MORE_DATA}", n=len(fresh))}
    stream = _Stream(
        came=[came for came, _, _ in waits],
        gone=[math.inf if work.id in scope.first_start else left for _, left, work in waits],
        looks=sorted([*((left, True) for _, left in picks), *((at, False) for at in passes)]),
        start=scope.start,
    )
    scores = [work.standing.score for _, _, work in waits]
    runs = max(FEWEST_REPLAYS, min(MOST_REPLAYS, PICKS_REPLAYED // len(picks)))
    shares = max(_choosers(stream, scores, _accepted_share(stream, len(picks)), runs), key=fmean)
    n, blind = len(fresh), fmean(shares)
    # Picks in a queue are not independent, so the replays' own spread is the floor.
    spread = max(variance(shares), max(blind * (1 - blind), 1 / n) / n)
    label = "Highest such share of picks under an age-blind chooser"
    doubt = Z * math.sqrt(spread / runs)
    return {
        "fresh_share": proportion(_FRESH, sum(fresh), n),
        "age_blind_share": estimate(label, blind, n, "share", max(blind - doubt, 0), blind + doubt),
        "fresh_excess": estimate(
            "The excess, as a share of picks",
            fmean(fresh) - blind,
            n,
            "share",
            Z * math.sqrt(spread * (1 + 1 / runs)),
        ),
    }


def _is_fresh(came: float, started: float, moments: Sequence[float]) -> bool:
    before = bisect_left(moments, started)
    return before == 0 or came > moments[before - 1]


def _accepted_share(stream: _Stream, picks: int) -> float:
    """Return the top share of tasks that a selective chooser must accept to make `picks` starts."""
    tasks = len(stream.came)
    hidden = np.random.default_rng(0).standard_normal(tasks)
    low, high = picks / tasks, 1.0
    share = low
    for _ in range(BISECTIONS):
        enough = _run(stream, hidden, share)[1] >= 0.95 * picks
        low, high = (low, share) if enough else (share, high)
        if low == high:
            break
        share = (low + high) / 2
    return high


def _choosers(
    stream: _Stream, scores: list[float | None], funded: float, runs: int
) -> Iterator[list[float]]:
    from scipy.special import ndtri

    random = np.random.default_rng(0)
    known = [score for score in scores if score is not None]
    usual = float(np.median(known)) if known else 0.0
    recorded = ndtri(percentiles([usual if score is None else score for score in scores]))
    for fidelity in FIDELITIES:
        # Even the most faithful needs a little noise, to break ties without regard to age.
        noise = max(math.sqrt(1 - fidelity**2), 1e-9)
        for choosy in (False, True):
            hidden = (
                fidelity * recorded + noise * random.standard_normal(len(scores))
                for _ in range(runs)
            )
            yield [_run(stream, each, funded if choosy else None)[0] for each in hidden]


def _run(stream: _Stream, hidden: Floats, funded: float | None) -> tuple[float, int]:
    """Simulate a chooser. Return the share of fresh picks in the window, and its total picks.

    With `funded`, it accepts only that top share of tasks, but may start one at any look, including
    those at which the logged chooser started nothing.
    """
    threshold = -math.inf if funded is None else float(np.quantile(hidden, 1 - funded))
    scores, came, gone = hidden.tolist(), stream.came, stream.gone
    waiting: list[tuple[float, int]] = []
    arrived = fresh = picks = total = 0
    latest = previous = -math.inf
    for now, taken in stream.looks:
        if funded is None and not taken:
            continue
        while arrived < len(came) and came[arrived] <= now:
            if scores[arrived] >= threshold:
                heapq.heappush(waiting, (-scores[arrived], arrived))
            arrived += 1
        while waiting and gone[waiting[0][1]] <= now:
            heapq.heappop(waiting)
        if waiting:
            index = heapq.heappop(waiting)[1]
            total += 1
            if now > latest:
                previous, latest = latest, now
            if now >= stream.start:
                picks += 1
                fresh += came[index] > previous
    return fresh / picks if picks else 1.0, total
