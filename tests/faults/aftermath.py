"""What must be true of a home after any fault in a run."""

from collections import Counter
from decimal import Decimal

from support.shell import eventually, is_alive

CLOSINGS = {"task_completed", "task_failed", "task_paused", "task_abandoned", "grant_expired"}


def wait_for_workers_to_die(shell, since=0):
    workers = [each["pid"] for what in ("start", "child") for each in shell.notes(what)[since:]]
    eventually(lambda: not any(map(is_alive, workers)))


def check_the_record(shell):
    """Against the notes that the workers kept for themselves. Returns the grants."""
    with shell.engine() as engine:
        assert engine.verify().ok
        events, grants, (line,) = list(engine.events()), engine.grants(), engine.status().budget

    def per_grant(types):
        return Counter(each["payload"]["grant_id"] for each in events if each["type"] in types)

    launches = Counter(each["env"]["WORTHWHILE_GRANT_ID"] for each in shell.notes("start"))
    assert launches <= per_grant({"task_started"}), "a worker ran off the record"
    assert set(per_grant({"task_started"}).values()) == {1}
    assert per_grant(CLOSINGS) == Counter(each.id for each in grants), "not charged exactly once"

    charges = [each["payload"]["actual_cost"] for each in events if each["type"] in CLOSINGS]
    assert line.spent == sum(Decimal(each.get("usd", 0)) for each in charges)
    assert line.held == 0
    assert all(each.cost["usd"] > 0 for each in grants if each.id in launches), "a run was free"
    completed = Counter(each.task_id for each in grants if each.outcome == "completed")
    assert set(completed.values()) == {1}
    assert completed.keys() <= {each["task"] for each in shell.notes("end")}
    return grants
