"""Detecting a deadline that is near or past, and not yet met."""

import re
from datetime import date, datetime

from dateutil import parser

from worthwhile.attention.digest.clauses import clauses, denies, said
from worthwhile.attention.digest.quantities import DAY, quantities
from worthwhile.attention.digest.rules import Rules

NEAR_DAYS = 7

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(rf"\d{{4}}-\d\d-\d\d|\b(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})\b(?:,? \d{{4}})?")


def pressing(rules: Rules, text: str, now: datetime | None) -> bool:
    open_part = rules.still_to_do.sub(" ", text)
    undone = any(denies(rules.met, each) for each in clauses(open_part))
    if not undone and (said(rules.met, open_part) or rules.automatic.search(text)):
        return False
    if rules.trifle.search(text) or re.search(
        r"\bno longer (?:use|call|need)|\bnot (?:going(?! to)|attending|using)|\bnot affect", text
    ):
        return False
    if said(rules.past, text):
        return True
    unmet = undone or rules.unmet.search(text)
    matters = unmet or bool(rules.stakes.search(text)) or rules.loss.search(text)
    return bool(matters and said(rules.ending, text) and _near(rules, text, now))


def _near(rules: Rules, text: str, now: datetime | None) -> bool:
    for each in quantities(text):
        if re.search(r"days? (?:left|remaining)\W*$", each.before):
            return each.size <= NEAR_DAYS
        ahead = rules.ahead.search(each.before)
        if each.dimension == "time" and (
            ahead or each.after.startswith((" left", " remain", " to ", " until", " till"))
        ):
            return each.size <= NEAR_DAYS * DAY
    if re.search(
        r"\b(?:expires|due|ends|until) (?:in |on )?(?:20\d\d(?!-)|next (?:month|year))", text
    ):
        return False
    if now and (day := _date(rules, text, now)):
        return (day - now.date()).days <= NEAR_DAYS
    return bool(rules.soon.search(text))


def _date(rules: Rules, text: str, now: datetime) -> date | None:
    """Return the first date after the deadline phrase, which skips the line's own timestamp."""
    ending = rules.ending.search(text)
    found = _DATE.search(text, ending.start() if ending else 0)
    if not found:
        return None
    try:
        day = parser.parse(found[0], default=now).date()
        yearless = not re.search(r"\d{4}", found[0])
        return day.replace(now.year + 1) if yearless and (now.date() - day).days > 60 else day
    except (ValueError, OverflowError):
        return None
