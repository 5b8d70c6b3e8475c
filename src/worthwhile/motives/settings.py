"""The `[concerns]` section of the settings. docs/concerns.md gives the reason for each number."""

from datetime import timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from worthwhile.core.amounts import Dollars, NotAFlag, Share
from worthwhile.core.model import Frozen, FrozenDict
from worthwhile.core.task import Line, Lowered
from worthwhile.core.times import Duration

_Count = Annotated[int, Field(ge=1, le=20), NotAFlag]
VALUE_BY_SEVERITY = FrozenDict(critical=1000.0, high=200.0, medium=30.0, low=5.0, none=0.0)
_Word = Annotated[Line, Lowered]
_Severities = Annotated[
    dict[_Word, Dollars], AfterValidator(lambda given: FrozenDict(VALUE_BY_SEVERITY | given))
]


class ConcernSettings(Frozen):
    half_life: Duration = timedelta(hours=12)
    quorum: Annotated[float, Field(gt=0, le=10), NotAFlag] = 2.0
    burst: Duration = timedelta(hours=1)
    trusted: tuple[Line, ...] = ()
    memory: Duration = timedelta(days=7)
    extinction: Annotated[float, Field(gt=0, le=1), NotAFlag] = 0.125
    hearing: Duration = timedelta(days=4)
    starved_after: Duration = timedelta(days=14)
    cooldown: Duration = timedelta(days=1)

    pending: Duration = timedelta(hours=1)
    severity: _Severities = VALUE_BY_SEVERITY
    urgent_severities: tuple[_Word, ...] = ("critical",)
    urgent_agents: tuple[Line, ...] = ()

    flat: Share = 0.25
    locally_stuck: _Count = 3
    globally_stuck: _Count = 4
    old_blocker: Duration = timedelta(days=7)
    dead_end: _Count = 2
