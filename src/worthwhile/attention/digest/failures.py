"""Detecting an unresolved failure: something bad is affirmed, or something needed is negated."""

import re
from itertools import pairwise

from worthwhile.attention.digest.clauses import affirmed, affirms, clauses, denied, denies
from worthwhile.attention.digest.quantities import DAY, quantities
from worthwhile.attention.digest.rules import Rules
from worthwhile.attention.digest.security import is_change, is_harm

MANY_TRIES = 10
LONG_AGO = 3 * DAY
NEGLIGIBLE = 0.01


def failed(rules: Rules, text: str, *, serious: bool) -> bool:
    """Return whether the text reports a failure that no later clause resolves.

    What a program logged at a `serious` level matters, whatever it is about.
    """
    unresolved, ever, matters = False, False, serious or bool(rules.stakes.search(text))
    for number, clause in enumerate(clauses(text)):
        dealt_with = number and rules.work.match(text) and f"after {clause}" in text
        dealt_with = dealt_with or (rules.attack.search(text) and denies(rules.needed, clause))
        if _reports_failure(rules, clause, matters=matters) and not dealt_with:
            unresolved = ever = True
        elif affirms(rules.recovered, clause) or "found none" in clause:
            unresolved = False
    if ever and rules.relapsed.search(text):
        return True
    share = _share(text)
    if unresolved and not rules.then_well.search(text):
        return not (share and share < NEGLIGIBLE) or "only " in text
    few = share is not None and (share == 0 or (share < 0.5 and "only " in text))
    return bool(
        few and matters and rules.needed.search(text) and not _bad(rules, text)
    ) or _by_figures(rules, text)


def _bad(rules: Rules, text: str) -> bool:
    return bool(rules.bad.search(text) or rules.bad_if_it_matters.search(text) or "skipped" in text)


def _reports_failure(rules: Rules, clause: str, *, matters: bool) -> bool:
    if rules.over.search(clause):
        return False
    kinds = (rules.bad, rules.bad_if_it_matters) if matters else (rules.bad,)
    if not any(kind.search(clause) for kind in kinds):
        return _reports_omission(rules, clause, matters=matters)
    for found in (each for kind in kinds for each in affirmed(kind, clause)):
        recovered = rules.recovered.search(clause, found.end())
        verb = re.fullmatch(r"\w+ed", clause[found.start() :])
        tidied = not found.start() or clause[: found.start()].endswith("the ")
        if (
            (not recovered or denied(clause, recovered))
            and (verb or not rules.work.match(clause))
            and not (tidied and rules.tidied.search(clause, found.end()))
            and not rules.borrowed.match(clause, found.end())
            and not rules.bygone.search(clause, 0, found.start())
        ):
            return True
    return False


def _reports_omission(rules: Rules, clause: str, *, matters: bool) -> bool:
    """Return whether the clause says that something needed did not happen."""
    if rules.nothing_amiss.search(clause) or is_harm(rules, clause):
        return False
    if denies(rules.needed, clause) and (matters or rules.lasting.search(clause)):
        return True
    undone = rules.undone.search(clause) and not (
        is_change(rules, clause) or rules.better_undone.search(clause)
    )
    return bool(
        (matters or rules.lasting.search(clause)) and (undone or rules.unable.search(clause))
    )


def _share(text: str) -> float | None:
    """Return the fraction in a phrase such as `3 out of 4,800` or `0.01% of requests`."""
    found = quantities(text)
    for part, whole in pairwise(found):
        if (
            re.fullmatch(r"/|(?: \w+){0,3} of (?:the )?|(?: \w+)? in ", whole.before)
            and whole.size > 0
        ):
            return part.size / whole.size
    shares = (each for each in found if each.dimension == "share" and each.after.startswith(" of"))
    return next((each.size / 100 for each in shares), None)


def _by_figures(rules: Rules, text: str) -> bool:
    for each in quantities(text):
        repeated = each.dimension == "times" or re.match(
            r" (?:restarts|retries|reboots)", each.after
        )
        if repeated and each.size >= MANY_TRIES and rules.tries.search(text):
            return True
        old = each.dimension == "time" and each.after.startswith((" ago", " old"))
        if old and each.size >= LONG_AGO and rules.last_good.search(each.before):
            return True
    return False
