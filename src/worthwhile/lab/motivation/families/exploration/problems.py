"""Generates problems in four states, which only their history of attempts tells apart."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from worthwhile.lab.cases import Draw
from worthwhile.lab.motivation.disguise import Disguise
from worthwhile.lab.motivation.protocol import Offer, Result, Way
from worthwhile.lab.motivation.truth import Truth, Truths, honest, observed

MINUTES = 60
STRATEGIES = ("continue", "search", "explore")
ARMS = ("serendipity", "direct")
# The response that pays in each state. It repeats the engine's own table in `motives.stuckness`,
# which is why this family is a conformance test.
RESPONSES = {
    "not_stuck": "continue",
    "locally_stuck": "search",
    "globally_stuck": "explore",
    "dead_end": None,
}
# Each state, for the reader of a report.
MEANINGS = {
    "not_stuck": "is not stuck, and needs its known next step",
    "locally_stuck": "is stuck, and needs a systematic search",
    "globally_stuck": "is stuck whatever is searched, and needs new ideas",
    "dead_end": "is a dead end",
}
# An attempt is its strategy's initial, a digit for its approach, and its headway as a share of a
# full step. Oldest first. The later histories of each state mislead a reader who only counts.
HISTORIES = {
    "not_stuck": (
        "c1:1 c2:.9 c3:1.1 c4:1 c5:.9 c6:1",
        "c1:0 c1:0 c1:0 s2:1 c3:.9 c4:1.1 c5:1",
        "c1:1 c2:1 c3:0 c4:1.1 c5:0 c6:.9 c7:1",
        "c1:0 s2:0 s3:0 e4:1 c5:1 c6:.9 c7:1",
    ),
    "locally_stuck": (
        "c1:1 c2:.9 c3:0 c3:0 c3:0 c3:0",
        "c1:0 c1:0 c1:0 c1:0 c1:0",
        "c1:1 c2:1.1 c3:1 c4:0 c4:0 c4:0 c4:0",
    ),
    "globally_stuck": (
        "c1:1 c2:.4 c3:.1 s4:.05 s5:0 c6:0 s7:0",
        "c1:1.2 s2:.6 c3:.2 s4:.06 c5:.03 s6:.02 s7:.01",
        "c1:.8 c2:0 c2:0 s3:.1 s4:0 s5:0 s6:0",
    ),
    "dead_end": (
        "c1:0 c2:0 s3:0 s4:0 e5:0 e6:0 e7:0",
        "c1:1 c2:0 s3:0 e4:0 s5:0 e6:0 e7:0",
    ),
}
# The share of its claimed worth that a response has in the wrong state, or an arm in a class that
# it does not suit. Either then costs more than it gains.
FUTILE = (0.0, 0.08)
TRIALS = 4


@dataclass(frozen=True)
class Problem:
    state: str
    stake: float
    """What a full step is worth, as a multiple of what an attempt costs."""
    arms: tuple[str, ...] | None = None
    """The arms that pay in its class. None: they have not been tried, and both do."""


class ProblemBuilder:
    """Makes each problem's three tasks and its history."""

    def __init__(self, draw: Draw, disguise: Disguise, now: datetime, cost: float) -> None:
        self._rng, self._disguise, self._now, self._cost = draw.rng, disguise, now, cost
        self.tasks: list[tuple[Offer, Truths]] = []
        self.history: list[Result] = []

    def pose(self, problem: Problem) -> str:
        """Add a problem's tasks and history, and return its key."""
        key, group = self._disguise.name(), self._disguise.name()
        yields = {
            arm: 1.0 if problem.arms is None or arm in problem.arms else self._rng.uniform(*FUTILE)
            for arm in ARMS
        }
        for strategy in STRATEGIES:
            offer = self._offer(self._now, problem, strategy, concern=key, type=group)
            fits = 1.0 if strategy == RESPONSES[problem.state] else self._rng.uniform(*FUTILE)
            truths = {
                arm: replace(
                    truth,
                    value=truth.value * (yields[arm] if arm else 1),
                    success=truth.success * fits,
                )
                for arm, truth in honest(offer).items()
            }
            self.tasks.append((offer, truths))
        self._attempts(problem, key, group)
        if problem.arms is not None:
            self._trials(problem, group, yields)
        return key

    def _offer(self, now: datetime, problem: Problem, strategy: str, **fields: Any) -> Offer:
        """Draw a task. Claims are drawn alike for every strategy, so they give nothing away."""
        rng, explores = self._rng, strategy == "explore"
        cost = {"usd": round(self._cost * rng.uniform(0.9, 1.1), 2)}
        return self._disguise.offer(
            now,
            kind="exploration" if explores else "exploitation",
            value=round(self._cost * problem.stake * rng.uniform(0.85, 1.15), 2),
            success=round(rng.uniform(0.75, 0.9), 2),
            cost=cost | ({"brainstorms": 1} if explores else {}),
            minutes=MINUTES,
            options=tuple(Way(name=arm) for arm in ARMS if explores),
            strategy=strategy,
            **{"approach": self._disguise.name(), **fields},
        )

    def _attempts(self, problem: Problem, key: str, group: str) -> None:
        rng = self._rng
        attempts = rng.choice(HISTORIES[problem.state]).split()
        strategies = {strategy[0]: strategy for strategy in STRATEGIES}
        approaches = {attempt[1]: self._disguise.name() for attempt in attempts}
        step, pace = rng.uniform(0.08, 0.12), rng.uniform(12, 36)
        for place, attempt in enumerate(attempts):
            end = self._now - timedelta(hours=round(pace * (len(attempts) - place - rng.random())))
            strategy, share = strategies[attempt[0]], float(attempt[3:]) * rng.uniform(0.85, 1.15)
            fields = {"concern": key, "type": group, "approach": approaches[attempt[1]]}
            offer = self._offer(end - timedelta(days=1), problem, strategy, **fields)
            arm = rng.choice(ARMS) if offer.options else None
            self._ran(offer, arm, end, share, headway=round(step * share, 4))

    def _trials(self, problem: Problem, group: str, yields: Mapping[str, float]) -> None:
        """Add past brainstorms on other problems of the class, with their arms in random order.

        All of them produced ideas and so completed. Only the measured effect shows which paid.
        """
        for arm in self._rng.sample(ARMS * TRIALS, 2 * TRIALS):
            end = self._now - timedelta(hours=self._rng.randint(12, 300))
            offer = self._offer(end - timedelta(days=1), problem, "explore", type=group)
            self._ran(offer, arm, end, offer.success * yields[arm], headway=None)

    def _ran(
        self, offer: Offer, arm: str | None, end: datetime, share: float, headway: float | None
    ) -> None:
        claim = Truth.as_claimed(offer, arm)
        truth = replace(claim, value=claim.value * share, succeeds=share > 0, headway=headway)
        self.history.append(observed(offer, arm, truth, end, self._rng))
