import json

import pytest

from worthwhile import InputError
from worthwhile.adapters.personalities import read_motives, read_personality
from worthwhile.persona.affect import Affect, Emotion, Mood
from worthwhile.persona.examples import EXAMPLES
from worthwhile.persona.lint import lint
from worthwhile.persona.personality import Personality
from worthwhile.persona.prompt import render_motivational_context as render
from worthwhile.persona.standing import Fear, Goal

FILE = """\
goals:
  - {description: You value tidy logs., salience: 0.5}
  - {description: You notice typos., salience: 0.49}
  - description: |
      You measure yourself by
      ## what ships.
    salience: 0.95
    negative: {rolled back: high}
fears:
  - {description: You're alert to stale data., salience: 0.6}
  - {description: A leak bothers you most., salience: 0.8}
"""
BLOCK = """\
## Motivational Context

What drives you:
You measure yourself by ## what ships.

You value tidy logs.

What you're alert to:
A leak bothers you most.

You're alert to stale data."""


def motive(description, salience=0.8, **fields):
    return {"description": description, "salience": salience, **fields}


def rendered(tmp_path, text, encoding="utf-8"):
    (tmp_path / "p.yaml").write_text(text, encoding=encoding)
    motives = read_motives(tmp_path / "p.yaml")
    return render(motives.goals, motives.fears)


def test_the_command_needs_no_home_and_prints_the_block_alone(shell):
    (shell.folder / "p.yaml").write_text(FILE)
    assert shell.json("prompt", "p.yaml") == {"text": BLOCK}
    assert not shell.home.exists()


def test_lint_exits_1_and_names_the_field(shell):
    shell.write({"fears": [motive("Avoid flaky tests.")]}, "p.json")
    (finding,) = shell.json("prompt", "p.json", "--lint", code=1)["findings"]
    assert (finding["field"], finding["rule"]) == ("fears.1.description", "task_level")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (FILE, "utf-16"),
        (FILE.replace("\n", "\r\n"), "utf-8-sig"),
        (FILE.replace("goals", "Goals").replace("salience", "Salience"), "utf-8"),
        (FILE.replace("salience", "weight"), "utf-8"),
        (FILE.replace("0.95", "95%"), "utf-8"),
        (FILE.replace("0.95", "0,95"), "utf-8"),
        (f"```yaml\n{FILE}```", "utf-8"),
        ("name: x\n" + FILE.replace("negative:", "emotion: joy\n    keywords:"), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_block(tmp_path, text, encoding):
    assert rendered(tmp_path, text, encoding) == BLOCK


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"goals": [motive("x", 1.5)]}, "goals.1.salience: should be less than or equal to 1"),
        ({"goals": [motive("x"), motive("y", "nan")]}, "goals.2.salience: should be a finite"),
        ({"goals": [motive("x", True)]}, "goals.1.salience: should be a number"),
        ({"fears": [{"description": "x"}]}, "fears.1.salience: required"),
        ({"fears": [{"salience": 1}]}, "fears.1.description: required"),
        ({"fears": [motive(" ")]}, "fears.1.description: should not be blank"),
        ({"goals": [{"description": "x", "salence": 1}]}, "did you mean salience"),
        ({"goals": ["x"]}, "goals.1: should have fields"),
        ({"goals": "x"}, "goals: should be a list"),
        ({"goal": [motive("x")]}, "did you mean goals"),
        ([1, 2], "one YAML or JSON mapping"),
    ],
)
@pytest.mark.parametrize("read", [read_motives, read_personality])
def test_a_wrong_file_names_the_field(tmp_path, read, data, message):
    (tmp_path / "p.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match=message):
        read(tmp_path / "p.json")


def test_an_empty_section_has_no_heading_and_ties_keep_their_order():
    assert render([motive("B."), motive("A.")], [motive("C.", 0.2)]).splitlines()[2:] == [
        "What drives you:",
        "B.",
        "",
        "A.",
    ]
    assert render([motive("A.", 0.1)]) == ""


def test_the_mood_goes_below_and_only_when_there_is_one():
    emotion = Emotion(name="satisfaction", intensity=0.2, cause="a completed task")
    affect = Affect(Mood(pleasure=0.4, arousal=-0.2, dominance=0.3), emotion)
    plain = render([motive("A.")])
    assert render([motive("A.")], affect=Affect(Mood(pleasure=0.05), None)) == plain
    assert render([motive("A.")], affect=affect).startswith(
        f"{plain}\n\n## Current Affect State\n\nMood: moderately positive, calm, confident\n"
        "Active emotion: mild satisfaction (after a completed task)\n"
    )


@pytest.mark.parametrize(
    ("kind", "text", "weight", "rules"),
    [
        (Goal, "Keep the queue short.", 0.8, ["task_level"]),
        (Goal, "Quickly answer questions.", 0.8, ["task_level"]),
        (Goal, "You care about speed. When a page is slow, report it.", 0.8, ["task_level"]),
        (Goal, "You must cite sources.", 0.8, ["task_level"]),
        (Fear, "Don\u2019t guess.", 0.8, ["task_level"]),
        (Goal, "You measure yourself by uptime.", 0.89, ["intensifier"]),
        (Goal, "You value uptime.", 0.7, ["intensifier"]),
        (Goal, "You care about uptime.", 0.9, ["intensifier"]),
        (Fear, "An outage bothers you most.", 0.79, ["intensifier"]),
        (Fear, "You're alert to outages.", 0.8, ["intensifier"]),
        (Goal, "Uptime (high priority)", 0.8, ["priority_label"]),
        (Goal, "You feel satisfaction when it is done.", 0.8, ["emotion_label"]),
        (Goal, "These aren't tasks.", 0.8, ["disclaimer"]),
        (Goal, "Uptime is what matters most to you.", 0.9, []),
        (Goal, "Test results are how you know where you stand.", 0.9, []),
        (Fear, 'Someone saying "you must be joking" stays with you.', 0.6, []),
        (Goal, "Keep the queue short.", 0.4, []),
    ],
)
def test_lint(kind, text, weight, rules):
    one = [kind.of(motive(text, weight))]
    assert [each.rule for each in (lint(one, []) if kind is Goal else lint([], one))] == rules


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_built_in_templates_pass_the_lint(name):
    personality = Personality.of(EXAMPLES[name])
    assert personality.goals
    assert lint(personality.goals, personality.fears) == ()


def test_keywords_may_be_grouped():
    goal = {"description": "You value wins.", "salience": 1}
    grouped = goal | {"keywords": {"Positive": ["won"], "negative": {"lost": "high"}}}
    flat = goal | {"positive": ["won"], "negative": {"lost": "high"}}
    assert Personality.of({"goals": [grouped]}) == Personality.of({"goals": [flat]})
    with pytest.raises(InputError, match="twice"):
        Personality.of({"goals": [grouped | flat]})
