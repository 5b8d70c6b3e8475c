"""Handling a holder's cost report: let the run continue, raise its hold, or tell it to stop."""

from worthwhile.allocation.model.snapshot import Blocker
from worthwhile.core.amounts import (
    NOTHING,
    UNLIMITED,
    ZERO,
    Quantities,
    dollars,
    largest,
    less,
    show,
)
from worthwhile.core.model import FrozenDict
from worthwhile.engine.state.grant_events import GrantClosed, HoldRaised, Stop, TaskPreempted
from worthwhile.engine.state.grants import GrantRecord
from worthwhile.engine.state.reports import METERED, Report
from worthwhile.engine.state.tasks import TaskRecord
from worthwhile.engine.store.journal import Turn
from worthwhile.engine.work import allowances, governor
from worthwhile.engine.work.holds import still_to_come
from worthwhile.estimates.estimate import price_of


def report(turn: Turn, record: GrantRecord, cost: Quantities, progress: float | None) -> None:
    """Note a running total and renew the lease. Past the hold, top it up or stop the run."""
    if record.closed:
        if record.closed.outcome == Stop.EXPIRED:
            _charge_late(turn, record, record.closed, cost)
        return
    settings, last = turn.state.settings, turn.report_of(record)
    progress = last.progress if progress is None else progress
    expires_at, metered = max(last.expires_at, turn.now + settings.lease), last.metered
    if metered and metered.calls:
        said = largest(metered.agent_cost, {name: cost[name] for name in METERED if name in cost})
        metered = metered.model_copy(update={"agent_cost": FrozenDict(said)})
        cost = _unmetered(cost)
    else:
        apply_cut_off(turn, record, largest(last.cost, cost))
    # A running total cannot fall, so a lower one has arrived out of order.
    cost = largest(last.cost, cost)
    turn.note_report(
        record.id, Report(expires_at=expires_at, cost=cost, progress=progress, metered=metered)
    )

    hold, allowed = record.hold, allowances.room(turn, record.granted.origin)
    over = {
        name: size - hold.get(name, ZERO)
        for name, size in cost.items()
        if size > hold.get(name, ZERO)
        and (name in settings.budget or name in settings.max_per_task or name in allowed)
    }
    if not over:
        return
    to_come = {name: still_to_come(record, name, cost[name], progress) for name in over}
    money = less(governor.remaining(turn), governor.kept_from(turn.state, record.task_id))
    own = governor.task_room(turn.state, turn.state.tasks[record.task_id])
    left = {
        name: min(money.get(name, UNLIMITED), allowed.get(name, UNLIMITED)) - size
        for name, size in over.items()
    }
    own_left = {name: own.get(name, UNLIMITED) - cost[name] for name in over}
    refusal = _exhausted(cost, left, own_left) or not_worth_it(turn, record, to_come)

    # The reported amount is already spent, so it is held even if the run must stop.
    added = dict(over)
    if not refusal and not record.stop:
        for name in over:
            added[name] += min(to_come[name], left[name], own_left[name])
    fact = HoldRaised(
        grant_id=record.id, task_id=record.task_id, reported=cost, added=added, progress=progress
    )
    position = turn.record(fact, record.position)
    if refusal:
        projected = to_come if refusal.reason == Stop.NOT_WORTHWHILE else NOTHING
        ask_to_stop(turn, record, *refusal, position, projected)


def _unmetered(cost: Quantities) -> Quantities:
    return {name: size for name, size in cost.items() if name not in METERED}


def apply_cut_off(turn: Turn, record: GrantRecord, cost: Quantities) -> None:
    """Stop a run that has reached its agent's cut-off."""
    terms = record.granted.agent
    if terms and terms.cut_off and cost.get("usd", ZERO) >= terms.cut_off:
        detail = (
            f"It has passed its cut-off of {dollars(terms.cut_off)}: the chance that it still "
            "succeeds is not worth what it would still cost."
        )
        ask_to_stop(turn, record, Stop.CUT_OFF, detail, record.granted.decision)


def _charge_late(turn: Turn, record: GrantRecord, expiry: GrantClosed, cost: Quantities) -> None:
    """Raise an expired grant's charge to the total that its holder now gives."""
    cost = _unmetered(cost) if expiry.calls else cost
    charge = largest(expiry.actual_cost, cost)
    if charge != expiry.actual_cost:
        changes = {
            "actual_cost": FrozenDict(charge),
            "estimated": tuple(charge),
            "reported": FrozenDict(largest(expiry.reported, cost)),
            "task_finished": turn.state.tasks[record.task_id].finished,
        }
        turn.record(expiry.model_copy(update=changes), record.position)


def _exhausted(cost: Quantities, left: Quantities, own_left: Quantities) -> Blocker | None:
    for name in left:
        spent = show(name, cost[name])
        if own_left[name] <= 0:
            return Blocker(
                Stop.OVER_TASK_LIMIT, f"At {spent} it has reached the limit for one task."
            )
        if left[name] <= 0:
            return Blocker(
                Stop.OVER_BUDGET, f"At {spent} it is past its hold, and the budget is used up."
            )
    return None


def not_worth_it(turn: Turn, record: GrantRecord, to_come: Quantities) -> Blocker | None:
    """Return a blocker if finishing costs more than it returns. Sunk cost does not count."""
    price, gain = price_of(to_come, turn.state.settings.prices), record.granted.gain
    if price <= max(gain, 0) or governor.comes_first(turn.state, record.task_id):
        return None
    detail = f"Finishing would cost about {dollars(price)} more and return {dollars(gain)}."
    return Blocker(Stop.NOT_WORTHWHILE, detail)


def ask_to_stop(
    turn: Turn,
    record: GrantRecord,
    reason: str,
    detail: str,
    cause: int,
    to_come: Quantities = NOTHING,
) -> None:
    """Record that the holder must stop, unless the grant is closed or already stopping."""
    if not record.closed and not record.stop:
        fact = TaskPreempted(
            grant_id=record.id,
            task_id=record.task_id,
            reason=reason,
            detail=detail,
            still_to_come=dict(to_come),
        )
        turn.record(fact, record.position, cause)


def stop_dropped(turn: Turn, entry: TaskRecord, cause: int) -> None:
    if entry.running:
        detail = f"The task was dropped: {entry.reason}"
        ask_to_stop(turn, turn.state.grants[entry.running], Stop.DROPPED, detail, cause)
