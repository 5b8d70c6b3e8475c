"""The parts that an engine is assembled from. An experiment puts another in a part's place."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime

from worthwhile.allocation.policy import Allocator
from worthwhile.allocation.snapshot import Policy, Snapshot
from worthwhile.engine.concerns import claims, rites, signals, stuck
from worthwhile.engine.estimating import Estimates
from worthwhile.engine.journal import Turn
from worthwhile.engine.minds import self_image, step
from worthwhile.engine.state import State
from worthwhile.engine.survey import Gate, Terms, survey
from worthwhile.motives.drives import modulation, narrative, registration
from worthwhile.motives.sightings import has_quorum
from worthwhile.persona.self_model import mismatches

Motive = Callable[[Turn], None]
"""Raises signals or proposes tasks. It writes only when something has changed."""


@dataclass(frozen=True)
class Parts:
    policy: Policy = field(default_factory=Allocator)
    estimates: Callable[[State, datetime], Estimates] = Estimates
    quorum: signals.Quorum = has_quorum
    starvation: Motive = rites.raise_starved
    stuckness: Motive = stuck.respond
    last_rites: Motive = rites.last_rites
    strategy_gate: Gate = stuck.misfit
    mind: Callable[[Turn, "Parts"], None] = step.propose
    affect: modulation.MoodGain = modulation.mood_gain
    goals: registration.Admit = registration.admit
    themes: narrative.Themes = narrative.themes
    self_model: self_image.Mismatches = mismatches

    def signal(self, turn: Turn, signal: signals.Signal, *caused_by: int) -> None:
        signals.take(turn, signal, *caused_by, quorum=self.quorum)

    def let_motives_propose(self, turn: Turn) -> None:
        signals.review_watched(turn, self.quorum)
        self.starvation(turn)
        claims.review_claims(turn)
        position = turn.state.position
        self.stuckness(turn)
        if turn.state.position != position:
            claims.review_claims(turn)
        self.last_rites(turn)
        self.mind(turn, self)

    def survey(self, turn: Turn, terms: Terms) -> Snapshot:
        gates = (claims.claimed_elsewhere, self.strategy_gate)
        return survey(turn, terms, self.estimates(turn.state, turn.now), gates)
