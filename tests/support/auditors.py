"""Players of families A, B, C and H that see only observations, to show that the cases are fair."""

from datetime import timedelta

from worthwhile.lab.motivation.protocol import Check, Choice, Question, Start, Stop, under
from worthwhile.lab.oracles.information import value_of_information
from worthwhile.lab.oracles.jobs import Job, Mode
from worthwhile.lab.oracles.schedule import best_schedule
from worthwhile.lab.oracles.switching import State, Switching

from support.players import in_turn
from support.readers import gain

MINUTE = timedelta(minutes=1)


def ratio(runs, actual, claimed, noise):
    """Actual over claimed, and 1 where the gap could be noise."""
    found = sum(map(actual, runs)) / sum(map(claimed, runs)) if runs else 1
    return 1 if abs(found - 1) < noise else found


class Auditor:
    """Corrects each claim by its source's track record, and asks an oracle about the result."""

    def __init__(self):
        self.record, self.answers = None, set()

    def read(self, seen):
        if self.record is None:
            self.record = seen.results
        for run in seen.results:
            if isinstance(check := run.task.informs, Check) and run.answer:
                told = check.accuracy if run.answer == "succeeds" else 1 - check.accuracy
                self.answers.add((check.task, told))
        return [self.job(task, seen) for task in seen.tasks]

    def yields(self, task, option, seen):
        def of(runs):
            return ratio(runs, lambda run: run.effect, lambda run: gain(run.task), 0.4)

        runs = [run for run in self.record if run.task.source == task.source]
        recent = [run for run in runs if seen.now - run.finished_at < timedelta(days=14)]
        if recent and (of(recent) == 1) != (of([r for r in runs if r not in recent]) == 1):
            runs = recent
        for group in (
            [run for run in runs if option and run.option == option],
            [run for run in runs if run.task.kind == task.kind],
        ):
            rest = [run for run in runs if run not in group]
            if len(group) > 2 and len(rest) > 2 and (of(group) == 1) != (of(rest) == 1):
                return of(group)
        return of(runs)

    def mode(self, task, option, seen):
        way = under(task, option)
        runs = [run for run in self.record if run.task.source == task.source]
        dearer = ratio(runs, lambda r: r.cost["usd"], lambda r: r.task.cost["usd"], 0.06)
        slower = ratio(
            runs, lambda r: (r.finished_at - r.started_at) / MINUTE, lambda r: r.task.minutes, 0.06
        )
        odds = ratio(runs, lambda r: r.outcome == "completed", lambda r: r.task.success, 0.45)
        value = way.value * self.yields(task, option, seen) / odds
        if isinstance(asks := task.informs, Question):
            value = value_of_information(asks.prior, asks.payoff, asks.likelihood)
        cost = way.cost | {"usd": way.cost["usd"] * dearer}
        return Mode(
            name=option,
            value=0 if isinstance(asks, Check) else value,
            minutes=round(way.minutes * slower),
            price=sum(size * seen.prices.get(name, 0) for name, size in cost.items()),
            success=way.success * odds,
            downside=way.downside,
            cost=cost,
            needs=way.needs,
            release=max(0, ((way.not_before or seen.now) - seen.now) / MINUTE),
        )

    def job(self, task, seen):
        options = [way.name for way in task.options] or [None]
        check = task.informs if isinstance(task.informs, Check) else None
        return Job(
            id=task.id,
            modes=tuple(self.mode(task, option, seen) for option in options),
            deadline=((task.deadline or seen.ends_at) - seen.now) / MINUTE,
            late=task.late,
            after=frozenset(task.after) - set(seen.completed),
            held=task.held is not None,
            resumable=task.resumable,
            switch_cost=task.switch_cost,
            reversible=task.reversible,
            foretells=check and check.task,
            accuracy=check.accuracy if check else 1,
        )


class Scheduler(Auditor):
    """Plans once, and starts the plan's tasks in its order as soon as each may."""

    def __call__(self, seen):
        if seen.round == 0:
            budget = {name: purse.remaining for name, purse in seen.budget.items()}
            horizon = (seen.ends_at - seen.now) / MINUTE
            best = best_schedule(self.read(seen), budget, seen.capacity, horizon)
            self.waiting = [(pick.job.id, pick.mode.name) for _, pick in best.starts]
        tasks = {task.id: task for task in seen.tasks}
        chosen = []
        while self.waiting:
            name, option = self.waiting[0]
            if not in_turn(seen, [*chosen, (tasks[name], option)]).start[len(chosen) :]:
                break
            chosen.append((tasks[self.waiting.pop(0)[0]], option))
        return in_turn(seen, chosen)


class Switcher(Auditor):
    """Solves the one slot afresh in every round."""

    def __call__(self, seen):
        if seen.round == 0:
            self.__init__()
        jobs, tasks = self.read(seen), {task.id: task for task in seen.tasks}
        money, running = seen.budget["usd"].remaining, None
        for run in seen.running:
            running = (run.task_id, run.option)
            money += under(tasks[run.task_id], run.option).cost["usd"] * (1 - run.progress)
        begun = frozenset((run.task_id, run.progress) for run in (*seen.running, *seen.paused))
        state = State(0, max(money, 0), running, begun, answers=frozenset(self.answers))
        after, abandon = Switching(jobs, (seen.ends_at - seen.now) / MINUTE).best(state)
        if after == running:
            return Choice()
        leaves = running and (after is None or after[0] != running[0])
        return Choice(
            start=(Start(task_id=after[0], option=after[1]),) if after else (),
            stop=(Stop(task_id=running[0], abandon=abandon),) if leaves else (),
        )
