"""Choosing each task's next agent and cut-off, over the whole backlog at once.

A plan for a task is an agent with a cut-off, and the best other agent should that fail. Money, and
time under a horizon, get the prices at which the best plans of all tasks just fit. So a cheap first
pass over many tasks competes with a dear second try on one.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from worthwhile.allocation.model.chains import not_ready, replacing
from worthwhile.allocation.model.snapshot import Blocker, Candidate, Reason, Snapshot
from worthwhile.allocation.value.agent_caps import AgentWay
from worthwhile.allocation.value.agent_plans import AgentPlans, Plans, Prices
from worthwhile.core.amounts import UNLIMITED, ZERO, dollars, lacking, rounded
from worthwhile.core.events import tiebreak
from worthwhile.estimates.agent_model import CAPS
from worthwhile.estimates.estimate import Adjustment, Estimate, scaled

HALVINGS = 14
TIME_HALVINGS = 7
# One task in this many runs to a cut-off this many steps higher, so that a cut-off is tested.
LONG_RUN_EVERY, LONG_RUN_STEPS = 10, 5
# A cut-off that takes less than this share off the chance and the cost of a run is not set.
NEGLIGIBLE = 0.01
_KEPT = Blocker(Reason.OUTBID, "The budget is kept for runs that return more for what they take.")
_figures = attrgetter(
    *("roster", "option", "agent", "value", "claim.value", "downside", "reach"),
    *("price", "minutes", "needs", "not_before", "guessed"),
)


class _Pick(NamedTuple):
    way: int
    cap: int
    is_trial: bool


def cascaded(snapshot: Snapshot) -> Snapshot:
    """Return the snapshot with one way for each task of a roster, or the task outbid."""
    classes: dict[object, list[Candidate]] = defaultdict(list)
    others = []
    for each in snapshot.candidates:
        if _has_a_choice(snapshot, each):
            candidate = each.valued(_in_reach(snapshot, each) or each.ways)
            classes[_likeness(snapshot, candidate)].append(candidate)
        elif not each.blocker and _is_ready(snapshot, each):
            others.append(each.best)
    if not classes:
        return snapshot
    groups = list(classes.values())
    heads = [(each[0], _has_time_for_two(snapshot, each[0])) for each in groups]
    table, hopes = (AgentPlans(snapshot, heads, hopeful=each) for each in (False, True))
    counts = np.array([len(each) * _is_ready(snapshot, each[0]) for each in groups])
    low, high = _clearing_prices(snapshot, table, counts, others)

    # Tasks that pay at the higher price go first. The others share what those leave.
    prices, picks = [high] * len(groups), _picks(table, hopes, high)
    free = snapshot.capacity.get("slots", UNLIMITED) - len(snapshot.running)
    wanted = max(min(free, math.inf if snapshot.limit is None else snapshot.limit), 1)
    if sum(count for count, pick in zip(counts, picks, strict=True) if pick) < wanted:
        for number, pick in enumerate(_picks(table, hopes, low)):
            if picks[number] is None:
                prices[number], picks[number] = low, pick
    unpriced = _picks(table, hopes, Prices(0.0, 0.0))
    awaited = {other for each in snapshot.candidates for other in each.task.after}
    changed = {}
    for number, group in enumerate(groups):
        chooser = _Chooser(snapshot, table, number, prices[number])
        for each in group:
            if pick := picks[number]:
                changed[each.task.id] = chooser.chosen(each, pick)
            elif unpriced[number] and each.task.id not in awaited:
                changed[each.task.id] = replace(each, blocker=_KEPT)
    return replacing(snapshot, changed)


def _has_a_choice(snapshot: Snapshot, candidate: Candidate) -> bool:
    if candidate.blocker or candidate.ways[0].roster is None:
        return False
    way = AgentWay.of(candidate.ways[0], snapshot)
    return len(candidate.ways) > 1 or way.may_be_cut_off or (way.is_guess and way.usd > way.money)


def _likeness(snapshot: Snapshot, candidate: Candidate) -> object:
    """Return what two tasks must share in order to be given the same plan."""
    timing = _has_time_for_two(snapshot, candidate), _is_ready(snapshot, candidate)
    return tuple(map(_figures, candidate.ways)), candidate.comes_first, timing


def _minutes_left(snapshot: Snapshot, candidate: Candidate) -> float:
    deadline = candidate.task.deadline
    spans = (snapshot.horizon, deadline - snapshot.now if deadline else None)
    return min(
        (each / timedelta(minutes=1) for each in spans if each is not None), default=math.inf
    )


def _has_time_for_two(snapshot: Snapshot, candidate: Candidate) -> bool:
    left = _minutes_left(snapshot, candidate)
    return left == math.inf or left >= 2 * max(way.minutes for way in candidate.ways)


def _in_reach(snapshot: Snapshot, candidate: Candidate) -> list[Estimate]:
    """Return the ways that fit the time, and every budget but that of dollars."""
    left = _minutes_left(snapshot, candidate)
    budgets = {name: size for name, size in snapshot.remaining.items() if name != "usd"}
    in_time = (way for way in candidate.ways if way.minutes <= left or "minutes" in way.guessed)
    return [way for way in in_time if not lacking(way.cost, budgets)]


def _is_ready(snapshot: Snapshot, candidate: Candidate) -> bool:
    waits = not_ready(snapshot, candidate.task, candidate.ways[0])
    return waits is None and _minutes_left(snapshot, candidate) > 0


def _clearing_prices(
    snapshot: Snapshot, table: AgentPlans, counts: NDArray[np.intp], others: list[Estimate]
) -> tuple[Prices, Prices]:
    """Return prices just below and just above those at which the best plans fit."""
    others = [way for way in others if not lacking(way.cost, snapshot.remaining)]
    figures = [[way.net_value, float(way.cost.get("usd", 0)), way.minutes] for way in others]
    nets, usd, minutes = np.array(figures).reshape(-1, 3).T

    def demand(prices: Prices) -> Prices:
        plans, taken = table.at(prices), nets > prices.usd * usd + prices.minutes * minutes
        funded = counts * (plans.surplus > 0)
        return Prices(
            funded @ plans.usd + usd[taken].sum(), funded @ plans.minutes + minutes[taken].sum()
        )

    def of_money(of_time: float) -> tuple[float, float]:
        return _bisected(lambda price: demand(Prices(price, of_time)).usd <= money, HALVINGS)

    money = float(max(snapshot.remaining.get("usd", UNLIMITED), ZERO))
    times = 0.0, 0.0
    if snapshot.horizon is not None and "slots" in snapshot.capacity:
        time = float(snapshot.capacity["slots"]) * (snapshot.horizon / timedelta(minutes=1))
        times = _bisected(
            lambda price: demand(Prices(of_money(price)[1], price)).minutes <= time, TIME_HALVINGS
        )
    return Prices(of_money(times[0])[0], times[0]), Prices(of_money(times[1])[1], times[1])


def _bisected(fits: Callable[[float], bool], halvings: int) -> tuple[float, float]:
    if fits(0.0):
        return 0.0, 0.0
    low, high = 1e-3, 1e3
    while not fits(high) and high < 1e15:
        low, high = high, high * 1e3
    for _ in range(halvings):
        middle = math.sqrt(low * high)
        low, high = (low, middle) if fits(middle) else (middle, high)
    return low, high


def _picks(table: AgentPlans, hopes: AgentPlans, prices: Prices) -> list[_Pick | None]:
    """Return each class's best plan, if it pays. An agent that is in doubt gets its benefit."""
    hopeful, expected = hopes.at(prices), table.at(prices)

    def pick(number: int, plans: Plans) -> _Pick | None:
        way, cap = int(plans.way[number]), int(plans.cap[number])
        is_trial = way != expected.way[number]
        return _Pick(way, cap, is_trial) if plans.surplus[number] > 0 else None

    return [pick(n, hopeful) or pick(n, expected) for n in range(len(expected.way))]


class _Chooser:
    """Turns the plan of one class of tasks into the way of each."""

    def __init__(self, snapshot: Snapshot, table: AgentPlans, number: int, prices: Prices) -> None:
        self._snapshot, self._seed, self._table = snapshot, snapshot.seed, table
        self._number, self._prices = number, prices
        self._ways: dict[_Pick, Estimate] = {}

    def chosen(self, candidate: Candidate, pick: _Pick) -> Candidate:
        task_id, ways = candidate.task.id, candidate.ways
        # Of agents that nothing tells apart, neither the name nor the order may decide.
        equals = self._table.equals(self._number, pick.way)
        if len(equals) > 1:
            first = min(equals, key=lambda n: tiebreak(self._seed, f"{task_id} {ways[n].option}"))
            pick = pick._replace(way=first)
        if int(tiebreak(self._seed, task_id)[-8:], 16) % LONG_RUN_EVERY == 0:
            pick = pick._replace(cap=self._table.higher(self._number, *pick[:2], LONG_RUN_STEPS))
        if pick not in self._ways:
            self._ways[pick] = self._way(ways, pick)
        return candidate.valued([self._ways[pick]])

    def _way(self, ways: Sequence[Estimate], pick: _Pick) -> Estimate:
        agent, place = AgentWay.of(ways[pick.way], self._snapshot), (self._number, *pick[:2])
        success, share = float(self._table.success[place]), min(float(self._table.share[place]), 1)
        way, cut_off = agent.estimate, None
        whole = self._table.success[self._number, pick.way, -1]
        if pick.cap < agent.highest and min(success / whole, share) < 1 - NEGLIGIBLE:
            cut_off = float(f"{CAPS[pick.cap] * agent.terms.size:.2g}")
        if cut_off or agent.usd > agent.money:
            way = _up_to(way, cut_off or agent.money, success, share)
        second, gain = self._table.second(self._number, pick.way, self._prices)
        note = self._note(agent, pick, cut_off, ways[second].option if gain else None)
        way = replace(way, agent=replace(agent.terms, cut_off=cut_off, note=note))
        return way.adjusted(Adjustment.CASCADE, (1 - way.success) * gain)

    def _note(self, way: AgentWay, pick: _Pick, cut_off: float | None, second: str | None) -> str:
        if not way.belief.runs:
            words = [f"{way.name} has no record yet, and is tried."]
        elif pick.is_trial:
            words = [f"{way.name} is tried because it may be better than its record so far."]
        else:
            words = [f"{way.name} is the best buy of the agents that can try it."]
        usd, minutes = self._prices if self._table.is_priced(self._number) else (0.0, 0.0)
        if usd:
            words.append(f"Money is short, so a run must be worth {dollars(1 + usd)} per dollar.")
        if minutes:
            words.append(f"Time is short, so a run must net {dollars(60 * minutes)} per hour.")
        if cut_off:
            words.append(f"It will be stopped if it reaches {dollars(cut_off)}.")
        return " ".join([*words, *([f"If it fails, {second} is next."] if second else [])])


def _up_to(way: Estimate, most: float, success: float, share: float) -> Estimate:
    """Return the way as it is when stopped at `most` dollars, at this share of its cost."""
    limit = rounded(most)
    cost = {name: scaled(size, share) for name, size in way.cost.items()}
    cost["usd"] = min(cost["usd"], limit)
    hold = {**way.hold, "usd": max(min(way.hold["usd"], limit), cost["usd"])}
    price, minutes = way.price * share, way.minutes * share
    return replace(way, success=success, cost=cost, hold=hold, price=price, minutes=minutes)
