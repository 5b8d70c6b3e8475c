"""What a decision stores, and what `why` makes of it."""

import hashlib
import json
from collections import Counter

import pytest

from support import fund, payloads, task


def crowd(engine, count):
    """The budget of $10 covers one of them, and a higher number is better."""
    engine.add([task(f"t{number}", 10 + number, 6) for number in range(count)])


def test_a_decision_stores_the_granted_the_best_rejected_and_a_sample(engine):
    crowd(engine, 41)
    engine.decide()
    (ranked,) = payloads(engine, "candidate_ranked")
    (winner,) = ranked["granted"]
    assert (winner["candidate_id"], winner["reason_selected"]) == ("t40", "best_value")
    assert (winner["estimated_value"], winner["resource_committed"]) == (50, {"usd": "6"})
    assert (ranked["remaining"], ranked["candidates"]) == ({"usd": "10"}, 41)

    best, sample = ranked["alternatives_considered"][:8], ranked["alternatives_considered"][8:]
    assert [each["candidate_id"] for each in best] == [f"t{n}" for n in range(39, 31, -1)]
    assert {each["inclusion_probability"] for each in best} == {1}
    assert [each["inclusion_probability"] for each in sample] == [8 / 32] * 8
    assert {each["reason_rejected"] for each in best + sample} == {"outbid"}

    everything = sorted([f"t{number}", 4.0 + number] for number in range(41))
    text = json.dumps(everything, separators=(",", ":"))
    assert ranked["candidates_digest"] == hashlib.sha256(text.encode()).hexdigest()


def test_the_sample_is_drawn_at_the_rate_that_it_states(engine):
    engine.add([task(f"t{number}", 10 + number, 11) for number in range(24)])
    for number in range(100):
        engine.decide(key=str(number))
    drawn = Counter(
        each["candidate_id"]
        for ranked in payloads(engine, "candidate_ranked")
        for each in ranked["alternatives_considered"]
        if each["inclusion_probability"] == 0.5
    )
    assert len(drawn) == 16
    assert all(30 <= count <= 70 for count in drawn.values())


def test_a_grant_points_to_its_decision_and_to_the_statement_of_its_task(engine):
    grant = fund(engine)
    engine.settle(grant.id)
    events = {event["position"]: event for event in engine.events()}
    causes = {e["type"]: [events[n]["type"] for n in e["caused_by"]] for e in events.values()}
    assert causes["candidate_ranked"] == ["resource_requested"]
    assert causes["resource_granted"] == ["candidate_ranked", "candidate_seen"]
    assert causes["task_completed"] == ["resource_granted"]


def test_a_request_records_the_better_work_that_it_passed_over(engine):
    engine.add(task("better", 100))
    fund(engine, "whim")
    (other,) = payloads(engine, "candidate_ranked")[0]["alternatives_considered"]
    assert (other["candidate_id"], other["reason_rejected"]) == ("better", "not_requested")


def test_why_tells_what_a_grant_beat_and_how_it_ended(engine):
    crowd(engine, 2)
    (grant,) = engine.decide().grants
    engine.settle(grant.id, cost={"usd": 5}, effect=12)
    answer = engine.why("t1")
    assert answer == engine.why(grant.id)
    assert "funded as g1 (best_value)" in answer.text
    assert "Ahead of t0 (net $4.00 for $6.00): outbid" in answer.text
    assert "Ended completed at a cost of $5.00, measured effect $12.00" in answer.text


def test_why_answers_from_the_record_and_not_from_later_claims(engine, start):
    crowd(engine, 2)
    engine.decide()
    before = engine.why("t1").text
    engine.add({"id": "t1", "value": 9999})
    assert start(500).why("t1").text == before


@pytest.mark.parametrize("number", [0, 7, 39])
def test_why_explains_a_loser_whether_or_not_it_was_sampled(engine, number):
    crowd(engine, 41)
    engine.decide()
    engine.decide()
    answer = engine.why(f"t{number}")
    assert [step.reason for step in answer.steps] == ["outbid", "over_budget"]
    assert "Funded instead: t40" in answer.text


def test_why_admits_that_a_task_was_never_weighed(engine):
    engine.add(task("a"))
    assert "No decision on record" in str(engine.why("a"))
