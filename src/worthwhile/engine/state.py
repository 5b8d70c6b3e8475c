"""Everything that the engine knows: the fold of the ledger. It never decides anything again."""

from dataclasses import dataclass, field
from functools import cache

from pydantic import TypeAdapter, ValidationError

from worthwhile.attention.state import AttentionState
from worthwhile.core.errors import LedgerError
from worthwhile.core.events import GENESIS, Event, Fact
from worthwhile.engine.books import Books
from worthwhile.engine.controls import Controls
from worthwhile.engine.decisions import Decisions
from worthwhile.engine.grants import GrantClosed, Grants
from worthwhile.engine.settings import Configuration, Settings
from worthwhile.engine.tasks import Tasks
from worthwhile.estimates.history import CostHistory
from worthwhile.persona.state import PersonaState

# Raise it whenever the fold changes, so that older checkpoints are thrown away.
FOLD_VERSION = 3


def fact_of(event: Event) -> Fact:
    try:
        return Fact.BY_TYPE[event.type].model_validate_json(event.payload)
    except (KeyError, ValidationError):
        raise LedgerError(
            f"event {event.position} ({event.type}) was written by a newer version; "
            "upgrade worthwhile"
        ) from None


@dataclass
class State:
    version: int = FOLD_VERSION
    position: int = 0
    head: str = GENESIS
    at: int = 0
    configuration: Configuration = field(default_factory=Configuration)
    controls: Controls = field(default_factory=Controls)
    tasks: Tasks = field(default_factory=Tasks)
    grants: Grants = field(default_factory=Grants)
    books: Books = field(default_factory=Books)
    decisions: Decisions = field(default_factory=Decisions)
    history: CostHistory = field(default_factory=CostHistory)
    attention: AttentionState = field(default_factory=AttentionState)
    persona: PersonaState = field(default_factory=PersonaState)

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    def apply(self, fact: Fact, event: Event) -> None:
        self.position, self.head, self.at = event.position, event.hash, event.at
        if isinstance(fact, GrantClosed):
            self._learn(fact)
        for part in (self.configuration, self.controls, self.tasks, self.grants, self.decisions):
            part.apply(fact, event)
        self.attention.apply(fact, event)
        self.persona.apply(fact, event)
        self.books.apply(fact, event, self.grants)

    def _learn(self, fact: GrantClosed) -> None:
        record = self.grants[fact.grant_id]
        # A correction repeats the costs that were known before, and those have been counted.
        counted = record.closed.known_cost if record.closed else {}
        known = {name: size for name, size in fact.known_cost.items() if name not in counted}
        # A failure may have ended early, so like a stop it shows only a lower bound.
        whole = fact.outcome == "completed"
        self.history.observe(
            record.granted.cost_group, record.granted.claimed_cost, known, whole=whole
        )

    def dump(self) -> str:
        return _adapter().dump_json(self).decode()

    @staticmethod
    def load(text: str) -> "State | None":
        try:
            state = _adapter().validate_json(text)
        except ValidationError:
            return None
        return state if state.version == FOLD_VERSION else None


@cache
def _adapter() -> TypeAdapter[State]:
    return TypeAdapter(State)
