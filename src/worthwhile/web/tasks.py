"""The pages of tasks, and what the operator can do to one."""

import re
from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Response
from pydantic import BaseModel

from worthwhile.core.errors import ConflictError
from worthwhile.engine import FINISHED, TaskSummary, standing_of
from worthwhile.web import guards, logs
from worthwhile.web.conflicts import OnPage, typed_over
from worthwhile.web.paging import page_of
from worthwhile.web.visit import FormText, Visit

TAB = ("Tasks", "/tasks")
router = APIRouter(prefix="/tasks")
Shown = Literal["unfinished", "completed", "failed", "dropped", "all"]
_OWN_PAGE = re.compile(r"/(?!/)[\w/%?&=+.~-]*", re.ASCII)


def _groups(summary: TaskSummary) -> tuple[str, ...]:
    """Return the lists that show a task. One that has failed and will be retried is in two."""
    if summary.status in FINISHED:
        return "all", summary.status
    return "all", "unfinished", *(["failed"] if summary.last_outcome == "failed" else [])


def _rank(summary: TaskSummary) -> tuple[object, ...]:
    """Return a sort key: unfinished tasks best first, then finished ones latest first."""
    status = summary.status
    if status in FINISHED:
        return True, -summary.ended_at.timestamp() if summary.ended_at else 0
    return False, status != "running", status == "held", not summary.task.pinned, -summary.net_value


def _matches(summary: TaskSummary, words: list[str]) -> bool:
    task = summary.task
    parts = (task.id, task.title, task.kind, task.source, task.project, *task.labels)
    text = " ".join(filter(None, parts)).casefold()
    return all(word in text for word in words)


@router.get("")
def listing(visit: Visit, status: Shown = "unfinished", q: str = "", page: int = 1) -> Response:
    latest, words = visit.read(visit.views.tasks), q.casefold().split()
    found = [each for each in reversed(latest.value or []) if not words or _matches(each, words)]
    ranked = sorted((each for each in found if status in _groups(each)), key=_rank)
    shown = page_of(ranked, page)
    return visit.render(
        "tasks.html",
        latest=latest,
        page=shown,
        tasks=visit.tasks(each.task.id for each in shown.items),
        status=status,
        q=q,
        counts=Counter(group for each in found for group in _groups(each)),
    )


@router.get("/one")
def one(visit: Visit, task_id: Annotated[str, Query(alias="id")]) -> Response:
    task, why = visit.engine.task(task_id), visit.engine.why(task_id, standing=False)
    preview = None if task.status in FINISHED else visit.read(visit.views.preview)
    rows = preview.value if preview else None
    last = next((step.grant for step in reversed(why.steps) if step.grant), None)
    return visit.render(
        "task.html",
        task=task,
        why=why,
        preview=preview,
        standing=standing_of(visit.journal, rows.decision, task_id) if rows else None,
        last_run=last,
        log=logs.end_of_log(visit.home, last, logs.BRIEF) if last and visit.can_change else None,
    )


@router.get("/log")
def log(visit: Visit, grant: str) -> Response:
    guards.require(visit.token, "operator")
    run = visit.engine.grant(grant)
    return visit.render("log.html", grant=run, log=logs.end_of_log(visit.home, run, logs.WHOLE))


class Figures(BaseModel):
    """The form of a task's figures."""

    task_id: str
    priority: str = ""
    value: str = ""
    cost: str = ""


@router.post("/edit")
def edit(visit: Visit, form: Annotated[Figures, Form()], shown: OnPage) -> Response:
    """Change only what was typed over, so that an edit made elsewhere stays."""
    task = visit.engine.task(form.task_id)
    current = {
        "priority": "" if task.priority is None else task.priority,
        "value": "" if task.value is None else f"{task.value:.15g}",
        "cost": (task.cost or {}).get("usd", ""),
    }
    typed = typed_over(dict(form), shown, current)
    changes: dict[str, object] = {name: text.strip() or None for name, text in typed.items()}
    if changes.get("cost"):
        changes["cost"] = {**(task.cost or {}), "usd": changes["cost"]}
    visit.engine.add({"id": task.id, **changes})
    return visit.redirect("/tasks/one", id=task.id)


@router.post("/pin")
def pin(
    visit: Visit, task_id: FormText, pinned: Annotated[bool, Form()], back: FormText = ""
) -> Response:
    if (status := visit.engine.task(task_id).status) in FINISHED:
        raise ConflictError(f"task {task_id} is {status}, so a pin would do nothing")
    visit.engine.add({"id": task_id, "pinned": pinned})
    return _changed(visit, back)


@router.post("/drop")
def drop(visit: Visit, task_id: FormText, reason: FormText = "", back: FormText = "") -> Response:
    if visit.is_from_a_page and visit.engine.task(task_id).status == "dropped":
        raise ConflictError("the task was dropped elsewhere, so this reason would not be recorded")
    visit.engine.drop(task_id, reason)
    return _changed(visit, back)


@router.post("/reopen")
def reopen(visit: Visit, task_id: FormText, back: FormText = "") -> Response:
    visit.engine.reopen(task_id)
    return _changed(visit, back)


def _changed(visit: Visit, back: str) -> Response:
    return visit.redirect_to(back) if _OWN_PAGE.fullmatch(back) else visit.redirect("/tasks")
