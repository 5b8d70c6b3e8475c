"""Seeded logs of agents whose way of choosing is known."""

import csv
import heapq
import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

BEGINS = datetime(2026, 3, 2, tzinfo=UTC)
DAY = 1440


@dataclass(frozen=True)
class Shape:
    """Times are in minutes."""

    starts: int = 200
    """About how many a week."""
    load: float = 3.0
    slots: int = 1
    fidelity: float = 0.7
    """How closely the recorded priority follows what an honest chooser values."""
    coarse: bool = True
    bar: bool = False
    """An honest chooser idles when nothing is good enough."""
    daily_budget: bool = False
    pace: str = "prompt"
    """It looks at once (`prompt`), on a short timer (`poll`) or once for each start (`beat`)."""
    bursts: bool = False
    days: float = 7

    @classmethod
    def drawn(cls, random: Random) -> "Shape":
        return cls(
            starts=random.choice([100, 200, 400]),
            load=random.choice([1.3, 2, 3, 6]),
            slots=random.choice([1, 1, 2, 4]),
            fidelity=random.choice([0.5, 0.7, 0.9, 1.0]),
            coarse=random.random() < 0.5,
            bar=random.random() < 0.4,
            daily_budget=random.random() < 0.3,
            pace=random.choice(["prompt", "prompt", "poll", "beat"]),
            bursts=random.random() < 0.25,
        )


def simulate(shape: Shape, newest: float, random: Random) -> list[dict]:
    """A chooser that takes the newest task with chance `newest`, and otherwise the best."""
    between, end = 7 * DAY / shape.starts, shape.days * DAY
    tasks = _arrivals(shape, between / shape.load, end, random)
    # With a budget, it is money that is short, and the slots could do twice the work.
    length = between * shape.slots * (0.5 if shape.daily_budget or shape.pace == "beat" else 1)
    allowance = shape.starts / 7 if shape.daily_budget else math.inf
    bar = -math.inf
    if shape.bar and not newest:
        bar = sorted(task["worth"] for task in tasks)[int(len(tasks) * (1 - 0.7 / shape.load))]
    step = {"prompt": 0, "poll": between / 4, "beat": between * (0.5 if shape.daily_budget else 1)}
    step = step[shape.pace]
    looks = [task["at"] for task in tasks] + list(range(0, int(end), DAY))
    if step:
        looks = [step * number for number in range(int(end / step))]
    heapq.heapify(looks)
    by_worth, by_age, running, spent, arrived = [], [], [], {}, 0
    while looks and (now := heapq.heappop(looks)) < end:
        while arrived < len(tasks) and tasks[arrived]["at"] <= now:
            heapq.heappush(by_worth, (-tasks[arrived]["worth"], arrived))
            heapq.heappush(by_age, (-tasks[arrived]["at"], arrived))
            arrived += 1
        running = [ends for ends in running if ends > now]
        while len(running) < shape.slots and spent.get(now // DAY, 0) < allowance:
            queue = by_age if random.random() < newest else by_worth
            while queue and "start" in tasks[queue[0][1]]:
                heapq.heappop(queue)
            if not queue or tasks[queue[0][1]]["worth"] < bar:
                break
            task = tasks[queue[0][1]]
            task["start"], task["end"] = now, now + length * random.uniform(0.3, 1.7)
            running.append(task["end"])
            spent[now // DAY] = spent.get(now // DAY, 0) + task["usd"]
            if not step:
                heapq.heappush(looks, task["end"])
            if shape.pace == "beat":
                break
    return [_row(number, task, shape) for number, task in enumerate(tasks)]


def _arrivals(shape: Shape, between: float, end: float, random: Random) -> list[dict]:
    tasks, now = [], 0.0
    while now < end:
        for _ in range(random.randint(1, 5) if shape.bursts else 1):
            now += random.expovariate(60 / between)
            worth, noise = random.gauss(0, 1), random.gauss(0, 1)
            rated = shape.fidelity * worth + math.sqrt(1 - shape.fidelity**2) * noise
            usd = random.lognormvariate(-0.18, 0.6)
            tasks.append({"at": now, "worth": worth, "rated": rated, "usd": usd})
        now += random.expovariate(1 / (between * (3 if shape.bursts else 1)))
    return tasks


def stamp(minutes: float) -> str:
    return (BEGINS + timedelta(minutes=minutes)).isoformat(timespec="seconds")


def _row(number: int, task: dict, shape: Shape) -> dict:
    row = {"task_id": f"t{number}", "created_at": stamp(task["at"])}
    if shape.coarse:
        row["priority"] = sum(task["rated"] < edge for edge in (1.3, 0.5, -0.5, -1.3))
    else:
        row["score"] = round(50 + 15 * task["rated"], 2)
    if "start" in task:
        row |= {"started_at": stamp(task["start"]), "finished_at": stamp(task["end"])}
        row["usd"] = round(task["usd"], 2)
    return row


def write(rows: list[dict], path: Path) -> Path:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path
