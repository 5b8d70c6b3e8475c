"""The engine's whole state, built by applying the ledger's events. No decision is remade."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import localcontext

from pydantic import ValidationError

from worthwhile.attention.state import AttentionState
from worthwhile.core.amounts import EXACT
from worthwhile.core.errors import LedgerError
from worthwhile.core.events import GENESIS, Event, Fact
from worthwhile.core.steering import traits_of
from worthwhile.engine.state import lab_events as _lab_events  # noqa: F401  It registers them.
from worthwhile.engine.state.accounts import SpendAccounts
from worthwhile.engine.state.arrivals import ArrivalHistory
from worthwhile.engine.state.cache import Cache
from worthwhile.engine.state.controls import Controls
from worthwhile.engine.state.decisions import Decisions
from worthwhile.engine.state.grant_events import ResourceGranted
from worthwhile.engine.state.grants import Grants
from worthwhile.engine.state.learning import Funded, LearningState
from worthwhile.engine.state.notices import Notices
from worthwhile.engine.state.replies import Replies
from worthwhile.engine.state.restorations import Restorations
from worthwhile.engine.state.reviews import Reviews
from worthwhile.engine.state.settings import Configuration, Settings
from worthwhile.engine.state.tasks import Tasks
from worthwhile.engine.state.write_backs import WriteBacks
from worthwhile.ledger.chain import linked
from worthwhile.motives.concern_state import Concerns
from worthwhile.persona.state import PersonaState

# Raise it whenever the fold changes, so that older checkpoints are thrown away.
FOLD_VERSION = 21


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
    position: int = 0
    head: str = GENESIS
    at: int = 0
    configuration: Configuration = field(default_factory=Configuration)
    controls: Controls = field(default_factory=Controls)
    tasks: Tasks = field(default_factory=Tasks)
    grants: Grants = field(default_factory=Grants)
    accounts: SpendAccounts = field(default_factory=SpendAccounts)
    decisions: Decisions = field(default_factory=Decisions)
    learning: LearningState = field(default_factory=LearningState)
    arrival_history: ArrivalHistory = field(default_factory=ArrivalHistory)
    concerns: Concerns = field(default_factory=Concerns)
    replies: Replies = field(default_factory=Replies)
    reviews: Reviews = field(default_factory=Reviews)
    restorations: Restorations = field(default_factory=Restorations)
    write_backs: WriteBacks = field(default_factory=WriteBacks)
    notices: Notices = field(default_factory=Notices)
    attention: AttentionState = field(default_factory=AttentionState)
    persona: PersonaState = field(default_factory=PersonaState)

    def __post_init__(self) -> None:
        self.cache = Cache()

    @property
    def settings(self) -> Settings:
        return self.configuration.settings

    def fold(self, events: Iterable[Event]) -> None:
        """Apply the events that follow the current position, checking each link of the chain."""
        with localcontext(EXACT):
            for event in linked(events, self.position, self.head):
                self.apply(fact_of(event), event)

    def _funded(self, granted: ResourceGranted) -> Funded:
        """Return a grant's claim and traits. A chance that was not stated is the present guess.

        Earlier releases guessed other chances and did not mark them all. A track record corrects
        the present guess, so their runs must be compared with that.
        """
        claim, task = granted.claim, self.tasks[granted.task_id].task
        is_guess = "success" in claim.profile.guessed
        if claim.success == 1 and not is_guess:
            is_guess = task.under(granted.option).success is None
        triage = claim.profile.triage
        chance = self.configuration.estimator.priors.chance(is_clear=not triage or triage.clear)
        return Funded(claim.with_guessed_success(chance) if is_guess else claim, traits_of(task))

    def apply(self, fact: Fact, event: Event) -> None:
        self.position, self.head, self.at = event.position, event.hash, event.at
        self.learning.apply(fact, event, self.grants, self._funded)
        self.accounts.apply(fact, event, self.grants, self.configuration)
        is_correction = self.grants.repeats_outcome(fact)
        for part in (self.configuration, self.controls, self.tasks, self.grants):
            part.apply(fact, event)
        self.reviews.apply(fact, self.tasks, is_correction=is_correction)
        if not is_correction:
            self.write_backs.apply(fact, event, self.tasks, self.configuration)
        self.restorations.apply(fact, event, self.tasks)
        self.decisions.apply(fact, event, self.tasks)
        self.arrival_history.apply(fact, event, self.tasks, self.concerns, self.configuration)
        self.concerns.apply(fact, event)
        self.replies.apply(fact, event)
        self.notices.apply(fact, event)
        self.attention.apply(fact, event)
        self.persona.apply(fact, event)
