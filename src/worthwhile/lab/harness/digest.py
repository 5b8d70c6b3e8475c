"""A fingerprint of the cases that a suite generates, whatever its source looks like."""

import hashlib
import json
from functools import partial
from typing import Any

from worthwhile.lab.harness.play import Play
from worthwhile.lab.harness.results import Edition
from worthwhile.lab.harness.selection import Ticket
from worthwhile.lab.suite import AnySuite

# Python versions add floats differently in the last digits.
_read = partial(json.loads, parse_float=lambda text: round(float(text) + 1e-8, 3))


def edition(suite: AnySuite) -> Edition:
    """Covers the first case of every variant, as its oracle plays it."""
    content = [
        [
            [family.key, family.weight, family.cases, family.variants],
            [_content(Ticket(suite, "dev", 0, family.key, n)) for n in range(len(family.variants))],
        ]
        for family in suite.families
    ]
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    return Edition(name=suite.name, version=suite.version, digest=digest[:16])


def _content(ticket: Ticket) -> list[Any]:
    play = Play(ticket)
    content = []
    while play.result is None:
        with play.judging():
            content.append(_read(play.observation.model_dump_json()))
            play.answer(play.case.oracle(play.observation))
    if play.verdict:
        content.append(_read(json.dumps([float(play.verdict.best), float(play.verdict.floor)])))
    return content
