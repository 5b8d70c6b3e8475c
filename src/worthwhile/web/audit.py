"""The audit as a page, and as files to take away."""

from typing import Literal

from fastapi import APIRouter, Response

from worthwhile.audit.export import as_csv
from worthwhile.web.report import findings, report_page
from worthwhile.web.visit import Visit
from worthwhile.web.watch import Watch

TAB = ("Audit", "/audit")
router = APIRouter(prefix="/audit")
Window = Literal["24h", "7d", "30d", "all"]
USUAL_WINDOW: Window = "7d"


@router.get("")
def page(visit: Visit, window: Window = USUAL_WINDOW) -> Response:
    audit = visit.served.kept(Watch).audit(window)
    return visit.render("audit.html", window=window, **findings(audit))


@router.get("/report.html")
def report(visit: Visit, window: Window = USUAL_WINDOW) -> Response:
    text = report_page(visit.served.kept(Watch).audit(window))
    return _download(text.encode(errors="replace"), "html")


@router.get("/report.csv")
def table(visit: Visit, window: Window = USUAL_WINDOW) -> Response:
    text = as_csv(visit.served.kept(Watch).audit(window))
    return _download(text.encode("utf-8-sig", "replace"), "csv")


def _download(content: bytes, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="audit.{kind}"'}
    return Response(content, 200, headers, f"text/{kind}")
