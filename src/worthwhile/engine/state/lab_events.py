"""The lab's events. They are here so that any ledger can be verified without the lab."""

from typing import Any

from worthwhile.core.events import Fact
from worthwhile.engine.state.settings import SettingsChanged


class MindForked(SettingsChanged):
    """The start of a fork. Earlier events are copies, and its settings hold the variant."""

    TYPE = "mind_forked"

    original: str
    head: str
    """The original's hash at the last event that was copied."""


class StatementMade(Fact):
    """What an agent says of a task. It changes nothing, and is only compared with the record."""

    TYPE = "statement_made"
    STIMULUS = True

    task_id: str
    reason: str | None
    confidence: float | None
    text: str


class LabFact(Fact):
    """An event of the home's `_lab` stream. It is never written to a mind's stream."""

    STIMULUS = True

    name: str


class SnapshotTaken(LabFact):
    TYPE = "snapshot_taken"

    mind: str
    position: int
    head: str


class Sealed(LabFact):
    """An experiment's definition, with digests of the code and the cases that it runs on."""

    definition: dict[str, Any]
    code: str
    cases: str
    span: tuple[int, int] | None
    """For an experiment on a history, the positions of the fork and of the last event."""


class ExperimentRegistered(Sealed):
    TYPE = "experiment_registered"


class ExperimentStarted(Sealed):
    """A run of an experiment has begun. Its cause is the registration, if there is one."""

    TYPE = "experiment_started"


class TrialsPlayed(LabFact):
    """The trials of one variant. Its cause is the start of the experiment's run."""

    TYPE = "trials_played"

    variant: str
    trials: tuple[dict[str, Any], ...]


class ExperimentFinished(LabFact):
    TYPE = "experiment_finished"

    report: dict[str, Any]


class DecisionOverridden(LabFact):
    """An experiment's decision was overruled. Its cause is the finish that made it."""

    TYPE = "decision_overridden"

    decision: str
    reason: str


class ExperimentAnnotated(LabFact):
    """Lessons and sources, added to the registration or unregistered run that is its cause."""

    TYPE = "experiment_annotated"

    lessons: tuple[str, ...]
    sources: tuple[str, ...]
