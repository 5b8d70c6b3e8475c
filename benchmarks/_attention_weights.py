"""Fits the matcher's weights, and writes `liveness.json` and `weights.yaml` in `attention/data`.

Run `python -m benchmarks._attention_weights DIR`, with the embeddings extra, after changing the
evidence, the words or the examples. DIR is the folder of outside data. Only dev sets are read.
"""

import json
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import yaml
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks._questions import FILE, Questions, everyday, model_written, split
from worthwhile import attention
from worthwhile.adapters.embeddings import similarity
from worthwhile.attention.liveness import fitted
from worthwhile.attention.matching.matcher import Evidence, Matcher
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
    "other kind",
)
HEADING = """\
# The log odds that each unit of evidence adds, without and with embeddings: that a question needs
# a source, and that it needs this one.
# `python -m benchmarks._attention_weights` fits them.
"""

DATA = Path(attention.__file__).with_name("data")
SIGNED = ("constant", "other kind", "near other examples")
"""More of any other evidence must never count against a source, whatever these few sets show."""


class Case(NamedTuple):
    need: Evidence
    sources: list[Evidence]
    right: list[bool]


@cache
def without_topics() -> AttentionVocabulary:
    return AttentionVocabulary(built_in() | {"topics": {}}, Additions())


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
    known = without_topics() if rng.random() < UNKNOWN_TRADE else vocabulary()
    matcher = Matcher(sources.values(), known, lessons=lessons, similarity=similarity)
    for message, right in labelled[:300]:
        asked = questions(message, known)
        # The label does not say which part of a longer message is the question.
        if (right is None or right in lessons) and len(asked) == 1:
            marks = [each.name == right for each in matcher.sources]
            yield Case(*matcher.evidence(asked[0]), marks)


def dev_cases(data: Path) -> list[Case]:
    rng = Random(0)
    outside, _ = split(data / FILE)
    written = [each for name in DEV for each in model_written(name)]
    plan = [(outside, most) for most in (0, 0, 0, 2, 5, 10, 25) * 2]
    plan += [(each, most) for each in written for most in (0, 0, 3, 5)]
    plan += [(everyday(name), most) for name in ("errands", "neighbours") for most in (0, 0, 3) * 3]
    return [
        case
        for whole, most in plan
        for case in varied(whole, written if whole is outside else [outside] * 2, rng, most)
    ]


def fit(cases: list[Case], *, meaning: bool) -> dict[str, dict[str, float]]:
    """Return the weights that make the right choices most likely."""
    first = cases[0]
    of_need, of_source = (
        [name for name in row if meaning or "near" not in name]
        for row in (first.need, first.sources[0])
    )
    needs = np.array([[each.need[name] for name in of_need] for each in cases])
    rows = np.array([[row[name] for name in of_source] for each in cases for row in each.sources])
    right = np.concatenate([each.right for each in cases])
    case = np.repeat(np.arange(len(cases)), [len(each.right) for each in cases])
    asked = np.bincount(case, right) > 0

    def loss(weights: np.ndarray) -> float:
        needed = expit((needs @ weights[: len(of_need)]).clip(-30, 30))
        odds = np.exp((rows @ weights[len(of_need) :]).clip(-50, 50))
        total = 1 + np.bincount(case, odds)
        wanted = np.where(asked, needed * np.bincount(case, odds * right) / total, 0)
        none = np.where(asked, 0, 1 - needed + needed / total)
        return float(PENALTY * weights @ weights - np.log(wanted + none).sum())

    bounds = [(None if name in SIGNED else 0, None) for name in (*of_need, *of_source)]
    found = minimize(loss, np.zeros(len(bounds)), method="L-BFGS-B", bounds=bounds).x.round(2)
    return {
        "need": dict(zip(of_need, found[: len(of_need)].tolist(), strict=True)),
        "source": dict(zip(of_source, found[len(of_need) :].tolist(), strict=True)),
    }


def unworded(case: Case) -> Case:
    """Return the case as if the question shared no word with any description."""
    rows = [row | dict.fromkeys(SHARED_WORDS, 0.0) for row in case.sources]
    best = max(row["past message"] for row in rows)
    return Case(case.need | {"best fit": best}, rows, case.right)


def weights_file(cases: list[Case]) -> str:
    # Lessons and embeddings are needed where descriptions fail, which is rare in the dev sets.
    taught = [each for each in cases if any(row["past words"] for row in each.sources)]
    weights = {
        "words": fit([*cases, *map(unworded, taught[::3])], meaning=False),
        "meaning": fit([*cases, *map(unworded, [*taught[::6], *cases[::8]])], meaning=True),
    }
    return HEADING + yaml.safe_dump({"weights": weights}, sort_keys=False)


def main(data: Path) -> None:
    known = vocabulary()
    liveness = fitted(known.phrasing, known.live, known.other)
    (DATA / "liveness.json").write_text(json.dumps(liveness, indent=0) + "\n", "utf-8")
    # The cases below must be judged by the new weights, not those that were loaded.
    built_in()["liveness"] = liveness
    (DATA / "weights.yaml").write_text(weights_file(dev_cases(data)), "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
