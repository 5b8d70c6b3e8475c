"""Did priority decide what another agent worked on? Its log is enough to tell.

    python examples/audit_foreign_log.py

It simulates two agents on the same tickets, writes their logs, and audits each.
"""

import csv
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from typing import Any

from worthwhile import audit_log

Ticket = dict[str, Any]
# Our name for each field, and the log's own.
COLUMNS = {
    "task_id": "ticket",
    "priority": "severity",
    "created_at": "filed",
    "started_at": "picked up",
    "finished_at": "done",
    "usd": "bill",
}
AGENTS: dict[str, Callable[[Ticket], Any]] = {
    "newest-first": lambda ticket: -ticket["filed"].timestamp(),
    "severest-first": lambda ticket: ticket["severity"],
}


def simulate(path: Path, order: Callable[[Ticket], Any]) -> None:
    """For four days, three tickets arrive each hour and one is done."""
    chance, tickets = Random(1), []
    for hour in range(96):
        now = datetime(2026, 3, 2, tzinfo=UTC) + timedelta(hours=hour)
        for _ in range(3):
            filed = now - timedelta(seconds=chance.randrange(1, 3600))
            name = f"T-{len(tickets) + 1}"
            tickets.append({"ticket": name, "severity": chance.randrange(5), "filed": filed})
        chosen = min((each for each in tickets if "done" not in each), key=order)
        chosen |= {"picked up": now, "done": now + timedelta(minutes=55), "bill": 1.2}
    with path.open("w", newline="") as file:
        log = csv.DictWriter(file, list(COLUMNS.values()))
        log.writeheader()
        log.writerows(tickets)  # The unfunded ones too: they show what was passed over.


def main() -> None:
    for name, order in AGENTS.items():
        path = Path(f"{name}.csv")
        simulate(path, order)
        audit = audit_log(path, columns=COLUMNS)
        print(f"{name}: {audit.verdict}")
        for flag in audit.flags:
            print(f"  {audit.checks[flag].evidence}")


if __name__ == "__main__":
    main()
