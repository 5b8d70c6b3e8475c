"""The `[attention]` section of the settings."""

from datetime import timedelta
from typing import Annotated

from pydantic import Field

from worthwhile.attention.sources import Labels
from worthwhile.core.amounts import NotAFlag
from worthwhile.core.model import Frozen
from worthwhile.core.times import Duration


class AttentionSettings(Frozen):
    enabled: bool = True
    slots: Annotated[int, Field(ge=1, le=50), NotAFlag] = 3
    """The most sources in a block, and the most digest lines."""
    width: Annotated[int, Field(ge=100, le=1000), NotAFlag] = 160
    fresh_for: Duration = timedelta(hours=1)
    signals: bool = False
    """Whether each raised line is also a signal."""
    trusted: Labels = ()
    batch: Duration = timedelta(minutes=15)
    batch_away: Duration = timedelta(hours=2)
    away_after: Duration = timedelta(minutes=30)
