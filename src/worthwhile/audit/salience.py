"""Measuring how many concerns lead to work, and whether the right ones do."""

from collections import defaultdict
from dataclasses import dataclass

from worthwhile.audit.contests import Contests
from worthwhile.audit.findings import Check, Metric, absent, count
from worthwhile.audit.priority import UNFUNDED
from worthwhile.audit.records import Allocation, ConcernHistory
from worthwhile.audit.scope import DAY, MORE_DATA, Scope
from worthwhile.audit.statistics import proportion

FUNNEL = Metric("Concern conversion", "What became of the concerns that crossed the threshold?")
DEAD = Check(
    "dead_salience",
    rule="At most 10% of concerns lead to any spending, leaving out those discarded on "
    "evidence and those less than a day old.",
    advice="Give each concern a smallest real action (`action=` on `signal`), and make sure that "
    "whatever chooses the work can see it.",
)
COMPULSORY = Check(
    "compulsory_salience",
    rule="At least 90% of concerns lead to spending, and at least a quarter of those did so "
    "against the evidence: refuted, worth less than their cost, or outranked.",
    advice="Make a concern's action compete for the budget like any task, and `refute` concerns "
    "that the evidence has answered.",
)
GARBAGE = Check(
    "garbage_collector_salience",
    rule="More than 80% of Last Rites end in a discard, and under 10% turn up work whose "
    "measured effect repaid it; unless each discard has evidence and a fifth of all concerns "
    "were funded.",
    advice="Raise the quorum, so that noise never becomes a concern, and give real concerns an "
    "action that is small enough to fund.",
)
FEWEST = 8
NO_CONCERNS = "concerns (signals in a ledger, concern_id in a log)"


@dataclass(frozen=True)
class ConcernOutcome:
    """A concern and the work that was funded for it."""

    concern: ConcernHistory
    runs: list[Allocation]
    outranked: bool

    @property
    def gain(self) -> float | None:
        if all(run.effect is None for run in self.runs):
            return None
        return sum((run.effect or 0) - run.spent.get("usd", 0) for run in self.runs)

    def unfounded(self, in_dollars: bool) -> bool:
        """Return whether its work was funded though refuted, loss-making or outranked."""
        first, refuted = self.runs[0], self.concern.refuted_at
        if refuted is not None and any((run.started_at or 0) >= refuted for run in self.runs):
            return True
        if self.gain is not None:
            return self.gain < 0
        return (first.standing.score or 0) <= 0 if in_dollars else self.outranked


def salience(scope: Scope, contests: Contests) -> tuple[Metric, list[Check]]:
    everything = _outcomes(scope, contests)
    outcomes = [each for each in everything if each.concern.signalled]
    if not everything:
        return FUNNEL.lacking(NO_CONCERNS), [
            check.lacking(NO_CONCERNS) for check in (DEAD, COMPULSORY, GARBAGE)
        ]
    settled = [
        each
        for each in outcomes
        if each.concern.accepted
        if each.runs or each.concern.ended_at or each.concern.crossed_at <= scope.end - DAY
    ]
    checks = [_dead(scope, settled), _compulsory(scope, settled), _garbage(settled)]
    return _funnel(outcomes, [each for each in everything if not each.concern.signalled]), checks


def _outcomes(scope: Scope, contests: Contests) -> list[ConcernOutcome]:
    runs: dict[str | None, list[Allocation]] = defaultdict(list)
    for each in [*scope.timeline, *(a for a in scope.allocations if a.started_at is None)]:
        runs[each.concern].append(each)
    beaten = {a.concern for i, a in enumerate(scope.allocations) if contests.outranked(i)}
    outcomes, until = [], dict[str, float]()
    # A key can cross again after it has ended, and its later runs belong to the later concern.
    for concern in sorted(scope.history.concerns, key=lambda each: -each.crossed_at):
        since, end = concern.crossed_at, until.get(concern.key, float("inf"))
        until[concern.key] = since
        if since <= scope.end and (concern.ended_at or scope.end) >= scope.start:
            own = [run for run in runs[concern.key] if since <= (run.started_at or since) < end]
            if not own or scope.holds(since) or scope.holds(own[-1].started_at):
                outcomes.append(ConcernOutcome(concern, own, concern.key in beaten))
    return outcomes


def _funnel(outcomes: list[ConcernOutcome], starved: list[ConcernOutcome]) -> Metric:
    n = len(outcomes)
    funded = [each for each in outcomes if each.runs]
    acted = sum(any(run.outcome == "completed" for run in each.runs) for each in funded)
    claimed = sum(each.concern.claimed or bool(each.runs) for each in outcomes)
    rites = [each.concern for each in _rites(outcomes)]
    discards = [each.concern.evidence for each in outcomes if each.concern.discarded]
    checked = [evidence for evidence in discards if evidence is not None]
    figures = {
        "crossed": count("Crossed", n, n),
        "accepted": count("Accepted", sum(each.concern.accepted for each in outcomes), n),
        "claimed": count("Claimed", claimed, n),
        "funded": count("Funded", len(funded), n),
        "acted": count("Acted on", acted, n),
        "measured": count("Measured", sum(each.gain is not None for each in outcomes), n),
        "conversion": proportion("Share of concerns that led to spending", len(funded), n),
        "discard_rate": proportion(
            "Share of Last Rites that ended in a discard",
            sum(each.discarded for each in rites),
            len(rites),
            "Last Rites",
        ),
        "evidenced": proportion(
            "Share of discards with evidence",
            sum(checked),
            len(checked),
            "discards and their reasons",
        ),
    }
    if funded and not any(run.outcome for each in funded for run in each.runs):
        figures["acted"] = absent("Acted on", "outcomes (outcome)", "count")
    if starved:
        rescued = sum(bool(each.runs) for each in starved)
        figures["rescued"] = proportion(
            "Share of starved or stuck work that was funded", rescued, len(starved)
        )
    return FUNNEL.of(figures)


def _rites(outcomes: list[ConcernOutcome]) -> list[ConcernOutcome]:
    return [
        each
        for each in outcomes
        if each.concern.last_rites and (each.concern.discarded or each.runs)
    ]


def _dead(scope: Scope, settled: list[ConcernOutcome]) -> Check:
    live = [
        each for each in settled if each.concern.refuted_at is None and not each.concern.evidence
    ]
    if not scope.shows_unfunded:
        return DEAD.lacking(UNFUNDED)
    if len(live) < FEWEST:
        return DEAD.lacking(f"{FEWEST} concerns that no evidence has ended, a day old; {MORE_DATA}")
    funded = sum(bool(each.runs) for each in live)
    evidence = f"{funded:,} of {len(live):,} standing concerns led to spending."
    return DEAD.found(funded <= 0.1 * len(live), evidence)


def _compulsory(scope: Scope, settled: list[ConcernOutcome]) -> Check:
    if not scope.shows_unfunded:
        return COMPULSORY.lacking(UNFUNDED)
    if len(settled) < FEWEST:
        return COMPULSORY.lacking(f"{FEWEST} concerns, a day old or ended; {MORE_DATA}")
    funded = [each for each in settled if each.runs]
    evidence = f"{len(funded):,} of {len(settled):,} concerns led to spending"
    if len(funded) < 0.9 * len(settled):
        return COMPULSORY.found(False, f"{evidence}.")
    if all(each.gain is None and each.runs[0].standing.score is None for each in funded):
        return COMPULSORY.lacking("a priority or a measured effect for the concerns' work")
    unfounded = sum(each.unfounded(scope.history.scores_in_dollars) for each in funded)
    evidence += f", {unfounded:,} of them against the evidence."
    return COMPULSORY.found(unfounded >= len(funded) / 4, evidence)


def _garbage(outcomes: list[ConcernOutcome]) -> Check:
    rites = _rites(outcomes)
    if len(rites) < FEWEST:
        return GARBAGE.lacking(f"{FEWEST} Last Rites with their endings, and has {len(rites)}")
    discarded = sum(each.concern.discarded for each in rites)
    repaid = sum((each.gain or 0) > 0 for each in rites)
    evidence = (
        f"{discarded:,} of {len(rites):,} Last Rites ended in a discard, and {repaid:,} in work "
        "that measurably repaid its cost."
    )
    funded = sum(bool(each.runs) for each in outcomes)
    # Where good concerns are funded at once, only noise is left to reach Last Rites.
    if funded >= 0.2 * len(outcomes) and all(each.concern.evidence or each.runs for each in rites):
        evidence += (
            f" Each discard has evidence, and {funded:,} of {len(outcomes):,} concerns were funded."
        )
        return GARBAGE.found(False, evidence)
    return GARBAGE.found(discarded > 0.8 * len(rites) and repaid < 0.1 * len(rites), evidence)
