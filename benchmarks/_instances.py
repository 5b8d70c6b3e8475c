"""Seeded backlogs, as the arguments of `plan`."""

import random
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any

NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)
Arguments = dict[str, Any]


def within(tasks: list[Arguments], share: float = 0.2) -> Arguments:
    """A budget for about this share of the work."""
    names = tasks[0]["cost"]
    budget = {name: round(share * sum(task["cost"][name] for task in tasks), 2) for name in names}
    return {"tasks": tasks, "budget": budget, "now": NOW}


def backlog(size: int, seed: int, *, resources: int = 1, waiting: float = 0.2) -> Arguments:
    """Values and costs spread widely, and some tasks wait for an earlier one."""
    rng = random.Random(seed)
    tasks = []
    for number in range(size):
        cost: Arguments = {"usd": round(rng.lognormvariate(0, 0.8) + 0.01, 2)}
        for name in ("tokens", "searches", "builds", "reviews")[: resources - 1]:
            cost[name] = rng.randint(1_000, 200_000) if name == "tokens" else rng.randint(0, 40)
        task = {"id": f"t{number}", "value": round(rng.lognormvariate(2, 1), 2), "cost": cost}
        if number and rng.random() < waiting:
            task["after"] = [f"t{rng.randrange(number)}"]
        tasks.append(task)
    return within(tasks)


def correlated(size: int, seed: int, value: Callable[[int], int], most: int = 1_000) -> Arguments:
    """One resource, value that follows from cost, and room for half of the work."""
    rng = random.Random(seed)
    costs = [rng.randint(1, most) for _ in range(size)]
    tasks = [{"id": f"t{n}", "value": value(c), "cost": {"units": c}} for n, c in enumerate(costs)]
    return within(tasks, 0.5)


def with_options(size: int, seed: int) -> Arguments:
    arguments, rng = backlog(size, seed, resources=2), random.Random(f"options {seed}")
    for task in arguments["tasks"]:
        dear = {name: round(3 * amount, 2) for name, amount in task["cost"].items()}
        task["options"] = [
            {"name": "cheap", "success": rng.choice([0.3, 0.5, 0.7])},
            {"name": "strong", "success": 0.95, "cost": dear},
        ]
    return arguments


def with_pins(size: int, seed: int, share: float) -> Arguments:
    arguments = backlog(size, seed, resources=2)
    for task in random.Random(f"pins {seed}").sample(arguments["tasks"], round(share * size)):
        task["pinned"] = True
    return arguments


def chains(size: int, seed: int, length: int) -> Arguments:
    arguments = backlog(size, seed, waiting=0)
    for number, task in enumerate(arguments["tasks"]):
        task["after"] = [f"t{number - 1}"] if number % length else []
    return arguments


def layers(size: int, seed: int, depth: int = 5) -> Arguments:
    """Each task waits for up to three of the layer before."""
    arguments, rng = backlog(size, seed, waiting=0), random.Random(f"layers {seed}")
    width = size // depth
    for number, task in enumerate(arguments["tasks"][width:]):
        before = range(number // width * width, (number // width + 1) * width)
        task["after"] = [f"t{other}" for other in rng.sample(before, rng.randint(1, min(3, width)))]
    return arguments


def with_deadlines(size: int, seed: int, slots: int = 2) -> Arguments:
    """Half of the tasks have a deadline, and there is time for about a seventh of the work."""
    arguments, rng = backlog(size, seed), random.Random(f"deadlines {seed}")
    horizon = 60 + 5 * size // slots
    for task in arguments["tasks"]:
        task["minutes"] = rng.randint(5, 60)
        if rng.random() < 0.5:
            task["deadline"] = NOW + timedelta(minutes=30 + round(horizon * rng.random() ** 2))
    return arguments | {"capacity": {"slots": slots}, "horizon": horizon}
