"""A form from a page that is out of date is refused, and a program's post still works."""

import pytest

from support import task
from support.editor import EDITOR

PAGE = {"X-Requested-With": "forms.js"}


@pytest.fixture
def post(server):
    def send(path, status, headers=PAGE, **body):
        answer = server.post(path, server.token, headers=headers, **body)
        assert answer.status_code == status, answer.text
        return answer

    return send


def test_consent_to_overwrite_does_not_cover_a_later_save(post, engine):
    draft = {"base": 0, "fields": {"identity.name": "mine"}}
    engine.mind.edit({"identity.name": "first"})
    refusal = post(EDITOR, 409, json=draft).json()
    engine.mind.edit({"identity.name": "second"})
    draft |= {"overwrite": list(refusal["fields"]), "warned_at": refusal["version"]}
    again = post(EDITOR, 409, json=draft).json()
    assert "second" in again["message"]
    post(EDITOR, 200, json=draft | {"warned_at": again["version"]})
    assert engine.mind.personality.identity.name == "mine"


def test_a_program_may_still_overwrite_with_a_flag_and_is_redirected(post, engine):
    engine.mind.edit({"identity.name": "theirs"})
    draft = {"base": 0, "fields": {"identity.name": "mine"}, "note": "a note"}
    program = {"Accept": "application/json"}
    post(EDITOR, 409, program, json=draft | {"overwrite": False})
    for _ in range(2):
        post(EDITOR, 200, program, json=draft | {"overwrite": True})
    post("/minds/profile/status", 303, program, data={"status": "disabled"})
    assert (engine.mind.personality.identity.name, engine.mind.status) == ("mine", "disabled")


def test_every_figure_that_was_changed_elsewhere_is_named(post, engine):
    engine.add(task("a", 99, usd=9))
    form = {"task_id": "a", "value": "11", "shown_value": "10", "cost": "3", "shown_cost": "1"}
    told = post("/tasks/edit", 409, data=form).text
    assert ("from 10 to 99" in told, "from 1 to 9" in told) == (True, True)


def test_a_stale_preference_does_not_lift_a_rule(post, engine):
    engine.steer(never=["security"])
    form = {"match": "security", "factor": "2", "shown_steering": ""}
    assert "never security" in post("/steering/prefer", 409, data=form).text
    assert engine.settings.never == ("security",)


def test_a_reason_that_would_not_be_recorded_is_refused(post, engine):
    engine.add(task("a"))
    engine.drop("a", "theirs")
    engine.pause("theirs")
    assert (
        "dropped elsewhere" in post("/tasks/drop", 409, data={"task_id": "a", "reason": "x"}).text
    )
    assert "paused elsewhere" in post("/pause", 409, data={"reason": "x"}).text
