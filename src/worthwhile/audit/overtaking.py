"""Measuring whether new tasks that start ahead of older ones have a higher priority.

If a fresh task starts while an older one waits, and the older one is funded later, a fair chooser
judged the fresh one better. On average the recorded priority then agrees, however noisy it is.
"""

import math

import numpy as np

from worthwhile.audit.findings import Figure, absent
from worthwhile.audit.scope import MORE_DATA, Scope
from worthwhile.audit.statistics import Z, estimate, percentiles

LABEL = "Fresh picks' lead over funded work they overtook, as a share of all ranks"
FEWEST = 15


def overtaking(scope: Scope) -> Figure:
    rows = [
        (left, came, work.standing.score, work.id in scope.first_start and scope.holds(left))
        for came, left, work in scope.waits
        if work.standing.score is not None and not work.prompted
    ]
    too_few = absent(LABEL, f"{FEWEST} funded tasks that were overtaken; {MORE_DATA}")
    if not rows:
        return too_few
    table = np.array(sorted(rows))
    table[:, 2] = percentiles(table[:, 2])
    started, came, ranks, _ = table[table[:, 3] > 0].T
    moments = np.array([-math.inf, *sorted(set(scope.starts))])
    fresh = came > moments[np.searchsorted(moments, started) - 1]
    first = np.searchsorted(started[fresh], came[~fresh], side="right")
    last = np.searchsorted(started[fresh], started[~fresh])
    overtaken = last > first
    n = int(overtaken.sum())
    if n < FEWEST:
        return too_few
    # Each overtaken task counts once, shared among the picks that went ahead of it.
    first, last, theirs = first[overtaken], last[overtaken], ranks[~fresh][overtaken]
    changes = np.zeros(int(fresh.sum()) + 1)
    np.add.at(changes, first, 1 / (last - first))
    np.add.at(changes, last, -1 / (last - first))
    weights = np.cumsum(changes)[:-1] / n
    lead = float(weights @ ranks[fresh] - theirs.mean())
    variance = float(ranks[fresh].var() * (weights**2).sum() + theirs.var() / n)
    return estimate(LABEL, lead, n, "share", Z * math.sqrt(variance))
