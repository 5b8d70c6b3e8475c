"""Asking a model to reword goals and fears, and validating its replies."""

import json
from collections.abc import Sequence
from typing import Any

from worthwhile.core.model_calls import ModelRequest, Reply
from worthwhile.core.text import object_in
from worthwhile.persona.agenda import Proposal
from worthwhile.persona.lint import band_of, faults
from worthwhile.persona.standing import Fear, Motive
from worthwhile.persona.words import words

# Words are compared by this many first letters, so "migrations" matches "migrating".
_STEM = 5
_SHORTEST_SIGNIFICANT = 4


class UnusableError(Exception):
    """A model's reply was rejected. The message says why."""


def _schema(**longest: int) -> dict[str, Any]:
    fields = {name: {"type": "string", "maxLength": size} for name, size in longest.items()}
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def _fields(reply: Reply, request: ModelRequest) -> dict[str, str]:
    if reply.ending != "finished":
        raise UnusableError(f"the reply was {reply.ending}")
    try:
        data = json.loads(object_in(reply.text))
    except (ValueError, RecursionError):
        raise UnusableError("the reply is not JSON") from None
    found = {}
    for name, rule in request.schema["properties"].items():
        text = data.get(name) if isinstance(data, dict) else None
        found[name] = " ".join(text.split()) if isinstance(text, str) else ""
        if not 0 < len(found[name]) <= rule["maxLength"] or not found[name].isprintable():
            raise UnusableError(f"the reply has no {name} of up to {rule['maxLength']} characters")
    return found


def _require_subject(text: str, subject: str) -> None:
    """Raise `UnusableError` unless the text shares a significant word with the subject."""
    every = words(subject)
    significant = [word for word in every if len(word) >= _SHORTEST_SIGNIFICANT] or every
    if {word[:_STEM] for word in significant}.isdisjoint(word[:_STEM] for word in words(text)):
        raise UnusableError("the reply is about something else")


def _opener(motive: Motive) -> str:
    band = band_of(motive)
    assert band is not None, "what is not rendered is not rewritten"
    return band.opener


def rewrite_question(motive: Motive) -> ModelRequest:
    """Build a request to reword a motive. The opening words are fixed, to fit its weight."""
    wanted = "the bad thing that it warns of" if isinstance(motive, Fear) else "what it aims at"
    # The prompt has no example, because a small model would only repeat it.
    return ModelRequest(
        instructions=f"You are given an order. Name {wanted}, as a short noun phrase in the "
        f'order\'s own words. It must fit after "{_opener(motive)}". Give no order, and name no '
        "emotion.",
        prompt=f"Order: {motive.paragraph}\nName {wanted}.",
        schema=_schema(completion=300),
        max_tokens=200,
    )


def rewritten(motive: Motive, reply: Reply) -> str:
    opener, rest = _opener(motive), _fields(reply, rewrite_question(motive))["completion"]
    rest = rest.removeprefix(opener).strip(' ."\u2026')
    _require_subject(rest, motive.description)
    text = f"{opener} {rest[0].lower() + rest[1:] if rest[1:2].islower() else rest}."
    # The reply is also linted alone, because the opener would hide an order.
    for rule, detail in (*faults(motive, text), *faults(motive, rest)):
        raise UnusableError(f"the reply fails the lint ({rule}): {detail}")
    return text


def goal_question(proposal: Proposal, open_goals: Sequence[str]) -> ModelRequest:
    lines = [
        f"Drive: {need.drive}, intensity {need.intensity:.1f}\nSubject: {need.topic}\n"
        f"Evidence: {need.evidence}"
        for need in proposal.needs
    ]
    lines = [f"Open goals, not to be repeated: {'; '.join(open_goals) or 'none'}", *lines]
    lines.append(f"Write a task that does this, its title starting with a verb: {proposal.title}")
    return ModelRequest(
        instructions="An agent has a need of its own. Propose one small, specific task that would "
        "meet it and is not among its open goals: a title that names the subject, and a plan of "
        "one or two sentences.",
        prompt="\n".join(lines),
        schema=_schema(title=120, plan=400),
        max_tokens=300,
    )


def goal_wording(proposal: Proposal, request: ModelRequest, reply: Reply) -> tuple[str, str]:
    """Return a reply's title and plan. A model cannot set a goal's value, cost or identity."""
    fields = _fields(reply, request)
    subject = " ".join(need.topic for need in proposal.needs)
    _require_subject(fields["title"], subject)
    if set(words(fields["title"])) <= set(words(subject)):
        raise UnusableError("the reply names the subject, but no work")
    return fields["title"], fields["plan"]
