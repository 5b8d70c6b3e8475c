"""Fits the matcher's weights on the dev sets, and prints `attention/data/weights.yaml`.

Run `python -m benchmarks._attention_weights DIR`, with the embeddings extra, after changing the
evidence or the examples. DIR is the folder of outside data.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import yaml
from scipy.optimize import minimize

from benchmarks._questions import FILE, Questions, model_written, split
from worthwhile.adapters.embeddings import similarity
from worthwhile.attention.matching.matcher import Matcher
from worthwhile.attention.matching.questions import questions
from worthwhile.attention.settings import Additions
from worthwhile.attention.sources import Source
from worthwhile.attention.vocabulary import AttentionVocabulary
from worthwhile.engine.mind.attention_vocabulary import built_in, vocabulary

DEV = ("dev", "dev-2", "dev-3", "dev-4", "dev-5", "dev-6", "dev-8")
PENALTY = 1.0
NOISE = 0.1
"""The share of lessons that are wrong, as when an agent reads a file for some other reason."""
UNKNOWN_TRADE = 0.35
"""The share of registries that are tried with no topics, as for a trade that they do not cover."""
NO_TOPICS = AttentionVocabulary(built_in() | {"topics": {}}, Additions())
PADDING = (
    "Refreshed every few minutes by a small script, and kept for ninety days.",
    "This is the authoritative record, so prefer it to anything remembered from before.",
    "Each entry has an identifier, a timestamp, an owner and free-form remarks.",
    "Read-only. Ask the administrator if access is refused or the format looks odd.",
)
SHARED_WORDS = (
    "distinctive words",
    "share of question",
    "share of source",
    "word pair",
    "kind of answer",
)
HEADING = """\
# The log odds that each unit of evidence adds, without and with embeddings.
# `python -m benchmarks._attention_weights` fits them.
"""

Case = tuple[list[dict[str, float]], list[bool]]
"""The evidence for each pair of a question and a source, and whether that source is right."""


def reworded(source: Source, rng: Random) -> Source:
    """Return the source as another owner might describe it: as it is, or at more length."""
    padding = rng.sample(PADDING, rng.choice((0, 0, 1, 3)))
    return Source(name=source.name, description=". ".join([source.description, *padding]))


def varied(whole: Questions, others: list[Questions], rng: Random, most: int) -> Iterator[Case]:
    """Yield cases from a registry of another size, with up to `most` lessons for each source."""
    own = rng.sample(whole.sources, rng.randint(len(whole.sources) // 2, len(whole.sources)))
    foreign = [each for other in rng.sample(others, rng.randint(0, 2)) for each in other.sources]
    sources = {each.name: reworded(each, rng) for each in (*foreign, *own)}
    labelled = rng.sample(whole.labelled, len(whole.labelled))
    lessons: dict[str, list[str]] = {}
    for source in own:
        count = rng.randint(0, most)
        taught = [each for each in labelled if each[1] == source.name][:count]
        taught += [rng.choice(labelled) for _ in taught if rng.random() < NOISE]
        lessons[source.name] = [message for message, _ in taught]
        labelled = [each for each in labelled if each not in taught]
    known = NO_TOPICS if rng.random() < UNKNOWN_TRADE else vocabulary()
    matcher = Matcher(sources.values(), known, lessons=lessons, similarity=similarity)
    for message, right in labelled[:300]:
        if (right is None or right in lessons) and (asked := questions(message, known)):
            rows = [row for question in asked for row in matcher.evidence(question)]
            yield rows, [each.name == right for each in matcher.sources] * len(asked)


def dev_cases(data: Path) -> list[Case]:
    rng = Random(0)
    outside, _ = split(data / FILE)
    written = [each for name in DEV for each in model_written(name)]
    plan = [(outside, most) for most in (0, 0, 0, 2, 5, 10, 25) * 3]
    plan += [(each, most) for each in written for most in (0, 0, 0, 3, 5)]
    return [
        case
        for whole, most in plan
        for case in varied(whole, written if whole is outside else [outside] * 2, rng, most)
    ]


def fit(cases: list[Case], names: list[str]) -> dict[str, float]:
    """Return the weights that make the right choices most likely."""
    evidence = np.array([[row[name] for name in names] for rows, _ in cases for row in rows])
    right = np.concatenate([marks for _, marks in cases])
    case = np.repeat(np.arange(len(cases)), [len(marks) for _, marks in cases])
    unasked = np.bincount(case, right) == 0

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp((evidence @ weights).clip(-50, 50))
        total, wanted = 1 + np.bincount(case, odds), unasked + np.bincount(case, odds * right)
        slope = evidence.T @ (odds / total[case] - odds * right / wanted[case])
        return np.log(
            total / wanted
        ).sum() + PENALTY * weights @ weights, slope + 2 * PENALTY * weights

    # More evidence must never count against a source, whatever these few sets happen to show.
    free = ("constant", "sources", "near live examples", "near other examples")
    bounds = [(None if name in free else 0, None) for name in names]
    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds).x
    return {name: round(float(weight), 2) for name, weight in zip(names, found, strict=True)}


def weights_file(cases: list[Case]) -> str:
    names = list(cases[0][0][0])
    worded = [name for name in names if "near" not in name]
    # The dev questions share words with their sources more often than those that need embeddings.
    unworded = [
        ([row | dict.fromkeys(SHARED_WORDS, 0.0) for row in rows], marks)
        for rows, marks in cases[::8]
    ]
    weights = {"words": fit(cases, worded), "meaning": fit([*cases, *unworded], names)}
    return HEADING + yaml.safe_dump({"weights": weights}, sort_keys=False)


if __name__ == "__main__":
    print(weights_file(dev_cases(Path(sys.argv[1]))), end="")
