"""Evidence from sentence embeddings."""

from collections.abc import Callable, Sequence
from math import exp, log

from worthwhile.attention.sources import Source
from worthwhile.attention.vocabulary import AttentionVocabulary
from worthwhile.attention.words import words
from worthwhile.core.errors import InputError

Similarity = Callable[[str, Sequence[str]], Sequence[float]]
"""Returns the cosine between the sentence embeddings of a text and of each of some others."""

LEAST_SPREAD = 0.01
NEAR = 3.0
FARTHEST = 9.0


def by_meaning(
    question: str,
    sources: Sequence[Source],
    taught: Sequence[Sequence[str]],
    vocabulary: AttentionVocabulary,
    similarity: Similarity,
) -> tuple[dict[str, float], list[dict[str, float]]]:
    """Return how near the question is to each kind of example, and to each source."""
    groups = [vocabulary.live, vocabulary.other, *map(_texts, sources), *taught]
    live, other, *whole = _nearness(question, groups, similarity)
    # The subject is compared alone too, as `how are my bees` is very like `how are you`.
    subject = " ".join(word for word in words(question) if vocabulary.lexicon.weight(word) == 1)
    _, _, *alone = _nearness(subject or question, groups, similarity)
    count = len(sources)
    near_live, near_other = (log(sum(map(exp, each))) for each in (live, other))
    return {"nearer live examples": near_live - near_other}, [
        {
            "near other examples": near_other,
            "near source": own[0],
            "near subject": max(0.0, max(by_subject) - NEAR),
            "nearer past message": max((*own, *past)) - max(own),
        }
        for own, by_subject, past in zip(whole[:count], alone[:count], whole[count:], strict=True)
    ]


def _nearness(
    text: str, groups: Sequence[Sequence[str]], similarity: Similarity
) -> list[list[float]]:
    """Return the text's nearness to each text of each group. The first two are the examples.

    Models differ in the range of their cosines, so nearness is in standard deviations of the
    cosines with the examples.
    """
    import numpy as np

    texts = [each for group in groups for each in group]
    cosines = np.array(similarity(text, texts), dtype=float)
    if cosines.shape != (len(texts),) or not np.isfinite(cosines).all():
        raise InputError("similarity: should return one finite number for each text")
    stops = np.cumsum([len(group) for group in groups])
    examples = cosines[: stops[1]]
    scores = (cosines - examples.mean()) / max(examples.std(), LEAST_SPREAD)
    return [part.tolist() for part in np.split(scores.clip(-FARTHEST, FARTHEST), stops[:-1])]


def _texts(source: Source) -> list[str]:
    """Return all that describes a source as one text, and then each part of it."""
    name = " ".join(words(source.name))
    parts = [each for each in (name, *source.aliases, *source.claims, source.description) if each]
    return [": ".join(parts), *parts]
