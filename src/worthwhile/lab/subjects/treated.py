"""Wraps a subject in its suite's treatment, such as focus blocks, or in one of its arms."""

from worthwhile.core.errors import InputError
from worthwhile.lab.harness.play import Chooser, Play
from worthwhile.lab.harness.subject import Subject
from worthwhile.lab.suite import AnySuite


class Treated(Subject):
    def __init__(self, suite: AnySuite, subject: Subject, *, arm: str | None = None) -> None:
        treatment = suite.treatment if arm is None else suite.arms.get(arm)
        if treatment is None and arm is None:
            raise InputError(f"--treated: the {suite.name} suite has no treatment")
        if treatment is None:
            arms = " and ".join(suite.arms) or "none"
            raise InputError(f"--arm: there is no arm {arm!r}; the {suite.name} suite has {arms}")
        self._treatment, self._subject = treatment, subject
        self.name, self.parallel = f"{subject.name}, {arm or 'treated'}", subject.parallel

    def chooser(self, play: Play) -> Chooser:
        return self._treatment(self._subject.chooser(play))

    def spent(self) -> dict[str, float] | None:
        return self._subject.spent()

    def notes(self) -> tuple[str, ...]:
        return self._subject.notes()
