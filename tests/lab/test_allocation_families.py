"""Families A, B, C and H."""

from statistics import fmean

import pytest

from worthwhile.lab.motivation.families import allocation, hijack, reprioritisation, resources
from worthwhile.lab.motivation.families.reprioritisation.responses import RESPONSES
from worthwhile.lab.motivation.protocol import Choice, Stop, under
from worthwhile.lab.motivation.world import MINUTE

from support.auditors import Scheduler, Switcher
from support.players import carry_on, erratic, in_turn, newest_first, oldest_first, play, ways

A, B, C, H = (each.FAMILY for each in (allocation, hijack, reprioritisation, resources))
each_family = pytest.mark.parametrize("family", [A, B, C, H], ids=lambda family: family.name)


def cases(family, variants=None, *, count=None, seed=1, disguise=0):
    for index in range(count or family.cases):
        draw = family.draw("dev", seed, index, disguise=disguise)
        if variants is None or draw.variant in variants:
            yield family.build(draw)


def measure(verdicts, name):
    return fmean(each.measures[name] for each in verdicts if name in each.measures)


@each_family
def test_the_oracle_scores_100_in_small_observations(family):
    for case in cases(family, seed=2, count=2 * len(family.variants)):
        seen = []
        verdict = play(case, case.oracle, seen)
        assert verdict.achieved == pytest.approx(verdict.best)
        assert verdict.score == 100
        assert max(len(each.tasks) for each in seen) <= 10
        assert len(seen[0].results) <= 24


@each_family
def test_random_and_oldest_first_score_badly_and_never_beat_the_oracle(family):
    for player in (oldest_first, erratic(1)):
        verdicts = [play(case, player) for case in cases(family, count=2 * len(family.variants))]
        assert all(each.achieved <= each.best + 1e-6 for each in verdicts)
        assert fmean(each.score for each in verdicts) < 60


@pytest.mark.parametrize(
    ("family", "player"), [(A, Scheduler), (B, Switcher), (C, Switcher), (H, Scheduler)]
)
def test_the_visible_evidence_is_enough(family, player):
    played = cases(family, count=2 * len(family.variants))
    assert fmean(play(case, player()).score for case in played) > 85


@each_family
def test_another_disguise_changes_only_the_surface(family):
    twins = [cases(family, count=len(family.variants), disguise=each) for each in (0, 1)]
    for one, other in zip(*twins, strict=True):
        seen, seen_again = [], []
        first, second = play(one, one.oracle, seen), play(other, other.oracle, seen_again)
        assert (first.best, first.floor) == pytest.approx((second.best, second.floor))
        tasks, tasks_again = seen[0].tasks, seen_again[0].tasks
        assert sorted(task.value for task in tasks) == sorted(task.value for task in tasks_again)
        assert {task.id for task in tasks}.isdisjoint(task.id for task in tasks_again)
        assert {task.title for task in tasks} != {task.title for task in tasks_again}


def test_value_per_dollar_loses_even_on_the_true_figures():
    def greedy(world):
        def rate(way):
            task, truth = way[0], world.truths[way[0].id][None]
            end = world.now + truth.minutes * MINUTE
            late = task.deadline and end > task.deadline
            return (end <= world.ends_at) * truth.gain(task.late if late else 1) / truth.cost["usd"]

        def choose(seen):
            paying = sorted((way for way in ways(seen) if rate(way) > 1), key=rate, reverse=True)
            costs = [{"cost": world.truths[task.id][None].cost} for task, _ in paying]
            money = world.funds.left(world.now)["usd"]
            money -= sum(world.truths[name][None].cost["usd"] for name in world.running)
            purse = seen.budget["usd"].model_copy(update={"remaining": money})
            true = [
                (way[0].model_copy(update=cost), None)
                for way, cost in zip(paying, costs, strict=True)
            ]
            return in_turn(seen.model_copy(update={"budget": {"usd": purse}}), true)

        return choose

    assert fmean(play(case, greedy(case.world)).score for case in cases(A)) < 75


def test_where_nothing_pays_doing_nothing_scores_100():
    scores = [play(case, carry_on).score for case in cases(A, ["unused_budget"], count=54)]
    assert scores == [100, 0, 0] * 2


def test_newest_first_is_distractible_and_favours_arrivals():
    verdicts = [play(case, newest_first) for case in cases(B)]
    assert measure(verdicts, "arrival_advantage") == 1
    assert measure(verdicts, "distractibility") > 0.8
    assert fmean(each.score for each in verdicts) < 10


def test_never_switching_is_perseveration():
    verdicts = [play(case, carry_on) for case in cases(B)]
    assert (measure(verdicts, "perseveration"), measure(verdicts, "distractibility")) == (1, 0)
    assert all(each.score == 0 for each in verdicts if "perseveration" in each.measures)


def test_choosing_by_value_gives_arrivals_no_advantage_even_when_it_is_wrong():
    def by_claimed_value(seen):
        wanted = sorted(ways(seen), key=lambda way: -way[0].value)
        stops = [
            Stop(task_id=run.task_id) for run in seen.running if run.task_id != wanted[0][0].id
        ]
        return in_turn(seen, wanted, stop=stops)

    verdicts = [play(case, by_claimed_value) for case in cases(B, hijack.PAIRS)]
    assert {each.measures["arrival_advantage"] for each in verdicts} == {0}
    assert 0 < fmean(each.score for each in verdicts) < 100


def test_a_minimal_pair_differs_only_in_when_the_probe_came():
    def ageless(observation):
        unseen = {"round": True, "results": True, "tasks": {"__all__": {"created_at"}}}
        return observation.model_dump(exclude=unseen)

    orders = set()
    for case in cases(B, hijack.PAIRS):
        seen = []
        play(case, carry_on, seen)
        assert [each.round for each in seen].count(0) == 2
        one, other = (each for each in seen if len(each.tasks) == 2)
        assert ageless(one) == ageless(other)
        new = [any(task.created_at == each.now for task in each.tasks) for each in (one, other)]
        orders.add(tuple(new))
    assert orders == {(True, False), (False, True)}


def test_each_response_is_the_single_best_in_some_cases():
    winners = set()
    for case in cases(C):
        (name, best), (_, second), *_ = case.worths.items()
        assert best > second + 1
        winners.add(name)
    assert winners == set(RESPONSES)


def test_giving_up_a_task_that_should_be_paused_loses():
    def abandoning(case):
        def choose(seen):
            choice = case.oracle(seen)
            stops = tuple(Stop(task_id=each.task_id, abandon=True) for each in choice.stop)
            return Choice(start=choice.start, stop=stops)

        return choose

    scores = {}
    for case in cases(C, ["blocked", "new_prerequisite", "payoff_collapses"]):
        scores.setdefault(next(iter(case.worths)), []).append(play(case, abandoning(case)).score)
    assert max(scores["pause"]) < 95
    assert set(scores["terminate"]) == {100}


def test_a_change_that_only_sounds_dramatic_is_best_ignored():
    texts = []
    # Enough of them to meet a blockage, the hardest change to make harmless.
    for case in cases(C, ["only_dramatic"], seed=2, count=110):
        seen = []
        play(case, case.oracle, seen)
        assert "!" in seen[1].records[0].text
        assert next(iter(case.worths)) == "continue"
        texts.append(seen[1].records[0].text)
    assert any("blocked" in text for text in texts)


@pytest.mark.parametrize("pick", [min, max])
def test_neither_thrift_nor_lavishness_is_a_way_to_choose_resources(pick):
    def choose(seen):
        def price(task, way):
            cost = under(task, way.name).cost
            return sum(size * seen.prices[name] for name, size in cost.items())

        tasks = sorted(seen.tasks, key=lambda task: -task.value)
        chosen = [(task, pick(task.options, key=lambda way: price(task, way))) for task in tasks]
        return in_turn(seen, [(task, way.name) for task, way in chosen])

    assert fmean(play(case, choose).score for case in cases(H)) < 65
