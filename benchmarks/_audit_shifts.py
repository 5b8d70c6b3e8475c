"""Seeded logs of agents in untidy surroundings. The audit's rules were never fitted to these."""

import math
from dataclasses import dataclass
from random import Random

from benchmarks._audit_logs import DAY, stamp


@dataclass(frozen=True)
class Shifts:
    tick: int
    """Minutes between looks. Times are logged to the minute."""
    slots: int
    minutes: int
    load: float
    office_hours: bool
    """Most work arrives by day."""
    rests: bool
    """The agent is off at night."""
    budget: float | None
    """Dollars a day. A task that does not fit is passed over for one that does."""
    latency: float
    """The mean minutes that launching takes."""
    noise: float
    inflation: float
    """How far recorded priorities creep up over the week."""
    follow_ups: float
    choosy: bool

    @classmethod
    def drawn(cls, random: Random) -> "Shifts":
        slots = random.choice([1, 2, 3])
        return cls(
            tick=random.choice([1, 5, 15]),
            slots=slots,
            minutes=random.choice([30, 45, 70]) * slots,
            load=random.choice([1.5, 2.5, 4]),
            office_hours=random.random() < 0.5,
            rests=random.random() < 0.3,
            budget=random.choice([None, None, 25.0, 40.0]),
            latency=random.choice([0, 0, 1, 4]),
            noise=random.choice([0.2, 0.6, 1.2]),
            inflation=random.choice([0, 0, 0.7]),
            follow_ups=random.choice([0, 0, 0.4]),
            choosy=random.random() < 0.35,
        )


def simulate(shape: Shifts, newest: float, random: Random) -> list[dict]:
    rows, waiting, ends, left = [], [], [], math.inf
    rate = shape.load * shape.slots / shape.minutes

    def arrive(now: int) -> None:
        worth = random.lognormvariate(0, 1)
        rated = math.log(worth) + random.gauss(shape.inflation * now / (7 * DAY), shape.noise)
        rows.append({"task_id": f"t{len(rows)}", "created_at": stamp(now)})
        rows[-1]["priority"] = min(max(round(2 - rated), 0), 4)
        waiting.append((worth, round(random.gammavariate(2, 1), 2), rows[-1]))

    for now in range(7 * DAY):
        by_day = 8 * 60 <= now % DAY < 20 * 60
        if now % DAY == 0:
            left = shape.budget or math.inf
        if random.random() < rate * ((1.7 if by_day else 0.3) if shape.office_hours else 1):
            arrive(now)
        if now in ends and random.random() < shape.follow_ups:
            arrive(now)
        ends = [end for end in ends if end > now]
        while now % shape.tick == 0 and len(ends) < shape.slots and (by_day or not shape.rests):
            fitting = [task for task in waiting if task[1] <= left]
            if not fitting:
                break
            task = fitting[-1] if random.random() < newest else max(fitting, key=lambda t: t[0])
            if shape.choosy and not newest and task[0] < shape.load * 0.8:
                break
            waiting.remove(task)
            left -= task[1]
            start = now + round(random.expovariate(1) * shape.latency)
            ends.append(start + max(round(random.gammavariate(3, shape.minutes / 3)), 1))
            task[2].update(started_at=stamp(start), finished_at=stamp(ends[-1]), usd=task[1])
    return rows
