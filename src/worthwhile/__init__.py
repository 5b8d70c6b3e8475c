"""Decide what an autonomous agent spends on, hold it to a budget, and keep the record."""

from worthwhile.allocation.snapshot import Rejection
from worthwhile.core.errors import (
    ConflictError,
    InputError,
    LedgerError,
    NotFoundError,
    WorthwhileError,
)
from worthwhile.core.task import Task
from worthwhile.engine.concerns.results import Concern
from worthwhile.engine.engine import Engine
from worthwhile.engine.plan import Plan, plan
from worthwhile.engine.results import Decision, Grant
from worthwhile.estimates.information import value_of_information

__all__ = [
    "Concern",
    "ConflictError",
    "Decision",
    "Engine",
    "Grant",
    "InputError",
    "LedgerError",
    "NotFoundError",
    "Plan",
    "Rejection",
    "Task",
    "WorthwhileError",
    "plan",
    "value_of_information",
]
