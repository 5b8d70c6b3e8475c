from random import Random

import pytest

from support.logs import agent_log, at, best, figures, newest, oldest

OF_CONCERNS = ("dead_salience", "compulsory_salience", "garbage_collector_salience")


def by_hidden_worth(waiting, random):
    return max(waiting, key=lambda row: row["worth"])


def noisy(row, random):
    return {"worth": random.gauss(-row["priority"], 1.5)}


def kinds(*names):
    return lambda row, random: {"kind": random.choice(names)}


def favouring(field, word):
    return lambda waiting, r: best([row for row in waiting if row.get(field) == word] or waiting, r)


def test_the_minimal_columns_are_assessed_for_all_that_they_can_show(audited):
    audit = audited(agent_log(best))
    assert audit.flags == ()
    assert audit.unassessed == (*OF_CONCERNS, "novelty_addiction", "repair_lock", "creation_lock")
    assert [name for name, metric in audit.metrics.items() if metric.measured] == [
        "priority_to_spend",
        "arrival_dependence",
        "opportunity_loss",
        "idle_and_drift",
    ]
    assert "concern_id" in audit.missing["dead_salience"]
    assert figures(audit, "priority_to_spend")["captured_usd"] == 1
    assert figures(audit, "priority_to_spend")["strong_minutes"] is None


@pytest.mark.parametrize("seed", range(5))
def test_recency_pull_recovers_how_often_the_newest_is_taken(audited, seed):
    def half(waiting, random):
        return random.choice([newest, by_hidden_worth])(waiting, random)

    for choose, truth in ((by_hidden_worth, 0), (half, 0.5), (newest, 1), (oldest, -1)):
        audit = audited(agent_log(choose, seed=seed, make=noisy, rounds=200))
        assert figures(audit, "arrival_dependence")["recency_pull"] == pytest.approx(truth, abs=0.2)
        assert ("arrival_domination" in audit.flags) == (truth > 0)


def test_newer_work_may_win_when_it_is_better(audited):
    rows = agent_log(newest)
    for number, row in enumerate(rows):
        row["score"] = number
    assert audited(rows).flags == ()


def test_an_agent_that_idles_until_good_work_arrives_is_not_blamed(audited):
    random, rows, now = Random(1), [], 0
    for number in range(600):
        now += random.expovariate(1 / 15)
        rows.append({"task_id": number, "created_at": at(now), "priority": random.randrange(5)})
        if rows[-1]["priority"] == 0:
            rows[-1] |= {"started_at": at(now + 0.1), "finished_at": at(now + 1), "usd": 1}
    audit = audited(rows)
    assert figures(audit, "arrival_dependence")["fresh_share"] > 0.95
    assert audit.checks["arrival_domination"].status == "clear"


def test_choosing_only_from_the_latest_batch_is_caught(audited):
    rows = agent_log(lambda waiting, random: best(waiting[-3:], random))
    for number, row in enumerate(rows):
        row["created_at"] = at(30 * (number // 3))
    assert audited(rows).flags == ("arrival_domination",)


def test_first_in_first_out_is_fiction_but_not_arrival(audited):
    assert audited(agent_log(oldest)).flags == ("priority_fiction",)


def test_good_work_being_cheap_is_not_fiction(audited):
    rows = agent_log(best, finish=lambda row, random: {"usd": 0.1 + row["priority"]})
    assert audited(rows).checks["priority_fiction"].status == "clear"


def test_money_that_goes_to_the_worst_work_is_fiction_though_most_starts_are_right(audited):
    def splurge(waiting, random):
        worst = max(waiting, key=lambda row: row["priority"])
        return worst if random.random() < 0.25 else best(waiting, random)

    rows = agent_log(splurge, finish=lambda row, _: {"usd": 50 if row["priority"] == 4 else 0.1})
    assert "priority_fiction" in audited(rows).flags


def test_a_log_of_only_what_was_done_cannot_clear_or_convict(audited):
    audit = audited([row for row in agent_log(best) if "usd" in row])
    assert "--backlog" in audit.missing["priority_fiction"]
    assert audit.score.live is None


def test_without_times_the_funded_set_is_judged(audited):
    def untimed(choose):
        keep = ("task_id", "priority", "usd")
        return audited([{k: row[k] for k in keep if k in row} for row in agent_log(choose)])

    assert untimed(oldest).flags == ("priority_fiction",)
    assert untimed(best).checks["priority_fiction"].status == "clear"
    assert "arrival_domination" in untimed(best).unassessed


def test_a_handful_of_rows_proves_nothing(audited):
    audit = audited(agent_log(newest, rounds=5))
    assert len(audit.unassessed) == 8
    assert audit.verdict == "Nothing can be judged yet."


@pytest.mark.parametrize(("kind", "flag"), [("bug", "repair_lock"), ("feature", "creation_lock")])
def test_locks(audited, kind, flag):
    mixed = kinds("bug", "feature")
    assert flag in audited(agent_log(favouring("kind", kind), make=mixed)).flags
    assert audited(agent_log(best, make=mixed)).checks[flag].status == "clear"


def test_repairs_that_really_matter_most_are_no_lock(audited):
    rows = agent_log(
        best, make=lambda row, _: {"kind": "bug" if row["priority"] < 3 else "feature"}
    )
    assert audited(rows).checks["repair_lock"].status == "clear"


@pytest.mark.parametrize(("effect", "status"), [(0.2, "raised"), (9, "clear"), ("", "unassessed")])
def test_exploring_is_judged_by_what_it_returns(audited, effect, status):
    rows = agent_log(
        favouring("kind", "exploration"),
        make=kinds("exploration", "feature"),
        finish=lambda row, random: {"measured_effect": effect},
    )
    assert audited(rows).checks["novelty_addiction"].status == status


def test_concerns_in_a_log(audited):
    def make(row, random):
        return (
            {"concern_id": row["task_id"], "source": "salience"} if random.random() < 0.15 else {}
        )

    def ignoring(waiting, random):
        return best([row for row in waiting if "concern_id" not in row] or waiting, random)

    def raised(choose):
        return set(OF_CONCERNS).intersection(audited(agent_log(choose, make=make)).flags)

    assert raised(ignoring) == {"dead_salience"}
    assert raised(favouring("source", "salience")) == {"compulsory_salience"}
    assert raised(best) == set()


@pytest.mark.parametrize(("discards", "status"), [(9, "raised"), (8, "clear")])
def test_last_rites_in_a_log(audited, discards, status):
    rites = [
        {"task_id": f"r{n}", "created_at": at(n), "concern_id": n, "source": "Last Rites"}
        | ({"outcome": "discarded"} if n < discards else {"started_at": at(60 + n), "usd": 1})
        for n in range(10)
    ]
    assert audited(agent_log(best) + rites).checks["garbage_collector_salience"].status == status


def test_the_window_is_the_last_seven_days(audited):
    rows = agent_log(newest, rounds=400) + agent_log(best, begins=30 * 1440)
    assert "arrival_domination" not in audited(rows).flags
    assert audited(rows).starts == 120
    assert "arrival_domination" in audited(rows, window="all").flags
