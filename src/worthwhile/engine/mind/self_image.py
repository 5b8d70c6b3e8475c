"""A mind's beliefs about itself. The settings correct them, and they never affect funding."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from worthwhile.core.errors import InputError
from worthwhile.core.model import FrozenDict
from worthwhile.engine.state.fold import State
from worthwhile.engine.store.journal import Turn
from worthwhile.persona.agenda import ORIGIN
from worthwhile.persona.changes import differences
from worthwhile.persona.personality import Personality
from worthwhile.persona.section import field_name
from worthwhile.persona.self_model import (
    LIMITATIONS,
    OWN_WORK,
    Beliefs,
    Mismatch,
    SelfModel,
    SelfModelChanged,
)

Mismatches = Callable[[Mapping[str, bool], Mapping[str, bool], Mapping[str, str]], list[Mismatch]]


def permitted(state: State, others: Iterable[str]) -> dict[str, bool]:
    """Return whether each resource may be used. It may unless one of its limits is zero."""
    settings = state.settings
    limits = [(name, each.amount) for name, specs in settings.budget.items() for each in specs]
    limits += [*settings.capacity.items(), *settings.max_per_task.items()]
    allowed = dict.fromkeys([*others, *(name for name, _ in limits)], True)
    allowed |= {name: False for name, size in limits if not size}
    allowed[OWN_WORK] = settings.persona.granted_share > 0
    return allowed | dict.fromkeys(LIMITATIONS, False)


def view(turn: Turn) -> SelfModel:
    persona = turn.state.persona
    beliefs = persona.beliefs or Beliefs()
    personality = persona.current.personality if persona.current else Personality()
    allowed, stated = permitted(turn.state, beliefs.capabilities), beliefs.capabilities
    who = ", ".join(filter(None, (personality.identity.name, personality.identity.role)))
    goals = [goal.paragraph for goal in personality.goals]
    goals += [goal.proposal.title for goal in persona.agenda.open.values()]
    gaps = [
        gap.fact.topic
        for subject, gap in persona.observed.gaps.items()
        if not persona.agenda.answered(f"curiosity:{subject}", gap.at)
    ]
    right = sum(allowed[name] == belief for name, belief in stated.items())
    return SelfModel(
        identity=who if beliefs.identity is None else beliefs.identity,
        capabilities=FrozenDict(allowed | stated),
        goals=tuple(goals) if beliefs.goals is None else beliefs.goals,
        knowledge_gaps=tuple(gaps) if beliefs.knowledge_gaps is None else beliefs.knowledge_gaps,
        limitations=tuple(dict.fromkeys((*LIMITATIONS.values(), *beliefs.limitations))),
        accuracy=right / len(stated) if stated else None,
        corrections=persona.corrections,
    )


def believe(turn: Turn, stated: object) -> None:
    if not isinstance(stated, Mapping):
        raise InputError('beliefs: should be fields, such as {"capabilities": {"usd": False}}')
    before, given = turn.state.persona.beliefs or Beliefs(), Beliefs.of(stated)
    fields: dict[str, Any] = {
        name: getattr(given, name)
        for name in map(field_name, stated)
        if name in Beliefs.model_fields
    }
    if given.capabilities:
        fields["capabilities"] = before.capabilities | given.capabilities
    after = Beliefs.of(dict(before) | fields)
    changes = differences(before.model_dump(mode="json"), after.model_dump(mode="json"))
    if found := tuple(changes):
        turn.record(SelfModelChanged(beliefs=after, changes=found))


def correct(turn: Turn, mismatches: Mismatches) -> None:
    """Record a correction for each wrong belief that some unfinished or proposed work tests."""
    state = turn.state
    believed = state.persona.beliefs.capabilities if state.persona.beliefs else FrozenDict()
    allowed = permitted(state, believed) if believed else {}
    if all(allowed[name] == belief for name, belief in believed.items()):
        return
    tried: dict[str, str] = {}
    for entry in map(state.tasks.entries.__getitem__, state.tasks.unfinished):
        for way in state.configuration.estimator.ways(entry.task, {}):
            used = [name for name, size in (*way.cost.items(), *way.needs.items()) if size]
            for name in used + [OWN_WORK] * (entry.origin == ORIGIN):
                tried.setdefault(name, entry.id)
    if (assessed := state.persona.agenda.assessed) and assessed.proposals:
        tried.setdefault(OWN_WORK, assessed.proposals[0].key)
    for fact in mismatches(believed, allowed, tried):
        turn.record(fact)
