"""What the ledger says of attention."""

from dataclasses import dataclass

from worthwhile.core.events import Event, Fact


@dataclass
class AttentionState:
    def apply(self, fact: Fact, event: Event) -> None:
        pass
