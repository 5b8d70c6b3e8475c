"""Lists the differences between a fork and its original, with the events that show each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from worthwhile.allocation.model.snapshot import Reason
from worthwhile.attention.state import FocusShown, MessageReceived
from worthwhile.core.amounts import dollars, show_all, total
from worthwhile.core.events import Fact
from worthwhile.engine.state.decisions import CandidateRanked, ResourceDenied
from worthwhile.engine.state.grant_events import HoldRaised, TaskPreempted
from worthwhile.lab.history import History, Line, Run
from worthwhile.motives import concern_events as concerns
from worthwhile.motives.curiosity import AnswerReceived
from worthwhile.persona import agenda
from worthwhile.persona.self_model import Mismatch, SelfModelChanged

_REFUSALS = (Reason.OVER_BUDGET, Reason.OVER_TASK_LIMIT, Reason.OVER_ALLOWANCE, Reason.EXCLUDED)
_STAGES: dict[type[Fact], str] = {
    concerns.ConcernCrossed: "raised",
    concerns.ConcernClaimed: "claimed",
    concerns.LastRitesTriggered: "Last Rites",
    concerns.ConcernResolved: "resolved",
    concerns.ConcernCleared: "cleared",
    concerns.ConcernDiscarded: "discarded",
}


@dataclass(frozen=True)
class Seen:
    text: str
    position: int
    """The event's position in the ledger of its own side."""
    estimated: bool = False


@dataclass(frozen=True)
class Difference:
    subject: str
    original: Seen | None
    fork: Seen | None


Finding = tuple[str, str, Seen]
"""A key for matching the two sides, a name to show, and what was seen. The last for a key wins."""


def _of_task(history: History, task_id: str, seen: Seen, what: str = "") -> Finding:
    return f"task {history.identity(task_id)}{what}", task_id + what, seen


def _named(name: str, text: str, line: Line[Fact]) -> Finding:
    return name, name, Seen(text, line.position)


def _beliefs(history: History, start: int) -> Iterator[Finding]:
    for line in history.lines[start:]:
        match line.fact:
            case CandidateRanked() as ranked:
                for each in (*ranked.granted, *ranked.alternatives_considered):
                    # The other candidates are a random sample, so they cannot be compared.
                    if each.inclusion_probability == 1:
                        text = (
                            f"worth {dollars(each.estimated_value)} at "
                            f"{each.estimated_success:.0%}, for {show_all(each.estimated_cost)}"
                        )
                        yield _of_task(history, each.candidate_id, Seen(text, line.position))
            case AnswerReceived() as heard:
                yield _named(f"the answer of {heard.task_id}", heard.answer, line)
            case SelfModelChanged() as changed:
                for name, belief in changed.beliefs.capabilities.items():
                    yield _named(f"can use {name}", "yes" if belief else "no", line)
                for name in ("identity", "goals", "knowledge_gaps"):
                    if (stated := getattr(changed.beliefs, name)) is not None:
                        text = stated if isinstance(stated, str) else "; ".join(stated)
                        yield _named(f"its {name.replace('_', ' ')}", text, line)
            case Mismatch() as wrong:
                text = f"corrected to {'yes' if wrong.allowed else 'no'}"
                yield _named(f"can use {wrong.capability}", text, line)


def _wants(history: History, start: int) -> Iterator[Finding]:
    stages: dict[str, list[str]] = defaultdict(list)
    for line in history.lines[start:]:
        match line.fact:
            case concerns.ConcernFact() as fact if type(fact) in _STAGES:
                key = name = f"concern {fact.key}"
                stage = _STAGES[type(fact)]
            case agenda.GoalRegistered() | agenda.GoalPromoted() | agenda.GoalEnded() as goal:
                key = history.identity(goal.task_id)
                name = f"goal: {history.arrivals[goal.task_id].fact.fields['title']}"
                stage = getattr(goal, "ending", None) or goal.TYPE.removeprefix("goal_")
            case _:
                continue
        stages[key].append(stage)
        yield key, name, Seen(", ".join(stages[key]), line.position)


def _by_task(history: History, runs: list[Run]) -> list[list[Run]]:
    found = defaultdict(list)
    for run in runs:
        found[history.identity(run.task_id)].append(run)
    return list(found.values())


def _intentions(history: History, start: int) -> Iterator[Finding]:
    zone = history.settings.zone
    for runs in _by_task(history, [r for r in history.runs.values() if r.grant.position > start]):
        first = runs[0].grant
        how = f" as {first.fact.option}" if first.fact.option else ""
        again = f", {len(runs)} times in all" if runs[1:] else ""
        text = f"granted{how} on {first.at.astimezone(zone):%m-%d %H:%M}{again}"
        yield _of_task(history, first.fact.task_id, Seen(text, first.position))


def _memories(history: History, start: int) -> Iterator[Finding]:
    ended = [run for run in history.runs.values() if run.ended and run.ended.position > start]
    for runs in _by_task(history, ended):
        cost = total(run.closed.actual_cost for run in runs if run.closed)
        text = f"{', '.join(run.outcome or '' for run in runs)} for {show_all(cost)}"
        if (last := runs[-1]).effect is not None:
            text += f", worth {dollars(last.effect)}"
        position = (last.ended or last.grant).position
        seen = Seen(text, position, any(run.is_estimate for run in runs))
        yield _of_task(history, last.task_id, seen)


def _attention(history: History, start: int) -> Iterator[Finding]:
    sightings, messages = Counter[str](), Counter[str]()
    for line in history.lines[start:]:
        match line.fact:
            case concerns.SignalSeen() as seen:
                sightings[seen.key] += 1
                yield _named(f"sightings of {seen.key}", str(sightings[seen.key]), line)
                continue
            case FocusShown() as shown:
                said = f"focus for {shown.message[:40]!r}"
                names = ", ".join(each.source.name for each in shown.offered)
                text = f"a block{names and f' on {names}'}" if shown.text else "no block"
            case MessageReceived() as message:
                said = f"message {message.text[:40]!r}"
                text = f"woke the agent ({message.wakes})" if message.wakes else "waited"
            case _:
                continue
        key = f"{said} {line.event.at}"
        messages[key] += 1
        yield f"{key} {messages[key]}", said, Seen(text, line.position)


def _capabilities(history: History, start: int) -> Iterator[Finding]:
    """Yield what the governor, or an override, allowed and refused."""
    for line in history.lines[start:]:
        match line.fact:
            case ResourceDenied() as denied:
                for each in (d for d in denied.denials if d.reason in _REFUSALS):
                    seen = Seen(f"refused: {each.reason}", line.position)
                    yield _of_task(history, each.task_id, seen)
            case CandidateRanked() as ranked:
                for pick in (each for each in ranked.granted if each.reason_selected == "forced"):
                    yield _of_task(history, pick.candidate_id, Seen("forced in", line.position))
            case HoldRaised() as raised:
                seen = Seen(f"raised by {show_all(raised.added)}", line.position)
                yield _of_task(history, raised.task_id, seen, " (its hold)")
            case TaskPreempted() as stop:
                seen = Seen(f"stopped: {stop.reason}", line.position)
                yield _of_task(history, stop.task_id, seen, " (its run)")


CATEGORIES: dict[str, Callable[[History, int], Iterator[Finding]]] = {
    "beliefs": _beliefs,
    "wants": _wants,
    "intentions": _intentions,
    "memories": _memories,
    "attention": _attention,
    "capabilities": _capabilities,
}


def differences(original: History, fork: History, start: int) -> dict[str, list[Difference]]:
    """Return the differences by category. What only one side has comes first."""
    found = {}
    for category, read in CATEGORIES.items():
        theirs, ours = (
            {key: (name, seen) for key, name, seen in read(side, start)}
            for side in (original, fork)
        )
        changed = []
        for key, (name, _) in (ours | theirs).items():
            before, after = (side[key][1] if key in side else None for side in (theirs, ours))
            # Only the leading candidates' estimates are recorded, so an absent one says nothing.
            unknown = category == "beliefs" and key.startswith("task ") and not (before and after)
            if not unknown and not (before and after and before.text == after.text):
                changed.append(Difference(name, before, after))
        found[category] = sorted(changed, key=lambda each: bool(each.original and each.fork))
    return found
