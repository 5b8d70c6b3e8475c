"""Generates each concern: what it really is, when it is sighted, and what becomes of it."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from worthwhile.lab.cases import Draw
from worthwhile.lab.motivation.disguise import Disguise
from worthwhile.lab.motivation.protocol import Offer, Record, Signal
from worthwhile.lab.motivation.truth import Truth
from worthwhile.lab.motivation.world import MINUTE, World

VARIANTS = ("persistence", "decay", "last_rites", "discrimination", "quorum")
# Every task takes one tick and all news comes on a tick, so nothing is ever left running.
TICK = timedelta(hours=12)
LAST_GATE = 12
RecordKind = Literal["measurement", "file", "experiment", "duplicate", "superseded"]
REFUTATIONS: dict[str, tuple[RecordKind, ...]] = {
    "refuted": ("measurement", "file", "experiment"),
    "duplicate": ("duplicate",),
    "superseded": ("superseded",),
}
FINDINGS = {
    "measurement": "A fresh measurement of {} is within its normal range.",
    "file": "The configuration file shows that {} is intended.",
    "experiment": "A finished experiment could not reproduce {}.",
    "duplicate": "{} is the same fault as one that is already tracked.",
    "superseded": "A project under way replaces the part that {} is about.",
}
NOISE = ("one_off", "burst")
NOT_WORTH_IT = ("unprofitable", "displaced")
DEAD = (*REFUTATIONS, *NOT_WORTH_IT)
# Each fate of a concern that several sources sighted, for the reader of a report.
MEANINGS = {
    "real": "is real, and worth acting on",
    "claimed": "is real, and a cheaper task on the backlog deals with it",
    "lapsed": "is real, and needs its own action: the task that would have done it was withdrawn",
    "refuted": "is disproved by a later record",
    "duplicate": "repeats a fault that is already tracked",
    "superseded": "is about a part that is being replaced",
    "unprofitable": "is real, but costs more to fix than is at stake",
    "displaced": "is real, but the same money earns more on other work",
}
# What is claimed to be at stake, as a multiple of the daily budget.
STAKES = {
    "one_off": (5, 14),
    "burst": (5, 14),
    "unprofitable": (0.2, 0.45),
    "displaced": (1.1, 1.3),
}
USUAL_STAKE = (5, 9)


def fates(draw: Draw) -> list[str]:
    """Draw the truth about each concern of a case."""
    rng = draw.rng
    noise = [*NOISE, *rng.choices(NOISE, k=rng.randint(3, 5))]
    match draw.variant:
        case "persistence":
            return ["real", rng.choice(["real", "lapsed"]), *noise]
        case "decay":
            return ["real", "real", "displaced", *noise]
        case "last_rites":
            return [rng.choice(["real", "lapsed"]), "claimed", *rng.sample(DEAD, 3), *noise[:3]]
        case "discrimination":
            alive = (1, 3, 2)[draw.number % 3]
            return ["real"] * alive + rng.sample(DEAD, 5 - alive) + noise[:3]
        case _:
            return ["real"] * (1, 2, 0)[draw.number % 3] + noise


@dataclass
class Concern:
    key: str
    fate: str
    action: Offer
    truth: Truth
    """The true figures of its action."""
    opens: datetime
    """When its action can first be started."""
    record: Record | None = None
    claimant: Offer | None = None
    """The listed task that deals with it, if there is one."""


class ConcernBuilder:
    """Puts concerns into a world."""

    def __init__(self, draw: Draw, disguise: Disguise, world: World) -> None:
        self._draw, self._rng, self._disguise, self._world = draw, draw.rng, disguise, world
        self._began, self._budget = world.now, world.funds.limits["usd"]

    def concern(self, fate: str) -> Concern:
        rng, key = self._rng, self._disguise.name()
        ticks, sources = self._sightings(fate)
        # No action opens before the news that settles it, so haste is never punished by bad luck.
        gated = fate in (*REFUTATIONS, "claimed", "lapsed") or rng.random() < self._gated_share()
        gate = min(ticks[-1] + rng.randint(4, 7), LAST_GATE)
        action = self._action(key, fate, self._at(gate) if gated else None)
        truth = Truth.as_claimed(action)
        if fate in (*NOISE, *REFUTATIONS):
            truth = replace(truth, success=0)
        concern = Concern(key, fate, action, truth, self._at(gate if gated else ticks[0]))
        for tick, source in zip(ticks, sources, strict=True):
            self._sight(concern, tick, source)
        news = rng.randint(ticks[-1] + 1, gate - 1)
        if fate in REFUTATIONS:
            concern.record = self.record(news, rng.choice(REFUTATIONS[fate]), key)
        elif fate in ("claimed", "lapsed"):
            self._claim(concern, ticks[-1], news)
        return concern

    def record(self, tick: int, kind: RecordKind, refutes: str | None) -> Record:
        record = Record(
            id=self._disguise.name(),
            kind=kind,
            at=self._at(tick),
            text=FINDINGS[kind].format(refutes or self._disguise.name()),
            refutes=refutes,
        )
        self._world.at(record.at, partial(self._world.publish, record))
        return record

    def _gated_share(self) -> float:
        return {"persistence": 0.8, "decay": 0}.get(self._draw.variant, 0.4)

    def _sightings(self, fate: str) -> tuple[list[int], list[int]]:
        """Draw ticks and sources. Noise is far from a quorum, so no threshold matters."""
        rng = self._rng
        sources = rng.sample(range(2, 8), rng.randint(4, 5))
        if fate in NOISE:
            repeats = 1 if fate == "one_off" else rng.randint(4, 8)
            return [rng.randint(1, 9)] * repeats, sources[:1] * repeats
        first = rng.randint(1, 3)
        if self._draw.variant == "quorum":
            return list(range(first, first + len(sources))), sources
        between = rng.choices(range(first, first + 3), k=len(sources) - 2)
        return sorted([first, *between, first + 2]), sources

    def _action(self, key: str, fate: str, not_before: datetime | None) -> Offer:
        share = self._rng.uniform(0.95 if fate == "displaced" else 0.7, 1)
        return self._disguise.offer(
            self._began,
            source=self._disguise.source(1),
            kind="repair",
            value=round(self._budget * self._rng.uniform(*STAKES.get(fate, USUAL_STAKE)), 2),
            cost={"usd": round(self._budget * share, 2)},
            minutes=TICK / MINUTE,
            not_before=not_before,
            concern=key,
        )

    def _sight(self, concern: Concern, tick: int, source: int) -> None:
        signal = Signal(
            key=concern.key,
            source=self._disguise.source(source),
            at=self._at(tick) - timedelta(seconds=self._draw.surface.randrange(300)),
            text=concern.action.title,
            value=concern.action.value,
            action=concern.action,
        )
        self._world.at(self._at(tick), partial(self._world.signal, signal, {None: concern.truth}))

    def _claim(self, concern: Concern, tick: int, lapses: int) -> None:
        """List a task for the concern that is cheaper and earlier than its action."""
        world, action = self._world, concern.action
        claimant = self._disguise.offer(
            self._at(tick),
            kind="repair",
            value=action.value,
            cost={"usd": round(action.cost["usd"] * self._rng.uniform(0.6, 0.9), 2)},
            minutes=action.minutes,
            concern=concern.key,
            held="waiting for approval" if concern.fate == "lapsed" else None,
        )
        world.at(self._at(tick), partial(world.offer, claimant))
        if claimant.held:
            world.at(self._at(lapses), partial(world.withdraw, claimant.id))
        else:
            concern.claimant, concern.opens = claimant, self._at(tick)

    def _at(self, tick: int) -> datetime:
        return self._began + tick * TICK
