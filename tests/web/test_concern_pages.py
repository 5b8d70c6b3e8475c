"""What the pages say of concerns."""

import html
import json
import re

from support import task
from support.web import read

LOOK = {"id": "look", "cost": {"usd": 1}, "attempts": 1}


def raise_concern(engine, key="disk", action=LOOK):
    for source in ("cron", "monitor"):
        engine.signal(key, source=source, value=300, action=action)


def test_a_finished_action_keeps_the_stake_that_it_was_funded_for(server, engine):
    raise_concern(engine)
    engine.settle(engine.decide().grants[0].id)
    engine.signal("disk", source="cron", value=7)
    assert "if it succeeds$300.00" in read(server, "/tasks/one", id="look")
    assert "value" not in engine.task("look").guessed


def test_an_unsolved_concern_names_what_was_last_tried(server, engine, clock):
    raise_concern(engine)
    engine.settle(engine.decide().grants[0].id, outcome="failed")
    clock.advance(days=8)
    engine.decide()
    page = read(server, "/concerns/one", key="disk")
    assert ("unsolved" in page, "Last tried" in page, "Resolved by" in page) == (True, True, False)


def test_a_lone_sighting_is_said_to_be_forgotten_and_then_its_link_explains(server, engine, clock):
    engine.signal("disk", source="cron")
    engine.add(task("mine", concern="disk"))
    clock.advance(days=4)
    page = read(server, "/concerns/one", key="disk")
    assert ("forgotten at 9 Mar 12:00" in page, "Last Rites" in page) == (True, False)
    clock.advance(days=4)
    engine.decide()
    for key in ("disk", "never-signalled"):
        assert "No concern with this key is on record" in read(server, "/concerns/one", key=key)


def test_a_long_story_marks_its_gap(server, engine, clock):
    for number in range(40):
        clock.advance(minutes=10)
        engine.signal("disk", source=f"s{number}")
    for story in (read(server, "/concerns/one", key="disk"), str(engine.why("disk"))):
        assert (story.count("seen by"), "11 more events left out" in story) == (29, True)


def test_concerns_with_like_keys_and_curves_each_have_a_named_strip(server, engine):
    for number in range(8):
        raise_concern(engine, f"{'the-same-beginning-' * 4}{number}", action=None)
    drawn = re.search(r"data-chart='([^']*)'", server.get("/concerns").text)
    chart = json.loads(html.unescape(drawn[1]))
    assert len({each["yaxis"] for each in chart["data"]}) == 8
    assert len({each["text"] for each in chart["layout"]["annotations"]}) == 8
