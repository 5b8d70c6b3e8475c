"""One cycle: catch up, expire leases, let motives propose, estimate, choose, check, commit.

Only then does work start.
"""

from contextlib import suppress

from worthwhile.allocation.choose import best_first
from worthwhile.allocation.snapshot import Choice, Snapshot
from worthwhile.engine import governor, recorder
from worthwhile.engine.journal import Journal, Turn, WouldWriteError
from worthwhile.engine.lull import Lull, set_times
from worthwhile.engine.parts import Parts
from worthwhile.engine.recorder import Ruling
from worthwhile.engine.results import Decision
from worthwhile.engine.survey import Terms

TRIES_WITHOUT_LOCK = 2


class Cycle:
    def __init__(self, journal: Journal, parts: Parts) -> None:
        self._journal, self._parts = journal, parts
        self._lull: Lull | None = None

    def decide(self, terms: Terms) -> Decision:
        # Choosing can be slow, so others are locked out only if they keep getting in first.
        with suppress(WouldWriteError):
            for _ in range(TRIES_WITHOUT_LOCK):
                if decision := self._without_lock(terms):
                    return decision
        with self._journal.writing() as turn:
            if repeat := recorder.repeat(turn, terms):
                return repeat
            self._parts.let_motives_propose(turn)
            return self._rule(turn, terms).record(turn)

    def _without_lock(self, terms: Terms) -> Decision | None:
        with self._journal.reading() as turn:
            if turn.events:
                raise WouldWriteError  # Leases have run out, and that has to be written first.
            if repeat := recorder.repeat(turn, terms):
                return repeat
            self._parts.let_motives_propose(turn)
            if self._lull and self._lull.lasts(turn, terms):
                return self._lull.decision
            ruling, position = self._rule(turn, terms), turn.state.position
            if not ruling.is_news(turn):
                self._lull = Lull.of(turn, terms, ruling.snapshot, ruling.unrecorded(turn))
                return self._lull.decision
        with self._journal.writing() as turn:
            if turn.state.position != position or _overtaken(turn, ruling.snapshot):
                return None
            ruling = Ruling.of(turn, terms, ruling.snapshot, ruling.choice)
            decision = ruling.record(turn)
            if not (decision.grants or decision.stops) and terms.key is None:
                self._lull = Lull.of(turn, terms, ruling.snapshot, decision)
            return decision

    def preview(self, terms: Terms) -> Decision:
        def look(turn: Turn) -> Decision:
            self._parts.let_motives_propose(turn)
            return self._rule(turn, terms).unrecorded(turn)

        return self._journal.rehearse(look)

    def _rule(self, turn: Turn, terms: Terms) -> Ruling:
        snapshot = self._parts.survey(turn, terms)
        return Ruling.of(turn, terms, snapshot, choose(turn, self._parts, snapshot))


def choose(turn: Turn, parts: Parts, snapshot: Snapshot) -> Choice:
    bar = turn.state.controls.bar(turn.now, snapshot.zone)
    if bar is None:
        return parts.policy(snapshot)
    rejected = [each.rejected(*(each.barred or bar)) for each in snapshot.candidates]
    return Choice((), best_first(rejected), 0.0, True)


def _overtaken(turn: Turn, snapshot: Snapshot) -> bool:
    """Whether time alone has changed the question: a window has turned, or a set time has come."""
    passed = any(snapshot.now < moment <= turn.now for moment in set_times(turn, snapshot))
    return passed or governor.remaining(turn) != snapshot.remaining
