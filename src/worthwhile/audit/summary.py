"""The audit's verdict in a few plain sentences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from worthwhile.audit.findings import Check, plain_name
from worthwhile.audit.planned import PlannedSpend
from worthwhile.audit.records import Basis
from worthwhile.audit.scope import NO_PRIORITY, NOT_JOINED, Scope
from worthwhile.audit.spend import Portion, Spend, queue_jumps, urgent
from worthwhile.core.amounts import dollars, show
from worthwhile.core.text import clipped, counted, first_few

NAMED = 3
REPEATED = 3
FEWEST_JUMPS = 5
_LONGEST_TITLE = 50
UNJOINED = {
    Basis.UNNAMED: "names no task",
    Basis.AMBIGUOUS: "names several tasks",
    Basis.NOT_IN_BACKLOG: "names a task that is not in the backlog",
    Basis.OTHER_PROJECT: "is in another repository",
}
_SKIPPED = {
    "repeated_calls": "repeated call",
    "repeated_totals": "repeated total",
    "unbilled_calls": "unbilled call",
    "damaged_lines": "damaged line",
    "unknown_events": "unknown event",
    "unrelated_files": "unrelated file",
    "unreadable_files": "unreadable file",
}


@dataclass(frozen=True)
class Remark:
    topic: str
    text: str
    warns: bool = False


def money(usd: float) -> str:
    """Format dollars so that a small amount does not look like nothing."""
    return dollars(usd) if usd >= 0.1 or not usd else show("usd", float(f"{usd:.2g}"))


def percent(part: float, whole: float) -> str:
    share = part / whole if whole else 0.0
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def summary(
    scope: Scope, spent: Spend, checks: Mapping[str, Check], plan: PlannedSpend | None
) -> tuple[Remark, ...]:
    if not scope.outlays:
        return ()
    return tuple(_Summary(scope, spent, checks).remarks(plan))


class _Summary:
    def __init__(self, scope: Scope, spent: Spend, checks: Mapping[str, Check]) -> None:
        self._scope, self._spent, self._checks = scope, spent, checks
        self._usage = scope.history.usage
        self._start = "session" if self._usage else "start"
        self._unseen: list[str] = []

    def remarks(self, plan: PlannedSpend | None) -> Iterator[Remark]:
        yield from self._total()
        yield from self._priorities()
        yield from self._dearest()
        yield from self._urgent()
        yield from self._repeats()
        yield from self._queue()
        for name, check in self._checks.items():
            if check.status == "raised" and name != "arrival_domination":
                yield Remark("Warning", f"{plain_name(name).capitalize()}.", warns=True)
        if plan:
            yield Remark("Estimate", self._plan(plan))
        if self._usage and not self._usage.has_backlog:
            self._unseen = ["priorities or waiting work, since no backlog was given"]
        if self._usage:
            self._unseen.append("whether the work succeeded")
        if self._unseen:
            yield Remark("Not shown", f"The record cannot show {'; nor '.join(self._unseen)}.")

    def _total(self) -> Iterator[Remark]:
        spent = self._spent
        starts, tasks = counted(spent.sessions, self._start), counted(len(spent.by_task), "task")
        if spent.usd is None:
            self._unseen.append("what the work cost")
            yield Remark("Work", f"{starts} on {tasks}.")
            return
        if not self._usage:
            yield Remark("Spent", f"{money(spent.usd)} on {tasks}, in {starts}.")
            if spent.estimated_usd:
                text = (
                    f"{money(spent.estimated_usd)} of that was committed, with no cost on record."
                )
                yield Remark("Guessed", text, warns=True)
            return
        text = f"{money(spent.usd)} for {counted(spent.tokens or 0, 'token')}, in {starts}."
        if joined := spent.usd - spent.unjoined_usd if spent.by_task else 0:
            share = percent(joined, spent.usd)
            text += f" {money(joined)}, {share} of the dollars, is joined to {tasks}."
        else:
            text += " None of it is joined to a task."
        yield Remark("Spent", text)
        if unread := spent.skipped.get("unreadable_files"):
            text = f"{counted(unread, 'file')} could not be read, so the total may be too low."
            yield Remark("Missing", text, warns=True)
        if spent.unpriced_models:
            guessed = money(sum(each.guessed_usd for each in self._scope.outlays))
            models = first_few(spent.unpriced_models, NAMED)
            text = f"{guessed} of that is a high guess, since no price is known for {models}."
            yield Remark("Guessed", text, warns=True)

    def _size(self, each: Portion) -> float:
        return each.usd if self._spent.usd else each.sessions

    def _shares(self, portions: Sequence[Portion]) -> str:
        whole = self._spent.usd or self._spent.sessions
        shares = (f"{each.name} {percent(self._size(each), whole)}" for each in portions)
        unit = "dollars" if self._spent.usd else f"{self._start}s"
        return f"Of all the {unit}: {', '.join(shares)}."

    def _priorities(self) -> Iterator[Remark]:
        portions = self._spent.by_priority
        if {each.name for each in portions} - {NO_PRIORITY, NOT_JOINED}:
            yield Remark("Priorities", self._shares(portions))
        else:
            self._unseen.append("which work mattered most, as no task has a priority")
        if len(self._spent.by_project) > 1:
            yield Remark("Projects", self._shares(self._spent.by_project[:NAMED]))

    def _name(self, task_id: str, *details: str) -> str:
        name = clipped(" ".join(self._scope.name(task_id).split()), _LONGEST_TITLE)
        return f"{name} ({', '.join(filter(None, details))})"

    def _dearest(self) -> Iterator[Remark]:
        dearest = [each for each in self._spent.by_task[:NAMED] if each.usd]
        if names := [self._name(e.task_id, money(e.usd), e.priority) for e in dearest]:
            yield Remark("Dearest", f"{'; '.join(names)}.")

    def _urgent(self) -> Iterator[Remark]:
        scope, unfunded = self._scope, self._spent.urgent_unfunded
        if unfunded:
            names = "; ".join(self._name(each.task_id, each.priority) for each in unfunded[:NAMED])
            more = f"; and {len(unfunded) - NAMED:,} more" if len(unfunded) > NAMED else ""
            kind = "urgent task" if scope.has_levels else "top-ranked task"
            nothing = "nothing that could be joined" if self._spent.unjoined else "nothing"
            text = f"{counted(len(unfunded), kind)} got {nothing}: {names}{more}."
            yield Remark("Urgent", text, warns=True)
        elif not scope.shows_unfunded and not self._usage:
            self._unseen.append("what was left waiting")
        elif urgent(scope):
            yield Remark("Urgent", "No urgent task is left with nothing.")

    def _repeats(self) -> Iterator[Remark]:
        repeated = [each for each in self._spent.by_task if each.sessions >= REPEATED]
        repeated.sort(key=lambda each: -each.sessions)
        names = [
            self._name(e.task_id, counted(e.sessions, self._start), money(e.usd) if e.usd else "")
            for e in repeated[:NAMED]
        ]
        if names:
            more = f"; and {len(repeated) - NAMED:,} more" if len(repeated) > NAMED else ""
            text = f"Taken up again and again: {'; '.join(names)}{more}."
            yield Remark("Repeats", text, warns=True)
        elif self._spent.by_task:
            yield Remark("Repeats", f"No task took {REPEATED} or more {self._start}s.")

    def _queue(self) -> Iterator[Remark]:
        history, status = self._scope.history, self._checks["arrival_domination"].status
        # A ledger's waiting tasks include those that could not be afforded, so no count is fair.
        is_countable = history.dates_arrivals and not history.frozen
        jumps, starts = queue_jumps(self._scope) if is_countable else (0, 0)
        count = (
            f"{jumps:,} of {counted(starts, 'funded task')} started ahead of older work of higher "
            "priority."
        )
        evidence = f" {count}" if jumps else ""
        is_usual = status != "clear" and jumps >= max(FEWEST_JUMPS, starts / 2)
        if status == "raised" or is_usual:
            yield Remark("Queue", f"New work jumped the queue.{evidence}", warns=True)
        elif status == "clear":
            yield Remark("Queue", f"New work did not jump the queue beyond chance.{evidence}")
        elif jumps:
            yield Remark("Queue", f"{count} That alone does not show a habit.")
        elif starts:
            yield Remark("Queue", "No task started ahead of older work of higher priority.")
        else:
            self._unseen.append("whether new work jumped the queue")

    def _plan(self, plan: PlannedSpend) -> str:
        text = f"A plan for the same {money(plan.budget)} would have funded "
        if not plan.tasks:
            return f"{text}nothing: no open task fits it and is valued above its cost."
        new = sum(not each.was_funded for each in plan.tasks)
        text += f"about {counted(len(plan.tasks), 'task')}, for {money(plan.usd)}"
        if not new:
            return f"{text}, and none that got nothing."
        urgent = f" ({plan.urgent:,} urgent)" if plan.urgent else ""
        return f"{text}. Of those, {new:,} got nothing{urgent}."


def reading(spent: Spend) -> str:
    """Say which usage logs were read, and what in them was left out."""
    files = ", ".join(f"{count:,} of {kind}" for kind, count in spent.files.items())
    calls, total = counted(spent.calls or 0, "call"), counted(sum(spent.files.values()), "file")
    skipped = ", ".join(
        counted(spent.skipped[name], noun)
        for name, noun in _SKIPPED.items()
        if name in spent.skipped
    )
    return f"Read {calls} in {total} ({files}).{f' Left out: {skipped}.' if skipped else ''}"
