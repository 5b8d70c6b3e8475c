"""One cycle: catch up, expire leases, estimate, choose, check, commit. Only then work starts."""

from worthwhile.allocation.choose import best_first
from worthwhile.allocation.snapshot import Choice, Policy, Snapshot
from worthwhile.engine import governor, recorder
from worthwhile.engine.journal import Journal, Turn
from worthwhile.engine.recorder import Ruling
from worthwhile.engine.results import Decision
from worthwhile.engine.survey import Terms, survey

TRIES_WITHOUT_LOCK = 2


def decide(journal: Journal, policy: Policy, terms: Terms) -> Decision:
    # Choosing can be slow, so other processes are locked out only if they keep getting in first.
    for _ in range(TRIES_WITHOUT_LOCK):
        with journal.reading() as turn:
            if turn.events:
                break  # Leases have run out, and that has to be written first.
            if repeat := recorder.repeat(turn, terms):
                return repeat
            snapshot = survey(turn, terms)
            choice = _choose(turn, policy, snapshot)
            ruling = Ruling.of(turn, terms, snapshot, choice)
            if not ruling.is_news(turn):
                return ruling.unrecorded(turn)
            position = turn.state.position
        with journal.writing() as turn:
            if turn.state.position == position and not _overtaken(turn, snapshot):
                return Ruling.of(turn, terms, snapshot, choice).record(turn)
    with journal.writing() as turn:
        return recorder.repeat(turn, terms) or _rule(turn, policy, terms).record(turn)


def preview(journal: Journal, policy: Policy, terms: Terms) -> Decision:
    with journal.reading() as turn:
        return _rule(turn, policy, terms).unrecorded(turn)


def _overtaken(turn: Turn, snapshot: Snapshot) -> bool:
    """Whether time alone has changed the question: a window has turned, or a set time has come."""
    moments = [turn.state.controls.retry_at]
    for each in snapshot.candidates:
        moments += [each.task.deadline, each.task.not_before]
    passed = any(moment and snapshot.now < moment <= turn.now for moment in moments)
    return passed or governor.remaining(turn) != snapshot.remaining


def _rule(turn: Turn, policy: Policy, terms: Terms) -> Ruling:
    snapshot = survey(turn, terms)
    return Ruling.of(turn, terms, snapshot, _choose(turn, policy, snapshot))


def _choose(turn: Turn, policy: Policy, snapshot: Snapshot) -> Choice:
    bar = turn.state.controls.bar(turn.now, snapshot.zone)
    if bar is None:
        return policy(snapshot)
    rejected = [each.rejected(*(each.barred or bar)) for each in snapshot.candidates]
    return Choice((), best_first(rejected), 0.0, True)
