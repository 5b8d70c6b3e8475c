"""Decide what an autonomous agent spends on, hold it to a budget, and keep the record."""

from importlib import import_module
from typing import TYPE_CHECKING

from worthwhile.core.errors import (
    ConflictError,
    InputError,
    LedgerError,
    NotFoundError,
    WorthwhileError,
)

if TYPE_CHECKING:
    from worthwhile.adapters.logs import audit_log
    from worthwhile.adapters.models import LanguageModel
    from worthwhile.allocation.snapshot import Rejection
    from worthwhile.attention.inspection import next_read
    from worthwhile.core.task import Task
    from worthwhile.engine.attention import focus
    from worthwhile.engine.concerns.results import Concern
    from worthwhile.engine.engine import Engine
    from worthwhile.engine.minds.directory import Minds
    from worthwhile.engine.plan import Plan, plan
    from worthwhile.engine.results import Decision, Grant
    from worthwhile.estimates.information import value_of_information
    from worthwhile.persona.personality import Personality
    from worthwhile.persona.prompt import render_motivational_context
else:
    # Each is imported when it is first asked for, so that a command loads only what it uses.
    _HOMES = {
        "Concern": "engine.concerns.results",
        "Decision": "engine.results",
        "Engine": "engine.engine",
        "Grant": "engine.results",
        "LanguageModel": "adapters.models",
        "Minds": "engine.minds.directory",
        "Personality": "persona.personality",
        "Plan": "engine.plan",
        "Rejection": "allocation.snapshot",
        "Task": "core.task",
        "audit_log": "adapters.logs",
        "focus": "engine.attention",
        "next_read": "attention.inspection",
        "plan": "engine.plan",
        "render_motivational_context": "persona.prompt",
        "value_of_information": "estimates.information",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"worthwhile.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})


__all__ = [
    "Concern",
    "ConflictError",
    "Decision",
    "Engine",
    "Grant",
    "InputError",
    "LanguageModel",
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
