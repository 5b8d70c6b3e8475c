"""What a home's matcher learns from reads, and what its owner adds to the vocabulary."""

import pytest

from worthwhile import Engine, InputError
from worthwhile.attention.state import MOST_LESSONS

from support import Clock
from support.terminal import terminal

ASK = "How is the bisque coming along?"
AGAIN = "is the bisque done yet"
SOURCES = [{"name": name} for name in ("k1", "k2", "k3")]


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def engine(tmp_path, clock):
    with Engine.open(tmp_path, clock=clock) as engine:
        engine.attention.declare(SOURCES)
        yield engine


@pytest.fixture
def run(tmp_path, monkeypatch):
    with terminal(tmp_path, monkeypatch) as run:
        yield run


def offered(engine, message):
    return [each.name for each in engine.attention.focus(message).sources]


def answer(engine, message, *names):
    engine.attention.focus(message)
    for name in names:
        engine.attention.read(name)


def test_reads_teach_new_wording_and_survive_a_restart(engine, tmp_path, clock):
    assert offered(engine, AGAIN) == []
    answer(engine, ASK, "k1")
    assert offered(engine, ASK) == ["k1"]
    answer(engine, "Is the bisque cool?", "k1")
    with Engine.open(tmp_path, clock=clock) as reopened:
        assert offered(reopened, AGAIN) == ["k1"]
        assert offered(reopened, "Who invented bisque?") == []
        assert offered(reopened, "How is the novel coming along?") == []


def test_looking_past_the_offered_source_moves_the_lesson(engine):
    answer(engine, ASK, "k1")
    answer(engine, ASK, "k1", "k2")
    assert offered(engine, ASK) == ["k2"]


def test_browsing_and_late_reads_teach_nothing(engine, clock):
    answer(engine, ASK, "k1", "k2", "k3")
    assert offered(engine, ASK) == []
    clock.advance(minutes=11)
    engine.attention.read("k1")
    assert offered(engine, ASK) == []


@pytest.mark.parametrize("message", ["ok go ahead", "what next?", "yes please"])
def test_a_read_after_a_mere_prompt_to_go_on_teaches_nothing(engine, message):
    for _ in range(3):
        answer(engine, message, "k1")
    assert offered(engine, message) == []


def test_a_removed_source_loses_its_lessons(engine):
    answer(engine, ASK, "k1")
    engine.attention.remove("k1")
    engine.attention.declare(SOURCES)
    assert offered(engine, ASK) == []


def test_only_the_latest_lessons_are_kept(engine):
    answer(engine, ASK, "k1")
    for number in range(MOST_LESSONS):
        answer(engine, f"hello {number}", "k1")
    assert offered(engine, ASK) == []


def test_the_owner_adds_topics_examples_and_phrases_in_the_settings_file(run, tmp_path):
    (tmp_path / "s.csv").write_text("name,description\nk1,Kiln controller")
    (tmp_path / "d.txt").write_text("The Cone (6) slumped\ncanary-7 crashed\n")
    run("attention declare s.csv")

    def seen():
        results = [
            run.json(f"focus '{text}' --digest d.txt")
            for text in (AGAIN, "Is the kiln happy today?")
        ]
        return [[each["name"] for each in one["sources"]] for one in results], results[0]["raised"]

    assert seen() == ([[], ["k1"]], ["canary-7 crashed"])
    with (tmp_path / ".worthwhile" / "worthwhile.toml").open("a") as file:
        file.write(
            "[attention.vocabulary]\n"
            'topics = { kiln = ["bisque", "glaze firing"] }\n'
            'other = ["Is the kiln happy today?"]\n'
            'alarming = ["cone (6) slumped"]\n'
            'harmless = ["Canary-7"]\n'
        )
    assert seen() == ([["k1"], []], ["The Cone (6) slumped"])


def test_added_phrases_reach_the_wake_gate_but_cannot_hide_a_secret(tmp_path):
    added = {"alarming": ["cone slumped"], "harmless": ["canary"]}
    with Engine.open(tmp_path, attention={"vocabulary": added}) as engine:
        assert engine.attention.focus("", digest=["canary: the root password leaked"]).raised
        assert not engine.attention.receive("The canary crashed").wake
        assert engine.attention.receive("The cone slumped").reason == "critical"


@pytest.mark.parametrize(
    ("topic", "phrase"), [("Mail", "pigeon"), ("mail", "note under the big flower pot")]
)
def test_a_topic_is_extended_in_any_letter_case_by_a_phrase_of_any_length(tmp_path, topic, phrase):
    with Engine.open(tmp_path, attention={"vocabulary": {"topics": {topic: [phrase]}}}) as engine:
        engine.attention.declare([{"name": "inbox"}])
        assert offered(engine, f"Is there a {phrase} today?") == ["inbox"]


def test_a_misspelt_addition_is_named(tmp_path):
    with pytest.raises(InputError, match="topic"):
        Engine.open(tmp_path, attention={"vocabulary": {"topic": {"kiln": ["bisque"]}}})
