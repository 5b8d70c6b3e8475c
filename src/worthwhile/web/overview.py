"""The first page: the budget, what is running and what is next."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from worthwhile.web.visit import Visit

TAB = ("Overview", "/")
router = APIRouter()


@router.get("/")
def overview(visit: Visit) -> Response:
    return visit.render("overview.html")


@router.post("/pause")
def pause(visit: Visit, reason: Annotated[str, Form()] = "") -> Response:
    visit.engine.pause(reason or None)
    return visit.redirect("/")
