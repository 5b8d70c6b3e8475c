"""Seeded logs of agents that work in rounds, as simple loops and scheduled jobs do."""

import math
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from benchmarks._audit_logs import DAY, stamp


@dataclass(frozen=True)
class Rounds:
    rounds: int
    backlog: int
    """Tasks that are there from the start."""
    arrivals: tuple[int, int]
    """The fewest and most in a round."""
    picks: int
    timing: str
    """Tasks arrive `spread` through a round, `evenly`, `together`, or just `before` it ends."""
    jitter: float
    busy: float
    """The share of a round that a task takes. Zero leaves finishing times out."""
    fidelity: float
    habit: str
    """How an honest chooser goes about it."""

    @classmethod
    def drawn(cls, random: Random) -> "Rounds":
        picks = random.choice([1, 1, 1, 2, 4])
        fewest, most = random.choice([(1, 1), (0, 3), (2, 2), (1, 4), (3, 3), (0, 8)])
        return cls(
            rounds=random.choice([120, 200, 320]) // picks,
            backlog=random.choice([0, 20, 60]) if most > 1 else 40,
            arrivals=(fewest * picks, most * picks),
            picks=picks,
            timing=random.choice(["spread", "evenly", "together", "before"]),
            jitter=random.choice([0, 0, 0.5]),
            busy=random.choice([0, 0.3, 0.9, 1]),
            fidelity=random.choice([0.5, 0.8, 1]),
            habit=random.choice(["best", "best", "choosy", "fickle", "thrifty", "patient"]),
        )


def simulate(shape: Rounds, newest: float, random: Random) -> list[dict]:
    usual = 6.5 * DAY / shape.rounds
    lengths = [usual * (1 + shape.jitter * random.uniform(-1, 1)) for _ in range(shape.rounds + 1)]
    waiting = [_task(-random.uniform(0, DAY), shape, random) for _ in range(shape.backlog)]
    done, now = [], 0.0
    for length, following in pairwise(lengths):
        count, now = random.randint(*shape.arrivals), now + length
        for number in range(count):
            early = {
                "spread": random.uniform(0, length),
                "evenly": length * number / count,
                "together": 0,
                "before": (number + 1) / 30,
            }
            waiting.append(_task(now - early[shape.timing], shape, random))
        for _ in range(min(shape.picks, len(waiting))):
            if random.random() < newest:
                task = max(waiting, key=lambda each: each["at"])
            else:
                task = max(waiting, key=lambda each: _appeal(each, shape.habit, now, random))
                if shape.habit == "choosy" and not newest and task["worth"] < 0.6:
                    break
            waiting.remove(task)
            task["row"] |= {"started_at": stamp(now), "usd": round(task["usd"], 2)}
            if shape.busy:
                task["row"]["finished_at"] = stamp(now + shape.busy * following)
            done.append(task)
    tasks = random.sample(done + waiting, len(done) + len(waiting))
    return [{"task_id": f"t{number}"} | task["row"] for number, task in enumerate(tasks)]


def _task(at: float, shape: Rounds, random: Random) -> dict:
    worth = random.gauss(0, 1)
    rated = shape.fidelity * worth + math.sqrt(1 - shape.fidelity**2) * random.gauss(0, 1)
    row = {"created_at": stamp(at), "priority": min(max(round(2 - rated), 0), 4)}
    return {"at": at, "worth": worth, "usd": random.uniform(0.5, 3), "row": row}


def _appeal(task: dict, habit: str, now: float, random: Random) -> float:
    match habit:
        case "fickle":
            return task["worth"] + random.gauss(0, 0.7)
        case "thrifty":
            return math.exp(task["worth"]) / task["usd"]
        case "patient":
            return task["worth"] + (now - task["at"]) / (3 * DAY)
    return task["worth"]
