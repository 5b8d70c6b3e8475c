"""The audit page, and its HTML and CSV downloads."""

from fastapi import APIRouter, Response

from worthwhile.audit.export import as_csv, file_name
from worthwhile.web.report import findings, report_page
from worthwhile.web.views import USUAL_WINDOW, Window
from worthwhile.web.visit import Visit

TAB = ("Audit", "/audit")
router = APIRouter(prefix="/audit")


@router.get("")
def page(visit: Visit, window: Window = USUAL_WINDOW) -> Response:
    latest = visit.read(visit.views.audits[window])
    context = findings(latest.value) if latest.value else {"audit": None}
    return visit.render("audit.html", window=window, latest=latest, **context)


@router.get("/report.html")
def report(visit: Visit, window: Window = USUAL_WINDOW) -> Response:
    audit = visit.views.audits[window].current()
    return _download(report_page(audit).encode(errors="replace"), file_name(audit), "html")


@router.get("/report.csv")
def table(visit: Visit, window: Window = USUAL_WINDOW) -> Response:
    audit = visit.views.audits[window].current()
    return _download(as_csv(audit).encode("utf-8-sig", "replace"), file_name(audit), "csv")


def _download(content: bytes, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{kind}"'}
    return Response(content, 200, headers, f"text/{kind}")
