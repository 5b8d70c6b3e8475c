"""Evidence from the messages after which each source was read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt

from worthwhile.attention.matching.evidence import Text

ELSEWHERE = 0.3
"""What a use in a built-in example counts, against one by the owner."""
LEAST_WEIGHT = 0.2
"""What even a word of grammar counts, as an owner tends to ask in the same way."""


class PastMessages:
    def __init__(self, taught: Sequence[Iterable[Text]], elsewhere: Counter[str]) -> None:
        """`elsewhere` counts the stems of messages that need no source."""
        self._elsewhere = elsewhere
        self._vectors = [[_vector(text) for text in texts] for texts in taught]
        self._counts = [Counter(stem for one in each for stem in one) for each in self._vectors]
        self._totals = Counter(stem for each in self._vectors for one in each for stem in one)

    def evidence(self, question: Text) -> list[dict[str, float]]:
        """Return, for each source, how like its past messages the question is."""
        asked, rows = _vector(question).items(), []
        for vectors, counts in zip(self._vectors, self._counts, strict=True):
            shares = (size**2 * counts[stem] / self._uses(stem) for stem, size in asked)
            cosines = (sum(size * each.get(stem, 0) for stem, size in asked) for each in vectors)
            rows.append({"past words": sum(shares), "past message": max(cosines, default=0.0) ** 2})
        return rows

    def _uses(self, stem: str) -> float:
        """Return how often a stem is used at all. One more is assumed, so that one use is weak."""
        return 1 + self._totals[stem] + ELSEWHERE * self._elsewhere[stem]


def _vector(text: Text) -> dict[str, float]:
    """Return the text's stems as a vector of length 1."""
    sizes = {stem: LEAST_WEIGHT + size for stem, size in zip(text.stems, text.weights, strict=True)}
    length = sqrt(sum(size**2 for size in sizes.values()))
    return {stem: size / length for stem, size in sizes.items()}
