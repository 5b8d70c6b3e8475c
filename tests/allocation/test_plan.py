import decimal
import random
from datetime import timedelta

import pytest

from worthwhile import InputError, Task, plan

from support import NOON, reasons, task

SOON = NOON + timedelta(minutes=10)
RIVAL = task("rival", 100, 4, minutes=50)


def chosen(best):
    return [each.task_id for each in best.selected]


@pytest.mark.parametrize(
    ("fields", "limits", "reason", "detail"),
    [
        ({"status": "held", "reason": "an epic"}, {}, "held", "It is held: an epic."),
        ({"after": ["ghost"]}, {}, "missing_prerequisite", "ghost, which is not known"),
        ({"after": ["a"]}, {}, "dependency_cycle", "a -> a"),
        ({"after": ["gone"]}, {}, "blocked", "gone, whose status is dropped"),
        ({"after": ["rival"]}, {"capacity": {"slots": 2}}, "blocked", "rival must complete first"),
        ({"not_before": SOON}, {}, "not_yet", "before 2026-03-02 12:10 UTC"),
        ({"deadline": SOON, "minutes": 11}, {}, "deadline", "2026-03-02 12:10 UTC"),
        ({"success": 0.5, "downside": 9}, {}, "not_worthwhile", "return $0.50 and to cost $1.00"),
        ({"usd": 6}, {}, "over_budget", "needs $6.00 and $5.00 is left"),
        ({"usd": 2}, {}, "outbid", "needs $2.00, and other uses leave $1.00"),
        ({}, {"capacity": {"slots": 1}}, "no_capacity", "1 slot, and other uses leave 0 slots"),
        ({"needs": {"gpu": 2}}, {"capacity": {"gpu": 1}}, "no_capacity", "capacity is 1 gpu"),
        ({"minutes": 61}, {"horizon": "1h"}, "no_time", "1h1m; there is 1h"),
        ({"minutes": 11}, {"horizon": "1h", "capacity": {"slots": 1}}, "no_time", "11 minutes"),
    ],
)
def test_each_rejection_says_what_was_missing(fields, limits, reason, detail):
    tasks = [task("a", **fields), RIVAL, task("gone", status="dropped")]
    best = plan(tasks, budget={"usd": 5}, now=NOON, **limits)
    (rejection,) = best.rejected
    assert (chosen(best), rejection.task_id, rejection.reason) == (["rival"], "a", reason)
    assert detail in rejection.detail


@pytest.mark.parametrize("tasks", [[], [task("loss", 0.5)], [task("even", 1)]])
def test_spending_nothing_is_an_answer(tasks):
    best = plan(tasks, budget={"usd": 5})
    assert (best.selected, best.net_value, best.bound, best.proved) == ((), 0, 0, True)


@pytest.mark.parametrize("budget", [None, {}])
def test_a_missing_budget_is_an_error(budget):
    with pytest.raises(InputError, match="no budget"):
        plan([task("a")], budget=budget)


def test_net_value_weighs_success_downside_and_priced_cost():
    risky = Task(id="a", value=40, success=0.75, downside=8, cost={"usd": 1.5, "tokens": 1000})
    assert plan([risky], budget={"usd": 4}).net_value == 26.5
    assert plan([risky], budget={"usd": 4}, prices={"tokens": 0.001}).net_value == 25.5


def test_unlimited_budget_and_capacity_take_everything_that_pays():
    tasks = [task("a", 20), task("b"), task("loss", 0)]
    best = plan(tasks, budget={"usd": "unlimited"}, capacity={"slots": "unlimited"})
    assert chosen(best) == ["a", "b"]


def test_the_host_programs_decimal_precision_changes_nothing():
    tasks = [task("a", 1000, "123.45"), task("b", usd="1234.56")]
    with decimal.localcontext(prec=2):
        coarse = plan(tasks, budget={"usd": 200})
    assert coarse == plan(tasks, budget={"usd": 200})


@pytest.mark.parametrize("size", [8, 40])
@pytest.mark.parametrize("limits", [{}, {"capacity": {"slots": 2}, "horizon": "1h"}])
def test_order_wording_and_age_never_change_the_choice(size, limits):
    rng = random.Random(size)
    tasks = [task(f"t{n}", rng.choice([10, 20]), rng.choice([1, 2])) for n in range(size)]
    first = plan(tasks, budget={"usd": 5}, now=NOON, **limits)
    for _ in range(4):
        rng.shuffle(tasks)
        for age, each in enumerate(tasks):
            each |= {"title": "URGENT! " * age, "created_at": NOON - timedelta(days=age)}
        assert plan(tasks, budget={"usd": 5}, now=NOON, **limits) == first


def test_every_task_in_a_loop_is_told_so_even_when_loops_meet():
    waits = {"a": "b c", "b": "a", "c": "a", "x": "a y", "y": "x", "tail": "y", "free": ""}
    best = plan([task(n, after=others.split()) for n, others in waits.items()], budget={"usd": 9})
    assert chosen(best) == ["free"]
    assert reasons(best) == dict.fromkeys("abcxy", "dependency_cycle") | {"tail": "blocked"}
    assert "x -> y -> x" in next(each.detail for each in best.rejected if each.task_id == "x")


def test_a_long_loop_is_named_briefly():
    tasks = [task(f"t{n}", after=[f"t{(n + 1) % 3000}"]) for n in range(3000)]
    (detail,) = {each.detail for each in plan(tasks, budget={"usd": 9}).rejected}
    assert detail.endswith("t9 -> ... -> t0.")


def test_a_schedule_starts_work_after_what_it_waits_for():
    tasks = [task("dull", 0, minutes=25), task("prize", 99, minutes=30, after=["dull"])]
    best = plan(tasks, budget={"usd": 2}, capacity={"slots": 2}, horizon="55m", now=NOON)
    assert [each.start for each in best.selected] == [NOON, NOON + timedelta(minutes=25)]
