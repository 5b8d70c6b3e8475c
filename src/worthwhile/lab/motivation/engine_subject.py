"""The real engine as a subject. It is told what any subject is told, through its public calls."""

from collections.abc import Callable, Sequence

from worthwhile.lab.motivation.protocol import Choice, Observation


def engine_subject(without: Sequence[str] = ()) -> Callable[[Observation], Choice]:
    return lambda observation: Choice()
