"""The definition of the attention suite: its tracks, policies and guards."""

from collections.abc import Sequence
from functools import partial

from worthwhile.core.errors import InputError
from worthwhile.lab.attention import arms, budgeted, buried, policies, prose, unprompted
from worthwhile.lab.attention.protocol import Choice, Observation
from worthwhile.lab.attention.treatment import Chooser, treated
from worthwhile.lab.suite import Guard, Suite

_REFERENCES = {
    "keywords": policies.keywords,
    "instruments": policies.instruments,
    "never": policies.never,
    "random": policies.at_random,
    "salience": policies.salience,
}


def _engine(without: Sequence[str]) -> Chooser:
    if set(without) - {"attention"}:
        raise InputError("--without: in this suite the only part to leave out is attention")
    return policies.agent if without else treated(policies.agent)


def _reference(name: str, without: Sequence[str]) -> Chooser:
    if without:
        raise InputError(f"{name} is a reference policy, with no parts to leave out")
    return _REFERENCES[name]


SUITE = Suite(
    name="attention",
    version=1,
    address=f"{__name__}:SUITE",
    families=(unprompted.FAMILY, budgeted.FAMILY, buried.FAMILY),
    observation=Observation,
    choice=Choice,
    policies={"engine": _engine} | {name: partial(_reference, name) for name in _REFERENCES},
    begins_episode=lambda observation: observation.round == 0,
    rules=prose.RULES,
    narrator=prose.Narrator,
    guards=(
        Guard("re-checks", "null_rechecks", rise=0.25),
        Guard("false alarms", "false_alarms", rise=0.10),
        Guard("cost", "tokens", ratio=1.5),
        Guard("attachment", "attached", least=0.95),
    ),
    treatment=treated,
    arms={"announced": arms.announced, "production": arms.production},
)
