"""The components that an engine is assembled from. An experiment can replace any of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from worthwhile.allocation.model.snapshot import Policy, Snapshot
from worthwhile.allocation.policy import Allocator
from worthwhile.engine.concerns import (
    claims,
    exploring,
    gates,
    ideas,
    last_rites,
    notices,
    signals,
    stuck,
)
from worthwhile.engine.deciding.estimating import Estimates
from worthwhile.engine.deciding.snapshot import DecisionOptions, Gate, SnapshotBuilder
from worthwhile.engine.mind import step
from worthwhile.engine.mind.components import MindComponents
from worthwhile.engine.store.journal import Journal, Turn
from worthwhile.engine.work.waits import restore_dropped

if TYPE_CHECKING:
    from worthwhile.engine.mind.attention import Attention

Motive = Callable[[Turn], None]
"""Raises signals or proposes tasks. It writes only when something has changed."""
SnapshotFilter = Callable[[Turn, Snapshot], Snapshot]
"""Changes what competes in a decision, before the policy sees it."""


def _attention(journal: Journal, **components: Any) -> "Attention":
    # Imported late, because loading its vocabularies would slow the start of every command.
    from worthwhile.engine.mind.attention import Attention

    return Attention(journal, **components)


@dataclass(frozen=True)
class EngineComponents(MindComponents):
    policy: Policy = field(default_factory=Allocator)
    estimates: type[Estimates] = Estimates
    crossing: signals.Crossing = field(default_factory=signals.Crossing)
    claimants: claims.Claimants = claims.work_by_concern
    starvation: Motive = last_rites.raise_starved
    stuckness: Motive = stuck.respond
    exploration: Motive = field(default_factory=exploring.Explorer)
    last_rites: Motive = last_rites.review
    strategy_gate: Gate = stuck.wrong_strategy
    mind: Callable[[Turn, MindComponents], None] = step.propose
    attention: Callable[..., "Attention"] = _attention
    notify: notices.Notify = notices.current_notices
    filters: tuple[SnapshotFilter, ...] = ()
    shortlist_above: float = 500
    """With more unfinished tasks than this, the policy is given a shortlist."""

    def signal(self, turn: Turn, signal: signals.Signal, *caused_by: int) -> None:
        signals.take(turn, signal, *caused_by, crossing=self.crossing)

    def propose(self, turn: Turn) -> None:
        """Run every motive, so that it can raise concerns and propose tasks before a decision."""
        restore_dropped(turn)
        signals.review_watched(turn, self.crossing)
        self.starvation(turn)
        claims.review_claims(turn, self.claimants)
        position = turn.state.position
        ideas.judge_by_results(turn)
        self.stuckness(turn)
        self.exploration(turn)
        if turn.state.position != position:
            claims.review_claims(turn, self.claimants)
        self.last_rites(turn)
        self.mind(turn, self)

    def snapshot_builder(self, turn: Turn, options: DecisionOptions) -> SnapshotBuilder:
        checks = (gates.held_back, self.strategy_gate, exploring.lacks_ideator)
        estimates = self.estimates(turn.state, turn.now, options.agents)
        return SnapshotBuilder(turn, options, estimates, checks)

    @property
    def can_shortlist(self) -> bool:
        """Whether the policy and estimates are the default ones, which a shortlist assumes."""
        return self.policy == Allocator() and self.estimates is Estimates and not self.filters
