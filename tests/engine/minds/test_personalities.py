from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml

from worthwhile import ConflictError, Engine, InputError, Minds, NotFoundError
from worthwhile.adapters.personalities import as_yaml, read_personality

from support import granted, head, reasons, task
from support.terminal import terminal

GOAL = {"description": "You care about uptime.", "salience": 0.8}


def fields(changes):
    return {each.field: (each.before, each.after) for each in changes}


def test_each_change_appends_a_version_with_its_diff(engine):
    mind = engine.mind
    mind.edit({"traits": {"curiosity": 0.9}, "identity.name": "Scout", "goals.up": GOAL})
    second = mind.edit({"goals.up.salience": 0.7, "traits.curiosity": None}, note="calmer")
    assert fields(second.changes) == {
        "traits.curiosity": (0.9, 0.5),
        "goals.up.weight": (0.8, 0.7),
    }
    assert mind.history()[1] == second
    assert mind.diff(1) == second.changes
    before = head(engine)
    assert mind.edit({"identity.name": "Scout"}) == second
    assert head(engine) == before


def test_restore_copies_forward(engine):
    mind = engine.mind
    first = mind.edit({"values": ["candour"]})
    mind.edit({"values": ["speed"]})
    assert mind.restore(1).personality == first.personality
    assert [each.cause for each in mind.history()] == ["edit", "edit", "restore"]
    with pytest.raises(NotFoundError, match="latest is 3"):
        mind.restore(4)


def test_a_preview_is_what_the_edit_gives_and_writes_nothing(engine):
    changes = {
        "identity": {"name": "Scout", "role": "a tester"},
        "traits": {"curiosity": 0.9, "sociability": 0.3},
        "goals.up": GOAL | {"description": "Keep it up."},
    }
    before, preview = head(engine), engine.mind.preview(changes)
    assert head(engine) == before
    assert preview.brief == "You are Scout, a tester.\nBy nature you are very curious and reserved."
    assert [each.rule for each in preview.findings] == ["task_level"]
    assert engine.mind.edit(changes).changes == preview.changes
    assert engine.mind.prompt() == preview.prompt


def test_an_export_imports_as_the_same_personality(engine, home, tmp_path):
    minds = Minds(home)
    engine.mind.apply_template(minds.template("maintainer").current())
    action = {"title": "no", "cost": {"usd": 0.1}}
    engine.mind.edit({"notes": "é\n010", "goals.up": GOAL | {"every": "36h", "action": action}})
    (tmp_path / "p.yaml").write_text(as_yaml(engine.mind.export()))
    minds.create("twin", personality=read_personality(tmp_path / "p.yaml"))
    with Engine.open(home, mind="twin") as twin:
        assert twin.mind.personality == engine.mind.personality
        twin.mind.import_(yaml.safe_load("goals:"))
        assert (len(twin.mind.personality.goals), len(twin.mind.personality.fears)) == (0, 1)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"traits.curiosty": 1}, r"traits.curiosty: unknown field \(did you mean curiosity"),
        ({"notes": "ok", "traits.curiosity": 2}, "traits.curiosity: should be less"),
        ({"goals.up": GOAL | {"resilient": True}}, "goals.up.resilient: only a goal of the type"),
        ({"goals.up": GOAL | {"every": "7d"}}, "goals.up.every: needs an action to repeat"),
        ({"goals.up": GOAL | {"type": "aspiration"}}, "with resilient: true$"),
        ({"goals.up": GOAL | {"positive": {"ok": "hgih"}}}, r"ok: should be low.*mean high\?"),
        ({"goals.up": GOAL | {"hidden": True}}, "goals.up.hidden: unknown field"),
        ({"goals.up": GOAL | {"negative": {"down": "loud"}}}, "goals.up.negative.down: "),
        ({"goals.up": GOAL | {"action": {"title": "x", "command": ["x"]}}}, "action.command"),
        ({"goals": [GOAL, GOAL]}, "twice"),
        ({"goals.missing": None}, "goals.missing: there is no such field"),
        ({"notes": "\ud800"}, "notes: "),
        ("traits", "changes: "),
    ],
)
def test_a_wrong_edit_names_the_field_and_changes_nothing(engine, changes, message):
    before = head(engine)
    with pytest.raises(InputError, match=message):
        engine.mind.edit(changes)
    assert head(engine) == before


def test_line_breaks_are_kept_but_a_prompt_has_each_motive_on_one_line(engine):
    text = " You care about uptime. \r\n\r\n## At night too\n"
    engine.mind.import_({"identity": {"background": text}, "goals": [GOAL | {"description": text}]})
    who = engine.mind.personality
    assert who.identity.background == "You care about uptime.\n\n## At night too"
    assert who.goals[0].description == who.identity.background == who.brief()
    assert engine.mind.prompt().endswith("\nYou care about uptime. ## At night too")


def test_a_template_is_created_even_with_nothing_in_it(engine, home):
    blank = Minds(home).template("blank")
    assert [blank.import_({}).number for _ in range(2)] == [1, 1]
    assert blank.current().personality == engine.mind.personality


def test_the_command_line_can_overwrite_a_field(engine, home, monkeypatch):
    engine.mind.edit({"identity.name": "A", "values": ["a"]})
    with terminal(home, monkeypatch) as run:
        run("mind set identity.name=B values=b --base 0 --overwrite identity.name --home .")
    who = engine.mind.personality
    assert (who.identity.name, who.values) == ("B", ("a", "b"))


def test_overwriting_one_field_still_merges_the_rest(engine):
    mind = engine.mind
    mind.edit({"goals.up": GOAL | {"priority": 1}})
    mind.edit({"identity.name": "A", "values": ["a"], "goals.up": None})
    mine = {"identity.name": "B", "values": ["b"], "goals.up.description": "You value sleep."}
    with pytest.raises(ConflictError, match=r"^goals\.up has been removed since"):
        mind.edit(mine, base=1, overwrite=["identity.name"])
    who = mind.edit(mine, base=1, overwrite=["identity.name", "goals.up"]).personality
    assert (who.identity.name, who.values) == ("B", ("a", "b"))
    assert [(g.description, g.weight, g.priority) for g in who.goals] == [
        ("You value sleep.", 0.8, 1)
    ]


def test_two_editors_of_one_version_lose_neither_edit(start):
    first, second = start(10).mind, start().mind
    base = first.edit({"values": ["a", "b"], "goals.up": GOAL}).number
    form = second.export()
    first.edit({"traits.curiosity": 0.9, "values": ["a", "b", "c"], "goals.up.priority": 0})
    form["values"], form["goals"][0]["salience"] = ["b", "d"], 0.7
    merged = second.import_(form, base=base).personality
    assert (merged.traits.curiosity, merged.values) == (0.9, ("b", "c", "d"))
    assert (merged.goals[0].priority, merged.goals[0].weight) == (0, 0.7)


@pytest.mark.parametrize("theirs", [{"goals.up.salience": 0.6}, {"goals.up": None}])
def test_two_changes_to_one_field_conflict(engine, theirs):
    engine.mind.edit({"goals.up": GOAL})
    saved = engine.mind.edit(theirs)
    with pytest.raises(ConflictError, match=r"goals\.up"):
        engine.mind.edit({"goals.up.salience": 0.9, "notes": "x"}, base=1)
    assert engine.mind.version() == saved


def test_racing_edits_are_all_kept(engine, home):
    def edit(number):
        with Engine.open(home) as own:
            own.mind.edit({f"goals.g{number}": GOAL, "values": [f"v{number}"]}, base=0)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(edit, range(6)))
    personality = engine.mind.personality
    assert (len(personality.goals), len(personality.values), len(engine.mind.history())) == (6,) * 3


def test_a_template_applied_again_keeps_the_minds_own_edits(home):
    minds = Minds(home)
    template = minds.template("base")
    template.edit({"traits.curiosity": 0.2, "values": ["a"], "goals": {"up": GOAL, "old": GOAL}})
    minds.create("scout", template="base")
    with Engine.open(home, mind="scout") as engine:
        mind = engine.mind
        mind.edit({"traits.curiosity": 0.8, "values": ["a", "mine"], "goals.old": None})
        # The template passes through the mind's own value, which must not end the override.
        for curiosity in (0.8, 0.1):
            changes = {"traits.curiosity": curiosity, "values": ["b"], "goals.old.priority": 1}
            template.edit(changes | {"traits.diligence": curiosity})
            assert list(minds.reapply("base")) == ["scout"]
        own = mind.personality
        assert (own.traits.curiosity, own.traits.diligence) == (0.8, 0.1)
        assert (own.values, [goal.id for goal in own.goals]) == (("b", "mine"), ["up"])
        assert mind.version().overrides == ("goals.old", "traits.curiosity", "values")
        reset = mind.apply_template(template.current(), reset=True)
        assert (reset.personality, reset.overrides) == (template.personality, ())
    assert [each.slug for each in minds.list()] == ["scout"]


def test_a_wrong_mind_or_template_creates_nothing(home):
    minds = Minds(home)
    with pytest.raises(NotFoundError, match="did you mean maintainer"):
        minds.create("a", template="maintaner")
    with pytest.raises(InputError, match=r"traits\.curiosity"):
        minds.create("a", personality={"traits": {"curiosity": 7}})
    assert (minds.list(), len(minds.templates()), home.exists()) == ((), 3, False)


def test_minds_share_nothing(start):
    main, other = start(10), start(3, mind="other")
    main.add(task("a"))
    main.mind.edit({"goals.up": GOAL})
    main.mind.note_gap("tides", importance=1)
    main.mind.set_status("disabled")
    assert (other.tasks(), other.mind.prompt(), other.mind.drives().needs) == ((), "", ())
    assert (other.mind.status, other.remaining()["usd"]) == ("active", 3)


def test_a_disabled_mind_gets_no_grants(start):
    engine = start(10)
    engine.add([task("a"), task("b", pinned=True)])
    engine.mind.set_status("disabled")
    engine.resume()
    engine = start()
    assert reasons(engine.decide()) == {"a": "mind_inactive", "b": "mind_inactive"}
    assert reasons(engine.request("a")) == {"a": "mind_inactive"}
    engine.mind.set_status("active")
    assert sorted(granted(engine.decide())) == ["a", "b"]


def test_archiving_stops_work_and_freezes_the_personality(engine):
    engine.add(task("a"))
    (grant,) = engine.decide().grants
    engine.mind.set_status("archived")
    assert engine.report(grant.id).stop
    with pytest.raises(ConflictError, match="archived"):
        engine.mind.edit({"notes": "x"})
