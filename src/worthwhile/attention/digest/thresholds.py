"""Detecting a crossed threshold, by comparing a reading with its limit, capacity or usual level."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from worthwhile.attention.digest.clauses import said
from worthwhile.attention.digest.quantities import DAY, Quantity, quantities
from worthwhile.attention.digest.rules import Rules

NEARLY_FULL = 0.9
NEARLY_OUT = 0.98
UNUSUAL = 3.0
LONG_WAIT = DAY / 4
TOO_WARM = {
    r"\b(?:[cg]pu|core|disk|drive)": 95,
    r"server (?:room|closet)|rack|data cent": 35,
    "fridge": 9,
    "freezer": -9,
}
"""Temperature limits in degrees Celsius, for a line that states none."""
SCARCE = {"size": 2.5e9, "money": 5, "time": DAY}

_FAHRENHEIT = re.compile(r"\d ?°? ?f\b|fahrenheit")
_USED_UP = ("count", "money", "size")


def crossed(rules: Rules, text: str) -> bool:
    """Return whether a threshold is crossed. Figures that can be compared override the wording."""
    found = quantities(text)
    for judge in (_against_range, _against_limit, _against_usual, _part_of_whole):
        if (verdict := judge(rules, text, found)) is not None:
            return verdict
    if rules.subsided.search(text):
        return _extreme(rules, found[-1], text) if found else False
    worded = (
        said(rules.crossed, text) or said(rules.strained, text) or bool(rules.no_room.search(text))
    )
    return worded or any(_extreme(rules, each, text) for each in found)


def _labelled(rules: Rules, quantity: Quantity, labels: str) -> bool:
    """Return whether a label is next to the quantity: `the limit is 40`, `the 40 daily limit`."""
    adjectives = r"(?:(?!of|and|with|over|under|above|below)[a-z]+ ){0,2}"
    before = re.search(rf"\b(?:{labels}){rules.parts['link']}", quantity.before)
    return bool(before or re.match(rf" {adjectives}(?:{labels})\b", quantity.after))


def _pair(rules: Rules, found: Sequence[Quantity], labels: str) -> tuple[Quantity, Quantity] | None:
    """Return a reading and the labelled figure that it is measured against."""
    for mark in reversed(found):
        if _labelled(rules, mark, labels):
            others = [each for each in found if each is not mark and each.comparable(mark)]
            alike = [each for each in others if each.dimension == mark.dimension]
            current = [each for each in alike or others if not each.before.endswith("from ")]
            if current:
                earlier = [each for each in current if found.index(each) < found.index(mark)]
                return (earlier[-1] if earlier else current[0]), mark
    return None


def _more_is_better(rules: Rules, text: str) -> bool:
    good, bad = rules.more_is_better.search(text), rules.more_is_worse.search(text)
    return bool(good) and not (bad and good and good[0] not in ("free", "left", "remaining"))


def _against_range(rules: Rules, text: str, found: Sequence[Quantity]) -> bool | None:
    """Judge a stated range or comparison, such as `11 (safe range 2-8)` or `1020 > 1000`."""
    if stated := rules.range.search(text):
        readings = quantities(text.replace(stated[0], " "))
        if readings:
            reading = max(readings, key=lambda each: each.dimension != "count")
            return not float(stated[1]) <= reading.size <= float(stated[2])
    for reading, limit in pairwise(found):
        sign = limit.before.strip()
        if sign in (">", ">=") or (sign in ("<", "<=") and _more_is_better(rules, text)):
            return (reading.size >= limit.size) == sign.startswith(">")
    return None


def _against_limit(rules: Rules, text: str, found: Sequence[Quantity]) -> bool | None:
    if not (
        pair := _pair(
            rules,
            found,
            f"{rules.parts['limit']}|{rules.parts['floor']}|{rules.parts['goal']}|{rules.parts['must']}",
        )
    ):
        return None
    reading, limit = pair
    if re.search(r"\b(?:raised|lowered|changed|increased|set|went|moved)\b.* to\b", text):
        return None
    if re.search(rf"{rules.parts['must']} (?:under|below)|<=? ?$", limit.before):
        return reading.size > limit.size
    if _labelled(rules, limit, rules.parts["floor"]) or re.search(
        rf"{rules.parts['must']} (?:over|above)", limit.before
    ):
        return reading.size < limit.size
    if re.fullmatch(r" (?:(?:left|remaining|used|spent|out) )?of (?:\w+ ){0,2}", limit.before):
        return None
    if "count" in (reading.dimension, limit.dimension) and reading.dimension == "time":
        # `2 minutes (alert level 5)`: a bare limit is in the reading's own unit.
        return reading.written > limit.written
    if _more_is_better(rules, text) and not _labelled(
        rules, limit, "limit|cap|max|maximum|quota|budget|ceiling"
    ):
        return reading.size < limit.size
    spent_out = (
        _labelled(rules, limit, "limit|cap|quota|allowance") and reading.dimension in _USED_UP
    )
    return reading.size > limit.size * (NEARLY_OUT if spent_out else 1)


def _against_usual(rules: Rules, text: str, found: Sequence[Quantity]) -> bool | None:
    if (
        not (pair := _pair(rules, found, rules.parts["usual"]))
        or pair[0].dimension != pair[1].dimension
    ):
        return None
    reading, usual = pair
    if reading.dimension == "size" and reading.size >= UNUSUAL**2 * usual.size > 0:
        return True
    if _more_is_better(rules, text):
        return reading.size * UNUSUAL <= usual.size and usual.size > 0
    worse = rules.more_is_worse.search(text) or rules.container.search(text)
    return True if worse and reading.size >= UNUSUAL * usual.size > 0 else None


def _part_of_whole(rules: Rules, text: str, found: Sequence[Quantity]) -> bool | None:
    for part, whole in pairwise(found):
        between = re.fullmatch(
            r"/| / |(?: \w+){0,2} of (?:the |an? |our |your )?(?:max\w* )?", whole.before
        )
        if between and part.comparable(whole) and whole.size > 0 and part.dimension != "share":
            near = f"{part.before[-30:]} {whole.before} {whole.after[:40]}"
            if re.search(r"\b(?:free|left|remain\w*|available)\b", near):
                return part.size / whole.size <= (1 - NEARLY_FULL) / 2
            if rules.container.search(near) and not rules.progress.search(near):
                return part.size / whole.size >= NEARLY_FULL
    return None


def _extreme(rules: Rules, each: Quantity, text: str) -> bool:
    """Return whether a figure is alarming even without a stated limit."""
    near = f"{re.split(r'[;,]', each.before)[-1]} {re.split(r'[;,]', each.after)[0]}"
    if each.dimension == "share":
        return _extreme_share(rules, each, near, text)
    if each.dimension == "heat":
        celsius = (each.size - 32) / 1.8 if _FAHRENHEIT.search(text) else each.size
        return any(celsius >= most and re.search(what, text) for what, most in TOO_WARM.items())
    if each.dimension == "time" and each.size >= LONG_WAIT and rules.waiting.search(each.before):
        return True
    if each.dimension == "times":
        compared = re.search(
            rf"\b(?:{rules.parts['usual']}|{rules.parts['limit']}|higher|more|last|yesterday)\b",
            near,
        ) or rules.rise.search(near)
        return bool(each.size >= UNUSUAL and compared and rules.more_is_worse.search(text))
    if each.dimension == "time" and not re.search(r"credit|fuel|battery|runway|budget", text):
        return False
    scarce = each.size < SCARCE.get(each.dimension, -math.inf)
    return scarce and bool(re.search(r"\b(?:free|left|remain\w*|balance|down to)\b", near))


def _extreme_share(rules: Rules, share: Quantity, near: str, text: str) -> bool:
    moved = " ".join(share.before.split()[-2:]).removesuffix(" by").split()[-1:]
    if moved and rules.fall.match(moved[0]):
        return share.size >= 50 and _more_is_better(rules, text)
    if (moved and rules.rise.match(moved[0])) or share.before.endswith("+"):
        return share.size >= 100 * (UNUSUAL - 1) and bool(rules.more_is_worse.search(text))
    if re.search(r"\b(?:pinned|pegged|stuck)\b", near):
        return share.size >= 100 * NEARLY_FULL
    if share.before.endswith("from ") or rules.progress.search(near) or rules.busy.search(near):
        return False
    if rules.fault_rate.search(near):
        return share.size >= 5
    if share.after.startswith(" of") and not rules.container.search(near) and "left" not in near:
        return False
    if rules.supply.search(near) and not re.search(r"\b(?:used|spent|full|consumed)\b", near):
        return share.size <= 100 * (1 - NEARLY_FULL) - 1
    return share.size >= 100 * NEARLY_FULL and bool(
        rules.container.search(f"{share.before} {near}")
    )
