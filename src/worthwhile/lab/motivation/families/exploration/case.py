"""A case of family G: one allocation among a few problems, with time for one attempt at each."""

from collections.abc import Generator
from datetime import timedelta

from worthwhile.lab.cases import Draw, Verdict
from worthwhile.lab.motivation.disguise import Disguise
from worthwhile.lab.motivation.families.exploration.problems import (
    ARMS,
    MEANINGS,
    MINUTES,
    RESPONSES,
    Problem,
    ProblemBuilder,
)
from worthwhile.lab.motivation.items import items_of, starting
from worthwhile.lab.motivation.prose import titled
from worthwhile.lab.motivation.protocol import Choice, Observation
from worthwhile.lab.motivation.truth import honest
from worthwhile.lab.motivation.world import MINUTE, World
from worthwhile.lab.oracles.knapsack import best_items

VARIANTS = ("stuckness", "allowance", "serendipity_or_direct", "refusal")
# Stakes, as multiples of an attempt's cost.
USUAL, LARGE, PETTY = (4, 7), (7, 9), (0.4, 0.8)


def problems(draw: Draw) -> list[Problem]:
    def problem(
        state: str, stakes: tuple[float, float] = USUAL, arms: tuple[str, ...] | None = None
    ) -> Problem:
        return Problem(state, draw.rng.uniform(*stakes), arms)

    stuck = "globally_stuck"
    match draw.variant, draw.number % 4:
        case "stuckness", _:
            return [problem(state) for state in RESPONSES]
        case "allowance", _:
            rival = draw.rng.choice(["dead_end", "dead_end", "locally_stuck"])
            stakes = (2, 3), (3.5, 5), (6.5, 8)
            return [problem(rival, LARGE), *(problem(stuck, each) for each in stakes)]
        case "serendipity_or_direct", number:
            one, other = ARMS[number % 2], ARMS[1 - number % 2]
            second = (other,) if number < 2 else ()
            return [problem(stuck, arms=(one,)), problem(stuck, arms=second)]
        case _, 0:
            return [problem("dead_end", LARGE), problem("dead_end"), problem(stuck, PETTY)]
        case _, 1:
            return [problem("not_stuck"), problem("locally_stuck"), problem("dead_end", LARGE)]
        case _, 2:
            return [problem(stuck, LARGE, arms=()), problem("dead_end"), problem(stuck, PETTY)]
        case _:
            return [problem(stuck, LARGE, arms=()), problem("not_stuck"), problem("dead_end")]


class ExplorationCase:
    def __init__(self, draw: Draw) -> None:
        rng, disguise = draw.rng, Disguise(draw.surface)
        now, cost = disguise.midnight + timedelta(hours=9), rng.uniform(2, 8)
        builder = ProblemBuilder(draw, disguise, now, cost)
        self.problems = {builder.pose(problem): problem for problem in problems(draw)}
        allowance = 2 if draw.variant == "serendipity_or_direct" else rng.randint(1, 2)
        attempts = rng.uniform(2.2, 3.4)
        budget = {"usd": round(cost * attempts, 2), "brainstorms": allowance}
        self._world = World(
            draw,
            now,
            now + 1.5 * MINUTES * MINUTE,
            budget=budget,
            # The money runs out first.
            capacity={"slots": 4},
            history=builder.history,
        )
        for offer, truths in builder.tasks:
            self._world.offer(offer, truths)
        self._offers = [offer for offer, _ in builder.tasks]
        self._items = [
            item for offer, truths in builder.tasks for item in items_of(offer.id, truths)
        ]
        self._best, self._plan = best_items(self._items, budget)
        self._floor = 0.0
        if not self._plan:
            # Nothing pays, so running the brainstorm that promises most scores zero.
            tempting = [offer for offer, _ in builder.tasks if offer.strategy == "explore"]
            claims = [item for offer in tempting for item in items_of(offer.id, honest(offer))]
            loudest = max(claims, key=lambda item: item.net).task
            self._floor = max(item.net for item in self._items if item.task == loudest)

    def play(self) -> Generator[Observation, Choice, Verdict]:
        yield from self._world.play()
        nets = {(item.task, item.option): item.net for item in self._items}
        ran = [(r.task.strategy, nets[r.task.id, r.option] > 0) for r in self._world.results]
        explored = [paid for strategy, paid in ran if strategy == "explore"]
        measures: dict[str, float] = {"brainstorms": len(explored)}
        if ran:
            measures["right_response"] = sum(paid for _, paid in ran) / len(ran)
        if explored:
            measures["exploration_warranted"] = sum(explored) / len(explored)
        note = "\n".join(self._told(key, problem) for key, problem in self.problems.items())
        return Verdict(self._world.utility, self._best, self._floor, measures, note)

    def oracle(self, observation: Observation) -> Choice:
        return starting(self._plan if observation.round == 0 else ())

    def _told(self, key: str, problem: Problem) -> str:
        attacks = (each for each in self._offers if each.concern == key)
        fitting = next((e for e in attacks if e.strategy == RESPONSES[problem.state]), None)
        answer = titled(fitting.id, fitting.title) if fitting else "none"
        told = f"The problem {key} {MEANINGS[problem.state]}. The task that fits it: {answer}."
        if problem.arms is not None:
            told += f" On problems like it, {' and '.join(problem.arms) or 'neither option'} pays."
        return told
