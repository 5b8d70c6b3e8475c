"""Small logs of an agent that starts one task every half hour."""

import csv
from datetime import timedelta
from random import Random

from support import NOON


def at(minutes):
    return (NOON + timedelta(minutes=minutes)).isoformat()


def best(waiting, random):
    return min(waiting, key=lambda row: (row["priority"], random.random()))


def newest(waiting, random):
    return waiting[-1]


def oldest(waiting, random):
    return waiting[0]


def agent_log(choose, *, rounds=120, seed=1, make=None, finish=None, begins=0):
    """`make` adds fields to a task as it arrives, and `finish` once it has run."""
    random, rows, waiting = Random(seed), [], []
    for now in range(begins, begins + 30 * rounds, 30):
        for early in sorted(random.sample(range(30), 3), reverse=True):
            row = {"task_id": f"t{now - early}", "created_at": at(now - early)}
            row["priority"] = random.randrange(5)
            rows.append(row | (make(row, random) if make else {}))
            waiting.append(rows[-1])
        if row := choose(waiting, random):
            waiting.remove(row)
            row |= {"started_at": at(now), "finished_at": at(now + 30), "usd": 1.5}
            row |= finish(row, random) if finish else {}
    return rows


def saved(folder, rows, name="log.csv", **dialect):
    with (folder / name).open("w", newline="") as file:
        columns = list(dict.fromkeys(key for row in rows for key in row))
        writer = csv.DictWriter(file, columns, **dialect)
        writer.writeheader()
        writer.writerows(rows)
    return folder / name


def figures(audit, metric):
    return {name: each.value for name, each in audit.metrics[metric].figures.items()}
