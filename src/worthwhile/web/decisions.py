"""The pages of decisions: what was funded, and what it beat."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from fastapi import APIRouter, Response

from worthwhile.core.errors import NotFoundError
from worthwhile.core.times import from_micros
from worthwhile.engine.decisions import CandidateRanked
from worthwhile.web.paging import page_of
from worthwhile.web.visit import Visit
from worthwhile.web.watch import Watch

TAB = ("Decisions", "/decisions")
router = APIRouter(prefix="/decisions")


@dataclass(frozen=True)
class Recorded:
    position: int
    at: datetime
    hash: str
    ranked: CandidateRanked


def _read(visit: Visit, positions: Iterable[int]) -> list[Recorded]:
    with visit.journal.reading() as turn:
        found = [turn.recorded(position, CandidateRanked) for position in positions]
    return [Recorded(e.position, from_micros(e.at), e.hash, ranked) for ranked, e in found]


@router.get("")
def listing(visit: Visit, show: Literal["funding", "all"] = "funding", page: int = 1) -> Response:
    watch = visit.served.kept(Watch)
    lists = {"funding": watch.decisions(only_funding=True), "all": watch.decisions()}
    shown = page_of(lists[show], page)
    return visit.render(
        "decisions.html",
        page=shown,
        decisions=_read(visit, shown.items),
        show=show,
        counts={name: len(each) for name, each in lists.items()},
        tasks=watch.tasks(),
    )


@router.get("/{position}")
def one(visit: Visit, position: int) -> Response:
    watch = visit.served.kept(Watch)
    positions = watch.decisions()
    if position not in positions:
        raise NotFoundError(f"event {position} is not a decision")
    (decision,) = _read(visit, [position])
    ranked = decision.ranked
    names = [*ranked.stops, *(each.grant_id for each in ranked.granted if each.grant_id)]
    return visit.render(
        "decision.html",
        decision=decision,
        grants={name: visit.engine.grant(name) for name in names},
        earlier=max((each for each in positions if each < position), default=None),
        later=min((each for each in positions if each > position), default=None),
        tasks=watch.tasks(),
    )
