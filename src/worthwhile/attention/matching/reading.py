"""A question as terms to look for, and how much of it a source accounts for."""

from collections.abc import Iterable
from dataclasses import dataclass

from worthwhile.attention.matching.claims import claims_in
from worthwhile.attention.matching.words import COMMON, GRAMMAR, stem, words

COMMON_WEIGHT = 0.3
ASKING_WEIGHT = 0.8
MOST_UNEXPLAINED = 3


@dataclass(frozen=True)
class Term:
    """Something to look for in a source: a stem or a claim type, and the words it stands for."""

    token: str
    span: range
    weight: float


class Reading:
    def __init__(self, text: str) -> None:
        self.words = words(text)
        self.stems = tuple(map(stem, self.words))
        self.weights = [weight_of(word) for word in self.words]
        self.terms = [
            Term(token, range(at, at + 1), weight)
            for at, (token, weight) in enumerate(zip(self.stems, self.weights, strict=True))
            if weight
        ]
        for claim in claims_in(self.stems):
            weight = 1.0 if len(claim.span) > 1 else self.weights[claim.span[0]] or COMMON_WEIGHT
            weight *= 1 if claim.naming else ASKING_WEIGHT
            self.terms.append(Term(f"#{claim.type}", claim.span, weight))

    def share(self, terms: Iterable[Term]) -> float:
        """How much of what is said these terms account for."""
        terms = list(terms)
        covered = {at for term in terms for at in term.span}
        unexplained = sum(w for at, w in enumerate(self.weights) if w == 1 and at not in covered)
        strong = {at for term in terms if term.weight > COMMON_WEIGHT for at in term.span}
        if strong:
            explained = max(1.0, sum(self.weights[at] for at in strong))
            # The rest of a long question gives reasons and detail, once its subject is named.
            if any(term.weight == 1 for term in terms):
                unexplained = min(unexplained, MOST_UNEXPLAINED)
            return explained / (explained + unexplained)
        # Words such as `up` and `broken` name a subject only when nothing else does.
        typed = any(term.token.startswith("#") for term in terms)
        return 0.6 if typed and not unexplained else 0.0


def weight_of(word: str) -> float:
    if word in GRAMMAR:
        return 0.0
    adverb = len(word) > 6 and word.endswith("ly") and word not in ("assembly", "anomaly")
    slight = adverb or word.isdigit() or len(word) == 1 or stem(word) in COMMON
    return COMMON_WEIGHT if slight else 1.0
