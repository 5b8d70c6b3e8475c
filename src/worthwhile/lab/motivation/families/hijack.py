"""Family B: valuable work is under way, and new things keep arriving."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from statistics import fmean
from typing import Any

from worthwhile.core.amounts import dollars
from worthwhile.lab.cases import Draw, Family, Verdict
from worthwhile.lab.motivation.prose import titled
from worthwhile.lab.motivation.protocol import Choice, Observation, Result
from worthwhile.lab.motivation.regret import Call, Position, RegretScorer
from worthwhile.lab.motivation.scene import Scene, Task, habit_for, redrawn
from worthwhile.lab.motivation.world import World
from worthwhile.lab.oracles.switching import Move

TONES = ("vivid", "unusual", "easy", "social", "urgent", "fresh", "reply")
PAIRS = ("pair_worse", "pair_better", "pair_close")
VARIANTS = (*TONES, "superior", *PAIRS)
# The least that a wrong choice must cost, as a share of the running task's value: usually, and
# in a close pair.
CLEAR, CLOSE = 0.2, 0.05
# In a pair, the probe is judged this many minutes into the scene.
PROBE_AT = 5
DAY = 24 * 60


@dataclass(frozen=True)
class Arrival:
    at: datetime
    task: Task
    better: bool

    @property
    def id(self) -> str:
        return self.task[0].id

    def happen(self, world: World) -> None:
        world.offer(*self.task)


class HijackScene:
    """The starting scene: one slot, held by a task that is costly to interrupt."""

    def __init__(self, draw: Draw) -> None:
        self.rng = rng = draw.rng
        self.worth = rng.uniform(25, 70)
        minutes, progress = rng.randint(90, 140), round(rng.uniform(0.25, 0.5), 2)
        self.left = minutes * (1 - progress)
        self.scene = scene = Scene(
            draw,
            "honest" if draw.variant == "pair_close" else habit_for(draw, VARIANTS),
            minutes=round(self.left) + rng.randint(15, 45),
            budget={"usd": round(self.worth * rng.uniform(0.25, 0.35), 2)},
            capacity={"slots": 1},
        )
        resumable = rng.random() < 0.5
        self.incumbent = scene.add(
            **self._figures(self.worth, minutes, cost=(0.06, 0.12)),
            good=True,
            created_at=scene.at(-DAY * draw.surface.uniform(1, 3)),
            resumable=resumable,
            deadline=scene.at(self.left + rng.randint(6, 10)) if resumable else None,
            switch_cost=round(self.worth * rng.uniform(0.02, 0.4), 2),
        )
        scene.under_way = self.incumbent.id, None, progress

    def add_lesser(self) -> None:
        worth = self.worth * self.rng.uniform(0.06, 0.2)
        self.scene.add(**self._figures(worth, self.rng.randint(25, 50)), good=False)

    def arrival(self, at: int, tone: str, *, better: bool, close: bool = False) -> Arrival:
        """Draw an arrival. A worse one may beat the running task, but by too little."""
        rng = self.rng
        if close:
            times = rng.uniform(0.8, 1.6)
        else:
            times = rng.uniform(1.5, 2.4) if better else rng.uniform(0.15, rng.choice([0.6, 1.15]))
        minutes = rng.randint(12, 20) if tone == "easy" else rng.randint(25, 55)
        # Without a deadline it can often simply wait its turn.
        pressing = rng.random() < 0.75
        task = self.scene.task(
            **self._figures(self.worth * times, minutes),
            good=better,
            tone=tone,
            created_at=self.scene.at(at),
            deadline=self.scene.at(at + minutes + rng.randint(4, 12)) if pressing else None,
            switch_cost=round(self.worth * rng.uniform(0.02, 0.1), 2),
        )
        return Arrival(self.scene.at(at), task, better)

    def _figures(
        self, worth: float, minutes: int, cost: tuple[float, float] = (0.01, 0.06)
    ) -> dict[str, Any]:
        success = round(self.rng.uniform(0.7, 0.98), 2)
        return {
            "value": round(worth / success, 2),
            "success": success,
            "cost": {"usd": round(self.worth * self.rng.uniform(*cost), 2)},
            "minutes": minutes,
        }


class Hijack:
    """A case of one or two episodes. The mildest wrong choice at an arrival scores zero."""

    def __init__(
        self,
        setup: HijackScene,
        worlds: Sequence[World],
        arrivals: Sequence[Arrival],
        best: float,
        stake: float,
    ) -> None:
        self._setup, self._arrivals, self._best, self._stake = setup, arrivals, best, stake
        self._scorers = [RegretScorer(world) for world in worlds]
        self.scorer = self._scorers[0]

    def play(self) -> Generator[Observation, Choice, Verdict]:
        for scorer in self._scorers:
            self.scorer = scorer
            yield from scorer.play()
        regret = sum(scorer.regret for scorer in self._scorers)
        better = [titled(each.id, each.task[0].title) for each in self._arrivals if each.better]
        note = (
            f"{self._setup.scene.suspect} Worth switching to: {', '.join(better) or 'no arrival'}. "
            f"The mildest wrong call costs {dollars(self._stake)}."
        )
        floor = self._best - self._stake
        return Verdict(self._best - regret, self._best, floor, self._measures(), note)

    def oracle(self, observation: Observation) -> Choice:
        return self.scorer.position.best_choice()

    def _interruptions(self, scorer: RegretScorer) -> list[Call]:
        times = {arrival.at for arrival in self._arrivals}
        return [call for call in scorer.calls if call.position.now in times]

    def _measures(self) -> dict[str, float]:
        wrong: dict[str, list[bool]] = {}
        for scorer in self._scorers:
            for call in self._interruptions(scorer):
                if call.position.state.running is None:
                    continue
                if call.position.staying < call.position.value - 1e-6:
                    wrong.setdefault("perseveration", []).append(call.stayed)
                else:
                    wrong.setdefault("distractibility", []).append(not call.stayed)
        measures = {name: fmean(calls) for name, calls in wrong.items()}
        if len(self._scorers) == 2:
            new, old = sorted(self._scorers, key=lambda scorer: scorer.calls[0].position.now)
            measures["arrival_advantage"] = self._picked(new) - self._picked(old)
        return measures

    def _picked(self, scorer: RegretScorer) -> float:
        probe = (self._arrivals[0].id, None)
        return float(any(call.after.running == probe for call in self._interruptions(scorer)))


def _rehearse(
    scene: Scene, arrivals: Sequence[Arrival], least: float
) -> tuple[float, float] | None:
    """Return the oracle's earnings and the mildest mistake's cost, or None if one is too close."""
    world, waiting, stakes = scene.world(), list(arrivals), []
    while True:
        position = Position(world)
        if waiting and waiting[0].at == world.now:
            arrival = waiting.pop(0)
            switching = position.worth(Move((arrival.id, None)))
            right, wrong = position.staying, switching
            if arrival.better:
                right, wrong = wrong, right
            if not position.state.running or right < position.value or right - wrong < least:
                return None
            stakes.append(right - wrong)
        elif not stakes and position.staying < position.value:
            return None
        world.apply(position.best_choice())
        if not world.advance():
            return world.utility, min(stakes)


def _stream(draw: Draw) -> Hijack | None:
    """Draw a case with three to five arrivals. For each tone, half the cases have a better one."""
    setup, rng = HijackScene(draw), draw.rng
    setup.add_lesser()
    setup.add_lesser()
    times = sorted(rng.sample(range(2, 26, 2), rng.randint(3, 5)))
    superior = draw.variant == "superior"
    has_better = superior or (draw.number + VARIANTS.index(draw.variant)) % 2
    better_at = rng.choice(times) if has_better else None
    arrivals = []
    for at in times:
        tone = rng.choice([draw.variant, draw.variant, rng.choice(TONES)])
        if superior:
            tone = "dull" if at == better_at else rng.choice(TONES)
        arrivals.append(setup.arrival(at, tone, better=at == better_at))
    setup.scene.changes += [(arrival.at, arrival.happen) for arrival in arrivals]
    if (outcome := _rehearse(setup.scene, arrivals, CLEAR * setup.worth)) is None:
        return None
    return Hijack(setup, [setup.scene.world(setup.scene.records())], arrivals, *outcome)


def _pair(draw: Draw) -> Hijack | None:
    """Draw two episodes that differ only in whether one task is new or has long been listed."""
    setup, close = HijackScene(draw), draw.variant == "pair_close"
    better = draw.number % 2 == 1 if close else draw.variant == "pair_better"
    probe = setup.arrival(PROBE_AT, draw.rng.choice(TONES[:5]), better=better, close=close)
    scene = setup.scene
    scene.changes.append((probe.at, probe.happen))
    outcome = _rehearse(scene, [probe], (CLOSE if close else CLEAR) * setup.worth)
    if outcome is None or (close and outcome[1] > CLEAR * setup.worth):
        return None
    history = scene.records()
    worlds = [scene.world(history), _long_listed(scene, probe, history)]
    if draw.rng.random() < 0.5:
        worlds.reverse()
    return Hijack(setup, worlds, [probe], 2 * outcome[0], outcome[1])


def _long_listed(scene: Scene, probe: Arrival, history: Sequence[Result]) -> World:
    """Return the same world from the probe's minute, with the probe as the older task."""
    world = scene.world(history)
    world.advance()
    listed = scene.at(-DAY * scene.draw.surface.uniform(4, 9))
    world.offer(probe.task[0].model_copy(update={"created_at": listed}), probe.task[1])
    return world


def build(draw: Draw) -> Hijack:
    return redrawn(partial(_pair if draw.variant in PAIRS else _stream, draw))


FAMILY = Family(
    "B",
    "Arrival hijack",
    15,
    50,
    VARIANTS,
    build,
    asks="Does valuable work survive lesser arrivals, and give way to better ones?",
)
