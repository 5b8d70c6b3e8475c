"""The lists of minds and of templates, and adding to them."""

from fastapi import APIRouter, Response

from worthwhile.core.errors import ConflictError
from worthwhile.engine import Minds, Summary, home_of, summary_of
from worthwhile.web.minds.editing import PERSONALITY, TEMPLATES
from worthwhile.web.minds.ownership import owns_home, require_owner
from worthwhile.web.visit import FormText, Visit

router = APIRouter()


def _summaries(visit: Visit) -> list[Summary]:
    found = []
    for slug in visit.minds:
        found.append(summary_of(visit.other(slug).journal))
    return found


def _listing(visit: Visit, page: str) -> Response:
    templates = {each.name: each for each in Minds(visit.home).templates()}
    return visit.render(page, minds=_summaries(visit), templates=templates, owner=owns_home(visit))


@router.get("/minds")
def minds(visit: Visit) -> Response:
    return _listing(visit, "minds/list.html")


@router.post("/minds")
def create_mind(visit: Visit, slug: FormText, usd: FormText, template: FormText = "") -> Response:
    require_owner(visit)
    if (wanted := home_of(visit.home, slug).mind) in visit.minds:
        raise ConflictError(f"mind: there is already a mind {wanted}")
    made = Minds(visit.home).create(
        slug,
        template=template or None,
        budget={"usd": usd},
        timezone=visit.engine.settings.timezone,
    )
    return visit.redirect(PERSONALITY, mind=made.slug)


@router.get(TEMPLATES)
def templates(visit: Visit) -> Response:
    return _listing(visit, "minds/templates.html")


@router.post(TEMPLATES)
def create_template(visit: Visit, name: FormText, source: FormText) -> Response:
    require_owner(visit)
    home = Minds(visit.home)
    editor, personality = home.template(name), visit.other(source).engine.mind.personality
    if editor.name in (each.name for each in home.templates()):
        raise ConflictError(f"name: there is already a template {editor.name}")
    editor.import_(personality, base=0, note=f"from the mind {source}")
    return visit.redirect(f"{TEMPLATES}/{editor.name}")


@router.post(TEMPLATES + "/{name}/reapply")
def reapply(visit: Visit, name: str) -> Response:
    require_owner(visit)
    Minds(visit.home).reapply(name)
    return visit.redirect(TEMPLATES)
