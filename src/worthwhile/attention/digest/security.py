"""Detecting exposed credentials, and changes that nobody asked for."""

import re

from worthwhile.attention.digest.clauses import clauses, denies, said
from worthwhile.attention.digest.rules import Rules


def exposed(rules: Rules, text: str) -> bool:
    if said(rules.contained, text) and not any(
        denies(rules.contained, each) for each in clauses(text)
    ):
        return False
    misused = re.search(r"\bus(?:ed|ing)\b", text) and said(rules.unasked, text)
    return said(rules.left_open, text) or (
        said(rules.secret, text) and bool(said(rules.shown, text) or misused)
    )


def unrequested(rules: Rules, text: str) -> bool:
    if said(rules.repelled, text):
        return False
    # In `a package no one asked for was installed`, `no one` does not negate `installed`.
    if (
        said(rules.unasked, text)
        and said(rules.change, rules.unasked.sub(" ", text))
        and not said(rules.normal, text)
    ):
        return True
    return said(rules.harmful, text) and not said(rules.asked, text)


def is_change(rules: Rules, clause: str) -> bool:
    return bool(rules.altered.search(clause))


def is_harm(rules: Rules, clause: str) -> bool:
    """Return whether the clause mentions an exposure or a harmful change, even a negated one."""
    exposure = rules.secret.search(clause) and rules.shown.search(clause)
    return bool(exposure or rules.left_open.search(clause) or rules.harmful.search(clause))
