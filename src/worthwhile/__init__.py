"""Decide what an autonomous agent spends on, hold it to a budget, and keep the record."""

from importlib import import_module
from typing import TYPE_CHECKING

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
from worthwhile.engine.minds.directory import Minds
from worthwhile.engine.plan import Plan, plan
from worthwhile.engine.results import Decision, Grant
from worthwhile.estimates.information import value_of_information
from worthwhile.persona.personality import Personality
from worthwhile.persona.prompt import render_motivational_context

if TYPE_CHECKING:
    from worthwhile.adapters.logs import audit_log
    from worthwhile.attention.inspection import next_read
    from worthwhile.engine.attention import focus
else:

    def __getattr__(name: str) -> object:
        # File readers, statistics and vocabularies would slow the start of every command.
        homes = {
            "audit_log": "adapters.logs",
            "focus": "engine.attention",
            "next_read": "attention.inspection",
        }
        if name in homes:
            return getattr(import_module(f"worthwhile.{homes[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Concern",
    "ConflictError",
    "Decision",
    "Engine",
    "Grant",
    "InputError",
    "LedgerError",
    "Minds",
    "NotFoundError",
    "Personality",
    "Plan",
    "Rejection",
    "Task",
    "WorthwhileError",
    "audit_log",
    "focus",
    "next_read",
    "plan",
    "render_motivational_context",
    "value_of_information",
]
