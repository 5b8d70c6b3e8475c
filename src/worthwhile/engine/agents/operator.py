"""The operator's calls from outside the process: an agent's without its limits, and some more."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from worthwhile.core.amounts import Count, Effect, NotAFlag
from worthwhile.core.task import Id, Line
from worthwhile.engine import operator, settings
from worthwhile.engine.agents import answers, inputs, powers
from worthwhile.engine.agents.agent import Agent
from worthwhile.engine.agents.inputs import Call
from worthwhile.engine.journal import Journal
from worthwhile.engine.parts import Parts
from worthwhile.engine.tasks import TaskStatus
from worthwhile.persona.status import MindStatus

MOST_LISTED = 1000


class Configure(Call):
    settings: dict[str, Any] = Field(description='Such as {"budget": {"usd": "20/day"}}.')


class Pause(Call):
    reason: Line | None = None
    stop_running: bool = False


class OneTask(Call):
    task_id: Id


class Drop(OneTask):
    reason: Line


class Measure(Call):
    grant_id: Id
    effect: Effect


class Approve(Call):
    key: Line


class Reject(Approve):
    reason: Line | None = None


class SetStatus(Call):
    status: MindStatus
    reason: Line | None = None


class OneVersion(Call):
    version: Count | None = Field(None, description="The latest.")


class EditPersonality(Call):
    changes: dict[str, Any] = Field(description='By path, such as {"traits.curiosity": 0.8}.')
    base: Count | None = Field(None, description="Where it began.")
    note: Line | None = None


class Personality(answers.Answer):
    version: int
    personality: dict[str, Any]
    changes: list[dict[str, Any]]
    brief: str
    prompt: str = Field(description="The mind's motivational block as it is now.")


class Listing(Call):
    status: TaskStatus | None = None
    offset: Count = 0
    limit: Annotated[int, Field(ge=0, le=MOST_LISTED), NotAFlag] = 100


class Task(answers.Answer):
    id: str
    title: str
    status: str
    reason: str | None = None
    priority: int | None = None
    pinned: bool
    after: list[str]
    net_value: float
    spent: answers.Numbers


class Tasks(answers.Answer):
    tasks: list[Task]
    count: int


class Verification(answers.Answer):
    ok: bool
    events: int
    head: str
    problem: str | None = None


class Verify(Call):
    head: Line | None = Field(None, description="A head noted earlier, to catch a cut tail.")


class Operator(Agent):
    def __init__(self, journal: Journal, parts: Parts | None = None) -> None:
        super().__init__(journal, parts=parts)
        self.name = powers.OPERATOR

    def add(self, call: inputs.Add) -> answers.Intake:
        return answers.Intake.of(self._engine.add(call.tasks))

    def report(self, call: inputs.Report) -> answers.Grant:
        return answers.Grant.of(self._engine.report(**dict(call)))

    def settle(self, call: inputs.Settle) -> answers.Grant:
        return answers.Grant.of(self._engine.settle(**dict(call)))

    def signal(self, call: inputs.Signal) -> answers.Concern:
        fields: Mapping[str, Any] = dict(call) | {"source": call.source or self.name}
        return answers.Concern.of(self._engine.signal(**fields))

    def configure(self, call: Configure) -> answers.Status:
        changes = settings.stated(call.settings)
        with self._journal.reading() as turn:
            file = turn.state.configuration.file
        operator.configure(self._journal, file, changes)
        return self.status(inputs.Status())

    def pause(self, call: Pause) -> answers.Status:
        self._engine.pause(**dict(call))
        return self.status(inputs.Status())

    def resume(self, call: inputs.Status) -> answers.Status:
        self._engine.resume()
        return self.status(call)

    def drop(self, call: Drop) -> Task:
        self._engine.drop(**dict(call))
        return Task.of(self._engine.task(call.task_id))

    def reopen(self, call: OneTask) -> Task:
        self._engine.reopen(call.task_id)
        return Task.of(self._engine.task(call.task_id))

    def measure(self, call: Measure) -> answers.Grant:
        return answers.Grant.of(self._engine.measure(**dict(call)))

    def approve(self, call: Approve) -> Task:
        return Task.of(self._engine.task(self._engine.mind.approve(call.key)))

    def reject(self, call: Reject) -> answers.Status:
        self._engine.mind.reject(**dict(call))
        return self.status(inputs.Status())

    def set_status(self, call: SetStatus) -> answers.Status:
        self._engine.mind.set_status(**dict(call))
        return self.status(inputs.Status())

    def personality(self, call: OneVersion) -> Personality:
        mind = self._engine.mind
        found = mind.version(call.version)
        return Personality.of(
            found,
            version=found.number,
            personality=found.personality.plain(),
            brief=found.personality.brief(),
            prompt=mind.prompt(),
        )

    def edit_personality(self, call: EditPersonality) -> Personality:
        saved = self._engine.mind.edit(**dict(call))
        return self.personality(OneVersion(version=saved.number))

    def tasks(self, call: Listing) -> Tasks:
        found = [each for each in self._engine.tasks() if call.status in (None, each.status)]
        page = found[call.offset : call.offset + call.limit]
        return Tasks(tasks=[Task.of(each) for each in page], count=len(found))

    def verify(self, call: Verify) -> Verification:
        return Verification.of(self._engine.verify(head=call.head))
