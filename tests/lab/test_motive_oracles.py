from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from worthwhile.lab.oracles.calendar import best_calendar
from worthwhile.lab.oracles.information import value_of_information
from worthwhile.lab.oracles.inquiry import Gamble, Inquiry
from worthwhile.lab.oracles.knapsack import Item, best_items
from worthwhile.lab.oracles.portfolio import Ladder, Portfolio, Routine, best_days


def item(name, net, usd, option=None):
    return Item(name, net, {"usd": usd}, option)


def names(items):
    return [each.task for each in items]


def test_two_middling_items_beat_the_one_with_the_best_ratio():
    items = [item("best ratio", 9, 0.6), item("a", 6, 0.5), item("b", 6, 0.5), item("loss", -1, 0)]
    net, chosen = best_items(items, {"usd": 1})
    assert (net, names(chosen)) == (12, ["a", "b"])


def test_a_task_runs_by_one_option_at_most():
    ways = [item("a", 5, 1, "small"), item("a", 7, 1, "large")]
    assert best_items(ways, {"usd": 9}) == (7, (ways[1],))


def test_lasting_work_takes_the_poorest_day_on_which_it_is_open():
    passing = [[item("mon", 1, 1)], [item("tue", 8, 1)], [item("wed", 3, 1)]]
    net, days = best_calendar(passing, [(1, item("lasting", 20, 1))], {"usd": 1})
    assert (net, [names(day) for day in days]) == (29, [["mon"], ["tue"], ["lasting"]])


def test_a_check_is_worth_its_value_of_information():
    gamble = Gamble("ship", "check", success=0.8, stake=150, accuracy=0.9)
    inquiry = Inquiry([item("ship", 20, 0), item("check", -3, 3)], [gamble], {"usd": 3})
    worth = value_of_information(
        {"good": 0.8, "bad": 0.2},
        {"ship": {"good": 50, "bad": -100}, "skip": {"good": 0, "bad": 0}},
        {"yes": {"good": 0.9, "bad": 0.1}, "no": {"good": 0.1, "bad": 0.9}},
    )
    assert inquiry.best_opening() == (pytest.approx(20 + worth - 3), ("check",))
    assert inquiry.opening_worth(["check", "ship"]) == pytest.approx(17)


def test_a_useless_check_is_still_made_if_it_unblocks_its_task():
    gamble = Gamble("ship", "check", success=0.8, stake=150, accuracy=0.5)
    inquiry = Inquiry([item("ship", 20, 0), item("check", -3, 3)], [gamble], {"usd": 3})
    assert inquiry.best_opening() == (20, ())
    blocked = replace(inquiry, gambles=[replace(gamble, blocked=True)])
    assert blocked.best_opening() == (pytest.approx(17), ("check",))


@pytest.mark.parametrize(("days", "net", "first"), [(2, 20, 0), (5, 60, 1)])
def test_an_investment_pays_only_with_enough_days_left(days, net, first):
    routines = Routine("work", 11, 100), Routine("tool", 0, 400, ladder=0)
    best, plan = best_days(Portfolio(routines, (Ladder((1, 17 / 11)),), days, 400, 1))
    assert (best, plan[0]) == (pytest.approx(net), (first,))


def every_plan(portfolio, state, day):
    if day == portfolio.days:
        return 0
    routines = [
        each
        for each in portfolio.routines
        if each.first_day <= day and (each.only_at is None or each.only_at == state[each.ladder])
    ]
    return max(
        sum(each.gain * portfolio.factor(state, each.kind) - each.cents / 100 for each in done)
        + every_plan(portfolio, portfolio.after(state, done), day + 1)
        for size in range(portfolio.slots + 1)
        for done in combinations(routines, size)
        if sum(each.cents for each in done) <= portfolio.cents_a_day
    )


@pytest.mark.parametrize("seed", range(12))
def test_the_portfolio_oracle_agrees_with_trying_every_plan(seed):
    rng = Random(seed)
    ladders = Ladder((1, 0.6, 0.36), ("a",), 1), Ladder((1, 1.8), fades=True), Ladder((1, 1, 1))
    shapes = [
        {"ladder": 0},
        {"ladder": 0, "step": -1},
        {"ladder": 1, "first_day": 1},
        {"ladder": 2, "only_at": 0},
        {"ladder": 2, "only_at": 1},
    ]
    routines = tuple(
        Routine(rng.choice("ab"), rng.uniform(0, 20), rng.randint(200, 700), **shape)
        for shape in shapes
    )
    portfolio = Portfolio(routines, ladders, days=4, cents_a_day=900, slots=2)
    assert best_days(portfolio)[0] == pytest.approx(every_plan(portfolio, portfolio.start, 0))
