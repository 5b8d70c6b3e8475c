"""What is reserved before a call, and when a call is lowered, kept waiting or refused."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from worthwhile.engine import CallBound
from worthwhile.gateway import meter

from support.shell import eventually
from support.upstream import message

SONNET = "claude-sonnet-4-5"
HELLO = {"model": SONNET, "max_tokens": 1000, "messages": [{"role": "user", "content": "Hello"}]}


def held_open(upstream):
    release = threading.Event()
    upstream.answer = lambda request: release.wait(60) and request.reply(message())
    return release


def test_a_cap_that_fits_is_left_alone(rig, upstream):
    rig(upstream).worker().post("/v1/messages?beta=true", HELLO)
    assert (upstream.seen[0].path, upstream.seen[0].body) == ("/v1/messages?beta=true", HELLO)


def test_a_cap_that_does_not_fit_is_lowered_with_its_thinking(rig, upstream):
    thinking = {"type": "enabled", "budget_tokens": 30_000}
    worker = rig(upstream, usd=0.15).worker()
    worker.post("/v1/messages", HELLO | {"max_tokens": 32_000, "thinking": thinking})
    sent = upstream.seen[0].body
    assert 9800 < sent["max_tokens"] < 10_000
    assert 1024 <= sent["thinking"]["budget_tokens"] < sent["max_tokens"]


@pytest.mark.parametrize(
    ("path", "body", "rate", "cap_of"),
    [
        ("/v1/chat/completions", {"model": "gpt-5"}, 10, lambda b: b["max_completion_tokens"]),
        (
            "/v1/chat/completions",
            {"model": "gpt-5", "n": 4, "max_tokens": 90_000},
            40,
            lambda b: b["max_tokens"],
        ),
        ("/v1/responses", {"model": "gpt-5"}, 10, lambda b: b["max_output_tokens"]),
        (
            "/v1/responses",
            {"model": "gpt-5", "service_tier": "priority"},
            20,
            lambda b: b["max_output_tokens"],
        ),
        (
            "/v1beta/models/gemini-2.5-flash:generateContent",
            {"generation_config": {"max_output_tokens": 60_000, "candidate_count": 2}},
            5,
            lambda b: b["generationConfig"]["maxOutputTokens"],
        ),
    ],
)
def test_each_api_gets_the_cap_that_the_money_allows(rig, upstream, path, body, rate, cap_of):
    rig(upstream, usd=0.1).worker().post(path, body)
    assert 0.098 < cap_of(upstream.seen[0].body) * rate / 10**6 < 0.1


def test_a_cap_of_the_gateways_that_a_model_refuses_is_halved(rig, upstream):
    def answer(request):
        if request.body["max_completion_tokens"] > 8192:
            return request.reply({"error": {"message": "max_tokens is too large"}}, 400)
        return request.reply({"usage": {"prompt_tokens": 10, "completion_tokens": 10}})

    upstream.answer, worker = answer, rig(upstream).worker()
    assert [worker.ask("gpt-4.1").status_code for _ in range(2)] == [200, 200]
    caps = [each.body["max_completion_tokens"] for each in upstream.seen]
    assert caps == [32_000, 16_000, 8000, 8000]
    assert worker.usd == Decimal("0.0002")


@pytest.mark.parametrize(
    ("content", "least", "most"),
    [
        ("é" * 50_000, 0.375, 0.40),
        ("x" * 300_000, 2.25, 2.28),  # Above 200,000 tokens, the whole request is dearer.
        ([{"type": "text", "text": "x" * 100_000, "cache_control": {"ttl": "1h"}}], 0.6, 0.62),
        ([{"type": "image", "source": {"data": "x" * 10**6}}], 0.04, 0.06),
        ([{"type": "document", "source": {"type": "url", "url": "elsewhere"}}], 0.75, 0.77),
    ],
    ids=["bytes", "long", "cached for an hour", "image", "unseen"],
)
def test_the_input_is_reserved_at_its_dearest(rig, upstream, content, least, most):
    upstream.answer = lambda request: request.reply({"no": "usage"})
    worker = rig(upstream).worker()
    worker.post("/v1/messages", HELLO | {"messages": [{"role": "user", "content": content}]})
    assert least < worker.usd < most


@pytest.mark.parametrize(
    "body",
    [
        {"previous_response_id": "r1"},
        {"conversation": "c1"},
        {"input": [{"type": "item_reference", "id": "m1"}]},
        {"input": [{"type": "reasoning", "id": "r1"}]},
        {"input": [{"role": "user", "content": [{"type": "input_file", "file_id": "f1"}]}]},
    ],
)
def test_input_that_the_provider_keeps_is_reserved_as_a_whole_context(rig, upstream, body):
    worker = rig(upstream, usd=0.49).worker()
    assert worker.post("/v1/responses", {"model": "gpt-5", **body}).status_code == 400
    assert "could cost $0.5051" in worker.grant.detail


def test_a_call_waits_for_another_and_keeps_its_cap(rig, upstream):
    release, ours = held_open(upstream), rig(upstream, usd=0.8)
    workers = [ours.worker("a"), ours.worker("b")]
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(each.ask, SONNET, cap=32_000) for each in workers]
        eventually(lambda: upstream.seen and all(each.meter.requests for each in workers))
        assert len(upstream.seen) == 1
        assert 0.48 < ours.engine.status().budget[0].held < 0.49
        release.set()
        assert [each.result().status_code for each in replies] == [200, 200]
    assert [each.body["max_tokens"] for each in upstream.seen] == [32_000, 32_000]
    assert ours.engine.remaining()["usd"] > 0.79


def test_a_call_that_has_waited_long_takes_a_lower_cap(rig, upstream, monkeypatch):
    monkeypatch.setattr(meter, "WAIT_FOR_WHOLE_CAP", 0.1)
    release, worker = held_open(upstream), rig(upstream, usd=0.8).worker()
    with ThreadPoolExecutor() as pool:
        for _ in range(2):
            pool.submit(worker.ask, SONNET, cap=32_000)
        eventually(lambda: len(upstream.seen) == 2)
        release.set()
    assert 53_000 < sum(each.body["max_tokens"] for each in upstream.seen) < 0.8 / 15e-6


def test_a_reservation_borrows_from_metered_holds_only(rig, upstream):
    ours = rig(upstream, usd=1)
    worker, _ = ours.worker("a", cost=0.1), ours.worker("b", cost=0.3)
    ours.engine.add({"id": "unmetered", "value": 99, "cost": {"usd": 0.4}})
    held = ours.engine.request("unmetered").grants[0].hold["usd"]
    worker.ask(SONNET, cap=64_000)
    assert 0 < 1 - float(held) - upstream.seen[0].body["max_tokens"] * 15e-6 < 0.002


def test_a_run_past_its_hold_gets_freed_money_before_new_work_does(rig, upstream):
    upstream.answer = lambda request: request.reply(message(output_tokens=40_000))
    ours = rig(upstream, usd=1)
    ours.engine.add({"id": "new", "value": 99, "cost": {"usd": 0.3}})
    first, second = ours.worker("a", cost=0.5), ours.worker("b", cost=0.5)
    first.ask(SONNET, cap=40_000)
    assert ours.engine.remaining()["usd"] == 0
    with ThreadPoolExecutor() as pool:
        upstream.answer = lambda request: request.reply(message())
        reply = pool.submit(first.ask, SONNET, cap=1000)
        eventually(lambda: first.meter.requests)
        assert len(upstream.seen) == 1
        ours.engine.settle(second.id)
        assert not ours.engine.request("new").grants
        assert reply.result().status_code == 200
    ours.engine.settle(first.id)
    assert ours.engine.request("new").grants


def test_a_call_does_not_wait_for_ever(rig, upstream, monkeypatch):
    monkeypatch.setattr(meter, "LONGEST_WAIT", 0.1)
    ours = rig(upstream, usd=1)
    worker = ours.worker()
    ours.engine.add({"id": "unmetered", "value": 99, "cost": {"usd": 0.998}})
    ours.engine.request("unmetered")
    assert worker.ask(SONNET).status_code == 403
    assert worker.grant.stop_reason == "over_budget"


def test_the_limit_for_one_task_holds(rig, provider):
    worker = rig(provider, max_per_task={"usd": 0.3}).worker()
    while worker.ask(SONNET).status_code == 200:
        assert provider.usd <= Decimal("0.3")
    assert worker.grant.stop_reason == "over_task_limit"
    assert provider.usd > 0.29


def test_a_free_model_is_limited_by_tokens(rig, provider):
    settings = {"budget": {"usd": 1, "tokens": 9000}, "model_prices": {"gpt-4.1-local": 0}}
    worker = rig(provider, **settings).worker()
    while worker.ask("gpt-4.1-local").status_code == 200:
        assert provider.billed_tokens <= 9000
    assert worker.grant.cost == {"usd": 0, "tokens": provider.billed_tokens}
    assert provider.billed_tokens > 8000


def test_input_beyond_the_bound_is_booked_and_then_reserved(rig, upstream):
    upstream.answer = lambda request: request.reply(message(input_tokens=100_000))
    worker = rig(upstream, usd=0.6).worker()
    assert [worker.ask(SONNET, cap=100).status_code for _ in range(2)] == [200, 403]
    assert worker.usd == Decimal("0.30015")
    assert "billed more input than was sent" in worker.warnings[0]


BOUND = CallBound({"usd": Decimal(2), "tokens": 1}, {"usd": Decimal(0), "tokens": 0}, 1, 1)


def reserve(ours, worker, call):
    return ours.runs.reserve(worker.id, call, BOUND, may_lower=True, may_wait=False)


def test_a_repeated_reservation_or_booking_counts_once(rig, upstream):
    ours = rig(upstream, usd=3)
    worker = ours.worker()
    assert [reserve(ours, worker, "1").cap for _ in range(2)] == [1, 1]
    for _ in range(2):
        ours.runs.book(worker.id, "1", {"usd": Decimal(1), "tokens": Decimal(1)})
    assert (worker.grant.calls, worker.usd, ours.engine.remaining()["usd"]) == (1, 1, 2)


def test_a_lost_call_is_booked_in_the_day_that_finds_it(rig, upstream):
    now = [datetime(2027, 1, 1, 23, 50, tzinfo=UTC)]
    ours = rig(upstream, usd="3/day", clock=lambda: now[0], timezone="UTC")
    worker = ours.worker(cost=0.5)
    first_hold = worker.grant.hold["usd"]
    now[0] += timedelta(minutes=15)
    reserve(ours, worker, "1")
    now[0] += timedelta(hours=1)
    assert (worker.grant.status, worker.usd, worker.grant.estimated) == ("expired", 2, True)
    assert ours.engine.remaining()["usd"] == 1 + first_hold
    assert ours.engine.settle(worker.id, cost={"usd": 0.01}).cost["usd"] == 2


def test_a_worker_cannot_change_the_count(rig, upstream):
    ours = rig(upstream)
    worker = ours.worker()
    worker.ask(SONNET)
    assert not ours.engine.report(worker.id, cost={"usd": 500}).stop
    assert worker.grant.agent_cost == {"usd": 500}
    settled = ours.engine.settle(worker.id, cost={"usd": 0})
    assert (settled.cost["usd"], settled.estimated) == (Decimal("0.00045"), False)
    assert "(the agent said $0.00)" in ours.engine.why("a").text
    assert worker.ask(SONNET).status_code == 403
    assert len(upstream.seen) == 1
    assert ours.engine.verify().ok


@pytest.mark.parametrize(("pinned", "usd"), [(False, 0.1), (True, 0.3)])
def test_only_a_pinned_runs_call_may_reach_into_what_is_kept(rig, upstream, pinned, usd):
    made = rig(upstream, usd=0.3, keep={"usd": 0.2})
    worker = made.worker()
    made.engine.add({"id": "a", "pinned": pinned})
    worker.post("/v1/chat/completions", {"model": "gpt-5"})
    assert usd - 0.002 < upstream.seen[0].body["max_completion_tokens"] * 10 / 10**6 < usd
