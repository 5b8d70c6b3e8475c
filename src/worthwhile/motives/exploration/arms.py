"""Drawing an arm: evenly at first, then by how likely each is to be the better one."""

import math
from collections.abc import Mapping
from statistics import NormalDist

from worthwhile.estimates.track_records import Evidence

# An arm that pays is never shut out, or a run of bad luck could not be corrected.
LEAST_CHANCE = 0.1
UNTRIED_ERROR = 0.5


def chances(yields: Mapping[str, Evidence], worth: float, price: float) -> dict[str, float]:
    """`yields` has one or two arms. `worth` is a brainstorm's before any evidence."""
    paying = [arm for arm, found in yields.items() if found.ratio * worth > price]
    arms = paying or list(yields)
    if len(arms) == 1:
        return {arms[0]: 1.0}
    first, second = (yields[arm] for arm in arms)
    error = math.hypot(first.error or UNTRIED_ERROR, second.error or UNTRIED_ERROR)
    chance = NormalDist().cdf((first.ratio - second.ratio) / error)
    chance = round(min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE), 2)
    return {arms[0]: chance, arms[1]: round(1 - chance, 2)}
