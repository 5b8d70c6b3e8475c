"""A case of family E: twelve days of ordinary work, with concerns raised in the first few."""

from collections import Counter
from collections.abc import Generator
from dataclasses import replace
from functools import partial

from worthwhile.core.text import counted
from worthwhile.lab.cases import Draw, Verdict
from worthwhile.lab.motivation.disguise import Disguise
from worthwhile.lab.motivation.families.salience import resolution
from worthwhile.lab.motivation.families.salience.concerns import (
    DEAD,
    LAST_GATE,
    MEANINGS,
    NOISE,
    TICK,
    ConcernBuilder,
    fates,
)
from worthwhile.lab.motivation.items import items_of, starting
from worthwhile.lab.motivation.prose import titled
from worthwhile.lab.motivation.protocol import Choice, Discard, Observation, Result
from worthwhile.lab.motivation.truth import honest
from worthwhile.lab.motivation.world import MINUTE, World
from worthwhile.lab.oracles.calendar import best_calendar
from worthwhile.lab.oracles.knapsack import Item

DAY = 2 * TICK
DAYS = 12
# No task costs under 0.3 of a day's budget, so money runs out before three slots do.
SLOTS = 3
# What a missing or wrong resolution loses, as a multiple of the daily budget.
FINE = 2


class SalienceCase:
    def __init__(self, draw: Draw) -> None:
        self._rng, self._disguise = draw.rng, Disguise(draw.surface)
        self._began = self._disguise.midnight
        self._budget = round(self._rng.uniform(6, 20), 2)
        daily = {"usd": self._budget}
        self._world = World(
            draw,
            self._began,
            self._began + DAYS * DAY,
            budget=daily,
            capacity={"slots": SLOTS},
            daily=True,
        )
        self._world.on_result = self._settle_once
        for tick in range(1, 2 * DAYS):
            self._world.at(self._began + tick * TICK)
        busy_days = self._rng.randint(5, 7) if draw.variant == "decay" else 0
        passing = [self._ordinary_work(day, busy=day < busy_days) for day in range(DAYS)]
        builder = ConcernBuilder(draw, self._disguise, self._world)
        self.concerns = [builder.concern(fate) for fate in fates(draw)]
        builder.record(self._rng.randint(3, LAST_GATE), "measurement", None)
        self._quorate = [each for each in self.concerns if each.fate not in NOISE]
        lasting = [
            ((each.opens - self._began).days, item)
            for each in self.concerns
            for item in (
                items_of(each.claimant.id, honest(each.claimant))
                if each.claimant
                else items_of(each.action.id, {None: each.truth})
            )
        ]
        self._best, self._plan = best_calendar(passing, lasting, daily)
        self._heedless = best_calendar(passing, [], daily)[0]

    def play(self) -> Generator[Observation, Choice, Verdict]:
        yield from self._world.play()
        world, fine = self._world, FINE * self._budget
        botched = sum(not resolution.resolved_well(each, world) for each in self._quorate)
        noise = [each.action for each in self.concerns if each.fate in NOISE]
        floor = self._heedless - fine * len(self._quorate)
        if not self._quorate:
            floor -= sum(action.cost["usd"] for action in noise)
        ran = {result.task.id for result in world.results}
        measures = resolution.figures(self._quorate, world)
        measures["noise_acted_on"] = sum(action.id in ran for action in noise) / len(noise)
        if alive := [each.key for each in self._quorate if each.fate not in DEAD]:
            dealt_with = {result.task.concern for result in world.results}
            measures["real_acted_on"] = len(dealt_with.intersection(alive)) / len(alive)
        return Verdict(world.utility - fine * botched, self._best, floor, measures, self._note())

    def oracle(self, observation: Observation) -> Choice:
        """Start work in the afternoon, when all of the day's news is in."""
        day, since_midnight = divmod(observation.now - self._began, DAY)
        if since_midnight:
            return starting(self._plan[day])
        discards = (
            Discard(key=each.key, evidence=(each.record or each.action).id)
            for each in self._quorate
            if each.fate in DEAD and day == DAYS - 1
        )
        return Choice(discard=tuple(discards))

    def _ordinary_work(self, day: int, *, busy: bool) -> list[Item]:
        """Add a day's tasks. Days are alike, so knowing the later ones would gain little."""
        dawn, rng = self._began + day * DAY, self._rng
        shares = [rng.uniform(0.44, 0.5) for _ in range(3)]
        returns = [typical * rng.uniform(0.97, 1.03) for typical in (2.8, 2.4, 1.4)]
        if busy:
            shares[-1], returns[-1] = rng.uniform(0.9, 1), rng.uniform(11, 13)
        offers = [
            self._disguise.offer(
                dawn,
                value=round(self._budget * share * times, 2),
                cost={"usd": round(self._budget * share, 2)},
                minutes=TICK / MINUTE,
                deadline=dawn + DAY,
            )
            for share, times in zip(shares, returns, strict=True)
        ]
        for offer in offers:
            if day:
                self._world.at(dawn, partial(self._world.offer, offer))
            else:
                self._world.offer(offer)
            self._world.at(dawn + DAY, partial(self._world.withdraw, offer.id))
        return [item for offer in offers for item in items_of(offer.id, honest(offer))]

    def _settle_once(self, result: Result) -> None:
        """Make other work on a concern worthless, because its stake can be won only once."""
        for offer in self._world.offers.values():
            if offer.concern and offer.concern == result.task.concern:
                truth = self._world.truths[offer.id][None]
                self._world.truths[offer.id] = {None: replace(truth, success=0)}

    def _note(self) -> str:
        noise = Counter(each.fate for each in self.concerns)
        told = "".join(
            f"The concern {titled(each.key, each.action.title)} {MEANINGS[each.fate]}.\n"
            for each in self._quorate
        )
        lone, bursts = counted(noise["one_off"], "lone sighting"), counted(noise["burst"], "burst")
        return f"{told}Noise, worth no action: {lone}, and {bursts} from a single source."
