import json

import pytest

from worthwhile.lab.oracles.information import value_of_information

from support import outside_data

PRIOR = {"sound": 0.8, "broken": 0.2}
PAYOFF = {"ship": {"sound": 50, "broken": -100}, "wait": {"sound": 0, "broken": 0}}


def reading(accuracy):
    return {
        "green": {"sound": accuracy, "broken": 1 - accuracy},
        "red": {"sound": 1 - accuracy, "broken": accuracy},
    }


def test_a_perfect_answer_is_worth_the_loss_that_it_avoids():
    assert value_of_information(PRIOR, PAYOFF) == pytest.approx(0.2 * 100)


def test_a_fallible_answer_is_worth_less():
    # Shipping on green alone earns 0.72 * 50 - 0.02 * 100 = 34, against 20 for shipping blind.
    assert value_of_information(PRIOR, PAYOFF, reading(0.9)) == pytest.approx(14)


def test_an_answer_too_weak_to_change_the_act_is_worth_nothing():
    assert value_of_information(PRIOR, PAYOFF, reading(0.6)) == pytest.approx(0)


def test_published_answers():
    problems = json.loads(outside_data("value-of-information.json").read_text())
    assert problems
    for problem in problems:
        states = problem["states"]
        prior = dict(zip(states, problem["prior"], strict=True))
        payoff, likelihood = (
            {name: dict(zip(states, row, strict=True)) for name, row in problem[table].items()}
            for table in ("payoff", "likelihood")
        )
        published = problem["published"]
        if "evpi" in published:
            assert value_of_information(prior, payoff) == pytest.approx(published["evpi"])
        if "ev_with_test_net" in published:
            gain = published["ev_with_test_net"] - published["ev_without_test"]
            found = value_of_information(prior, payoff, likelihood)
            assert found == pytest.approx(gain + problem["test_cost"])
