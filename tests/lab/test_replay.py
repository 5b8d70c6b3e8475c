from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest

from worthwhile import Engine, InputError, WorthwhileError, read_webhook
from worthwhile.core.model_calls import ModelRequest, Reply
from worthwhile.engine import AgentAccess
from worthwhile.engine.deciding import model_calls, recorder
from worthwhile.engine.state.grant_events import OutcomeMeasured
from worthwhile.lab.experiments.minds import simulate_week
from worthwhile.lab.forks.change import Change
from worthwhile.lab.forks.counterfactual import counterfactual
from worthwhile.lab.forks.positions import position_in

from support import Clock, task
from support.alerts import entry, group
from support.histories import day_with_a_leak, funded, history, opened, what_if, work_until_idle


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def engine(tmp_path, clock):
    with opened(tmp_path, clock) as engine:
        yield engine


def assert_reproduced(original, start):
    report, fork = counterfactual(original, start, Change())
    assert (report.reproduced, report.notes) == (report.decisions, ())
    assert not any(report.differences.values())
    assert {name: e for name, e in report.measures.items() if e.original != e.fork} == {}
    # A decision that changes nothing is written only if something else is, in the same turn.
    theirs, ours = (
        [(each.event.type, each.at) for each in lines if each.event.type != "candidate_ranked"]
        for lines in (original.lines[start:], fork.lines[start + 1 :])
    )
    assert ours == theirs
    return report


class Model:
    name = "scripted"

    def most(self, question):
        return {"usd": 0.05}

    def ask(self, question):
        return Reply("yes", "finished", {"usd": 0.01})


def erratic_life(engine, clock, rng):
    """Every call that an operator or an agent has, in any order."""

    def any_task():
        return rng.choice(engine.tasks()).id

    def any_grant():
        return rng.choice(engine.grants()[-3:]).id

    def new_task():
        extra = rng.choice(
            [
                {},
                {"pinned": True},
                {"concern": "flaky"},
                {"informs": any_task()},
                {"resumable": True},
            ]
        )
        return task(f"t{rng.randrange(40)}", rng.randint(1, 90), rng.randint(1, 3), **extra)

    def cost():
        return {"usd": round(rng.uniform(0, 4), 2)}

    def settle():
        outcome = rng.choice(["completed", "completed", "failed", "paused", "abandoned"])
        more = rng.choice(
            [
                {},
                {"effect": 30},
                {"follow_ups": ["Next"]},
                {"retry_at": clock.now + timedelta(hours=1)},
            ]
        )
        name = any_grant()
        answer = "yes" if engine.task(engine.grant(name).task_id).informs else None
        engine.settle(name, outcome=outcome, cost=rng.choice([None, cost()]), answer=answer, **more)

    def ask():
        question = ModelRequest("rules", str(rng.random()), None, 5)
        model_calls.ask(engine._journal, engine._components, Model(), question, title="Ask")

    key = lambda: rng.choice(["flaky", "leak", "blip"])  # noqa: E731
    acts = [
        *[lambda: engine.add(new_task()), engine.decide, settle] * 5,
        *[lambda: engine.signal(key(), source=rng.choice("abc"), value=40, action="Look")] * 2,
        *[lambda: engine.report(any_grant(), cost=cost(), progress=rng.random())] * 2,
        lambda: engine.decide(limit=1, key=str(rng.random()), skip=["t1"], horizon="3h"),
        lambda: engine.request(any_task(), cost=rng.choice([None, cost()])),
        lambda: engine.measure(any_grant(), effect=rng.randint(0, 50)),
        lambda: engine.drop(any_task(), "not needed"),
        lambda: engine.reopen(any_task()),
        lambda: engine.refute(key(), evidence=any_grant()),
        lambda: (engine.pause(stop_running=True), engine.decide(), engine.resume()),
        lambda: engine.mind.believe({"capabilities": {"usd": rng.random() < 0.5}}),
        lambda: engine.mind.state(any_task(), reason="outbid"),
        ask,
    ]
    engine.add(task("first"))
    engine.decide()
    for _ in range(110):
        clock.advance(minutes=rng.choice([0, 0, 1, 5, 20, 300]))
        with suppress(WorthwhileError):
            rng.choice(acts)()


@pytest.mark.parametrize("seed", range(2))
def test_any_history_is_reproduced_from_its_start_and_from_its_middle(tmp_path, clock, seed):
    with opened(tmp_path, clock, capacity={"slots": 2}, budget={"usd": "25/day"}) as engine:
        erratic_life(engine, clock, Random(seed))
    record = history(tmp_path)
    assert assert_reproduced(record, 1).decisions > 10
    assert_reproduced(record, position_in(record, len(record) // 2, {}))
    # Whatever is changed, the fork's record is sound, and it keeps to its own budget.
    report, _ = what_if(tmp_path, without="valuation", omit="task:first", set={"budget.usd": 0})
    assert report.measures["spend"].fork == 0 < report.measures["spend"].original


def test_a_week_with_drives_messages_and_a_brainstorm_is_reproduced():
    week = simulate_week("seeded", Change(), days=7)
    types = {line.event.type for line in week.lines}
    assert {"goal_registered", "emotion_appraised", "serendipity_completed"} <= types
    assert_reproduced(week, week.beginning)


def test_omitting_the_signals_behind_a_concern_removes_its_spend(tmp_path, engine, clock):
    day_with_a_leak(engine, clock)
    report, fork = what_if(tmp_path, omit="concern:leak")
    spend = report.measures["concern_spend"]
    assert (spend.original, spend.fork) == (4, 0)
    assert funded(fork) == ["ship-leak", "polish-leak"]

    original = history(tmp_path)
    (want,) = report.differences["wants"]
    assert (want.subject, want.fork) == ("concern leak", None)
    assert original[want.original.position].event.type == "concern_resolved"
    memories = {each.subject: each for each in report.differences["memories"]}
    assert not memories["fix-leak"].original.estimated
    guess = memories["polish-leak"].fork
    assert guess.estimated
    assert fork[guess.position].fact.estimated == ("usd",)
    assert report.estimated == 1
    assert [each.subject for each in report.differences["attention"]] == ["sightings of leak"]
    assert [each.subject for each in report.differences["capabilities"]] == ["polish-leak"]


def test_a_later_sighting_can_stand_in_for_the_one_that_brought_the_action(tmp_path, engine, clock):
    for source in "abc":
        engine.signal("leak", source=source, action=task("fix", 60, 4))
    work_until_idle(engine, clock)
    assert funded(what_if(tmp_path, omit="source:a")[1]) == ["fix"]
    assert funded(what_if(tmp_path, omit="source:a,source:b")[1]) == []


def test_a_changed_setting_outlasts_the_originals_own_later_change(tmp_path, engine, clock):
    opened(tmp_path, clock, budget={"usd": "9/day"}).close()
    day_with_a_leak(engine, clock)
    report, fork = what_if(tmp_path, set={"budget": {"usd": "12/day"}})
    assert sorted(funded(fork)) == ["fix-leak", "polish-leak", "ship-leak"]
    assert report.measures["spend"].fork == 12


def test_a_change_that_bears_on_nothing_changes_nothing(tmp_path, engine, clock):
    day_with_a_leak(engine, clock)
    engine.add(task("never-asked-about", usd=0.5))
    report, _ = what_if(tmp_path, without="narrative", force_out="typo")
    assert report.notes == ("No task matches typo, so nothing was forced.",)
    assert not any(report.differences.values())


def test_a_fork_acts_where_the_original_was_silently_idle(tmp_path, engine, clock):
    engine.decide()
    engine.signal("blip", source="chat", action=task("chase", 30))
    engine.decide()
    assert funded(what_if(tmp_path, without="quorum")[1]) == ["chase"]


def test_an_omitted_outcome_changes_beliefs_and_takes_its_follow_up_along(tmp_path, engine, clock):
    engine.add(task("first", 40))
    engine.settle(engine.decide().grants[0].id, cost={"usd": 3}, follow_ups=[task("next", 30)])
    engine.add(task("other", 90))
    engine.settle(engine.decide().grants[0].id, cost={"usd": 3})
    engine.add(task("second", 20))
    work_until_idle(engine, clock)
    ended = [history(tmp_path).runs[name].ended.position for name in ("g1", "g2")]
    report, fork = what_if(tmp_path, omit=ended)
    assert funded(fork) == ["first", "other", "second"]
    assert fork.runs["g1"].is_estimate
    assert [each.subject for each in report.differences["beliefs"]] == ["second"]


def test_a_stop_that_only_one_side_makes_ends_in_an_estimate(tmp_path, engine, clock):
    engine.add(task("slow", 20, 2, minutes=120, switch_cost=500))
    (slow,) = engine.decide().grants
    clock.advance(minutes=20)
    engine.add(task("urgent", 200, minutes=5, deadline=clock.now + timedelta(minutes=9)))
    assert not engine.decide().stops
    clock.advance(minutes=5)
    engine.settle(slow.id, cost={"usd": 2})
    engine.decide()
    _, fork = what_if(tmp_path, without="commitments")
    ends = [(run.task_id, run.outcome, run.is_estimate) for run in fork.runs.values()]
    assert ends == [
        ("slow", "paused", True),
        ("urgent", "completed", True),
        ("slow", "completed", False),
    ]


def test_a_wrong_self_model_is_corrected_when_work_calls_on_it(tmp_path, engine, clock):
    engine.add(task("plain"))
    work_until_idle(engine, clock)
    clock.advance(hours=2)
    engine.add(task("wordy", cost={"tokens": 5}))
    work_until_idle(engine, clock)
    wrong = {"capabilities": {"usd": True, "tokens": False, "gpu": False, "slots": True}}
    report, fork = what_if(tmp_path, self_model=wrong)
    found = {name: each.fork for name, each in report.measures.items()}
    assert (found["self_model_accuracy_before"], found["self_model_accuracy"]) == (0.5, 0.75)
    assert found["correction_latency"] == timedelta(hours=2, minutes=10).total_seconds()
    assert funded(fork) == ["plain", "wordy"]
    blind = what_if(tmp_path, self_model=wrong, without="metacognition")[0].measures
    assert (blind["self_model_accuracy"].fork, blind["correction_latency"].fork) == (0.5, None)


def test_messages_and_focus_are_replayed_under_their_ablations(tmp_path, engine):
    engine.attention.receive("The nightly backup of db-01 failed", sender="cron")
    engine.attention.focus("Hello", digest=["The nightly backup of db-01 failed"])
    report, _ = what_if(tmp_path, without="attention,notifications")
    assert [each.fork.text for each in report.differences["attention"]] == ["waited", "no block"]


def test_an_alarm_in_a_digest_is_replayed_and_can_be_omitted(tmp_path, clock):
    with opened(tmp_path, clock, attention={"signals": True}, concerns={"quorum": 1}) as engine:
        engine.attention.focus("Hello", digest=["The nightly backup of db-01 failed"])
        (concern,) = engine.concerns()
        engine.decide()
    assert_reproduced(history(tmp_path), 1)
    assert funded(history(tmp_path)) == [concern.action_id]
    for change in ({"without": "attention"}, {"omit": [f"concern:{concern.key}"]}):
        assert funded(what_if(tmp_path, **change)[1]) == []


def test_another_build_or_solver_is_named(tmp_path, engine, clock, monkeypatch):
    code, _, solver = recorder.build().partition(" ")
    for other in (f"0.0.1+old {solver}", f"{code} highspy 0.9"):
        monkeypatch.setattr(recorder, "build", lambda other=other: other)
        day_with_a_leak(engine, clock, other[-3:])
    build, solver = what_if(tmp_path)[0].notes
    assert "different build (0.0.1+old)" in build
    assert "different solver (highspy 0.9)" in solver


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"omit": "6"}, r"came from outside.*4 \(signal_seen\)"),
        ({"omit": "concern:leek"}, "did you mean leak"),
        ({"omit": "type:signal"}, "use candidate_seen, signal_seen"),
        ({"omit": "leak"}, "concern:KEY"),
        ({"start": 99}, "nothing to replay"),
        ({"omit": "2", "start": 3}, "before the snapshot"),
        ({"without": "quorom"}, "did you mean quorum.*salience, last-rites"),
        ({"set": {"concerns.quorom": 3}}, "unknown setting"),
        ({"self_model": {"capabilities": {"change_policy": True}}}, "structural"),
    ],
)
def test_bad_input_lists_what_is_valid(tmp_path, engine, clock, change, message):
    day_with_a_leak(engine, clock)
    with pytest.raises(InputError, match=message):
        what_if(tmp_path, **change)


@pytest.mark.parametrize("ending", ["feedback", "rejection", "cut_off"])
def test_a_history_with_agents_is_reproduced(tmp_path, clock, ending):
    with Engine.open(tmp_path, budget={"usd": 1.5}, capacity={"slots": 1}, clock=clock) as engine:
        agents = [{"name": "small"}, {"name": "large"}] if ending == "cut_off" else [{"name": "a"}]
        count = 30 if ending == "cut_off" else 3
        engine.add([{"id": f"t{n}", "value": 30, "options": agents} for n in range(count)])
        for number in range(9):
            for grant in engine.decide().grants:
                clock.advance(minutes=1)
                is_odd, cost = number % 2, {"usd": 0.02}
                if is_odd and ending == "cut_off" and grant.cut_off:
                    cost = engine.report(grant.id, cost={"usd": grant.cut_off}).cost
                    engine.settle(grant.id, outcome="paused", cost=cost)
                elif is_odd and ending == "feedback":
                    engine.settle(grant.id, outcome="failed", cost=cost, feedback="2 failed")
                else:
                    engine.settle(grant.id, cost=cost)
                if is_odd and ending == "rejection":
                    engine.reject(grant.task_id, "It deletes the test.")
        grants = engine.grants()
        assert any(each.feedback or each.stop_reason == "cut_off" for each in grants)
        original = history(tmp_path)
        assert_reproduced(original, 1)
        _, fork = counterfactual(original, 1, Change())
        assert [getattr(each.fact, "rejection", None) for each in fork.all(OutcomeMeasured)] == [
            "It deletes the test." for each in grants if each.effect == 0
        ]


def alerting_life(engine, clock, rng):
    """Alerts, an agent's signals and the owner's, in any order."""
    agent, since = AgentAccess(engine._journal, "scout"), {}

    def alert():
        name, ends = rng.choice("AB"), rng.random() < 0.3
        began = since.pop(name, clock.now) if ends else since.setdefault(name, clock.now)
        told = entry(name, rng.choice(["warning", "critical"]), began, clock.now if ends else None)
        engine.take_alerts(read_webhook(group(told | {"fingerprint": name})).alerts)

    def settle():
        for grant in engine.status().running[:1]:
            engine.settle(grant.id, outcome=rng.choice(["completed", "completed", "failed"]))

    key = lambda: rng.choice(["db", "alertmanager:A"])  # noqa: E731
    acts = [
        *[alert, engine.decide, settle] * 4,
        lambda: engine.add(task(f"t{rng.randrange(9)}", concern=rng.choice([None, key()]))),
        lambda: agent.add([task(f"a{rng.randrange(3)}", concern=key())]),
        lambda: agent.signal({"key": key(), "source": rng.choice("xy"), "action": "Mine"}),
        lambda: engine.signal(key(), source=rng.choice("pq"), value=rng.choice([5, 90, 900])),
        lambda: engine.signal(key(), source="pager", urgent=True),
        lambda: engine.resolve(key()),
    ]
    for _ in range(150):
        clock.advance(minutes=rng.choice([0, 1, 5, 20, 200]))
        with suppress(WorthwhileError):
            rng.choice(acts)()
    engine.decide()


@pytest.mark.parametrize("seed", range(2))
def test_a_history_of_alerts_is_reproduced_and_reopens_from_its_checkpoint(tmp_path, clock, seed):
    settings = {"capacity": {"slots": 2}, "keep": {"usd": 3}, "lease": "30d"}
    with opened(tmp_path, clock, **settings) as engine:
        alerting_life(engine, clock, Random(seed))
        with opened(tmp_path, clock, **settings) as other:
            assert other.concerns() == engine.concerns() != ()
    assert assert_reproduced(history(tmp_path), 1).decisions > 5
