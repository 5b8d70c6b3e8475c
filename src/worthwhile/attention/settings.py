"""The `[attention]` section of the settings."""

from datetime import timedelta
from typing import Annotated

from pydantic import AfterValidator, Field

from worthwhile.attention.sources import Label, Labels
from worthwhile.core.amounts import NotAFlag
from worthwhile.core.model import Frozen, FrozenDict
from worthwhile.core.times import Duration

_Topics = Annotated[dict[Label, Labels], Field(max_length=500), AfterValidator(FrozenDict)]


class Additions(Frozen):
    """The owner's additions to the vocabulary. All of it is plain text, never a pattern."""

    topics: _Topics = FrozenDict()
    """Words and phrases for one subject, by its name, which may be that of a built-in topic."""
    live: Labels = ()
    """Examples of messages that need a source."""
    other: Labels = ()
    """Examples of messages that need none."""
    alarming: Labels = ()
    """Phrases that report a failure in a digest."""
    harmless: Labels = ()
    """Phrases that keep a digest line from being raised."""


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
    vocabulary: Additions = Field(default_factory=Additions)
