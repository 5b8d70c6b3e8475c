"""Deriving each drive's needs from its own kind of data. With no data, a drive has no needs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from worthwhile.core.task import Task
from worthwhile.core.times import decay
from worthwhile.persona.agenda import STANDING, Agenda, Need
from worthwhile.persona.observed import RESULTS_KEPT, Observed, Result, subject_key
from worthwhile.persona.standing import Goal
from worthwhile.persona.state import Threat

RECENT_RESULTS, FEWEST_RESULTS = 5, 3
SKILL_HALF_LIFE = timedelta(days=14)
INTENTION_HALF_LIFE = timedelta(days=7)
GAP_BY_PRIORITY = {0: 0.9, 1: 0.7, 2: 0.5, 3: 0.3, 4: 0.2, None: 0.5}


@dataclass(frozen=True)
class Data:
    now: datetime
    observed: Observed
    inquiries: Sequence[Task]
    """Unfinished tasks that would inform a decision."""
    results: Sequence[Result]
    """How the mind's own recent work ended."""
    agenda: Agenda


def _need(
    drive: str, subject: str, topic: str, strength: float, evidence: str, about: str = ""
) -> Need:
    return Need(
        drive=drive,
        subject=subject,
        topic=topic,
        about=about,
        strength=round(strength, 4),
        evidence=evidence,
    )


def topic_of(inquiry: Task) -> str:
    return inquiry.title[:200] or inquiry.id


def curiosity(data: Data) -> Iterator[Need]:
    for subject, gap in data.observed.gaps.items():
        if not data.agenda.answered(f"curiosity:{subject}", gap.at):
            evidence = f"a knowledge gap of importance {gap.fact.importance:g} is open"
            yield _need("curiosity", subject, gap.fact.topic, gap.fact.importance, evidence)
    for task in data.inquiries:
        topic, strength = topic_of(task), GAP_BY_PRIORITY[task.priority]
        evidence = f"task {task.id} is an open question"
        yield _need("curiosity", subject_key(topic), topic, strength, evidence)


def competence(data: Data) -> Iterator[Need]:
    by_skill = {subject: list(results) for subject, results in data.observed.results.items()}
    for result in data.results:
        by_skill.setdefault(subject_key(result.skill), []).append(result)
    for subject, unordered in by_skill.items():
        results = sorted(unordered, key=lambda each: each.at)[-RESULTS_KEPT:]
        latest = results[-min(RECENT_RESULTS, max(len(results) // 2, 1)) :]
        recent = [
            each for each in latest if not data.agenda.answered(f"competence:{subject}", each.at)
        ]
        earlier = results[: len(results) - len(recent)]
        if len(recent) < FEWEST_RESULTS:
            continue
        before, after = (sum(r.score for r in part) / len(part) for part in (earlier, recent))
        # The decline is shrunk towards zero, because a few results can fall by chance.
        decline = (before - after) * len(recent) / (len(recent) + 1)
        strength = decline * decay(data.now - recent[-1].at, SKILL_HALF_LIFE)
        evidence = f"success fell from {before:.0%} to {after:.0%} over the last {len(recent)}"
        yield _need("competence", subject, recent[-1].skill, strength, evidence)


def affiliation(data: Data) -> Iterator[Need]:
    for subject, contact in data.observed.contacts.items():
        last = max(contact.at, data.agenda.met_at(f"affiliation:{subject}") or contact.at)
        overdue = (data.now - last) / contact.every
        if overdue >= 1:
            strength = contact.importance * min(overdue / 2, 1)
            evidence = f"there has been no contact since {last:%Y-%m-%d}"
            about = contact.about or ""
            yield _need("affiliation", subject, contact.person, strength, evidence, about)


def autonomy(data: Data) -> Iterator[Need]:
    for subject, intention in data.observed.intentions.items():
        fact, age = intention.fact, data.now - intention.at
        if not data.agenda.answered(f"autonomy:{subject}", intention.at):
            # A confidence of 0.5 or less creates no need.
            strength = (2 * fact.confidence - 1) * decay(age, INTENTION_HALF_LIFE)
            evidence = f"{fact.actor} intends this, with confidence {fact.confidence:g}"
            yield _need("autonomy", subject, f"{fact.actor}: {fact.intention}", strength, evidence)


SOURCES = (curiosity, competence, affiliation, autonomy)


def drive_needs(data: Data) -> list[Need]:
    """Return one need for each drive and subject, with the strength of its best evidence."""
    found = sorted((need for source in SOURCES for need in source(data)), key=lambda n: n.strength)
    return list({need.key: need for need in found if need.strength > 0}.values())


def standing_needs(data: Data, goals: Sequence[Goal], threats: Mapping[str, Threat]) -> list[Need]:
    """Return a need for each standing goal whose action is due now."""
    needs = []
    for goal in goals:
        key = f"{STANDING}:{goal.id}"
        met_at, threat = data.agenda.met_at(key), threats.get(goal.id)
        if goal.action is None or not goal.weight:
            continue
        if goal.type == "achievement":
            evidence = None if met_at else "it has not been reached"
        elif threat and not data.agenda.answered(key, threat.at):
            evidence = f"there was bad news for it on {threat.at:%Y-%m-%d}"
        elif goal.every and (met_at is None or data.now - met_at >= goal.every):
            evidence = "its upkeep is due"
        else:
            evidence = None
        if evidence:
            need = _need(STANDING, goal.id, goal.paragraph, goal.weight, evidence)
            needs.append(need.model_copy(update={"intensity": goal.weight}))
    return needs
