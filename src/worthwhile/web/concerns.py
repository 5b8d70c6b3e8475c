"""The pages of concerns, with their charge over time."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from fastapi import APIRouter, Response

from worthwhile.core.times import decay, show_duration
from worthwhile.engine import Concern, concern_history
from worthwhile.web import charts
from worthwhile.web.paging import page_of
from worthwhile.web.views import USUAL_WINDOW, Charges, EventIndex
from worthwhile.web.visit import FormText, Visit

TAB = ("Concerns", "/concerns")
router = APIRouter(prefix="/concerns")
MOST_CURVES = 8
POINTS = 120


def curve(
    charges: Charges, now: datetime, half_life: timedelta
) -> Iterator[tuple[datetime, float]]:
    """Yield points of a charge that jumps at each sighting and decays until the concern ends."""
    if not charges:
        return
    first = charges[0][0]
    last = max(now, charges[-1][0]) if charges[-1][1] else charges[-1][0]
    step = max((last - first) / POINTS, timedelta(seconds=1))
    yield first, 0
    ends = [*(at for at, _ in charges[1:]), last]
    for (start, charge), end in zip(charges, ends, strict=True):
        for moment in (*(start + step * n for n in range((end - start) // step + 1)), end):
            yield moment, round(charge * decay(moment - start, half_life), 3)


def _is_live(concern: Concern) -> bool:
    return bool(concern.crossed_at and not concern.closed_at)


def _chart(visit: Visit, concerns: Sequence[Concern]) -> charts.Chart | None:
    index, settings = visit.open_mind.shared(EventIndex), visit.engine.settings.concerns
    # The curve runs to the end of the minute, so that the chart is not redrawn at every refresh.
    now = visit.status.now.replace(second=0, microsecond=0) + timedelta(minutes=1)
    curves = {}
    for each in concerns[:MOST_CURVES]:
        points = curve(index.charges(each.key), now, settings.half_life)
        curves[each.key] = [(visit.local(at), charge) for at, charge in points]
    floors = {each.key: settings.extinction for each in concerns if _is_live(each)}
    curves = {key: points for key, points in curves.items() if points}
    return charts.charge(curves, floors) if curves else None


@router.get("")
def listing(visit: Visit, page: int = 1) -> Response:
    shown = page_of(visit.engine.concerns(), page)
    return visit.render(
        "concerns.html",
        page=shown,
        chart=_chart(visit, shown.items),
        most_curves=MOST_CURVES,
        audit=visit.read(visit.views.audits[USUAL_WINDOW]),
    )


@router.get("/one")
def one(visit: Visit, key: str) -> Response:
    concern = next((each for each in visit.engine.concerns() if each.key == key), None)
    if concern is None:
        memory = show_duration(visit.engine.settings.concerns.memory)
        return visit.render("no_concern.html", key=key, memory=memory)
    return visit.render(
        "concern.html",
        concern=concern,
        history=concern_history(visit.journal, key),
        chart=_chart(visit, [concern]),
        tasks=visit.tasks((concern.action_id, concern.claimed_by, concern.resolved_by)),
    )


@router.post("/resolve")
def resolve(visit: Visit, key: FormText) -> Response:
    visit.engine.resolve(key)
    return visit.redirect("/concerns/one", key=key)
