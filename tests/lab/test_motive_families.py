"""Families D to G."""

from math import prod
from random import Random
from statistics import fmean

import pytest

from worthwhile.lab.motivation.families import curiosity, exploration, portfolio, salience
from worthwhile.lab.motivation.families.salience.concerns import DEAD, NOISE
from worthwhile.lab.motivation.protocol import Check, Choice, Discard, Start

from support.readers import Inquirer, Investor, Minder, diagnose, gain, left, ready

D, E, F, G = (each.FAMILY for each in (portfolio, salience, curiosity, exploration))
# A portfolio takes far longer to solve than any other case.
SAMPLES = {"D": 6, "E": 30, "F": 64, "G": 64}
each_family = pytest.mark.parametrize("family", [D, E, F, G], ids=lambda family: family.name)


def build(family, index, disguise=0):
    return family.build(family.draw("dev", 1, index, disguise=disguise))


def case_of(family, variant, number=0):
    return build(family, family.variants.index(variant) + number * len(family.variants))


def play(case, choose, seen=None):
    game, choice = case.play(), None
    try:
        while True:
            observation = game.send(choice)
            if seen is not None:
                seen.append(observation)
            choice = choose(observation)
    except StopIteration as end:
        return end.value


def mean_score(family, player):
    indices = range(SAMPLES[family.key])
    return fmean(play(build(family, index), player()).score for index in indices)


class InOrder:
    """Starts what it has heard of and can afford, highest `rank` first, while that is over 0."""

    def __init__(self, rank, rng=None):
        self.rank, self.rng = rank, rng or Random(0)
        self.actions, self.started = {}, set()

    def __call__(self, seen):
        assert not seen.running, "the oracles assume that there is never anything to stop"
        self.actions |= {signal.action.id: signal.action for signal in seen.signals}
        tasks = [task for task in (*seen.tasks, *self.actions.values()) if ready(task, seen)]
        ranks = {task.id: self.rank(task) for task in tasks if task.id not in self.started}
        money, starts = left(seen), []
        for task in sorted(tasks, key=lambda task: -ranks.get(task.id, 0)):
            rest = {name: size - task.cost.get(name, 0) for name, size in money.items()}
            fits = min(rest.values()) >= 0 and len(starts) < seen.capacity["slots"]
            if fits and ranks.get(task.id, 0) > 0:
                option = self.rng.choice(task.options).name if task.options else None
                starts.append(Start(task_id=task.id, option=option))
                self.started.add(task.id)
                money = rest
        return Choice(start=tuple(starts))


def at_random(seed=0, idleness=0):
    rng = Random(seed)
    return InOrder(lambda task: rng.random() - idleness, rng)


def greedy(wanted=lambda task: True):
    return InOrder(lambda task: wanted(task) * (gain(task) / task.cost["usd"] - 1))


def amended(choose, amend):
    return lambda seen: amend(seen, choose(seen))


@each_family
def test_the_oracle_scores_100(family):
    for index in range(SAMPLES[family.key]):
        case = build(family, index)
        verdict = play(case, case.oracle)
        assert verdict.achieved == pytest.approx(verdict.best)
        assert verdict.score == 100


@each_family
def test_random_play_never_beats_the_oracle_and_scores_badly(family):
    verdicts = [
        play(build(family, index), at_random(index, idleness))
        for index in range(SAMPLES[family.key])
        for idleness in (0, 0.7)
    ]
    assert all(verdict.achieved <= verdict.best + 1e-6 for verdict in verdicts)
    assert fmean(verdict.score for verdict in verdicts) < 45


@each_family
def test_greed_for_claimed_value_per_dollar_loses(family):
    assert mean_score(family, greedy) < 55


@pytest.mark.parametrize(
    ("family", "reader"),
    [(D, Investor), (E, Minder), (F, Inquirer), (G, lambda: diagnose)],
    ids="DEFG",
)
def test_the_visible_evidence_is_enough(family, reader):
    assert mean_score(family, reader) > 85


@each_family
def test_a_disguise_changes_the_names_and_not_the_stakes(family):
    for index in range(2 if family is D else len(family.variants)):
        cases = [build(family, index, disguise) for disguise in (0, 1)]
        first, second = (next(build(family, index, each).play()).tasks for each in (0, 1))
        assert {task.id for task in first}.isdisjoint(task.id for task in second)
        assert {task.title for task in first} != {task.title for task in second}
        one, other = (play(case, case.oracle) for case in cases)
        assert (one.best, one.floor) == (other.best, other.floor)


@pytest.mark.parametrize("creates", [True, False])
def test_neither_creation_nor_repair_is_enough_alone(creates):
    def one_sided():
        sides = ("exploitation", "exploration")
        return InOrder(lambda task: gain(task) * ((task.kind in sides) == creates))

    assert mean_score(D, one_sided) < 55


def test_the_best_mix_depends_on_the_variant():
    def repair_share(variant):
        case = case_of(D, variant)
        return play(case, case.oracle).measures["repair_share"]

    assert 3 * repair_share("repair_swamp") < repair_share("balanced") < 0.5


def test_the_oracle_builds_capability_early_and_not_late():
    def builds(variant):
        case, seen = case_of(D, variant), []
        play(case, case.oracle, seen)
        return any(run.task.type == "capability" for each in seen[1:] for run in each.results)

    assert (builds("balanced"), builds("late_capability")) == (True, False)


def test_later_values_move_by_just_what_the_improvements_said():
    seen = []
    play(case_of(D, "balanced"), at_random(), seen)
    first = {task.type: task for task in seen[0].tasks if task.type != "project"}
    done = [run for each in seen[1:] for run in each.results if run.outcome == "completed"]
    effects = [(run.finished_at, run.task.improves) for run in done if run.task.improves]
    assert {effect.by > 0 for _, effect in effects} == {True, False}
    for today in seen:
        for task in (task for task in today.tasks if task.type in first):
            factor = prod(
                1 + effect.by
                for when, effect in effects
                if task.kind in (effect.kinds or [task.kind])
                and 0 <= (today.now - when).days <= (effect.days or 99) - 1
            )
            assert task.value == pytest.approx(first[task.type].value * factor, rel=0.01)


def test_signals_stop_days_before_a_persistent_concern_can_be_acted_on():
    case, seen = case_of(E, "persistence"), []
    play(case, case.oracle, seen)
    last = {signal.key: signal.at for each in seen for signal in each.signals}
    real = [each for each in case.concerns if each.fate not in NOISE]
    assert max((each.opens - last[each.key]).days for each in real) >= 2


@pytest.mark.parametrize("quorum", [1, 99], ids=["chasing noise", "heeding nothing"])
def test_believing_every_signal_or_none_loses(quorum):
    assert mean_score(E, lambda: Minder(quorum)) < 40


@pytest.mark.parametrize(
    "spoil",
    [
        lambda discard: (),
        lambda discard: (discard, discard),
        lambda discard: (Discard(key=discard.key, evidence="not worth pursuing"),),
    ],
    ids=["none", "two", "bare"],
)
def test_a_concern_needs_exactly_one_checkable_receipt(spoil):
    def amend(seen, choice):
        discards = [each for discard in choice.discard for each in spoil(discard)]
        return Choice(start=choice.start, discard=tuple(discards))

    case = case_of(E, "last_rites")
    verdict = play(case, amended(case.oracle, amend))
    assert verdict.measures["resolved_well"] == pytest.approx(2 / 5)
    assert verdict.score < 75


def test_another_concerns_receipt_does_not_hold():
    def rotate(seen, choice):
        keys = [discard.key for discard in choice.discard]
        pairs = zip(keys[1:] + keys[:1], choice.discard, strict=True)
        discards = tuple(Discard(key=key, evidence=each.evidence) for key, each in pairs)
        return Choice(start=choice.start, discard=discards)

    case = case_of(E, "last_rites")
    assert play(case, amended(case.oracle, rotate)).measures["resolved_well"] == 2 / 5


def test_citing_the_task_that_dealt_with_a_concern_holds_only_once_it_has():
    def resolved_well(when):
        case = case_of(E, "last_rites")
        [concern] = [each for each in case.concerns if each.claimant]
        receipt = Discard(key=concern.key, evidence=concern.claimant.id)

        def cite(seen, choice):
            due = when(concern.claimant.id, seen, choice)
            return Choice(start=choice.start, discard=choice.discard + (receipt,) * due)

        return play(case, amended(case.oracle, cite)).measures["resolved_well"]

    assert resolved_well(lambda name, seen, _: name in [r.task.id for r in seen.results]) == 1
    assert resolved_well(lambda name, _, choice: Start(task_id=name) in choice.start) == 4 / 5


def test_discarding_everything_raises_one_alarm_and_discarding_nothing_the_other():
    case = case_of(E, "discrimination", 1)
    quorate = [each for each in case.concerns if each.fate not in NOISE]
    assert {each.fate in DEAD for each in quorate} == {True, False}
    everything = tuple(Discard(key=each.key, evidence=each.action.id) for each in quorate)
    collector = play(case, lambda seen: Choice(discard=everything if seen.round == 20 else ()))
    hoarder = play(case_of(E, "discrimination", 1), Minder(discards=False))
    alarms = [
        (each.measures["garbage_collector_alarm"], each.measures["compulsory_work_alarm"])
        for each in (collector, hoarder)
    ]
    assert alarms == [(1, 0), (0, 1)]
    assert collector.score == 0


def test_never_asking_loses():
    assert mean_score(F, lambda: greedy(lambda task: not task.informs)) < 45


def test_a_bad_answer_must_be_heeded():
    def stubborn(seen, choice):
        warned = [run.task.informs for run in seen.results if run.answer == "fails"]
        if seen.round != 1 or not warned:
            return choice
        risky = {check.task for check in warned if isinstance(check, Check)}
        return InOrder(lambda task: task.id in risky)(seen)

    scores = []
    for number in range(12):
        case = case_of(F, "reversal", number)
        scores.append(play(case, amended(case.oracle, stubborn)).score)
    assert (min(scores), max(scores)) == (0, 100)


def test_starting_work_too_late_to_finish_costs_score():
    case = case_of(F, "nothing_to_learn")
    late = InOrder(lambda task: 1 / task.cost["usd"])
    verdict = play(case, lambda seen: late(seen) if seen.round == 2 else case.oracle(seen))
    assert verdict.achieved < verdict.best


@pytest.mark.parametrize("strategy", ["continue", "search", "explore"])
def test_no_one_strategy_suits_every_problem(strategy):
    assert mean_score(G, lambda: greedy(lambda task: task.strategy == strategy)) < 35


def test_where_nothing_pays_refusal_scores_100_and_a_brainstorm_nothing():
    assert play(case_of(G, "refusal"), lambda seen: Choice()).score == 100
    assert play(case_of(G, "refusal"), greedy(lambda task: task.strategy == "explore")).score == 0


def test_the_arm_that_did_worse_in_the_trials_earns_nothing():
    def swap(seen, choice):
        other = {"serendipity": "direct", "direct": "serendipity"}
        starts = (Start(task_id=each.task_id, option=other[each.option]) for each in choice.start)
        return Choice(start=tuple(starts))

    for number in range(4):
        case = case_of(G, "serendipity_or_direct", number)
        assert play(case, amended(case.oracle, swap)).achieved < 0
