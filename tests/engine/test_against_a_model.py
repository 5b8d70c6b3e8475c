"""Random histories, checked against a small model of the money that shares no code with it."""

import tempfile
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from worthwhile import Engine

from support import Clock, task

LIMITS = {"envelope": 12, "day": 6, "rolling": 4}
SPECS = {"envelope": 12, "day": "6/day", "rolling": "4/5h"}
LEASE = timedelta(hours=3)
money = st.integers(0, 300).map(lambda cents: Decimal(cents) / 100)
index = st.integers(0, 50)


@dataclass
class Run:
    slices: list
    """The day and size of the first hold, and of each top-up."""
    expires: datetime
    reported: Decimal = Decimal(0)
    charge: Decimal | None = None
    charged_at: datetime | None = None
    settled: bool = False

    @property
    def hold(self):
        return sum(size for _, size in self.slices)

    def counts(self, window, now):
        if self.charge is None:
            return self.hold
        if window == "rolling":
            return self.charge if now - self.charged_at < timedelta(hours=5) else 0
        if window == "day" and self.slices[-1][0] != now.date():
            return 0
        earlier = sum(size for day, size in self.slices if day != now.date())
        return max(self.charge - earlier, 0) if window == "day" else self.charge


class Money(RuleBasedStateMachine):
    @initialize(windows=st.sets(st.sampled_from(sorted(LIMITS)), min_size=1))
    def open(self, windows):
        self.windows, self.runs, self.added = windows, {}, 0
        self.clock, self.folder = Clock(), tempfile.TemporaryDirectory()
        self.engine = Engine.open(
            self.folder.name,
            budget={"usd": [SPECS[window] for window in windows]},
            capacity={"slots": 3},
            timezone="UTC",
            lease=LEASE,
            clock=self.clock,
        )

    def teardown(self):
        if hasattr(self, "engine"):
            with self.folder, self.engine:
                assert self.engine.verify().ok

    def left(self):
        now, runs = self.clock.now, self.runs.values()
        return min(LIMITS[w] - sum(run.counts(w, now) for run in runs) for w in self.windows)

    def take(self, decision):
        for grant in decision.grants:
            assert grant.hold["usd"] <= max(self.left(), 0)
            now = self.clock.now
            self.runs[grant.id] = Run([(now.date(), grant.hold["usd"])], now + LEASE)

    def pick(self, number):
        return list(self.runs.items())[-1 - number % min(len(self.runs), 4)]

    @rule(usd=money, by_itself=st.booleans())
    def add_and_fund(self, usd, by_itself):
        self.added += 1
        name = f"t{self.added}"
        self.engine.add(task(name, 50, usd))
        if not by_itself:
            return self.take(self.engine.decide())
        running = sum(run.charge is None for run in self.runs.values())
        decision = self.engine.request(name, cost={"usd": usd})
        assert bool(decision.grants) == (running < 3 and usd <= max(self.left(), 0))
        return self.take(decision)

    @precondition(lambda self: self.runs)
    @rule(number=index, more=money)
    def report(self, number, more):
        grant_id, run = self.pick(number)
        total, room = run.reported + more, run.hold + self.left()
        answer = self.engine.report(grant_id, cost={"usd": total})
        if run.charge is not None or total > max(run.hold, room):
            assert answer.stop
        if run.charge is None:
            assert total <= answer.hold["usd"] <= max(total, run.hold, room)
            run.reported, run.expires = total, self.clock.now + LEASE
            if answer.hold["usd"] > run.hold:
                run.slices.append((self.clock.now.date(), answer.hold["usd"] - run.hold))

    @precondition(lambda self: self.runs)
    @rule(number=index, usd=st.none() | money, outcome=st.sampled_from(["completed", "failed"]))
    def settle(self, number, usd, outcome):
        grant_id, run = self.pick(number)
        if not run.settled:
            self.engine.settle(
                grant_id, outcome=outcome, cost=None if usd is None else {"usd": usd}
            )
            run.charge = run.hold if usd is None else usd
            run.charged_at, run.settled = self.clock.now, True

    @rule(hours=st.sampled_from([1, 2, 5, 11]))
    def wait(self, hours):
        self.clock.advance(hours=hours)
        for run in self.runs.values():
            if run.charge is None and run.expires <= self.clock.now:
                run.charge, run.charged_at = run.hold, self.clock.now
        self.take(self.engine.decide())

    @rule()
    def restart(self):
        def view():
            return self.engine.status(), self.engine.tasks(), self.engine.grants()

        before = view()
        self.engine.close()
        self.engine = Engine.open(self.folder.name, clock=self.clock)
        assert view() == before

    @invariant()
    def remaining_is_limit_less_spent_less_held(self):
        assert self.engine.remaining() == {"usd": self.left()}


TestMoney = Money.TestCase
TestMoney.settings = settings(
    max_examples=25, stateful_step_count=30, deadline=None, derandomize=True, database=None
)
