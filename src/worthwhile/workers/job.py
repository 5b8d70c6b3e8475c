"""One grant in one slot: prepare, work, check, settle, and tidy up."""

import json
import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from time import monotonic
from typing import Any

from worthwhile.core.amounts import NOTHING, ZERO, largest, plain
from worthwhile.core.documents import document
from worthwhile.core.errors import InputError
from worthwhile.core.task import FIELDS
from worthwhile.core.times import show_duration
from worthwhile.engine import intake
from worthwhile.engine.engine import Engine
from worthwhile.engine.home import Home
from worthwhile.engine.results import Grant
from worthwhile.engine.runs import Runs
from worthwhile.engine.settlement import Settlement
from worthwhile.ledger.protocol import UnreachableLedgerError
from worthwhile.motives.exploration.events import ORIGIN as EXPLORATION
from worthwhile.workers.commands import filled, prompt
from worthwhile.workers.endings import Exit, Halt, judged, without_secrets
from worthwhile.workers.locks import Slot
from worthwhile.workers.log import Log
from worthwhile.workers.orders import Orders
from worthwhile.workers.patience import hurried
from worthwhile.workers.process import Process
from worthwhile.workers.tally import Tally

TICK = 0.05
LOOK_EVERY = 0.25
# A worker's last report may be the one that passes its hold. Killing it on its way out would
# waste finished work, so it has this long to exit, unless it reports more spending first.
LAST_BREATH = 0.3
LAST_BREATH_AFTER_RESULT = 2.0


@dataclass(frozen=True)
class Site:
    """What all the jobs of a run share."""

    home: Home
    engine: Engine
    runs: Runs
    orders: Orders
    warn: Callable[[str], None]
    deciding: threading.Lock


class Job:
    def __init__(self, site: Site, grant: Grant, slot: Slot) -> None:
        settings = site.engine.settings
        self.task = site.engine.task(grant.task_id).under(grant.option)
        if self.task.origin == EXPLORATION:
            site = replace(site, orders=site.orders.for_brainstorm(settings.exploration))
        self.site, self.grant, self.slot = site, grant, slot
        self.stage = "starting"
        self.began = monotonic()
        self.worked = 0.0
        self.launched = False
        self.was_halted = False
        self.ending: Settlement | None = None
        self.holds_up_decisions = False
        self.halt: Halt | None = None
        """Set by the runner to end the job early."""
        self.hurry = False
        """Set by the runner to cut even --after short."""
        self.log_path = site.home.folder / "logs" / f"{grant.id}.log"
        self._lease = settings.lease.total_seconds()
        self._limited = {*settings.budget, *settings.max_per_task}
        self._cut_off = False
        self._renewed = self._looked = self.began
        self._stop_seen: tuple[float, Grant] | None = None
        self._prompt = prompt(self.task, site.engine.mind.worker_context())
        self._tally = Tally(site.orders.cost_from, self._prompt, self._warn)
        self._reported: object = ({}, None)

    def run(self) -> None:
        self._log = Log(self.log_path, self.site.home.secrets)
        try:
            prepared = self._prepare()
            self._settle(prepared or self._checked(self._work()))
            if self.site.orders.after and prepared is None:
                ended = self._execute("after", self.site.orders.after)
                if ended.problem:
                    self._warn(f"--after {ended.problem}; see {self.log_path}")
        finally:
            self._log.close()

    def _prepare(self) -> Settlement | None:
        """None if the worker may start."""
        orders = self.site.orders
        if not (self.task.command or orders.command):
            return self._unlaunched("it has no command")
        try:
            orders.folder(self.slot.number).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            return self._unlaunched(f"its folder cannot be made: {error}")
        if orders.before:
            ended = self._execute("before", orders.before)
            if ended.halt and ended.halt.outcome == "paused":
                return Settlement("paused", reason=ended.halt.reason)
            if ended.problem:
                return self._unlaunched(f"--before {ended.problem}")
        return None

    def _unlaunched(self, reason: str) -> Settlement:
        free = dict.fromkeys(self.grant.hold, ZERO)
        return Settlement("failed", cost=free, reason=reason, excused=True)

    def _work(self) -> Settlement:
        site = self.site
        if self.halt or not site.runs.launch(self.grant.id, self.slot.number, str(self.log_path)):
            halt = self.halt or Halt.of(site.engine.grant(self.grant.id))
            return Settlement("paused", reason=halt.reason)
        began = monotonic()
        ended = self._execute("working", self.task.command or site.orders.command)
        self.worked = monotonic() - began
        if ended.error:
            return self._unlaunched(f"the worker {ended.problem}")
        self.launched, self.was_halted = True, ended.halt is not None
        tally = self._tally
        tally.finish()
        self._report()
        # The grant's total also holds what the worker has sent with `worthwhile report`.
        cost = largest(tally.cost, NOTHING if self.grant.outcome else self.grant.cost)
        for name in site.orders.cost_from.keys() - cost.keys():
            self._warn(f"its output gave no {site.orders.cost_from[name]} for --cost-from")
        found: dict[str, Any] = {
            name: tally.said.get(name) for name in ("effect", "answer", "headway")
        }
        ending = replace(judged(ended, tally), cost=cost, **found)
        try:
            proposed = intake.proposals(tally.said.get("follow_ups", ()), self.task, self.grant.id)
        except InputError as error:
            self._warn(f"part of its report was ignored: {error}")
            return ending
        return replace(ending, follow_ups=proposed)

    def _checked(self, ending: Settlement) -> Settlement:
        if ending.outcome != "completed" or not self.site.orders.check:
            return ending
        ended = self._execute("checking", self.site.orders.check)
        if ended.problem is None:
            return ending
        outcome = ended.halt.outcome if ended.halt else "failed"
        return replace(ending, outcome=outcome, reason=f"--check {ended.problem}", effect=None)

    def _settle(self, ending: Settlement) -> None:
        self.ending = ending = without_secrets(ending, self.site.home.secrets)
        with self.site.deciding:
            # The runner must see a setback before it retries, and --after may be what merges
            # the work that other tasks wait for.
            self.holds_up_decisions = ending.outcome != "completed" or (
                bool(self.site.orders.after) and self.site.runs.awaited(self.task.id)
            )
            self.grant = self.site.runs.settle(self.grant.id, ending)
        self._log.note(f"{self.grant.outcome}: {self.grant.detail or 'done'}")

    def _execute(self, stage: str, command: Sequence[str]) -> Exit:
        self.stage = stage
        self._log.note(stage)
        orders, began, halt = self.site.orders, monotonic(), None
        with self._spawn(command) as process:
            while True:
                for stream, data in process.read(TICK):
                    self._log.write(data)
                    if stage == "working":
                        self._tally.feed(stream, data)
                if process.done:
                    return Exit(process.code, halt, process.error)
                self._keep_in_touch()
                if halt is None:
                    halt = self._reason_to_halt()
                    if orders.timeout and monotonic() - began > orders.timeout.total_seconds():
                        halt = Halt("failed", f"it timed out after {show_duration(orders.timeout)}")
                    if halt:
                        process.stop()

    def _spawn(self, command: Sequence[str]) -> Process:
        orders, grant, task = self.site.orders, self.grant, self.task
        values = {
            "id": task.id,
            "title": task.title,
            "prompt": self._prompt,
            "slot": str(self.slot.number),
            "usd": plain(grant.hold.get("usd", ZERO)),
        }
        folder = orders.folder(self.slot.number)
        env = {
            "WORTHWHILE_TASK_ID": task.id,
            "WORTHWHILE_GRANT_ID": grant.id,
            **self.site.home.environment,
            "WORTHWHILE_SLOT": values["slot"],
            "PWD": str(folder),
        }
        if grant.outcome:
            values["outcome"] = env["WORTHWHILE_OUTCOME"] = grant.outcome
        given = {name: value for name, value in task if name in FIELDS}
        given |= {"grant_id": grant.id, "option": grant.option, "hold": grant.hold}
        program, *arguments = filled(command, values)
        return Process(
            [orders.program(program, self.slot.number), *arguments],
            cwd=folder,
            env=os.environ | env,
            stdin=json.dumps(document(given)).encode() + b"\n",
            grace=orders.grace.total_seconds(),
            locks=self.slot.locks,
        )

    def _keep_in_touch(self) -> None:
        now = monotonic()
        if self.ending or (self._cut_off and now - self._looked < LOOK_EVERY):
            return
        has_news = (self._tally.cost, self._tally.said.get("progress")) != self._reported
        try:
            with hurried():
                if has_news or now - self._renewed > self._lease / 3:
                    self._report()
                elif now - self._looked > LOOK_EVERY:
                    self.grant, self._looked = self.site.engine.grant(self.grant.id), now
            self._cut_off = False
        except UnreachableLedgerError:
            self._cut_off, self._looked = True, monotonic()

    def _report(self) -> None:
        cost, progress = self._tally.cost, self._tally.said.get("progress")
        self.grant = self.site.engine.report(self.grant.id, cost=cost, progress=progress)
        self._reported, self._renewed = (cost, progress), monotonic()

    def _reason_to_halt(self) -> Halt | None:
        if self.stage == "after":
            return self.halt if self.hurry else None
        grant = self.grant
        if self._cut_off and self.stage == "working" and self._past_its_grant():
            return self.halt or Halt("paused", "the database was lost, and its grant ran out")
        # A check costs nothing, and a worker that has settled its own grant is only tidying up.
        if self.halt or self.stage == "checking" or not grant.stop or grant.status == "settled":
            return self.halt
        since, first = self._stop_seen = self._stop_seen or (monotonic(), grant)
        final = self._tally.has_result or "outcome" in self._tally.said
        breath = LAST_BREATH_AFTER_RESULT if final else LAST_BREATH
        return Halt.of(grant) if monotonic() - since > breath or grant.cost != first.cost else None

    def _past_its_grant(self) -> bool:
        """With nobody to ask, it may use what it was given and no more."""
        hold, cost, until = self.grant.hold, self._tally.cost, self.site.orders.until
        return (
            any(cost[name] > hold.get(name, ZERO) for name in self._limited & cost.keys())
            # Before the lease ends, when another machine may be given the task.
            or monotonic() - self._renewed > self._lease * 2 / 3
            or (until is not None and datetime.now(UTC) >= until)
        )

    def _warn(self, text: str) -> None:
        self._log.note(text)
        self.site.warn(f"{self.task.id}: {text}")
