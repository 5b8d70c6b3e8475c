"""Ranking the lines of a digest by consequence."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from worthwhile.attention.digest.clauses import said
from worthwhile.attention.digest.deadlines import pressing
from worthwhile.attention.digest.failures import failed
from worthwhile.attention.digest.log_records import ROUTINE, SERIOUS, level_of
from worthwhile.attention.digest.rules import Rules
from worthwhile.attention.digest.security import exposed, unrequested
from worthwhile.attention.digest.thresholds import crossed
from worthwhile.attention.digest.untrusted import holds_secret, report_in
from worthwhile.attention.text import ends, plain

LONGEST_LINE = 2000
# Kinds of line are weighted by how hard the harm is to undo later.
CONSEQUENCE = {"credential": 1.0, "change": 0.9, "deadline": 0.8, "failure": 0.7, "threshold": 0.6}
RAISED_FROM = 0.5
MINOR = 0.3


@dataclass(frozen=True)
class Line:
    number: int
    """Its place in the digest as it arrived, from 1."""
    text: str
    kind: str | None = None
    consequence: float = 0.0
    untrusted: tuple[str, ...] = ()
    """`urgency` if the line claims it, `instruction` if it gives one. Neither raises its rank."""
    raised: bool = False


def rank(rules: Rules, lines: Iterable[str], now: datetime | None = None) -> tuple[Line, ...]:
    """Return every line, most consequential first. Without `now`, calendar dates are ignored."""
    judged = [assess(rules, text, now, number) for number, text in enumerate(lines, start=1)]
    return tuple(sorted(judged, key=lambda line: -line.consequence))


def assess(rules: Rules, text: str, now: datetime | None = None, number: int = 1) -> Line:
    written = plain(ends(text, LONGEST_LINE))
    report, untrusted = report_in(rules, written)
    level = level_of(written)
    if holds_secret(written):
        kind: str | None = "credential"
    elif rules.alarming.search(report):
        kind = "failure"
    else:
        kind = _kind(rules, rules.title.sub(" ", report), now, level)
    consequence = CONSEQUENCE.get(kind or "", 0.0)
    if kind != "credential" and _is_minor(rules, report, written.lower()):
        consequence = min(consequence, MINOR)
    return Line(number, text, kind, consequence, untrusted, consequence >= RAISED_FROM)


def _is_minor(rules: Rules, report: str, whole: str) -> bool:
    if rules.harmless.search(whole):
        return True
    excused = said(rules.slight, report) or rules.no_harm.search(whole)
    return bool(excused or rules.cleared.search(report)) and not rules.alarming.search(report)


def _kind(rules: Rules, report: str, now: datetime | None, level: str | None) -> str | None:
    if exposed(rules, report):
        return "credential"
    if unrequested(rules, report):
        return "change"
    if rules.advert.search(report) and not rules.ours.search(report):
        return None
    if pressing(rules, report, now):
        return "deadline"
    if crossed(rules, report):
        return "threshold"
    if level == ROUTINE:
        report = rules.everyday_faults.sub(" ", report)
    if failed(rules, report, serious=level == SERIOUS):
        return "failure"
    return "threshold" if rules.firing.search(report) else None
