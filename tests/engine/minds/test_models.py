import json
import os
from contextlib import contextmanager
from decimal import Decimal

import pytest

from worthwhile import ConflictError
from worthwhile.adapters.models import LanguageModel
from worthwhile.persona.lint import lint

from support import granted, payloads
from support.model_server import completion, model_server

ACTIVE = {"drives": "active", "share": 0.5}
ORDER = {"description": "Keep the backups restorable.", "salience": 0.9}
WORDED = {"title": "Chart the tides for March", "plan": "Read the tables."}


@contextmanager
def scripted(answer):
    reply = answer if isinstance(answer, tuple) else completion(json.dumps(answer))
    with model_server(lambda prompt: reply) as server:
        yield LanguageModel("scripted", base_url=server.url), server.calls


@pytest.fixture
def engine(start):
    engine = start(10, persona=ACTIVE)
    engine.mind.note_gap("tides", importance=0.9)
    return engine


@pytest.fixture
def local_model():
    if not (url := os.environ.get("WORTHWHILE_TEST_MODEL_URL")):
        pytest.skip("needs a model at WORTHWHILE_TEST_MODEL_URL")
    return LanguageModel("smol135", base_url=url)


def chosen_title(engine):
    (task_id,) = granted(engine.decide())
    return engine.task(task_id).title


def test_a_model_words_a_goal_once_and_is_paid_from_the_share(start, engine):
    with scripted(WORDED) as (model, calls):
        engine.mind.form_goals(model)
        assert start().mind.form_goals(model) == ()
    assert (len(calls), engine.mind.drives().remaining["usd"]) == (1, 5 - Decimal("0.00225"))
    assert engine.mind.drives().proposals[0].title == WORDED["title"]
    assert chosen_title(engine) == WORDED["title"]


def test_a_fence_around_a_models_json_is_passed_over(engine):
    with scripted(completion(f"Here it is:\n```json\n{json.dumps(WORDED)}\n```")) as (model, _):
        engine.mind.form_goals(model)
    assert chosen_title(engine) == WORDED["title"]


@pytest.mark.parametrize(
    "answer",
    [
        (500, {}),
        completion("no"),
        completion(json.dumps(WORDED), finish_reason="length"),
        WORDED | {"title": ""},
        WORDED | {"title": "Buy a boat"},
        WORDED | {"title": "Tides"},
    ],
)
def test_the_mapper_stands_in_for_a_model_that_fails(engine, answer):
    with scripted(answer) as (model, _):
        assert engine.mind.form_goals(model)[0].problem
    assert chosen_title(engine) == "Find out: tides"


def test_no_call_is_made_that_the_share_cannot_pay_for(start, engine):
    with scripted(WORDED) as (model, calls):
        assert "not funded" in start(persona={"share": 0.0001}).mind.form_goals(model)[0].problem
        with pytest.raises(ConflictError, match="shadow"):
            start(persona={"drives": "shadow"}).mind.form_goals(model)
    assert (calls, engine.grants()) == ([], ())


def test_a_cycle_waits_for_the_model_but_not_for_ever(start, engine, clock):
    assert start(persona={"wait_for_model": "10m"}).decide().grants == ()
    clock.advance(minutes=10)
    assert chosen_title(start()) == "Find out: tides"


def test_a_rewrite_is_stored_and_gives_way_to_a_later_edit(start, engine):
    mind = engine.mind
    mind.edit(
        {"goals": {"order": ORDER, "fine": {"description": "You value tea.", "salience": 0.5}}}
    )
    with scripted({"completion": "Backups that can be restored"}) as (model, calls):
        mind.rewrite(model)
        assert "\nYou measure yourself by backups that can be restored.\n" in start().mind.prompt()
        mind.restore(1)
        mind.rewrite(model)
    assert (len(calls), len(engine.grants()), mind.version().cause) == (1, 1, "rewrite")
    mind.edit({"goals.order.salience": 0.6})
    assert ORDER["description"] in mind.prompt()


def test_a_rewrite_that_is_still_an_order_is_not_taken(engine):
    engine.mind.edit({"goals.order": ORDER})
    with scripted({"completion": "keep the backups safe"}) as (model, _):
        assert "task_level" in engine.mind.rewrite(model)[0].problem
    assert engine.mind.version().number == 1


def test_both_uses_of_a_real_model(start, engine, local_model):
    engine.mind.edit({"goals.order": ORDER})
    (rewrite,), (goal,) = engine.mind.rewrite(local_model), engine.mind.form_goals(local_model)
    # What a small model says varies, but it must have been asked, paid and held to the rules.
    assert len(payloads(engine, "model_replied")) == 2
    assert all(each.cost["tokens"] > 0 and not each.estimated for each in engine.grants())
    assert (rewrite.text or ORDER["description"]) in start().mind.prompt()
    assert bool(lint(engine.mind.personality.goals, ())) == (rewrite.text is None)
    assert chosen_title(engine) == (goal.text or "Find out: tides")
