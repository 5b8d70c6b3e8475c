import pytest

from worthwhile import InputError
from worthwhile.persona.self_model import LIMITATIONS

from support import fund, granted, head, payloads, task


def motive(salience=0.8, **fields):
    return {"description": "You care about it.", "salience": salience, **fields}


@pytest.fixture
def mind(engine):
    engine.mind.edit(
        {
            "goals.build": motive(0.9, positive={"shipped": 1}, negative=["red build"]),
            "goals.proof": motive(type="achievement", resilient=True, negative="counterexample"),
            "fears.loss": motive(
                0.6, priority=0, negative=["data loss", "損失"], value=90, action="Check backups"
            ),
        }
    )
    return engine.mind


@pytest.mark.parametrize(
    ("message", "emotion"),
    [
        ("It SHIPPED!", "satisfaction"),
        ("another red  build", "distress"),
        ("found a counterexample", "resolve"),
        ("shipped, with some data-loss", "unease"),
        ("shipped with no data loss", "satisfaction"),
        ("No. Data loss again", "unease"),
        ("データの損失です", "unease"),
        ("a hundred builds were worshipped", None),
    ],
)
def test_a_message_is_appraised_and_the_higher_priority_wins(engine, mind, message, emotion):
    before, appraisal = head(engine), mind.hear(message)
    assert (appraisal and appraisal.emotion.name) == emotion
    assert (head(engine) == before) == (emotion is None)


def test_a_mood_decays_and_survives_a_restart(start, mind, clock):
    mind.hear("shipped")
    pleasure = mind.affect().mood.pleasure
    assert "Active emotion: strong satisfaction" in mind.prompt()
    assert "shipped" not in mind.prompt()
    clock.advance(hours=6)
    later = start().mind.affect()
    assert (later.mood.pleasure, later.emotion) == (pytest.approx(pleasure / 2, abs=1e-3), None)
    clock.advance(days=1)
    assert "Affect" not in mind.prompt()


def test_an_outcome_bears_on_a_goal_but_a_title_fires_no_fear(engine, mind):
    engine.settle(fund(engine, title="Fix the red build and the data loss").id)
    assert (mind.affect().emotion.name, mind.affect().emotion.motive) == ("satisfaction", "build")
    assert payloads(engine, "signal_seen") == []
    engine.settle(fund(engine, "b").id, outcome="failed", reason="data loss in staging")
    assert [each["key"] for each in payloads(engine, "signal_seen")] == ["fear:loss"]


def test_a_fear_that_fires_becomes_funded_work_by_way_of_a_concern(engine, mind):
    for source in ("pager", "support", "logs"):
        mind.hear("data loss on db-2", source=source)
    assert [each.key for each in engine.concerns()] == ["fear:loss"]
    (task_id,) = granted(engine.decide())
    assert engine.task(task_id).title == "Check backups"


def test_a_mind_with_no_personality_has_no_mood(engine):
    engine.settle(fund(engine).id)
    assert (payloads(engine, "emotion_appraised"), engine.mind.worker_context()) == ([], "")


def test_the_structural_limitations_cannot_be_dropped(engine):
    model = engine.mind.believe({"limitations": ["It cannot see images."]})
    assert model.limitations == (*LIMITATIONS.values(), "It cannot see images.")
    assert engine.mind.believe({"limitations": []}).limitations == tuple(LIMITATIONS.values())
    for name in LIMITATIONS:
        with pytest.raises(InputError, match="cannot be dropped"):
            engine.mind.believe({"capabilities": {name: True}})


def test_policy_corrects_the_self_model_and_never_follows_it(start):
    engine = start(10, capacity={"strong": 0})
    assert engine.mind.believe({"capabilities": {"strong": True, "usd": False}}).accuracy == 0
    engine.add(task("cheap"))
    assert granted(engine.decide()) == ["cheap"]
    assert engine.mind.self_model().accuracy == 0.5
    engine.add(task("hard", needs={"strong": 1}))
    assert granted(engine.decide()) == []
    found = [(e["capability"], e["task_id"]) for e in payloads(engine, "self_model_mismatch")]
    assert found == [("usd", "cheap"), ("strong", "hard")]
    model = start().mind.self_model()
    assert (model.capabilities["strong"], model.accuracy, model.corrections) == (False, 1, 2)


def test_a_believed_gap_is_no_evidence_for_a_drive(engine):
    assert engine.mind.believe({"knowledge_gaps": ["tides"]}).knowledge_gaps == ("tides",)
    assert engine.mind.drives().needs == ()
