"""What the ledger says of persona."""

from dataclasses import dataclass

from worthwhile.core.events import Event, Fact


@dataclass
class PersonaState:
    def apply(self, fact: Fact, event: Event) -> None:
        pass
