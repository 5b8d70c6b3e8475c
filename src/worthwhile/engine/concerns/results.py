"""A concern, as the engine returns it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Self

from worthwhile.engine.concerns.stuck import diagnosis_of
from worthwhile.engine.store.journal import Turn
from worthwhile.motives.concern_events import Receipt
from worthwhile.motives.concerns import WATCHING, ConcernRecord
from worthwhile.motives.sightings import opens_at


@dataclass(frozen=True)
class Concern:
    """A problem that signals, stuck work or a starved task have raised, and its status."""

    key: str
    charge: float
    status: str
    """`watching`, `open`, `claimed`, `last_rites`, `resolved`, `unsolved` or `discarded`."""
    text: str
    value: float | None
    origin: str
    sightings: int
    sources: tuple[str, ...]
    action_id: str | None
    claimed_by: str | None
    stuckness: str
    crossed_at: datetime | None
    closed_at: datetime | None
    resolved_by: str | None
    evidence: Receipt | None
    urgent: bool = False
    cleared_by: str | None = None
    """Who said that its cause is gone."""
    opens_at: datetime | None = None
    """When a watched alert will open, if it is still firing."""
    forgotten_at: datetime | None = None
    """When any other watched concern will be forgotten, unless it is seen again."""

    @classmethod
    def of(cls, turn: Turn, record: ConcernRecord) -> Self:
        settings, is_watched = turn.state.settings.concerns, record.status == WATCHING
        opens = opens_at(record, settings) if is_watched else None
        return cls(
            key=record.key,
            charge=0.0 if record.closed_at else record.charge_at(turn.now, settings.half_life),
            status=record.status,
            text=record.text,
            value=record.value,
            origin=record.origin,
            sightings=record.sightings,
            sources=tuple(record.heard),
            action_id=record.action_id,
            claimed_by=record.claimed_by,
            stuckness=diagnosis_of(turn, record.key).state,
            crossed_at=record.crossed_at,
            closed_at=record.closed_at,
            resolved_by=record.resolved_by,
            evidence=record.evidence,
            urgent=record.urgent,
            cleared_by=record.cleared_by,
            opens_at=opens,
            forgotten_at=record.charged_at + settings.memory if is_watched and not opens else None,
        )


def listed(turn: Turn) -> tuple[Concern, ...]:
    """Return the live concerns, then the watched, by urgency and charge; then the ended."""
    concerns = turn.state.concerns
    result: list[Concern] = []
    for group in (concerns.live, concerns.watching):
        shown = (Concern.of(turn, each) for each in group.values())
        result += sorted(shown, key=lambda each: (not each.urgent, -each.charge, each.key))
    ended = [each for each in concerns.closed.values() if each.key not in concerns.watching]
    return (*result, *(Concern.of(turn, each) for each in reversed(ended)))
