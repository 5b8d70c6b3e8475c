"""What settled runs have shown about costs."""

import math
from dataclasses import dataclass, field

from worthwhile.core.amounts import Quantities

ENOUGH = 5
KEPT = 50
# A claim counts as this many runs that cost exactly what was claimed.
CLAIM_WEIGHT = 2
# Or one bill on a tiny claim would price its whole group out, and nothing would run to correct it.
LARGEST_RATIO = 10.0


@dataclass
class CostHistory:
    """The latest ratios of actual to claimed cost, for each group of tasks and each resource."""

    ratios: dict[str, dict[str, list[float]]] = field(default_factory=dict)

    def observe(self, group: str, claimed: Quantities, actual: Quantities, *, whole: bool) -> None:
        """`whole` is false for a run that was stopped, whose cost is only a lower bound."""
        for name, spent in actual.items():
            if not claimed.get(name):
                continue
            ratio = min(float(spent / claimed[name]), LARGEST_RATIO)
            if whole or ratio > self.factors(group, name)[0]:
                seen = self.ratios.setdefault(group, {}).setdefault(name, [])
                seen.append(ratio)
                del seen[:-KEPT]

    def factors(self, group: str, resource: str) -> tuple[float, float]:
        """What to multiply a claim by for the expected cost, and for the 90th percentile."""
        seen = self.ratios.get(group, {}).get(resource, [])
        if len(seen) < ENOUGH:
            return 1.0, 1.0
        mean = (sum(seen) + CLAIM_WEIGHT) / (len(seen) + CLAIM_WEIGHT)
        return mean, max(mean, sorted(seen)[math.ceil(0.9 * len(seen)) - 1])
