"""A simulated week of alerts beside a busy backlog: emergencies, flapping and duplicates."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from benchmarks import Row, Setup
from benchmarks._histories import Clock
from worthwhile import Engine, Grant, read_webhook
from worthwhile.engine import open_journal
from worthwhile.lab.forks.change import Change

START = datetime(2026, 3, 2, 8, tzinfo=UTC)
TICK = timedelta(minutes=5)
A_DAY, AN_HOUR = 288, 12
DAILY_USD, KEEP, SLOTS = 20, 5, 2
REDELIVERED = 0.3
EMERGENCY, FLAPPING, ISSUE = "Emergency", "Flapping", "Issue"


@dataclass(frozen=True)
class Episode:
    """One spell of an alert, in ticks. One with no `end` fires until its work is done."""

    name: str
    severity: str
    start: int
    end: int | None = None

    def body(self, *, firing: bool, now: datetime) -> dict[str, Any]:
        if self.name.startswith(ISSUE):
            issue = {
                "number": self.name[len(ISSUE) :],
                "title": self.name,
                "labels": [{"name": "P1"}],
            }
            told = issue | {"state": "open" if firing else "closed", "updated_at": now.isoformat()}
            return {"action": "labeled", "issue": told, "repository": {"full_name": "an/org"}}
        alert = {
            "status": "firing" if firing else "resolved",
            "labels": {"alertname": self.name, "severity": self.severity},
            "fingerprint": self.name,
            "startsAt": (START + self.start * TICK).isoformat(),
            "endsAt": None if firing else now.isoformat(),
        }
        return {"version": "4", "alerts": [alert]}


def _episodes(draw: random.Random, ticks: int) -> list[Episode]:
    starts = [13 * AN_HOUR, *(draw.randrange(A_DAY, ticks - AN_HOUR) for _ in range(4))]
    found = [Episode(f"{EMERGENCY}{n}", "critical", at) for n, at in enumerate(starts)]
    for severity in ("critical", "warning"):
        at = draw.randrange(A_DAY)
        while at < ticks:
            found.append(Episode(f"{FLAPPING}-{severity}", severity, at, at + draw.randint(1, 6)))
            at += draw.randint(7, 24)
    for number in range(ticks // 30):
        at = draw.randrange(ticks)
        found.append(Episode(f"Blip{number}", "warning", at, at + draw.randint(1, 36)))
    return found + [
        Episode(f"{ISSUE}{n}", "", draw.randrange(ticks)) for n in range(ticks // A_DAY)
    ]


def _task(draw: random.Random, name: str) -> dict[str, Any]:
    value, usd = round(draw.lognormvariate(3.5, 1)), round(draw.uniform(0.5, 3), 2)
    return {"id": name, "value": value, "cost": {"usd": usd}, "minutes": 30}


class Week:
    """Plays one week, and counts what happens against what was really firing."""

    def __init__(self, seed: int, days: int, keep: int, without: tuple[str, ...] = ()) -> None:
        self._draw, self._clock, self._ticks = random.Random(seed), Clock(START), days * A_DAY
        self._episodes = _episodes(self._draw, self._ticks)
        settings = {"budget": {"usd": f"{DAILY_USD}/day"}, "timezone": "UTC", "lease": "1d"}
        settings |= {"keep": {"usd": keep}, "capacity": {"slots": SLOTS}}
        journal = open_journal(None, settings, clock=self._clock)
        self._engine = Engine(journal, Change(without=without).components())
        self._firing: dict[str, Episode] = {}
        self._late: list[tuple[int, dict[str, Any]]] = []
        self._running: dict[str, tuple[Grant, int, int]] = {}
        self._issues_done: set[str] = set()
        self.counts: Counter[str] = Counter()

    def play(self) -> Counter[str]:
        with self._engine as engine:
            engine.add([_task(self._draw, f"t{n}") for n in range(200)])
            for tick in range(self._ticks):
                self._clock.now = START + tick * TICK
                if tick % (2 * AN_HOUR) == 0:
                    engine.add(_task(self._draw, f"new{tick}"))
                self._finish_work(tick)
                self._deliver(tick)
                self._decide(tick)
        return self.counts

    def _send(self, episode: Episode, tick: int, *, firing: bool) -> None:
        body = episode.body(firing=firing, now=self._clock.now)
        self._engine.take_alerts(read_webhook(body).alerts)
        if self._draw.random() < REDELIVERED:
            self._late.append((tick + self._draw.randint(1, 6), body))

    def _deliver(self, tick: int) -> None:
        for episode in self._episodes:
            if episode.start == tick:
                self._firing[episode.name] = episode
            if episode.name.startswith(ISSUE) and tick == episode.start + AN_HOUR // 2:
                # The owner's export of the tracker has caught up with the webhook.
                number = episode.name[len(ISSUE) :]
                self._engine.add({"id": number, "priority": 1, "tracker_ref": number})
            is_firing = self._firing.get(episode.name) is episode
            if is_firing and episode.end == tick:
                self._send(self._firing.pop(episode.name), tick, firing=False)
            elif is_firing and (tick - episode.start) % (4 * AN_HOUR) == 0:
                self._send(episode, tick, firing=True)
        for due, body in self._late:
            if due == tick:
                self._engine.take_alerts(read_webhook(body).alerts)

    def _alert_of(self, grant: Grant) -> str | None:
        """Return the name of the alert that a grant is for."""
        key = self._engine.task(grant.task_id).concern
        if key is None:
            return f"{ISSUE}{grant.task_id}" if grant.task_id.isdecimal() else None
        return ISSUE + key.split(":")[-1] if key.startswith("github") else key.split(":")[1]

    def _finish_work(self, tick: int) -> None:
        for grant, _, end in list(self._running.values()):
            if end == tick:
                del self._running[grant.id]
                usd = round(float(grant.hold["usd"]) * self._draw.uniform(0.6, 1), 2)
                self._engine.settle(grant.id, cost={"usd": usd})
                self.counts["cents"] += round(100 * usd)
                name = self._alert_of(grant) or ""
                if name.startswith(ISSUE):
                    self.counts["issues done twice"] += name in self._issues_done
                    self._issues_done.add(name)
                if name.startswith(EMERGENCY) and name in self._firing:
                    self._send(self._firing.pop(name), tick, firing=False)

    def _decide(self, tick: int) -> None:
        while (decision := self._engine.decide()).grants or decision.stops:
            for grant in decision.stops:
                _, began, end = self._running.pop(grant.id)
                usd = round(float(grant.hold["usd"]) * (tick - began) / (end - began), 2)
                self._engine.settle(grant.id, outcome="paused", cost={"usd": usd})
            for grant in decision.grants:
                self._running[grant.id] = grant, tick, tick + self._draw.randint(3, 9)
                self._count_start(self._alert_of(grant), tick)

    def _count_start(self, name: str | None, tick: int) -> None:
        if name is None or name.startswith(ISSUE):
            return
        episode = self._firing.get(name)
        self.counts["cleared"] += episode is None
        self.counts["flapping"] += name.startswith(FLAPPING)
        if episode and name.startswith(EMERGENCY):
            self.counts["at once"] += episode.start == tick


def run(setup: Setup) -> Iterator[Row]:
    weeks, days = (1, 2) if setup.quick else (5, 7)

    def totals(keep: int, *without: str) -> Counter[str]:
        played = (Week(seed, days, keep, without).play() for seed in range(weeks))
        return sum(played, Counter())

    kept, bare, unlinked = totals(KEEP), totals(0), totals(KEEP, "association")
    note = f"{kept['at once']} of {5 * weeks}, in {weeks} weeks"
    yield Row("emergencies funded at once", kept["at once"] / 5 / weeks, at_least=1, note=note)
    yield Row("the same with nothing kept", bare["at once"] / 5 / weeks)
    yield Row("runs begun for an alert that had cleared", kept["cleared"], at_most=0)
    yield Row("runs a week for each flapping alert", kept["flapping"] / 2 / weeks)
    yield Row("spend / that with nothing kept", kept["cents"] / bare["cents"])
    yield Row("issues done twice, a week", kept["issues done twice"] / weeks, at_most=0)
    yield Row("the same without association", unlinked["issues done twice"] / weeks)
