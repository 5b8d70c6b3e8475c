"""When the chooser could have looked at its queue, and which tasks it first saw together.

A log shows starts, not looks. A chooser that idles until something good arrives always starts
the newest task, and is right to. So arrivals count as seen together only where the times show
that it could not have acted between them.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean, median

from worthwhile.audit.scope import Scope

PROMPT = 0.02
"""A share of the time between two starts that is too short to matter."""
FEWEST_GAPS = 10


@dataclass(frozen=True, slots=True)
class Gap:
    """From one start to the next. `arrivals` index `Scope.waits`."""

    opens: float
    free_at: float
    closes: float
    arrivals: range

    @property
    def length(self) -> float:
        return self.closes - self.opens

    @property
    def busy(self) -> bool:
        return self.closes - self.free_at <= PROMPT * self.length


@dataclass
class Looks:
    passes: list[float] = field(default_factory=list)
    """When it may have looked and started nothing."""
    cohorts: list[list[int]] = field(default_factory=list)
    """Tasks that have been through exactly the same looks."""


def occupancy(scope: Scope) -> list[tuple[float, int]]:
    """How many tasks are running from each time on. One with no end is not counted."""
    changes: dict[float, int] = {}
    for start, each in zip(scope.starts, scope.timeline, strict=True):
        end = each.finished_at
        if end is None and scope.history.frozen:
            end = math.inf
        if end is not None and end > start:
            changes[start] = changes.get(start, 0) + 1
            changes[end] = changes.get(end, 0) - 1
    running, steps = 0, []
    for at in sorted(changes):
        running += changes[at]
        steps.append((at, running))
    return steps


def slots(scope: Scope, steps: list[tuple[float, int]]) -> int:
    return scope.history.slots or max((running for _, running in steps), default=1)


def looks(scope: Scope) -> Looks:
    times = [came for came, _, _ in scope.waits]
    gaps = _gaps(scope, times)
    beat = _beat(gaps)
    unprompted = _unprompted([gap for gap in gaps if not gap.busy], times)
    known = sorted(scope.history.passes)
    result = Looks()
    for gap in gaps:
        passes = known[bisect_right(known, gap.opens) : bisect_left(known, gap.closes)]
        blind = gap.busy or unprompted or gap.length <= beat * (1 + PROMPT)
        if math.isfinite(gap.length) and blind:
            members = list(gap.arrivals)
        else:
            members, guessed = _idle(scope, gap, times)
            passes = sorted({*passes, *guessed})
        result.passes += passes
        cohorts = defaultdict(list)
        for index in members:
            cohorts[bisect_left(passes, times[index])].append(index)
        result.cohorts += cohorts.values()
    return result


def _gaps(scope: Scope, times: list[float]) -> list[Gap]:
    steps = occupancy(scope)
    most = slots(scope, steps)
    changes = [at for at, _ in steps]
    # An arrival may have caused such a stop, so the slot was never really out of reach.
    stopped = {each.finished_at for each in scope.timeline if each.outcome == "paused"}
    gaps = []
    for opens, closes in pairwise([-math.inf, *sorted(set(scope.starts))]):
        step, free_at = bisect_right(changes, opens) - 1, opens
        while 0 <= step < len(steps) - 1 and steps[step][1] >= most and free_at < closes:
            step += 1
            free_at = changes[step]
        free_at = opens if free_at in stopped else min(free_at, closes)
        arrivals = range(bisect_right(times, opens), bisect_right(times, closes))
        gaps.append(Gap(opens, free_at, closes, arrivals))
    return gaps


def _beat(gaps: list[Gap]) -> float:
    """The period of a chooser that starts work by the clock, or zero."""
    lengths = [gap.length for gap in gaps[1:]]
    if len(lengths) < FEWEST_GAPS:
        return 0.0
    usual = median(lengths)
    on_time = sum(abs(length - usual) <= PROMPT * usual for length in lengths)
    return usual if on_time >= 0.6 * len(lengths) else 0.0


def _unprompted(gaps: list[Gap], times: list[float]) -> bool:
    """Whether the starts that ended idle spells came at times that owe nothing to arrivals.

    If so, the last arrival before a start is no closer to it than chance would put it.
    """
    closeness = []
    for gap in gaps:
        idle = [times[index] for index in gap.arrivals if times[index] > gap.free_at]
        if idle and math.isfinite(gap.length):
            closeness.append(((idle[-1] - gap.free_at) / (gap.closes - gap.free_at)) ** len(idle))
    if len(closeness) < FEWEST_GAPS:
        return False
    return fmean(closeness) <= 0.5 + 2 * math.sqrt(1 / 12 / len(closeness))


def _idle(scope: Scope, gap: Gap, times: list[float]) -> tuple[list[int], list[float]]:
    """The gap's arrivals that can be compared, and the looks that may have come between them.

    Once a task that is later funded has been left waiting, the chooser is plainly not acting.
    """
    waits = scope.waits
    funded = (times[i] for i in gap.arrivals if waits[i][2].id in scope.first_start)
    stalled = next(funded, gap.closes)
    early = {times[index] for index in gap.arrivals if gap.free_at < times[index] < stalled}
    if gap.opens < gap.free_at < stalled:
        early.add(gap.free_at)
    stalled = max(stalled, gap.free_at)
    later = [index for index in gap.arrivals if times[index] > stalled]
    if not later or times[later[0]] == times[later[-1]] == gap.closes:
        return list(gap.arrivals), sorted(early | ({stalled} if later else set()))
    # The task that ends the spell may have ended it by arriving: a cheap one that still fits.
    members = [i for i in gap.arrivals if times[i] <= stalled or waits[i][1] != gap.closes]
    return members, sorted(early | {stalled})
