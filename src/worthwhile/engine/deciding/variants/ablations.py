"""The table of ablations, and assembling an engine with some of them applied."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from worthwhile.allocation.model.snapshot import Candidate
from worthwhile.allocation.policy import Allocator
from worthwhile.allocation.value.pacing import NoPacing
from worthwhile.attention.focus import unfocused
from worthwhile.attention.gate import admit_to_batch
from worthwhile.core.errors import InputError
from worthwhile.core.model import suggestion
from worthwhile.engine.concerns import exploring, stuck
from worthwhile.engine.deciding.components import EngineComponents, SnapshotFilter
from worthwhile.engine.deciding.estimating import Estimates
from worthwhile.engine.deciding.variants import estimates, filters
from worthwhile.engine.deciding.variants.filters import each_candidate, excluding, excluding_options
from worthwhile.engine.deciding.variants.orders import FIXED_ORDERS
from worthwhile.engine.state.notices import INTERRUPTIONS
from worthwhile.engine.state.variant import Variant
from worthwhile.engine.store.journal import Turn
from worthwhile.estimates.estimate import Estimate
from worthwhile.motives.drives import modulation, narrative, registration
from worthwhile.motives.exploration.events import DIRECT, SERENDIPITY
from worthwhile.motives.stuckness import RESPONSES
from worthwhile.persona import agenda

Change = Callable[[EngineComponents], EngineComponents]


@dataclass(frozen=True)
class Ablation:
    effect: str
    """What the engine does without the part."""
    changes: tuple[Change, ...]


def _nothing(*arguments: object) -> None:
    return None


def _swap(**replacements: Any) -> Change:
    return lambda components: replace(components, **replacements)


def _crossing(**replacements: Any) -> Change:
    return lambda components: replace(
        components, crossing=replace(components.crossing, **replacements)
    )


def _attention(**replacements: Any) -> Change:
    return lambda components: replace(
        components, attention=partial(components.attention, **replacements)
    )


def _filter(change: SnapshotFilter) -> Change:
    return lambda components: replace(components, filters=(*components.filters, change))


def _estimates(kind: type[Estimates]) -> Change:
    """Return a change that mixes `kind` into the estimates class, so that several combine."""
    return lambda components: replace(
        components, estimates=type(kind.__name__, (kind, components.estimates), {})
    )


def _allocator(**steps: Any) -> Change:
    def change(components: EngineComponents) -> EngineComponents:
        if not isinstance(components.policy, Allocator):
            return components  # A fixed order has no such step.
        return replace(components, policy=replace(components.policy, **steps))

    return change


def _explorer(**replacements: Any) -> Change:
    def change(components: EngineComponents) -> EngineComponents:
        if not isinstance(components.exploration, exploring.Explorer):
            return components  # Another ablation has removed it.
        return replace(components, exploration=replace(components.exploration, **replacements))

    return change


def _is_serendipity(candidate: Candidate, way: Estimate) -> bool:
    return candidate.task.strategy == "explore" and way.option == SERENDIPITY


def _interrupts(candidate: Candidate, way: Estimate) -> bool:
    return bool(way.cost.get(INTERRUPTIONS))


def _explores(turn: Turn, candidate: Candidate) -> bool:
    return candidate.task.strategy == "explore"


def _ungated(components: EngineComponents) -> EngineComponents:
    """Lift the gate that blocks an `explore` task until its problem is stuck."""
    gate = components.strategy_gate
    return replace(
        components,
        strategy_gate=lambda turn, record: (
            None if record.task.strategy == "explore" else gate(turn, record)
        ),
    )


def _in_shadow(*, but: str | None = None) -> Change:
    """Return a change that puts every drive in shadow, except the one named by `but`.

    Goals that are already open get no more money.
    """

    def shadowed(turn: Turn, candidate: Candidate) -> bool:
        goal = turn.state.persona.agenda.open.get(candidate.task.id)
        return goal is not None and goal.proposal.drive != but

    def change(components: EngineComponents) -> EngineComponents:
        def admit(proposal: agenda.Proposal, *rest: Any) -> str | None:
            judge = components.goals if proposal.drive == but else registration.admit_none
            return judge(proposal, *rest)

        blocked = _filter(excluding(shadowed, "Its drive is in shadow."))
        return blocked(replace(components, goals=admit))

    return change


def _without(effect: str, *changes: Change) -> Ablation:
    return Ablation(effect, changes)


_NO_RESERVES = _allocator(reserves=lambda snapshot: snapshot)
_UNINFORMATIVE = _filter(each_candidate(filters.uninformative))
ABLATIONS = {
    "salience": _without(
        "no signal and no long wait becomes a concern",
        _crossing(quorum=lambda concern, settings: False),
        _swap(starvation=_nothing),
    ),
    "last-rites": _without(
        "a fading concern is never brought to an end", _swap(last_rites=_nothing)
    ),
    "quorum": _without(
        "one sighting makes a concern", _crossing(quorum=lambda concern, settings: True)
    ),
    "exploration": _without(
        "no brainstorm is funded, however stuck a problem is",
        _swap(exploration=_nothing),
        _filter(excluding(_explores, "This engine does not explore.")),
    ),
    "serendipity": _without(
        "every brainstorm asks directly, with no stimulus from another field",
        _explorer(arms=(DIRECT,)),
        _filter(excluding_options(_is_serendipity, "This engine has no serendipity arm.")),
    ),
    "serendipity-gate": _without(
        "a brainstorm needs no sign of being stuck", _explorer(when=tuple(RESPONSES)), _ungated
    ),
    "priority-labels": _without(
        "each priority label is replaced by a random one",
        _estimates(estimates.RelabelledEstimates),
        _filter(each_candidate(filters.relabelled)),
    ),
    "arrival-order": _without(
        "tasks swap their places and dates at random", _filter(filters.reordered)
    ),
    "drives": _without("drives stay in shadow", _in_shadow(but=agenda.STANDING)),
    "attention": _without(
        "a digest stays in arrival order, with no focus block", _attention(controller=unfocused)
    ),
    "memory-retrieval": _without(
        "estimates ignore past outcomes", _estimates(estimates.NoMemoryEstimates)
    ),
    "affect": _without("mood does not modulate drives", _swap(affect=modulation.no_mood_gain)),
    "metacognition": _without(
        "being stuck goes unnoticed, and the self-model is not corrected",
        _swap(stuckness=_nothing, exploration=_nothing, strategy_gate=_nothing),
        _swap(self_model=lambda *beliefs: []),
    ),
    "commitments": _without(
        "pins and the cost of switching are ignored", _filter(filters.uncommitted)
    ),
    "volition": _without(
        "concerns persist, but propose nothing",
        _crossing(action=_nothing),
        _swap(stuckness=stuck.notice, exploration=_nothing),
    ),
    "global-workspace": _without(
        "each source spends an equal share by itself", _filter(filters.divided)
    ),
    "curiosity": _without(
        "information is worth nothing", _estimates(estimates.NoCuriosityEstimates), _UNINFORMATIVE
    ),
    "association": _without(
        "a concern is never linked to a task on the board",
        _crossing(listed=_nothing),
        _swap(claimants=lambda turn: {}),
    ),
    "goals": _without("drives and standing goals stay in shadow", _in_shadow()),
    "narrative": _without(
        "recurring themes neither join nor promote goals", _swap(themes=narrative.no_themes)
    ),
    "notifications": _without(
        "no alarm wakes anyone early, and no notification is sent to the operator",
        _swap(notify=lambda turn, flags: ()),
        _attention(admit=admit_to_batch),
    ),
    "escalation": _without(
        "no task or option that interrupts the operator is funded",
        _filter(excluding_options(_interrupts, "It needs the operator.")),
    ),
    "decision-relevance": _without(
        "research is worth what it claims, whatever it could change",
        _estimates(estimates.ClaimedValueEstimates),
        _UNINFORMATIVE,
    ),
    "reserves": _without("no kind of work has a reserve", _NO_RESERVES),
    "portfolio": _without(
        "no reserves, and no account of what work does to later work",
        _NO_RESERVES,
        _allocator(improvements=lambda snapshot, market: snapshot),
    ),
    "pacing": _without("no money is kept for what usually arrives", _allocator(pacing=NoPacing)),
    "valuation": _without(
        "work is funded in board order: by priority label, then oldest first",
        _swap(policy=FIXED_ORDERS["priority"]),
    ),
}
# These names used to remove more, and in a fork's stored variant they still do, so that an old
# fork decides as it did. A new fork stores the narrow meaning under the name in `_STORED_AS`.
_STORED_MEANS = {"serendipity": ("exploration",), "notifications": ("notifications", "escalation")}
_STORED_AS = {name: f"{name}-only" for name in _STORED_MEANS}
# Some ablations are better known by the condition that they create.
_ALIASES = {
    "serendipity-always-on": "serendipity-gate",
    "priority-labels-shuffled": "priority-labels",
    "arrival-order-shuffled": "arrival-order",
    "drives-shadow": "drives",
} | {stored: name for name, stored in _STORED_AS.items()}


def ablations_named(names: Iterable[str]) -> tuple[str, ...]:
    """Return the ablations that a user's names stand for.

    The spelling and order are fixed, so that equal variants have equal digests.
    """
    found = set()
    for given in (each for text in names for each in text.split(",")):
        name = re.sub(r"[\s_]+", "-", given.strip().lower())
        name = _ALIASES.get(name, name)
        if name not in ABLATIONS:
            raise InputError(
                f"there is no part {given[:60]!r}{suggestion(name, ABLATIONS)}; "
                f"use {', '.join(ABLATIONS)}"
            )
        found.add(name)
    return tuple(name for name in ABLATIONS if name in found)


def stored_names(names: Iterable[str]) -> tuple[str, ...]:
    """Return the named ablations as `Variant.without` stores them."""
    return tuple(_STORED_AS.get(name, name) for name in ablations_named(names))


def ablations_of(variant: Variant) -> tuple[str, ...]:
    """Return the ablations of a stored variant. This is the inverse of `stored_names`."""
    return ablations_named(
        name for stored in variant.without for name in _STORED_MEANS.get(stored, (stored,))
    )


def assembled(variant: Variant, components: EngineComponents | None = None) -> EngineComponents:
    """Return `components`, or the usual ones, with a stored variant's changes applied."""
    components = components or EngineComponents()
    for name in ablations_of(variant):
        for change in ABLATIONS[name].changes:
            components = change(components)
    if variant.force_in or variant.force_out:
        components = _filter(filters.forcing(variant.force_in, variant.force_out))(components)
    return components
