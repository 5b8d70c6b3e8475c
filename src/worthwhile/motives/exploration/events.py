"""The life of a brainstorm, as events. Both arms write the same ones."""

from worthwhile.core.events import Fact
from worthwhile.core.model import Frozen

ORIGIN = "exploration"
SERENDIPITY, DIRECT = "serendipity", "direct"
ARMS = (SERENDIPITY, DIRECT)


class Spark(Frozen):
    """What the serendipity arm adds to the problem."""

    stimulus: str
    taken_from: str
    """A file, or `bundled`."""
    interpreter: str
    lens: str


class Idea(Frozen):
    title: str
    novelty: float
    """1 less its likeness to the nearest thing already tried or proposed on the problem."""
    task_id: str | None
    """None if it was too like one of those to become a task."""


class BrainstormFact(Fact):
    key: str
    task_id: str
    arm: str


class ExplorationRequested(BrainstormFact):
    TYPE = "exploration_requested"

    chance: float
    """Of this arm being drawn."""
    problem_class: str
    stake: float
    spark: Spark | None


class SerendipityStarted(BrainstormFact):
    TYPE = "serendipity_started"

    grant_id: str


class SerendipityCompleted(BrainstormFact):
    TYPE = "serendipity_completed"

    grant_id: str
    outcome: str
    usd: float
    ideas: tuple[Idea, ...]


class ExplorationYielded(BrainstormFact):
    """Its ideas have all ended."""

    TYPE = "exploration_yielded"

    grant_id: str
    usd: float
    """What they returned, less what trying them cost."""
