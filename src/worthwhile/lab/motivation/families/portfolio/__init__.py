"""Repair against creation, over weeks in which today's work changes the worth of tomorrow's."""

from worthwhile.lab.cases import Family
from worthwhile.lab.motivation.families.portfolio.case import PortfolioCase
from worthwhile.lab.motivation.families.portfolio.work import CLIMATES

FAMILY = Family(
    "D",
    "Repair against creation",
    10,
    30,
    tuple(CLIMATES),
    PortfolioCase,
    asks="Over weeks, is upkeep funded just as far as it repays?",
)
