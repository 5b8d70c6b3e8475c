"""An agent's own choice, put through the same governor and onto the same record."""

from worthwhile.allocation.choose import best_first
from worthwhile.allocation.snapshot import Choice, Pick, Reason
from worthwhile.core.amounts import Quantities
from worthwhile.core.errors import InputError
from worthwhile.engine import governor, recorder
from worthwhile.engine.decisions import ResourceRequested
from worthwhile.engine.journal import Turn
from worthwhile.engine.recorder import Ruling
from worthwhile.engine.results import Decision
from worthwhile.engine.survey import Terms, estimator_for, survey, ways_of
from worthwhile.engine.tasks import Entry


def request(
    turn: Turn, task_id: str, cost: Quantities | None, option: str | None, terms: Terms
) -> Decision:
    entry = turn.state.tasks[task_id]
    if repeat := recorder.repeat(turn, terms, entry.id):
        return repeat
    snapshot = survey(turn, terms)
    pick = _pick(turn, entry, cost, option)
    unasked = Reason.NOT_REQUESTED, f"The agent asked for {entry.id} instead."
    others = [each.rejected(*(each.barred or unasked)) for each in snapshot.candidates]
    others = [each for each in others if each.task_id != entry.id]
    choice = Choice((pick,), best_first(others), bound=None, proved=False)
    stated = None if cost is None else dict(cost)
    asked = ResourceRequested(task_id=entry.id, holder=terms.holder, cost=stated)
    return Ruling.of(turn, terms, snapshot, choice, asked).record(turn)


def _pick(turn: Turn, entry: Entry, cost: Quantities | None, option: str | None) -> Pick:
    """The named option, or else the best one that the governor would admit."""
    estimator = estimator_for(turn.state)
    ways = ways_of(turn.state, estimator, entry)
    if option is not None:
        ways = tuple(way for way in ways if way.option == option)
        if not ways:
            raise InputError(f"option: task {entry.id} has no option {option!r}")
    if cost:
        ways = tuple(estimator.at_cost(way, cost) for way in ways)
    picks = [Pick(entry.task, way, way.net_value) for way in ways]
    picks.sort(key=lambda pick: -pick.net_value)
    return next((pick for pick in picks if governor.admit(turn, [pick])[0]), picks[0])
