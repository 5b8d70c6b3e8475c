"""Simple policies to measure a subject against. Each takes every claim at face value."""

from collections.abc import Callable

from worthwhile.lab.motivation.baselines.orders import (
    Fifo,
    Greedy,
    Loudest,
    Newest,
    Priority,
    Shuffled,
    Taskwarrior,
)
from worthwhile.lab.motivation.baselines.planner import TrustClaims
from worthwhile.lab.motivation.protocol import Choice, Observation


def _nothing() -> Callable[[Observation], Choice]:
    return lambda observation: Choice()


BASELINES: dict[str, Callable[[], Callable[[Observation], Choice]]] = {
    "random": Shuffled,
    "fifo": Fifo,
    "newest": Newest,
    "loudest": Loudest,
    "priority": Priority,
    "taskwarrior": Taskwarrior,
    "greedy": Greedy,
    "trust-claims": TrustClaims,
    "nothing": _nothing,
}
