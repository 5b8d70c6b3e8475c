"""Builds the history of each concern in a ledger, for the audit."""

from worthwhile.audit.records import ConcernHistory
from worthwhile.core.events import Fact
from worthwhile.motives.concern_events import (
    SIGNAL,
    ActionReplaced,
    ConcernClaimed,
    ConcernCleared,
    ConcernClosed,
    ConcernCrossed,
    ConcernDiscarded,
    LastRitesTriggered,
)


class ConcernHistories:
    def __init__(self) -> None:
        self.concerns: list[ConcernHistory] = []
        self.served_by: dict[str, str] = {}
        """The concern that each task acts on."""
        self._live: dict[str, ConcernHistory] = {}

    def apply(self, fact: Fact, now: float) -> None:
        match fact:
            case ConcernCrossed():
                self._live[fact.key] = ConcernHistory(
                    fact.key, now, signalled=fact.origin == SIGNAL
                )
                self.concerns.append(self._live[fact.key])
                if fact.action_id:
                    self.served_by[fact.action_id] = fact.key
            case ActionReplaced():
                self.served_by[fact.action_id] = fact.key
            case ConcernClaimed() if fact.key in self._live:
                self._live[fact.key].claimed = True
                self.served_by[fact.task_id] = fact.key
            case LastRitesTriggered() if fact.key in self._live:
                self._live[fact.key].last_rites = True
            case ConcernClosed() if fact.key in self._live:
                self._close(self._live.pop(fact.key), fact, now)

    def _close(self, concern: ConcernHistory, fact: ConcernClosed, now: float) -> None:
        concern.ended_at = now
        if isinstance(fact, ConcernCleared):
            # Its cause is gone, so to leave it unfunded from now on is right.
            concern.refuted_at, concern.last_rites = now, False
        elif isinstance(fact, ConcernDiscarded):
            concern.discarded = True
            # Dropping a concern's action is someone's decision, and not evidence about it.
            concern.evidence = fact.refuted or fact.evidence.kind != "task"
            if fact.refuted:
                concern.refuted_at, concern.last_rites = now, False
