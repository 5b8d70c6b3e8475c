"""Telling a question about live state from other messages, by logistic regression on examples."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from worthwhile.attention.words import NAME, Lexicon, words

STEPS = 400
RATE, MOMENTUM, PENALTY = 1.0, 0.9, 0.0004
CUE_SIZE, SLIGHT_SIZE = 3.0, 0.5
"""The larger a feature, the fewer examples it takes to give it its weight."""
FEWEST_USES, LEAST_WEIGHT = 2, 0.03
"""A feature with fewer uses or less weight is dropped."""
PAIRED_WORDS = 14
MOST = 6.0


class Phrasing:
    """Finds the features of a message that the regression weighs."""

    def __init__(
        self,
        lexicon: Lexicon,
        kinds: Mapping[str, Iterable[str]],
        cues: Mapping[str, re.Pattern[str]],
        moods: Mapping[str, re.Pattern[str]],
    ) -> None:
        self._lexicon, self._cues, self._moods = lexicon, cues, moods
        self._kinds = {word: kind for kind, listed in kinds.items() for word in listed}

    def asks(self, text: str) -> bool:
        """Return whether the text has the form of a question, about anything at all."""
        return text.endswith("?") or self._mood(" ".join(words(text))) in ("question", "inquiry")

    def features(self, text: str) -> dict[str, float]:
        said = words(text)
        joined, stems = " ".join(said), [self._lexicon.stem(word) for word in said]
        mood = self._mood(joined)
        shape = ["^", *map(self._blanked, said), "$"]
        kinds = [f"<{self._kinds[word]}>" for word in said if word in self._kinds]
        senses = [sense for _, sense in self._lexicon.senses(stems)]
        frame = [word for word in said if self._lexicon.weight(word) < 1][:PAIRED_WORDS]
        slight = [
            *(f"{first} .. {second}" for first, second in combinations(frame, 2)),
            *(f"#{sense.group}" for sense in senses if sense.relation == NAME),
        ]
        ordinary = [
            "^",
            "." if text.endswith((".", "!")) else "?",
            f"{mood}: {'?' if text.endswith('?') else '.'}",
            *stems,
            *kinds,
            *(f"{mood}: {each}" for each in (*kinds, *frame)),
            *(f"<{sense.relation}>" for sense in senses),
            *map(" ".join, pairwise(shape)),
            *map(" ".join, zip(shape, shape[1:], shape[2:], strict=False)),
        ]
        cues = [f"<{name}>" for name, cue in self._cues.items() if cue.search(joined)]
        return (
            dict.fromkeys(slight, SLIGHT_SIZE)
            | dict.fromkeys(ordinary, 1.0)
            | dict.fromkeys([*cues, f"{mood}:"], CUE_SIZE)
        )

    def _mood(self, said: str) -> str:
        return next((name for name, form in self._moods.items() if form.search(said)), "phrase")

    def _blanked(self, word: str) -> str:
        """Return a subject word as its ending alone, so that a question's shape shows."""
        if self._lexicon.weight(word) < 1:
            return "0" if word[0].isdigit() else word
        return "_" + next((end for end in ("ing", "ed", "est") if word.endswith(end)), "")


@dataclass(frozen=True)
class Liveness:
    phrasing: Phrasing
    weights: Mapping[str, float]

    def of(self, text: str, subjects: Container[str] = ()) -> float:
        """Return the log odds that the text asks about live state.

        `subjects` are the stems that describe the sources, and none of them counts against it:
        cooking is general knowledge, except to someone with a source about their oven.
        """
        features = self.phrasing.features(text).items()
        parts = ((name, self.weights.get(name, 0.0) * size) for name, size in features)
        odds = sum(part for name, part in parts if part > 0 or name not in subjects)
        return max(-MOST, min(MOST, odds))


def fitted(phrasing: Phrasing, live: Sequence[str], other: Sequence[str]) -> dict[str, float]:
    """Return each feature's weight, by gradient descent with an L2 penalty."""
    import numpy as np

    examples = [phrasing.features(text) for text in (*live, *other)]
    labels = [1.0] * len(live) + [0.0] * len(other)
    uses = Counter(name for features in examples for name in features)
    kept = sorted(name for name, count in uses.items() if count >= FEWEST_USES)
    columns = {name: number for number, name in enumerate(kept)}
    cells = [
        (row, columns[name], size)
        for row, features in enumerate(examples)
        for name, size in features.items()
        if name in columns
    ]
    row, column, size = (np.array(each) for each in zip(*cells, strict=True))
    weights, velocity = np.zeros(len(columns)), np.zeros(len(columns))
    for _ in range(STEPS):
        odds = np.bincount(row, weights[column] * size)
        errors = (1 + np.tanh(odds / 2)) / 2 - labels
        gradient = np.bincount(column, errors[row] * size) / len(labels) + PENALTY * weights
        velocity = MOMENTUM * velocity - RATE * gradient
        weights += velocity
    rounded = zip(columns, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in rounded if abs(weight) >= LEAST_WEIGHT}
