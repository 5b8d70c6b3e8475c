"""Telling a question about live state from other messages, by logistic regression on examples."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import pairwise

import numpy as np

from worthwhile.attention.words import Lexicon, words

STEPS = 200
RATE, MOMENTUM, PENALTY = 1.0, 0.9, 0.0005
CUE_SIZE = 3.0
"""A cue is a larger feature than a word, so that fewer examples give it its weight."""
MOST = 5.0


class Liveness:
    def __init__(
        self,
        lexicon: Lexicon,
        kinds: Mapping[str, Iterable[str]],
        cues: Mapping[str, re.Pattern[str]],
        live: Sequence[str],
        other: Sequence[str],
    ) -> None:
        self._lexicon, self._cues = lexicon, cues
        self._kinds = {word: kind for kind, listed in kinds.items() for word in listed}
        examples = [self._features(text) for text in (*live, *other)]
        self._weights = _fit(examples, [1.0] * len(live) + [0.0] * len(other))

    def of(self, text: str, subjects: Container[str] = ()) -> float:
        """Return the log odds that the text asks about live state.

        `subjects` are the stems that describe the sources, and none of them counts against it:
        cooking is general knowledge, except to someone with a source about their oven.
        """
        features = self._features(text).items()
        parts = ((name, self._weights.get(name, 0.0) * size) for name, size in features)
        odds = sum(part for name, part in parts if part > 0 or name not in subjects)
        return max(-MOST, min(MOST, odds))

    def _features(self, text: str) -> dict[str, float]:
        """Return the stems, kinds and cues, and runs of words with each subject word blanked."""
        said = words(text)
        shape = ["^", *map(self._blanked, said), "$"]
        features = [
            "^",
            "." if text.endswith((".", "!")) else "?",
            *map(self._lexicon.stem, said),
            *(f"<{self._kinds[word]}>" for word in said if word in self._kinds),
            *map(" ".join, pairwise(shape)),
            *map(" ".join, zip(shape, shape[1:], shape[2:], strict=False)),
        ]
        cues = (f"<{name}>" for name, cue in self._cues.items() if cue.search(" ".join(said)))
        return dict.fromkeys(features, 1.0) | dict.fromkeys(cues, CUE_SIZE)

    def _blanked(self, word: str) -> str:
        if self._lexicon.weight(word) < 1:
            return "0" if word[0].isdigit() else word
        return "_" + next((end for end in ("ing", "ed", "est") if word.endswith(end)), "")


def _fit(examples: Sequence[Mapping[str, float]], labels: Sequence[float]) -> dict[str, float]:
    """Return each feature's weight, by gradient descent with an L2 penalty."""
    columns: dict[str, int] = {}
    cells = [
        (row, columns.setdefault(name, len(columns)), size)
        for row, features in enumerate(examples)
        for name, size in features.items()
    ]
    row, column, size = (np.array(each) for each in zip(*cells, strict=True))
    weights, velocity = np.zeros(len(columns)), np.zeros(len(columns))
    for _ in range(STEPS):
        odds = np.bincount(row, weights[column] * size)
        errors = (1 + np.tanh(odds / 2)) / 2 - labels
        gradient = np.bincount(column, errors[row] * size) / len(labels) + PENALTY * weights
        velocity = MOMENTUM * velocity - RATE * gradient
        weights += velocity
    return dict(zip(columns, weights.tolist(), strict=True))
