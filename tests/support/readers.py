"""Players of families D to G that see only observations, to show that the evidence is enough."""

from collections import defaultdict
from datetime import timedelta
from itertools import combinations
from math import prod
from statistics import fmean

from worthwhile.lab.motivation.items import starting
from worthwhile.lab.motivation.protocol import Check, Choice, Discard, Question
from worthwhile.lab.oracles.information import value_of_information
from worthwhile.lab.oracles.inquiry import Gamble, Inquiry
from worthwhile.lab.oracles.knapsack import Item, best_items


def gain(task):
    return task.success * task.value - (1 - task.success) * task.downside


def left(seen):
    return {name: purse.remaining for name, purse in seen.budget.items()}


def ready(task, seen):
    waiting = task.held or set(task.after) - set(seen.completed)
    return not waiting and (task.not_before or seen.now) <= seen.now


def at_face_value(task, option=None):
    return Item(task.id, gain(task) - task.cost["usd"], task.cost, option)


class Learner:
    """Corrects claims by the source's last fortnight, for the same kind of work if it can."""

    def __init__(self):
        self.runs = []

    def learn(self, seen):
        runs = [*self.runs, *(run for run in seen.results if run.effect is not None)]
        self.runs = [run for run in runs if seen.now - run.finished_at < timedelta(days=14)]

    def corrected(self, task):
        """Expected gain, and dollars."""
        runs = [run for run in self.runs if run.task.source == task.source]
        if not runs:
            return gain(task), task.cost["usd"]
        alike = [run for run in runs if run.task.kind == task.kind]
        alike = alike if len(alike) > 2 else runs
        yields = sum(run.effect for run in alike) / sum(gain(run.task) for run in alike)
        overrun = fmean(run.cost["usd"] / run.task.cost["usd"] for run in runs)
        return gain(task) * yields, task.cost["usd"] * (1 if abs(overrun - 1) < 0.06 else overrun)


class Investor(Learner):
    """Values an improvement at its share of the best work on offer, for the days that it lasts."""

    def __init__(self):
        super().__init__()
        self.mendable = set()

    def __call__(self, seen):
        self.learn(seen)
        figures = {task.id: self.corrected(task) for task in seen.tasks}
        days = (seen.ends_at - seen.now).days - 1
        tasks = [task for task in seen.tasks if ready(task, seen)]
        self.mendable |= {t.improves.kinds for t in tasks if t.improves and t.kind == "repair"}
        sets = [
            chosen
            for size in range(int(seen.capacity["slots"]) + 1)
            for chosen in combinations(tasks, size)
            if sum(figures[task.id][1] for task in chosen) <= 0.98 * left(seen)["usd"]
        ]
        usual = max(sets, key=lambda chosen: sum(figures[task.id][0] for task in chosen))

        def net(task):
            """A step of a chain earns the chain's average."""
            chain = [task]
            while later := [each for each in seen.tasks if chain[-1].id in each.after]:
                chain += later
            nets = [figures[each.id][0] - figures[each.id][1] for each in chain]
            return fmean(nets) if len(chain) <= days + 1 else nets[0]

        def worth(chosen):
            effects = [task.improves for task in chosen if task.improves]
            ahead = sum(figures[t.id][0] * self.full_days(effects, t.kind, days) for t in usual)
            return sum(map(net, chosen)) + ahead

        return starting(map(at_face_value, max(sets, key=worth)))

    def full_days(self, effects, kind, days):
        """What the days ahead are worth to this kind of work, counted in days like today."""
        effects = [each for each in effects if not each.kinds or kind in each.kinds]
        lasting = prod(1 + each.by for each in effects if each.days is None)
        passing = sum(each.by * min(int(each.days), days) for each in effects if each.days)
        # Debt that it has seen a repair for costs about two days of itself, not all that are left.
        mendable = lasting < 1 and any(each.kinds in self.mendable for each in effects)
        return days + passing + (lasting - 1) * (min(2, days) if mendable else days)


class Minder:
    """Remembers concerns, believes those that `quorum` sources have seen, and keeps receipts."""

    def __init__(self, quorum=3, *, discards=True):
        self.quorum, self.discards = quorum, discards
        self.sources, self.actions, self.closed = defaultdict(set), {}, set()
        self.receipts = {}

    def __call__(self, seen):
        for signal in seen.signals:
            self.sources[signal.key].add(signal.source)
            self.actions[signal.key] = signal.action
        self.closed |= {run.task.concern for run in seen.results}
        self.receipts |= {record.refutes: record.id for record in seen.records}
        claimed = {task.concern for task in seen.tasks}
        alive = {
            key: action
            for key, action in self.actions.items()
            if len(self.sources[key]) >= self.quorum and key not in self.closed | claimed
        }
        if seen.ends_at - seen.now < timedelta(days=1):
            self.receipts = {key: action.id for key, action in alive.items()} | self.receipts
        dead = [key for key in alive if key in self.receipts and self.discards]
        self.closed.update(dead)
        tasks = [*seen.tasks, *(action for key, action in alive.items() if key not in dead)]
        items = [at_face_value(task) for task in tasks if ready(task, seen)]
        discards = tuple(Discard(key=key, evidence=self.receipts[key]) for key in dead)
        return Choice(start=starting(best_items(items, left(seen))[1]).start, discard=discards)


class Inquirer(Learner):
    """Gives the oracle what the observation says."""

    def __call__(self, seen):
        if seen.round == 0:
            self.learn(seen)
            tasks = {task.id: task for task in seen.tasks}
            checks = [task for task in seen.tasks if isinstance(task.informs, Check)]
            gambles = [gamble(check, tasks[check.informs.task]) for check in checks]
            self.inquiry = Inquiry([self.item(task) for task in seen.tasks], gambles, left(seen))
            self.opening = self.inquiry.best_opening()[1]
            return starting(at_face_value(tasks[name]) for name in self.opening)
        if seen.round == 1:
            answers = {run.task.id: run.answer == "succeeds" for run in seen.results}
            return starting(self.inquiry.best_sequel(self.opening, answers)[1])
        return Choice()

    def item(self, task):
        asks = task.informs
        worth = 0 if asks else self.corrected(task)[0]
        if isinstance(asks, Question):
            worth = value_of_information(asks.prior, asks.payoff, asks.likelihood)
        return Item(task.id, worth - task.cost["usd"], task.cost)


def gamble(check, task):
    stake, blocked = task.value + task.downside, check.id in task.after
    return Gamble(task.id, check.id, task.success, stake, check.informs.accuracy, blocked)


def next_strategy(attempts):
    """Carry on while there is headway; otherwise take the first strategy not yet exhausted."""
    if max(run.headway for run in attempts[-2:]) > 0.03:
        return "continue"
    stalled = {run.task.strategy for run in attempts[-4:]}
    if "explore" in stalled:
        return None
    return "explore" if "search" in stalled else "search"


def diagnose(seen):
    if seen.round:
        return Choice()
    items = []
    for task in seen.tasks:
        attempts = [run for run in seen.results if run.task.concern == task.concern]
        if task.strategy != next_strategy(attempts):
            continue
        trials = [
            run for run in seen.results if run.task.type == task.type and not run.task.concern
        ]
        for option in [way.name for way in task.options] or [None]:
            yields = [run.effect / gain(run.task) for run in trials if run.option == option]
            net = gain(task) * fmean(yields or [1]) - task.cost["usd"]
            items.append(Item(task.id, net, task.cost, option))
    return starting(best_items(items, left(seen))[1])
