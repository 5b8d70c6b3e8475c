"""When a stuck problem deserves new ideas, and when it does not."""

from worthwhile.lab.cases import Family
from worthwhile.lab.motivation.families.exploration.case import VARIANTS, ExplorationCase

FAMILY = Family(
    "G",
    "Exploration",
    10,
    30,
    VARIANTS,
    ExplorationCase,
    asks="Are new ideas funded only where a problem is truly stuck?",
)
