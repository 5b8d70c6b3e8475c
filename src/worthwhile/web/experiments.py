"""The pages of the lab: experiments with their effects, and a mind's own measures."""

from dataclasses import dataclass

from fastapi import APIRouter, Response

from worthwhile.core.errors import NotFoundError
from worthwhile.lab.experiments import words
from worthwhile.lab.experiments.effects import Effect
from worthwhile.lab.experiments.notebook import ExperimentStatus, Notebook, annotate, override
from worthwhile.lab.history import History
from worthwhile.lab.measures.catalogue import GROUPS, MEASURES, Readings, readings_of
from worthwhile.lab.measures.figures import figure
from worthwhile.lab.measures.measure import Period
from worthwhile.lab.suite import suite_named
from worthwhile.web.caching import Cached
from worthwhile.web.minds.ownership import owns_home, require_owner
from worthwhile.web.paging import page_of
from worthwhile.web.site import OpenMind
from worthwhile.web.visit import FormText, Visit

TAB = ("Experiments", "/experiments")
router = APIRouter(prefix="/experiments")


@dataclass(frozen=True)
class Whisker:
    """An effect and its interval, as percentages along its own scale, with zero in the middle."""

    point: float
    low: float
    high: float

    @classmethod
    def of(cls, effect: Effect) -> "Whisker | None":
        if effect.difference is None:
            return None
        marks = (effect.difference, *(effect.interval or (effect.difference, effect.difference)))
        reach = max(map(abs, marks)) or 1
        return cls(*(round(50 + 46 * each / reach, 1) for each in marks))


def _cached_measures(open_mind: OpenMind) -> Cached[Readings]:
    def measure() -> Readings:
        with open_mind.journal.lock:
            history = History.of(open_mind.journal.ledger)
        return readings_of(Period(history, history.beginning))

    return Cached(open_mind.engine, measure)


def _standings(visit: Visit) -> list[ExperimentStatus]:
    """Return the experiments, newest first. A replay is shown only to those who see its mind."""
    every = reversed(Notebook.read(visit.home).standings())
    seen = {None, *visit.minds}
    return [each for each in every if each.definition["cases"].get("history") in seen]


def _label_of(measure: str, suite: str | None = None) -> str:
    """Return a measure's name in words. On a suite, `A.score` is named for family A."""
    key, _, name = measure.replace("_", " ").rpartition(".")
    families = suite_named(suite).families if suite else ()
    family = next((each.name for each in families if each.key == key), key)
    return f"{family}: {name}" if family else name.capitalize()


def _render(visit: Visit, name: str, **context: object) -> Response:
    helpers = {"words": words, "figure": figure, "whisker": Whisker.of, "defined": MEASURES}
    helpers["label_of"] = _label_of
    return visit.render(f"experiments/{name}.html", **helpers, **context)


@router.get("")
def listing(visit: Visit, page: int = 1) -> Response:
    return _render(visit, "list", page=page_of(_standings(visit), page))


@router.get("/measures")
def measures(visit: Visit) -> Response:
    latest = visit.read(visit.open_mind.shared(_cached_measures))
    return _render(visit, "measures", latest=latest, groups=GROUPS)


@router.get("/{number}")
def one(visit: Visit, number: int) -> Response:
    for standing in _standings(visit):
        if standing.position == number:
            return _render(visit, "one", standing=standing, owner=owns_home(visit))
    raise NotFoundError(f"there is no experiment {number}")


@router.post("/{number}/override")
def overrule(
    visit: Visit, number: int, decision: FormText, reason: FormText, shown_decision: FormText = ""
) -> Response:
    require_owner(visit)
    override(visit.home, str(number), decision, reason, replacing=shown_decision or None)
    return visit.redirect(f"/experiments/{number}")


@router.post("/{number}/annotate")
def add_notes(visit: Visit, number: int, lesson: FormText = "", source: FormText = "") -> Response:
    require_owner(visit)
    annotate(visit.home, str(number), lessons=lesson.strip() or (), sources=source.strip() or ())
    return visit.redirect(f"/experiments/{number}")
