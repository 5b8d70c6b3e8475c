"""Counting each call once, within one kind of log and across kinds, and grouping lone calls."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from math import inf

from worthwhile.adapters.logs.calls.record import Copy, LoggedCall

LONGEST_PAUSE = 30 * 60


def distinct(calls: Sequence[LoggedCall]) -> list[LoggedCall]:
    """Merge the copies of each call: it has the largest usage, and belongs to the original.

    If nothing marks a fork's copy, the original is taken to be the session that ended first.
    """
    ends: dict[str, float] = {}
    for call in calls:
        ends[call.session] = max(ends.get(call.session, 0), call.at or 0)
    found: dict[str, LoggedCall] = {}
    for call in calls:
        known = found.setdefault(call.key, call)
        if known is not call:
            original = min(
                known, call, key=lambda each: (each.copy, each.at or inf, ends[each.session])
            )
            found[call.key] = original._replace(usage=max(known, call, key=_fullness).usage)
    return list(found.values())


def _fullness(call: LoggedCall) -> tuple[bool, int, bool]:
    # A side conversation replays its parent's messages, with counts that are not theirs.
    return call.copy != Copy.SIDECHAIN, call.usage.tokens, bool(call.usage.tier or call.usage.usd)


def across_kinds(kinds: Sequence[list[LoggedCall]]) -> list[LoggedCall]:
    """Merge the calls that several kinds of log have. The earlier kind gives the session."""
    merged, *later = [calls for calls in kinds if calls] or [[]]
    for calls in later:
        sessions = {call.session for call in calls}
        places = {name: place for place, call in enumerate(merged) for name in call.ids if name}
        outlines: dict[Hashable, list[int]] = defaultdict(list)
        for place, call in enumerate(merged):
            if call.session in sessions:
                outlines[_outline(call)].append(place)
        taken: set[int | None] = {None}
        for call in calls:
            known = places.get(call.ids[0]) if call.ids else None
            if known is None:
                alike = (each for each in outlines.get(_outline(call), ()) if each not in taken)
                # Two ids that differ show two calls, however alike they are.
                has_id = _has_request(call)
                known = next((e for e in alike if not (has_id and _has_request(merged[e]))), None)
            if known is None or known in taken:
                merged.append(call)
            else:
                taken.add(known)
                merged[known] = _both(merged[known], call)
    return merged


def _outline(call: LoggedCall) -> Hashable:
    """Return what identifies a call that has no id: its session, and the make-up of its input."""
    return call.session, call.usage.input, call.usage.cache_read, call.usage.cache_write


def _has_request(call: LoggedCall) -> bool:
    return bool(call.ids and call.ids[-1])


def _both(first: LoggedCall, second: LoggedCall) -> LoggedCall:
    return first._replace(
        at=first.at or second.at,
        ids=(*first.ids, *second.ids),
        branch=first.branch or second.branch,
        tags=(*first.tags, *second.tags),
        others=(*first.others, second.usage),
    )


def in_sessions(calls: list[LoggedCall]) -> Iterator[LoggedCall]:
    """Group the calls that a gateway or a tracer gave a session each.

    Those with the same caller and tags are one session, until they pause for half an hour.
    """
    sizes = Counter(call.session for call in calls if call.caller is not None)
    lone = []
    for call in calls:
        if call.caller is not None and sizes[call.session] == 1:
            lone.append(call)
        else:
            yield call
    latest: dict[Hashable, tuple[str, float]] = {}
    for call in sorted(lone, key=lambda each: each.at or 0):
        group, at = (call.caller, call.branch, call.tags), call.at or 0
        session, before = latest.get(group, ("", -inf))
        session = session if at - before <= LONGEST_PAUSE else call.session
        latest[group] = session, at
        yield call._replace(session=session)
