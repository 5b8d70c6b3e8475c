"""The profile page of one mind: its status, mood, drives and self-model."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from worthwhile.engine import Minds, change_settings
from worthwhile.persona.prompt import mood_in_words
from worthwhile.persona.self_model import LIMITATIONS
from worthwhile.web.conflicts import OnPage, require_unchanged, typed_over
from worthwhile.web.minds.labels import label_of
from worthwhile.web.visit import FormText, Visit

PROFILE = "/minds/profile"
MOST_NEEDS = 20
router = APIRouter(prefix=PROFILE)


@router.get("")
def profile(visit: Visit) -> Response:
    mind = visit.engine.mind
    affect, drives = mind.affect(), mind.drives()
    withheld = [need for need in drives.needs if need.key in drives.withheld]
    return visit.render(
        "minds/profile.html",
        version=mind.version(),
        status=mind.status,
        label_of=label_of,
        limitations=LIMITATIONS,
        affect=affect,
        mood=mood_in_words(affect),
        prompt=mind.prompt(),
        drives=drives,
        withheld=withheld[:MOST_NEEDS],
        more=len(withheld[MOST_NEEDS:]),
        settings=visit.engine.settings.persona,
        self_model=mind.self_model(),
        templates={each.name: each for each in Minds(visit.home).templates()},
    )


@router.post("/status")
def set_status(visit: Visit, status: FormText, shown: OnPage) -> Response:
    mind = visit.engine.mind
    with visit.journal.lock:
        require_unchanged("status", shown, mind.status, wanted=status)
        mind.set_status(status)
    return visit.redirect(PROFILE)


@router.post("/template")
def apply_template(
    visit: Visit, shown: OnPage, name: FormText, reset: Annotated[bool, Form()] = False
) -> Response:
    require_unchanged("version", shown, visit.engine.mind.version().number)
    visit.engine.mind.apply_template(Minds(visit.home).template(name).current(), reset=reset)
    return visit.redirect(PROFILE)


class Bounds(BaseModel):
    """The form of the drives' limits."""

    drives: str
    share: str
    approval: str


@router.post("/bounds")
def set_bounds(visit: Visit, form: Annotated[Bounds, Form()], shown: OnPage) -> Response:
    with visit.journal.lock:
        settings = visit.engine.settings.persona
        current = {name: getattr(settings, name) for name in ("drives", "share", "approval")}
        change_settings(visit.journal, {"persona": typed_over(dict(form), shown, current)})
    return visit.redirect(PROFILE)


@router.post("/gap")
def note_gap(visit: Visit, topic: FormText, importance: Annotated[float, Form()]) -> Response:
    visit.engine.mind.note_gap(topic, importance=importance)
    return visit.redirect(PROFILE)


@router.post("/approve")
def approve(visit: Visit, key: FormText) -> Response:
    visit.engine.mind.approve(key)
    return visit.redirect(PROFILE)


@router.post("/reject")
def reject(visit: Visit, key: FormText) -> Response:
    visit.engine.mind.reject(key)
    return visit.redirect(PROFILE)
