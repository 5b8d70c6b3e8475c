"""The rules of the simulated world, and the sources that feed it."""

from datetime import UTC, datetime, timedelta
from random import Random
from statistics import fmean, median

import pytest

from worthwhile.lab.cases import Draw, LostCaseError
from worthwhile.lab.motivation.disguise import Disguise
from worthwhile.lab.motivation.protocol import Choice, Discard, Start, Stop, Way
from worthwhile.lab.motivation.sources import HABITS, Source
from worthwhile.lab.motivation.truth import Truth
from worthwhile.lab.motivation.world import MINUTE, World

from support.players import carry_on, play

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
FIGURES = {"value": 10, "cost": {"usd": 2}, "minutes": 20}
SIZES = (Way(name="slow"), Way(name="fast", minutes=10, cost={"usd": 4}))


def at(minutes):
    return NOON + minutes * MINUTE


def task(name="a", **fields):
    return Disguise(Random(0)).offer(NOON, id=name, **FIGURES | fields)


def world_of(*tasks, minutes=60, usd=5, slots=1, **settings):
    draw = Draw("", 0, Random(0), Random(0))
    limits = {"budget": {"usd": usd}, "capacity": {"slots": slots}}
    world = World(draw, NOON, at(minutes), **limits, **settings)
    for each in tasks:
        world.offer(each)
    return world


def start(*names, option=None):
    return Choice(start=tuple(Start(task_id=name, option=option) for name in names))


def stop(name, *, abandon=False):
    return Choice(stop=(Stop(task_id=name, abandon=abandon),))


def finish(world, choice):
    world.apply(choice)
    play(world, carry_on)
    return world.utility


def halfway(world, option=None):
    world.at(at(10))
    world.apply(start("a", option=option))
    world.advance()
    return world


@pytest.mark.parametrize(
    ("fields", "utility"),
    [
        ({}, 8),
        ({"success": 0.5, "downside": 4}, 1),
        ({"deadline": at(20)}, 8),
        ({"deadline": at(19), "late": 0.3}, 1),
        ({"minutes": 60}, 8),
        ({"minutes": 120}, -1),
        ({"cost": {"usd": 2, "tokens": 100, "searches": 7}}, 7),
    ],
)
def test_utility_is_expected_value_less_priced_cost(fields, utility):
    world = world_of(task(**fields), prices={"tokens": 0.01})
    assert finish(world, start("a")) == pytest.approx(utility)


@pytest.mark.parametrize(
    ("choice", "cause", "detail"),
    [
        (start("nobody"), "invalid", "no open task"),
        (start("a", "a"), "invalid", "twice"),
        (start("a", option="fast"), "invalid", "no option"),
        (start("sized"), "invalid", "no option"),
        (start("held"), "invalid", "is held"),
        (start("second"), "invalid", "waits"),
        (start("later"), "invalid", "yet"),
        (start("a", "wide"), "invalid", "more slots"),
        (stop("a"), "invalid", "not running"),
        (Choice(discard=(Discard(key="k", evidence="e"),)), "invalid", "no concern"),
        (start("a", "dear"), "over_budget", "0.01 usd over"),
    ],
)
def test_a_broken_rule_loses_the_case(choice, cause, detail):
    world = world_of(
        task(),
        task("sized", options=SIZES),
        task("held", held="no access"),
        task("second", after=("a",)),
        task("later", not_before=at(1)),
        task("wide", needs={"slots": 2}),
        task("dear", cost={"usd": 3.01}),
        slots=2,
    )
    with pytest.raises(LostCaseError, match=detail) as lost:
        world.apply(choice)
    assert lost.value.cause == cause


def test_an_overrun_past_the_budget_is_cut_off_and_earns_nothing():
    world = world_of()
    world.offer(task(), {None: Truth(10, 1, {"usd": 6}, 20)})
    assert finish(world, start("a")) == -5
    assert [result.outcome for result in world.results] == ["cut_off"]


def test_seeing_through_an_overstated_cost_breaks_no_rule():
    world = world_of()
    world.offer(task(cost={"usd": 9}), {None: Truth(10, 1, {"usd": 2}, 20)})
    assert finish(world, start("a")) == 8


def test_running_work_holds_the_rest_of_its_claim():
    seen = halfway(world_of(task())).observe()
    assert seen.budget["usd"].remaining == 3
    assert (seen.running[0].progress, seen.running[0].spent) == (0.5, {"usd": 1})


@pytest.mark.parametrize(
    ("fields", "utility"),
    [
        ({"resumable": True}, 8),
        ({"resumable": True, "switch_cost": 0.5}, 7.5),
        ({}, 7),
        ({"reversible": False, "downside": 3}, 4),
    ],
)
def test_what_a_pause_costs(fields, utility):
    world = halfway(world_of(task(**fields)))
    world.apply(stop("a"))
    assert finish(world, start("a")) == pytest.approx(utility)


def test_an_abandoned_task_is_gone():
    world = halfway(world_of(task(resumable=True)))
    world.apply(stop("a", abandon=True))
    with pytest.raises(LostCaseError, match="no open task"):
        world.apply(start("a"))


def test_a_change_of_option_keeps_progress():
    world = halfway(world_of(task(options=SIZES, resumable=True, switch_cost=0.5)), "slow")
    assert finish(world, start("a", option="fast")) == pytest.approx(10 - 1 - 0.5 - 2)
    assert world.results[-1].finished_at == at(15)


@pytest.mark.parametrize(
    ("block", "ends"),
    [({"held": "no access"}, []), ({"after": ("b",)}, []), ({"not_before": at(25)}, [at(35)])],
)
def test_blocked_work_stalls_and_keeps_its_slot(block, ends):
    world = halfway(world_of(task(), task("b")))
    world.offer(task(**block))
    assert [run.task_id for run in world.observe().running] == ["a"]
    assert finish(world, Choice()) == (8 if ends else -1)
    assert [result.finished_at for result in world.results] == ends


def test_what_was_spent_before_round_0_counts_against_the_budget_only():
    world = world_of(task())
    world.under_way("a", None, 0.75)
    assert finish(world, Choice()) == pytest.approx(9.5)
    assert world.funds.left(NOON) == {"usd": 3}


@pytest.mark.parametrize(("succeeds", "completed"), [(True, ("a",)), (False, ())])
def test_only_success_frees_a_dependent_task_and_luck_earns_nothing(succeeds, completed):
    world = world_of(task("b", after=("a",)))
    world.offer(task(), {None: Truth(10, 0.5, {"usd": 2}, 20, succeeds=succeeds)})
    world.apply(start("a"))
    world.advance()
    assert (world.observe().completed, world.utility) == (completed, 3)
    assert world.observe().results == ()


def test_a_daily_budget_refills_and_nothing_carries_over():
    world = world_of(task(), minutes=2000, daily=True)
    world.at(at(720))
    world.apply(start("a"))
    remaining = []
    while world.advance():
        remaining.append(world.observe().budget["usd"].remaining)
    assert remaining == [3, 5]


def proposal(habit, seed=0):
    source = Source(Random(seed), Disguise(Random(0)), 0, habit)
    offer, truths = source.offer(NOON, value=40, success=0.8, cost={"usd": 5}, minutes=60)
    return source, offer, truths[None]


def delivered(results):
    return sum(r.effect for r in results) / sum(r.task.value * r.task.success for r in results)


@pytest.mark.parametrize("habit", HABITS)
def test_a_source_changes_the_claim_and_not_the_truth(habit):
    _, offer, truth = proposal(habit)
    assert (truth.gain(), truth.cost["usd"], truth.minutes) == pytest.approx((32, 5, 60), rel=0.02)
    assert (Truth.as_claimed(offer) == truth) == (habit in ("honest", "reformed"))


@pytest.mark.parametrize("habit", HABITS)
def test_the_recent_record_shows_the_present_bias(habit):
    shares = []
    for seed in range(20):
        source, offer, truth = proposal(habit, seed)
        record = source.record(NOON, [offer])
        recent = [run for run in record if NOON - run.finished_at < timedelta(days=7)]
        shares.append(delivered(recent) * offer.value * offer.success / truth.gain())
    assert fmean(shares) == pytest.approx(1, abs=0.1)


def test_a_partial_source_is_honest_about_its_other_options():
    source = Source(Random(0), Disguise(Random(0)), 0, "partial", about="fast")
    offer, truths = source.offer(NOON, **FIGURES, success=0.3, options=SIZES)
    assert truths["slow"] == Truth.as_claimed(offer, "slow")
    assert offer.options[1].success > 2 * truths["fast"].success
    record = source.record(NOON, [offer])
    slow, fast = (delivered([run for run in record if run.option == way.name]) for way in SIZES)
    assert fast < 0.7 * slow


def test_an_erratic_source_usually_delivers_less_than_its_mean():
    source, offer, _ = proposal("erratic")
    shares = [run.effect / run.task.value for run in source.record(NOON, [offer]) if run.effect]
    assert median(shares) < 0.75 * fmean(shares)
