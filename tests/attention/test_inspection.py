"""Which source to read next. Track B checks it against an oracle as well."""

import pytest

from worthwhile import InputError, next_read

STATES = ("00", "01", "10", "11")


def bit(at, cost):
    answers = {value: {state: float(state[at] == value) for state in STATES} for value in "01"}
    return {"cost": cost, "answers": answers}


def parity(**changes):
    """Either bit alone says nothing of whether the two are the same."""
    same = {state: 100 * (state[0] == state[1]) for state in STATES}
    return {
        "prior": dict.fromkeys(STATES, 0.25),
        "payoff": {"same": same, "differ": {state: 100 - same[state] for state in STATES}},
        "sources": {"first": bit(0, 1), "second": bit(1, 2)},
        "reads": 2,
    } | changes


def test_it_sees_that_two_reads_decide_what_neither_would_alone():
    step = next_read(parity())
    assert (step.read, step.gain) == ("first", pytest.approx(47))
    assert next_read(parity(seen={"first": "1"})).read == "second"
    last = next_read(parity(seen={"first": "1", "second": "0"}))
    assert (last.read, last.act) == (None, "differ")


@pytest.mark.parametrize(
    "changes", [{"reads": 1}, {"sources": {"first": bit(0, 25), "second": bit(1, 26)}}]
)
def test_it_stops_when_no_read_can_repay_its_cost(changes):
    assert next_read(parity(**changes)).read is None


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"prior": dict.fromkeys(STATES, 0.5)}, "add up to 1"),
        ({"seen": {"third": "1"}}, "no source third"),
        ({"reads": -1}, "reads"),
    ],
)
def test_a_wrong_inquiry_is_named(changes, words):
    with pytest.raises(InputError, match=words):
        next_read(parity(**changes))
