"""The parts that an engine is assembled from. An experiment puts another in a part's place."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from worthwhile.allocation.policy import Allocator
from worthwhile.allocation.snapshot import Policy, Snapshot
from worthwhile.engine.concerns import claims, exploring, ideas, rites, signals, stuck
from worthwhile.engine.estimating import Estimates
from worthwhile.engine.journal import Journal, Turn
from worthwhile.engine.minds import self_image, step
from worthwhile.engine.minds.work import Work
from worthwhile.engine.notices import matters
from worthwhile.engine.survey import Gate, Terms, survey
from worthwhile.motives.drives import modulation, narrative, registration
from worthwhile.persona.self_model import mismatches

if TYPE_CHECKING:
    from worthwhile.engine.attention import Attention

Motive = Callable[[Turn], None]
"""Raises signals or proposes tasks. It writes only when something has changed."""
Workspace = Callable[[Turn, Snapshot], Snapshot]
"""Changes what competes in a decision, before the policy sees it."""


def _attention(journal: Journal, **parts: Any) -> "Attention":
    # Its vocabularies would slow the start of every command.
    from worthwhile.engine.attention import Attention

    return Attention(journal, **parts)


@dataclass(frozen=True)
class Parts:
    policy: Policy = field(default_factory=Allocator)
    estimates: type[Estimates] = Estimates
    crossing: signals.Crossing = field(default_factory=signals.Crossing)
    claimants: claims.Claimants = claims.work_by_concern
    starvation: Motive = rites.raise_starved
    stuckness: Motive = stuck.respond
    exploration: Motive = field(default_factory=exploring.Explorer)
    last_rites: Motive = rites.last_rites
    strategy_gate: Gate = stuck.misfit
    mind: Callable[[Turn, "Parts"], None] = step.propose
    work: Work = field(default_factory=Work)
    affect: modulation.MoodGain = modulation.mood_gain
    goals: registration.Admit = registration.admit
    themes: narrative.Themes = narrative.themes
    self_model: self_image.Mismatches = mismatches
    attention: Callable[..., "Attention"] = _attention
    notify: matters.Notify = matters.standing
    workspaces: tuple[Workspace, ...] = ()

    def signal(self, turn: Turn, signal: signals.Signal, *caused_by: int) -> None:
        signals.take(turn, signal, *caused_by, crossing=self.crossing)

    def let_motives_propose(self, turn: Turn) -> None:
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

    def survey(self, turn: Turn, terms: Terms) -> Snapshot:
        gates = (claims.claimed_elsewhere, self.strategy_gate, exploring.lacks_ideator)
        snapshot = survey(turn, terms, self.estimates(turn.state, turn.now), gates)
        for change in self.workspaces:
            snapshot = change(turn, snapshot)
        return snapshot


def parts_of(journal: Journal, parts: Parts | None = None) -> Parts:
    """For a fork, those that its variant calls for."""
    with journal.reading() as turn:
        variant = turn.state.settings.variant
    if variant is None:
        return parts or Parts()
    from worthwhile.engine.variants.ablations import assembled

    return assembled(variant, parts)
