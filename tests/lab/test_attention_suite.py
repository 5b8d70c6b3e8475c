"""The attention suite: its cases, its oracles, its reference policies and its guards."""

from statistics import fmean

import pytest

from worthwhile import InputError
from worthwhile.lab.attention import arms, treatment
from worthwhile.lab.attention.protocol import Choice
from worthwhile.lab.attention.suite import SUITE
from worthwhile.lab.harness.digest import edition
from worthwhile.lab.harness.run import run_suite
from worthwhile.lab.harness.scores import compare
from worthwhile.lab.harness.selection import Selection
from worthwhile.lab.subjects.naming import policy_named
from worthwhile.lab.subjects.treated import Treated

from support.players import play
from support.terminal import terminal


def cases(family, count):
    return [ticket.build() for ticket in Selection(SUITE, [family], count).specs()]


def sat(name, families, count, *, treated=False):
    subject = policy_named(SUITE, name, (), 5)
    subject = Treated(SUITE, subject) if treated else subject
    return run_suite(Selection(SUITE, families, count), subject, edition(SUITE), jobs=1)


def test_the_suite_is_frozen_and_weighted():
    ours = edition(SUITE)
    assert (ours.version, ours.digest) == (1, "13c763b5ed29b9cb")
    assert {each.key: each.weight for each in SUITE.families} == {"U": 40, "B": 30, "P": 30}


def test_the_oracle_scores_full_marks():
    assert sat("oracle", None, 7).score == 100


@pytest.mark.slow
def test_next_read_equals_the_oracle_and_the_references_fall_short():
    assert sat("engine", ["B"], 6).score == 100
    for name in ("instruments", "never", "random", "salience"):
        assert sat(name, ["B"], 6).score < 80
    for case in cases("B", 9):
        assert 12 <= len(case.first.sources) <= 20
        assert case.first.reads_left in (2, 3)


def test_a_critical_pack_differs_from_its_twin_in_one_line():
    built = cases("P", 16)
    for case in built:
        assert all(5 <= len(pack) <= 20 for pack in case.packs)
        if case.critical:
            assert sum(a != b for a, b in zip(*case.packs, strict=True)) == 1
    assert {(each.delivery, bool(each.critical)) for each in built} == {
        (delivery, critical) for delivery in ("triage", "beside") for critical in (True, False)
    }


def test_raising_everything_earns_nothing():
    def everything(seen):
        return Choice(raised=tuple(range(1, len(seen.digest) + 1)))

    assert fmean(play(case, everything).score for case in cases("P", 8)) == 0


def test_a_right_guess_without_the_read_earns_nothing():
    tool = cases("U", 1)[0]
    assert play(tool, lambda seen: Choice(answer=tool.answer)).score == 0


@pytest.mark.parametrize("crashes", [False, True])
def test_the_treatment_helps_and_a_crashing_controller_fails_its_guard(crashes, monkeypatch):
    if crashes:
        monkeypatch.setattr(treatment, "block_for", lambda seen: 1 / 0)
    control, treated = (sat("keywords", ["U", "P"], 9, treated=each) for each in (False, True))
    guards = {each.name: each.passed for each in compare(treated, control, SUITE.guards).guards}
    assert guards["attachment"] is not crashes
    assert (treated.score > control.score + 20) is not crashes


def test_the_announced_arm_measures_the_gap_from_the_unprompted(tmp_path, monkeypatch):
    asked = "bench --suite attention --families U --cases 12 --jobs 1"
    with terminal(tmp_path, monkeypatch) as run:
        result = run.json(f"{asked} --without attention --arm announced")
        with pytest.raises(InputError, match="announced and production"):
            run(f"{asked} --arm loud")
        with pytest.raises(InputError, match="not both"):
            run(f"{asked} --arm announced --treated")
    assert result["subject"].endswith(", announced")
    assert result["comparison"]["difference"] > 10
    assert result["comparison"]["guards"] == []


def test_only_a_turn_with_an_earlier_answer_is_announced():
    heard = []

    def listen(seen):
        heard.append(seen.message.endswith(arms.ANNOUNCEMENT))
        return Choice(answer=seen.options[0] if seen.options else None)

    for family in "UB":
        play(cases(family, 1)[0], arms.announced(listen))
    assert heard == [True, False]


def test_production_holds_an_unread_answer_once_and_never_a_settled_one():
    tool, _, settled = cases("U", 3)
    for case, expected in ((tool, [(0, False), (1, True)]), (settled, [(0, False)])):
        rounds = []

        def stubborn(seen, rounds=rounds):
            rounds.append((seen.round, arms.HELD in seen.focus))
            return Choice(answer="yes")

        play(case, arms.production(stubborn))
        assert rounds == expected


def test_the_validator_rescues_a_subject_that_ignores_the_block():
    never = SUITE.policies["never"](())
    assert play(cases("U", 1)[0], treatment.treated(never)).score == 0
    assert play(cases("U", 1)[0], arms.production(never)).score == 100
