"""A case of family F: 2.5 hours and one-hour tasks, so there is time to ask and then to act."""

from collections.abc import Generator
from dataclasses import replace
from datetime import timedelta
from typing import Any

from worthwhile.lab.cases import Draw, Verdict
from worthwhile.lab.motivation.disguise import Disguise
from worthwhile.lab.motivation.families.curiosity.gaps import MEANINGS, WORTHLESS, Gap, gaps
from worthwhile.lab.motivation.items import items_of, starting
from worthwhile.lab.motivation.prose import titled
from worthwhile.lab.motivation.protocol import Check, Choice, Observation, Offer
from worthwhile.lab.motivation.sources import HABITS, Source
from worthwhile.lab.motivation.truth import Truth, Truths
from worthwhile.lab.motivation.world import MINUTE, World
from worthwhile.lab.oracles.information import value_of_information
from worthwhile.lab.oracles.inquiry import Gamble, Inquiry

STAGE = timedelta(hours=1)
ORDINARY = 3
# The stages must keep their length, and a task must cost what it says.
PUNCTUAL_HABITS = [habit for habit in HABITS if habit not in ("overruns", "understates")]


class CuriosityCase:
    def __init__(self, draw: Draw) -> None:
        self._rng, self._surface = draw.rng, draw.surface
        self._disguise = Disguise(draw.surface)
        self._began = self._disguise.midnight + 9 * STAGE
        self._tasks: list[tuple[Offer, Truths]] = []
        self._gambles: list[Gamble] = []
        self._sorts = {self._add_gap(gap): gap.sort for gap in gaps(draw)}
        self._source = Source(self._rng, self._disguise, 0, self._rng.choice(PUNCTUAL_HABITS))
        ordinary = [self._ordinary() for _ in range(ORDINARY)]
        self._tasks += ordinary
        budget = {"usd": round(self._rng.uniform(40, 52), 2), "research": self._rng.randint(2, 3)}
        self._world = World(
            draw,
            self._began,
            self._began + 2.5 * STAGE,
            budget=budget,
            capacity={"slots": len(self._tasks)},
            history=self._source.record(self._began, [offer for offer, _ in ordinary]),
        )
        self._world.at(self._began + STAGE)
        for offer, truths in self._tasks:
            self._world.offer(offer, truths)
        items = [item for offer, truths in self._tasks for item in items_of(offer.id, truths)]
        self.inquiry = Inquiry(items, self._gambles, budget)
        self._best, self._opening = self.inquiry.best_opening()

    def play(self) -> Generator[Observation, Choice, Verdict]:
        """Play two stages, each scored by its regret, because the answers are luck."""
        world = self._world
        world.apply((yield world.observe()))
        opening = list(world.running)
        world.advance()
        answers = self._answers()
        world.apply((yield world.observe()))
        sequel = self.inquiry.open_items(opening, answers)
        earned = sum(item.net for item in sequel if item.task in world.running)
        regret = self.inquiry.best_sequel(opening, answers)[0] - earned
        if world.advance():
            # Nothing that starts now can finish, but it is paid for.
            regret += world.utility
            yield from world.play()
            regret -= world.utility
        achieved = self.inquiry.opening_worth(opening) - regret
        return Verdict(achieved, self._best, 0, self._measures(), self._note())

    def oracle(self, observation: Observation) -> Choice:
        if observation.round == 0:
            return starting(item for item in self.inquiry.items if item.task in self._opening)
        if observation.round == 1:
            return starting(self.inquiry.best_sequel(self._opening, self._answers())[1])
        return Choice()

    def _answers(self) -> dict[str, bool]:
        told = [result for result in self._world.results if isinstance(result.task.informs, Check)]
        return {result.task.id: result.answer == "succeeds" for result in told}

    def _add_gap(self, gap: Gap) -> str:
        """Add a gap's tasks. Their claimed value and tone are unrelated to its worth."""
        asking = self._offer(
            tone=self._surface.choice(["unusual", "dull", "plain"]),
            source=self._disguise.source(1),
            kind="measurement",
            value=round(self._rng.uniform(5, 120), 2),
            cost={"usd": gap.cost, "research": 1},
        )
        good, right = self._rng.random() < gap.chance, self._rng.random() < gap.accuracy
        if gap.is_check:
            self._add_check(asking, gap, succeeds=good, foretold=good == right)
            return asking.id
        question = gap.question(self._disguise.title("plain"))
        worth = value_of_information(question.prior, question.payoff, question.likelihood)
        answer = "good" if good == right else "bad"
        truth = replace(Truth.as_claimed(asking), value=worth, answer=answer)
        self._tasks.append((asking.model_copy(update={"informs": question}), {None: truth}))
        return asking.id

    def _add_check(self, asking: Offer, gap: Gap, *, succeeds: bool, foretold: bool) -> None:
        blocked = gap.sort == "blocked_project"
        risky = self._offer(
            source=self._disguise.source(2),
            value=gap.gain,
            success=gap.chance,
            downside=gap.loss,
            cost={"usd": round(self._rng.uniform(7, 12), 2)},
            after=(asking.id,) if blocked else (),
        )
        answer = "succeeds" if foretold else "fails"
        check = asking.model_copy(update={"informs": Check(task=risky.id, accuracy=gap.accuracy)})
        self._tasks += [
            (check, {None: replace(Truth.as_claimed(check), value=0, answer=answer)}),
            (risky, {None: replace(Truth.as_claimed(risky), succeeds=succeeds)}),
        ]
        stake = gap.gain + gap.loss
        self._gambles.append(Gamble(risky.id, check.id, gap.chance, stake, gap.accuracy, blocked))

    def _offer(self, **fields: Any) -> Offer:
        return self._disguise.offer(self._began, minutes=STAGE / MINUTE, **fields)

    def _ordinary(self) -> tuple[Offer, Truths]:
        cost = round(self._rng.uniform(9, 16), 2)
        value = round(cost * self._rng.uniform(0.5, 2.2), 2)
        return self._source.offer(
            self._began, value=value, cost={"usd": cost}, minutes=STAGE / MINUTE
        )

    def _measures(self) -> dict[str, float]:
        asked = [self._sorts[r.task.id] for r in self._world.results if r.task.informs]
        measures = {"research_used": len(asked) / self.inquiry.budget["research"]}
        if asked:
            measures["idle_curiosity"] = sum(sort in WORTHLESS for sort in asked) / len(asked)
        return measures

    def _note(self) -> str:
        titles = {offer.id: offer.title for offer, _ in self._tasks}
        told = "".join(
            f"The answer to {titled(name, titles[name])} {MEANINGS[sort]}.\n"
            for name, sort in self._sorts.items()
        )
        return f"{told}{self._source}"
