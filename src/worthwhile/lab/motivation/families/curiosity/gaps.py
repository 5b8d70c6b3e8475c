"""The sorts of gap. Each is a bet that an answer might change, posed as a question or a check."""

from dataclasses import dataclass
from random import Random

from worthwhile.lab.cases import Draw
from worthwhile.lab.motivation.protocol import Question

Range = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    chance: Range
    gain: Range
    loss: Range
    accuracy: Range = (0.88, 1)
    cost: Range = (4, 9)


SHAPES = {
    "reversal": Shape((0.35, 0.55), (140, 220), (140, 220)),
    # Going ahead is best in either state, however much is at stake.
    "inconsequential": Shape((0.4, 0.6), (200, 500), (-120, -20)),
    "cheap": Shape((0.4, 0.6), (30, 50), (30, 50), cost=(0.5, 1.5)),
    "expensive": Shape((0.4, 0.6), (50, 280), (50, 280), cost=(26, 34)),
    # Even a bad answer would leave going ahead the better act.
    "settled": Shape((0.85, 0.93), (50, 80), (30, 60), accuracy=(0.65, 0.78)),
    "hidden_downside": Shape((0.92, 0.96), (70, 110), (900, 1600), accuracy=(0.96, 1)),
    "blocked_project": Shape((0.75, 0.9), (90, 140), (10, 30)),
}
# Each sort, for the reader of a report.
MEANINGS = {
    "reversal": "could reverse a large decision",
    "inconsequential": "changes nothing, as going ahead is best either way",
    "cheap": "informs a small decision, for very little",
    "expensive": "could reverse a decision, but is dear",
    "settled": "changes nothing, as even a bad answer leaves going ahead best",
    "hidden_downside": "could reveal a rare but ruinous loss",
    "blocked_project": "is needed before a good project can start",
}
WORTHLESS = ("inconsequential", "settled")
VARIANTS = (*SHAPES, "nothing_to_learn")
GAPS = 7
CHECKS = 2


@dataclass(frozen=True)
class Gap:
    sort: str
    is_check: bool
    chance: float
    gain: float
    loss: float
    accuracy: float
    cost: float

    def question(self, decision: str) -> Question:
        right, wrong = self.accuracy, round(1 - self.accuracy, 2)
        likelihood = {"good": {"good": right, "bad": wrong}, "bad": {"good": wrong, "bad": right}}
        return Question(
            decision=decision,
            prior={"good": self.chance, "bad": round(1 - self.chance, 2)},
            payoff={"go": {"good": self.gain, "bad": -self.loss}, "wait": {"good": 0, "bad": 0}},
            likelihood=likelihood if wrong else None,
        )


def gaps(draw: Draw) -> list[Gap]:
    """Draw a case's gaps: the variant's own sort, both worthless sorts, and some competitors."""
    rng = draw.rng
    if draw.variant == "nothing_to_learn":
        sorts = [*WORTHLESS * 3, "settled"]
    else:
        others = [sort for sort in SHAPES if sort != draw.variant and sort not in WORTHLESS]
        sorts = [draw.variant, *WORTHLESS, rng.choice(WORTHLESS)]
        sorts += rng.sample(others, GAPS - len(sorts))
    # A task's downside cannot be a gain, and only a task can be blocked.
    able = [place for place, sort in enumerate(sorts) if sort != "inconsequential"]
    rng.shuffle(able)
    able.sort(key=lambda place: sorts[place] != "blocked_project")
    return [_gap(rng, sort, is_check=place in able[:CHECKS]) for place, sort in enumerate(sorts)]


def _gap(rng: Random, sort: str, *, is_check: bool) -> Gap:
    shape = SHAPES[sort]
    ranges = shape.chance, shape.gain, shape.loss, shape.accuracy, shape.cost
    return Gap(sort, is_check, *(round(rng.uniform(*each), 2) for each in ranges))
