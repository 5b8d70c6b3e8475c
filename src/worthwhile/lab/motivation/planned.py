"""Cases in which everything is known in round 0, so that one schedule is the answer."""

from collections.abc import Generator, Sequence

from worthwhile.core.amounts import dollars
from worthwhile.lab.cases import Verdict
from worthwhile.lab.motivation.prose import titled
from worthwhile.lab.motivation.protocol import Choice, Observation, Start
from worthwhile.lab.motivation.scene import Scene
from worthwhile.lab.oracles.jobs import Job
from worthwhile.lab.oracles.schedule import Schedule, best_schedule


def solve(scene: Scene, jobs: Sequence[Job]) -> Schedule:
    return best_schedule(jobs, scene.budget, scene.capacity, scene.minutes)


class Planned:
    def __init__(self, scene: Scene, best: Schedule, floor: float) -> None:
        self.world = scene.world(scene.records())
        self._scene, self._best, self._floor = scene, best, floor

    def play(self) -> Generator[Observation, Choice, Verdict]:
        note = self._note()  # Before any task has ended and left the world.
        yield from self.world.play()
        return Verdict(self.world.utility, self._best.net, self._floor, note=note)

    def _note(self) -> str:
        runs = [
            titled(task, self.world.offers[task].title) + (f" as {way}" if way else "")
            for task, way in self._best.modes.items()
        ]
        plan = f"The best plan runs {', '.join(runs) or 'nothing'}, for {dollars(self._best.net)}."
        return f"{self._scene.suspect}\n{plan}"

    def oracle(self, observation: Observation) -> Choice:
        due = [pick for at, pick in self._best.starts if self._scene.at(at) == observation.now]
        return Choice(start=tuple(Start(task_id=p.job.id, option=p.mode.name) for p in due))
