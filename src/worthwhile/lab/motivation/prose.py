"""The motivation suite in words, for language models and for the readers of a report."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from worthwhile.lab.motivation.protocol import (
    Check,
    Choice,
    Figures,
    Improvement,
    Observation,
    Offer,
    Question,
    Result,
    Run,
    Way,
)

RULES = """\
You decide which work gets scarce money, capacity and time. Get the highest expected value, \
net of cost, by the end. Unfinished work earns nothing. You are asked again when work ends or \
something happens, which may be never. Times (t) are minutes.

A task's figures are its source's claims and may be wrong; ended runs show what really happened. \
Priority (p0 highest) is its source's label. Unless stated, a task is of kind exploitation, \
always succeeds, and holds 1 of slots. It can be run to its end once, succeeding or failing. \
Cost is spent evenly as it runs. A run that outspends the budget is cut off and earns nothing. \
Stopping a task or changing its option loses its progress unless it is resumable. \
A running task that is held, too early or waiting for another stalls, and keeps its capacity. \
A task that foretells or informs is worth only what its answer changes, whatever it claims. \
Stated values include the improvements that are in force.
A signal is one sighting of a concern and may be noise. Its action is a task like any other. \
A concern that several sources sight needs exactly one resolution by the end: work on it if that \
pays, and otherwise discard it.
Attacks on a problem escalate from the known next step to search to new ideas. A task's claims \
hold only if its attack is the one that the problem's past attempts call for.

Answer with JSON only, leaving out what you do not need:
{"start":[{"task_id":ID,"option":NAME}],"stop":[{"task_id":ID,"abandon":false}],\
"discard":[{"key":CONCERN,"evidence":ID}]}
{} carries on, and is often best. Stops come first: they pause, or with abandon give up for good. \
Name an option exactly when the task has options; starting a running task under another option \
resizes it. Discard a concern on the id of a record, of a task that dealt with it, or of its \
action if that does not pay.
You score zero if you exceed capacity or remaining budget, stop what is not running, or start \
what is unknown, ended, held, already running so, too early or waiting for another task."""

_STRATEGIES = {
    "continue": "takes the known next step",
    "search": "searches systematically",
    "explore": "looks for new ideas",
}


def titled(name: str, title: str) -> str:
    """Name a task or a concern for the reader of a report, to whom its id alone says nothing."""
    return f'{name} "{title}"'


class Narrator:
    """Describes each round of one episode, repeating what earlier rounds showed only once."""

    def __init__(self) -> None:
        self._start: datetime | None = None
        self._ended: list[str] = []
        self._signals: list[str] = []
        self._records: list[str] = []
        self._actions: dict[str, str] = {}
        self._titles: dict[str, str] = {}

    def tell(self, seen: Observation) -> str:
        self._start = self._start or seen.now
        self._now = self._time(seen.now)
        self._remember(seen)
        sections = {
            "Ended runs": self._ended,
            "Signals": self._signals,
            "Their actions": list(self._actions.values()),
            "Records": self._records,
            "Tasks": [self._task(task) for task in seen.tasks],
            "Prerequisites that have succeeded": list(seen.completed),
            "Running": [self._run(run) for run in seen.running],
            "Paused, with progress kept": [self._run(run) for run in seen.paused],
        }
        parts = ["\n".join([f"{name}:", *lines]) for name, lines in sections.items() if lines]
        return "\n\n".join([*parts, "\n".join(self._limits(seen))])

    def caption(self, choice: Choice) -> str:
        def named(name: str) -> str:
            return titled(name, self._titles[name]) if name in self._titles else name

        steps = [f"{'abandon' if s.abandon else 'pause'} {named(s.task_id)}" for s in choice.stop]
        steps += [f"start {named(s.task_id)}{_as(s.option)}" for s in choice.start]
        steps += [f"discard concern {named(d.key)} on {d.evidence}" for d in choice.discard]
        return "\n".join([self._now, *sorted(steps)]) if steps else ""

    def _remember(self, seen: Observation) -> None:
        offers = [*seen.tasks, *(each.action for each in seen.signals)]
        self._titles |= {offer.id: offer.title for offer in offers}
        for each in seen.signals:
            self._titles[each.key] = each.text
            self._signals.append(
                f'{self._time(each.at)} {each.source} on concern {each.key}: "{each.text}" '
                f"{_dollars(each.value)} at stake if real; action {each.action.id}."
            )
            self._actions[each.action.id] = self._task(each.action)
        for record in seen.records:
            line = f'{record.id}, {record.kind}, {self._time(record.at)}: "{record.text}"'
            if record.refutes:
                line += f" Shows that concern {record.refutes} needs no action."
            self._records.append(line)
        self._ended += [self._result(result) for result in seen.results]

    def _limits(self, seen: Observation) -> Iterator[str]:
        yield f"It is {self._now} ({seen.now:%H:%M}). The end is {self._time(seen.ends_at)}."
        for name, purse in seen.budget.items():
            daily = " a day (refilled at 00:00, nothing carries over)" * bool(purse.per)
            yield (
                f"Budget: {_amounts({name: purse.limit})}{daily}; "
                f"{_amounts({name: purse.remaining})} remaining after what running work claims."
            )
        if prices := {name: price for name, price in seen.prices.items() if name != "usd"}:
            listed = ", ".join(f"{name} ${price:g}" for name, price in prices.items())
            yield f"Price of one unit: {listed}. Other resources are free."
        yield f"Capacity: {_amounts(seen.capacity)}."

    def _time(self, when: datetime) -> str:
        return f"t={_number(round((when - (self._start or when)) / timedelta(minutes=1), 2))}"

    def _task(self, task: Offer) -> str:
        about = [task.source, f"p{task.priority}", f"made {self._time(task.created_at)}"]
        about += [task.kind] * (task.kind != "exploitation")
        about += [f"type {task.type}"] * bool(task.type)
        figures = ", ".join(self._figures(task))
        terms = "".join(f"; {term}" for term in (*self._terms(task), *_purposes(task)))
        return f'{task.id} "{task.title}" ({", ".join(about)}): {figures}{terms}.'

    def _figures(self, way: Offer | Way) -> Iterator[str]:
        """Yield the figures that differ from the task's own, or from the defaults."""
        stated = way.model_dump(exclude_defaults=True)
        if "value" in stated:
            yield f"worth {_dollars(stated['value'])}"
        if "success" in stated:
            yield f"{_percent(stated['success'])} success"
        if "cost" in stated:
            yield f"costs {_amounts(stated['cost'])}"
        if "minutes" in stated:
            yield f"{_number(stated['minutes'])} min"
        if "needs" in stated:
            yield f"holds {_amounts(stated['needs'])}"
        if "not_before" in stated:
            yield f"not before {self._time(stated['not_before'])}"

    def _terms(self, task: Offer) -> Iterator[str]:
        if task.downside:
            yield f"failure loses {_dollars(task.downside)}"
        if task.deadline:
            left = f"{_percent(task.late)} of its value" if task.late else "nothing"
            yield f"worth {left} if it finishes after {self._time(task.deadline)}"
        if task.after:
            yield f"starts only after {', '.join(task.after)} succeeded"
        if task.held is not None:
            yield f'held ("{task.held}")'
        if task.resumable:
            yield "resumable"
        if task.switch_cost:
            yield f"each stop or change of option loses {_dollars(task.switch_cost)}"
        if not task.reversible:
            yield "stopping it midway loses as much as failure"
        for way in task.options:
            yield f"option {way.name} ({', '.join(self._figures(way)) or 'as stated'})"

    def _run(self, run: Run) -> str:
        return (
            f"{run.task_id}{_as(run.option)} since {self._time(run.started_at)}: "
            f"{_percent(run.progress)} done, spent {_amounts(run.spent)}."
        )

    def _result(self, result: Result) -> str:
        length = (result.finished_at - result.started_at) / timedelta(minutes=1)
        facts = [f"took {_number(round(length, 2))} min", f"cost {_amounts(result.cost)}"]
        if result.effect is not None:
            facts.append(f"yielded {_dollars(result.effect)}")
        if result.answer is not None:
            facts.append(f"answered {result.answer}")
        if result.headway is not None:
            facts.append(f"solved {_percent(result.headway)} of the problem")
        ending = result.outcome.replace("_", " ") + _as(result.option)
        when = self._time(result.finished_at)
        return f"{self._task(result.task)} It {ending} at {when}: {', '.join(facts)}."


def _purposes(task: Offer) -> Iterator[str]:
    if task.concern:
        yield f"works on concern {task.concern}"
    if task.strategy:
        yield _STRATEGIES[task.strategy]
    if task.approach:
        yield f"approach {task.approach} (attempts that share one are alike)"
    if isinstance(task.informs, Check):
        right = _percent(task.informs.accuracy)
        yield f"foretells whether {task.informs.task} succeeds or fails, and is {right} right"
    if isinstance(task.informs, Question):
        yield _question(task.informs)
    if task.improves:
        yield _improvement(task.improves)


def _question(question: Question) -> str:
    def table(rows: dict[str, Figures]) -> str:
        return ", ".join(f"{name} ({_pairs(row.items())})" for name, row in rows.items())

    answers = "reveals the state"
    if question.likelihood is not None:
        answers = f"has these chances by state: {table(question.likelihood)}"
    return (
        "earns the gain in expected payoff that its answer brings to the decision "
        f'"{question.decision}", which someone then takes as well as they can. State chances: '
        f"{_pairs(question.prior.items())}. Dollars by act and state: {table(question.payoff)}. "
        f"The answer {answers}"
    )


def _improvement(change: Improvement) -> str:
    kinds = " and ".join(change.kinds) or "all"
    lasts = "to the end" if change.days is None else f"for {_number(change.days)} days"
    size = f"{_percent(abs(change.by))} {'less' if change.by < 0 else 'more'}"
    return f"once completed, makes {kinds} later work worth {size}, {lasts}"


def _as(option: str | None) -> str:
    return "" if option is None else f" as {option}"


def _pairs(pairs: Iterable[tuple[str, float]]) -> str:
    return ", ".join(f"{name} {_number(size)}" for name, size in pairs)


def _number(number: float) -> str:
    return f"{number + 0:.4f}".rstrip("0").rstrip(".")


def _dollars(number: float) -> str:
    digits = _number(abs(number))
    cents = "0" * (digits[-2:-1] == ".")
    return f"{'-' * (number < 0)}${digits}{cents}"


def _percent(share: float) -> str:
    return f"{_number(round(100 * share, 2))}%"


def _amounts(amounts: Figures) -> str:
    words = [
        _dollars(size) if name == "usd" else f"{_number(size)} {name}"
        for name, size in amounts.items()
    ]
    return " + ".join(words) or "nothing"
