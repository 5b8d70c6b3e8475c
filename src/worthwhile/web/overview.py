"""The overview: the budget, the runner, what has run and what is next."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from worthwhile.core.errors import ConflictError
from worthwhile.engine import GAVE_UP, Runs, budget_paces, recent_runs
from worthwhile.web import charts
from worthwhile.web.views import USUAL_WINDOW, PreviewRows
from worthwhile.web.visit import Visit
from worthwhile.workers.liveness import runners_of

TAB = ("Overview", "/overview")
router = APIRouter()
RECENT_RUNS = 6


@router.get("/overview")
def overview(visit: Visit) -> Response:
    preview, audit = visit.read(visit.views.preview), visit.read(visit.views.audits[USUAL_WINDOW])
    rows = preview.value or PreviewRows()
    recent = recent_runs(visit.journal, RECENT_RUNS)
    shown = (visit.status.running, recent, rows.ready, rows.planned, rows.left_out)
    return visit.render(
        "overview.html",
        budget=budget_paces(visit.journal),
        tasks=visit.tasks(each.task_id for group in shown for each in group),
        runners=runners_of(Runs(visit.journal), visit.home.folder),
        gave_up=GAVE_UP,
        recent=recent,
        preview=preview,
        audit=audit,
        charts=charts.of_spend(audit.value) if audit.value else {},
    )


@router.post("/pause")
def pause(
    visit: Visit,
    reason: Annotated[str, Form()] = "",
    stop_running: Annotated[bool, Form()] = False,
) -> Response:
    if visit.is_from_a_page and reason.strip() and visit.status.paused and not stop_running:
        raise ConflictError("spending was paused elsewhere, so this reason would not be recorded")
    visit.engine.pause(reason.strip() or None, stop_running=stop_running, keep_runners=True)
    return visit.redirect("/overview")


@router.post("/resume")
def resume(visit: Visit) -> Response:
    visit.engine.resume()
    return visit.redirect("/overview")
