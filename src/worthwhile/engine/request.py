"""An agent's own choice, put through the same governor and onto the same record."""

from worthwhile.allocation.choose import best_first
from worthwhile.allocation.snapshot import Choice, Pick, Reason
from worthwhile.core.amounts import Quantities
from worthwhile.core.errors import InputError
from worthwhile.engine import cycle, governor, recorder
from worthwhile.engine.decisions import ResourceRequested
from worthwhile.engine.journal import Turn
from worthwhile.engine.parts import Parts
from worthwhile.engine.recorder import Ruling
from worthwhile.engine.results import Decision
from worthwhile.engine.survey import Terms
from worthwhile.engine.tasks import Entry


def request(
    turn: Turn,
    parts: Parts,
    task_id: str,
    cost: Quantities | None,
    option: str | None,
    terms: Terms,
) -> Decision:
    entry = turn.state.tasks[task_id]
    if repeat := recorder.repeat(turn, terms, entry.id):
        return repeat
    parts.let_motives_propose(turn)
    snapshot = parts.survey(turn, terms)
    pick = _pick(turn, parts, entry, cost, option)
    unasked = Reason.NOT_REQUESTED, f"The agent asked for {entry.id} instead."
    others = [each.rejected(*(each.barred or unasked)) for each in snapshot.candidates]
    # A request has no `only` or `skip`, so only a fork's variant can have excluded it.
    others = [r for r in others if r.task_id != entry.id or r.reason == Reason.EXCLUDED]
    picks = () if any(each.task_id == entry.id for each in others) else (pick,)
    choice = Choice(picks, best_first(others), bound=None, proved=False)
    stated = None if cost is None else dict(cost)
    asked = ResourceRequested(task_id=entry.id, holder=terms.holder, cost=stated, option=option)
    shadow = cycle.choose(turn, parts, snapshot)
    return Ruling.of(turn, terms, snapshot, choice, asked, shadow).record(turn)


def _pick(
    turn: Turn, parts: Parts, entry: Entry, cost: Quantities | None, option: str | None
) -> Pick:
    """The named option, or else the best one that the governor would admit."""
    estimates = parts.estimates(turn.state, turn.now)
    estimator, ways = estimates.estimator, estimates.ways(entry)
    if option is not None:
        ways = tuple(way for way in ways if way.option == option)
        if not ways:
            raise InputError(f"option: task {entry.id} has no option {option!r}")
    if cost:
        ways = tuple(estimator.at_cost(way, cost) for way in ways)
    picks = [Pick(entry.task, way, way.net_value) for way in ways]
    picks.sort(key=lambda pick: -pick.net_value)
    return next((pick for pick in picks if governor.admit(turn, [pick])[0]), picks[0])
