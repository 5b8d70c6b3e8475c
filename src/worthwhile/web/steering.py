"""The page of the owner's preferences, and of what has been learned about each label."""

from fastapi import APIRouter, Response

from worthwhile.core.steering import unmatched
from worthwhile.web.conflicts import OnPage, require_unchanged
from worthwhile.web.paging import page_of
from worthwhile.web.visit import FormText, Visit

TAB = ("Steering", "/steering")
router = APIRouter(prefix="/steering")


def _rules(visit: Visit) -> str:
    settings = visit.engine.settings
    preferred = (f"{match} {factor:g} times" for match, factor in settings.prefer.items())
    return ", ".join([*preferred, *(f"never {match}" for match in settings.never)])


@router.get("")
def listing(visit: Visit, page: int = 1) -> Response:
    lessons, tasks = visit.engine.learned(), visit.read(visit.views.tasks).value
    rules = [*lessons.prefer, *lessons.never]
    return visit.render(
        "steering.html",
        lessons=lessons,
        rules=_rules(visit),
        page=page_of(lessons.traits, page),
        idle=() if tasks is None else unmatched(rules, (each.task for each in tasks)),
    )


@router.post("/prefer")
def prefer(visit: Visit, shown: OnPage, match: FormText, factor: FormText) -> Response:
    require_unchanged("steering", shown, _rules(visit))
    visit.engine.steer(prefer={match: factor})
    return visit.redirect("/steering")


@router.post("/never")
def never(visit: Visit, shown: OnPage, match: FormText) -> Response:
    require_unchanged("steering", shown, _rules(visit))
    visit.engine.steer(never=[match])
    return visit.redirect("/steering")


@router.post("/correct")
def correct(visit: Visit, shown: OnPage, match: FormText, factor: FormText = "") -> Response:
    current = visit.engine.settings.corrections.get(match)
    require_unchanged("factor", shown, f"{current:g}" if current else "", wanted=factor)
    visit.engine.steer(corrections={match: factor.strip() or None})
    return visit.redirect("/steering")
