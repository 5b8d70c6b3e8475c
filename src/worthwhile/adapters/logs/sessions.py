"""Building the audit's history from usage logs: calls are priced, joined to tasks and summed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cache

from worthwhile.adapters.logs.calls.folder import LoggedUsage
from worthwhile.adapters.logs.calls.record import LoggedCall, SessionStart
from worthwhile.adapters.logs.history import Entry
from worthwhile.adapters.logs.joining import Join, Joiner
from worthwhile.adapters.usage.prices import UNNAMED, CallPrices
from worthwhile.audit.records import Basis, Outlay, UsageRecord
from worthwhile.core.backlog import Backlog, Span
from worthwhile.core.task import Task
from worthwhile.core.text import clipped, counted

# Calls this close together are summed. It is the shortest period that a chart shows apart.
_SLOT = 600
_AGREEMENT = 0.01
_LONGEST_NAME = 100


@dataclass(frozen=True)
class UsageWindow:
    length: timedelta | None
    until: datetime | None

    def period(self, calls: Sequence[LoggedCall]) -> tuple[float, float] | None:
        """Return the first and last moment. It ends with the last call, unless `until` is given."""
        times = [call.at for call in calls if call.at is not None]
        if not times:
            return None
        end = self.until.timestamp() if self.until else max(times)
        earliest = end - self.length.total_seconds() if self.length else min(times)
        return min(max(earliest, min(times)), end), end


def usage_record(
    logged: LoggedUsage,
    backlog: Backlog | None,
    window: UsageWindow,
    model_prices: Mapping[str, Sequence[Decimal]],
) -> tuple[UsageRecord, list[str]]:
    """Return the spend in the window, and the caveats that come with it."""
    found = logged.found
    period = window.period(found.calls)
    start, end = period or (0.0, 0.0)
    calls = [call for call in found.calls if call.at is None or start <= call.at <= end]
    places = {each.place for each in found.sessions.values()}
    joiner = Joiner(backlog.tasks if backlog else None, places)
    unknown = SessionStart()

    @cache
    def join(session: str, branch: str, tags: tuple[str, ...]) -> Join:
        return joiner.join(tags, branch, found.sessions.get(session, unknown))

    groups: dict[tuple[str, str, tuple[str, ...], str | None, float], list[LoggedCall]]
    groups = defaultdict(list)
    for call in calls:
        slot = (call.at or 0) // _SLOT
        groups[call.session, call.branch, call.tags, call.usage.model, slot].append(call)
    prices = CallPrices(model_prices)
    outlays = [_outlay(group, join(*key[:3]), prices) for key, group in groups.items()]
    notes = list(dict.fromkeys(found.notes))
    if left_out := len(found.calls) - len(calls):
        notes.append(f"The window leaves out {left_out:,} of {counted(len(found.calls), 'call')}")
    if undated := sum(call.at is None for call in calls):
        notes.append(f"No time could be read for {counted(undated, 'call')}, so no window applies")
    notes += _shared_numbers(outlays, found.sessions)
    skipped = dict(sorted((+found.skipped).items()))
    return UsageRecord(outlays, period, dict(logged.files), skipped, backlog is not None), notes


def _outlay(calls: list[LoggedCall], join: Join, prices: CallPrices) -> Outlay:
    usd = guessed = disputed = 0.0
    tokens = 0
    for call in calls:
        price, is_guess = prices.price(call.usage, call.at)
        used = call.usage.tokens
        if call.others:
            # Where sources disagree the higher figure counts. A guess is no source.
            figures = [(price, is_guess), *(prices.price(each, call.at) for each in call.others)]
            known = [figure for figure, is_guess in figures if not is_guess]
            price, is_guess = (max(known), False) if known else max(figures)
            disputed += price * (min(known, default=price) < price * (1 - _AGREEMENT))
            used = max(used, *(each.tokens for each in call.others))
        usd += price
        guessed += price * is_guess
        tokens += used
    times = [call.at for call in calls if call.at is not None]
    return Outlay(
        session=calls[0].session,
        task_id=join.task_id,
        usd=usd,
        tokens=tokens,
        at=min(times, default=None),
        until=max(times, default=None),
        basis=join.basis,
        branch=clipped(calls[0].branch, _LONGEST_NAME),
        model=clipped(calls[0].usage.model or UNNAMED, _LONGEST_NAME),
        calls=len(calls),
        guessed_usd=guessed,
        disputed_usd=disputed,
    )


def _shared_numbers(outlays: list[Outlay], sessions: Mapping[str, SessionStart]) -> Iterator[str]:
    by_number = (c for c in outlays if c.basis != Basis.TAG and (c.task_id or "").isdigit())
    places = Counter(sessions[c.session].place for c in by_number if c.session in sessions)
    if len(places) > 1:
        yield (
            f"Sessions in {len(places):,} working folders were joined by an issue's number. If "
            "some are of another repository, audit only this project's logs"
        )


def starts_of(usage: UsageRecord) -> list[Entry]:
    """Return a log entry for each session's work on each task."""
    groups: dict[tuple[str, str], list[Outlay]] = defaultdict(list)
    for outlay in usage.outlays:
        if outlay.task_id is not None:
            groups[outlay.task_id, outlay.session].append(outlay)
    entries = []
    for (task_id, _), outlays in groups.items():
        entry: Entry = {"task_id": task_id, "funded": True, "usd": sum(c.usd for c in outlays)}
        if times := [at for each in outlays for at in (each.at, each.until) if at is not None]:
            entry |= {"started_at": min(times), "finished_at": max(times)}
        entries.append(entry)
    return entries


def as_it_stood(backlog: Backlog, usage: UsageRecord) -> tuple[Task, ...]:
    """Return the backlog as a plan for the period would have seen it.

    Work that was funded or closed in the period is open again, and later work is left out.
    """
    start, end = usage.period or (0.0, float("inf"))
    funded = {outlay.task_id for outlay in usage.outlays}
    tasks = []
    for task in backlog.tasks:
        closed = backlog.history.get(task.id, Span()).finished_at
        was_open = task.status == "completed" and closed and closed.timestamp() >= start
        if task.id in funded or was_open:
            tasks.append(task.model_copy(update={"status": "open", "reason": None}))
        elif not task.created_at or task.created_at.timestamp() <= end:
            tasks.append(task)
    return tuple(tasks)
