from datetime import timedelta

import pytest

from worthwhile import InputError

from support import granted, head, reasons, task


def write(home, text):
    home.mkdir(exist_ok=True)
    (home / "worthwhile.toml").write_text(text)


def test_arguments_change_only_what_they_name(start):
    start(budget={"usd": 5, "tokens": 9}, capacity={"slots": 2}, timezone="Asia/Tokyo", lease="5m")
    engine = start(budget={"usd": 7})
    assert engine.remaining() == {"usd": 7, "tokens": 9}
    settings = engine.settings
    assert (settings.capacity, settings.timezone) == ({"slots": 2}, "Asia/Tokyo")
    assert settings.lease == timedelta(minutes=5)


def test_opening_with_the_same_settings_writes_nothing(start, home):
    write(home, 'lease = "10m"')
    before = head(start(["20/day@18:00", 50]))
    assert head(start([50.0, "20 / day @ 18:00"], lease="600s")) == head(start()) == before


def test_an_argument_outlasts_the_file_until_the_file_is_edited(start, home):
    write(home, "[budget]\nusd = 5\ntokens = 100")
    assert start().remaining() == {"usd": 5, "tokens": 100}
    start(budget={"usd": 7})
    write(home, "[budget]\nusd = 5\ntokens = 200")
    assert start().remaining() == {"usd": 7, "tokens": 200}
    write(home, "[budget]\nusd = 6")
    assert start().remaining() == {"usd": 6, "tokens": 200}


def test_an_open_engine_obeys_a_change_made_by_another(engine, start):
    engine.add(task("a"))
    start(0)
    assert reasons(engine.decide()) == {"a": "over_budget"}
    assert len({event["settings"] for event in engine.events()}) == 3


def test_a_price_makes_another_resource_count_against_value(engine, start):
    engine.add(task("a", cost={"usd": 1, "interruptions": 1}))
    assert granted(engine.preview()) == ["a"]
    assert reasons(start(prices={"interruptions": 9.5}).preview()) == {"a": "not_worthwhile"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"budgte": {"usd": 1}}, r"budgte: unknown setting \(did you mean budget"),
        ({"budgte": None}, "unknown setting"),
        ({"budget": 5}, "budget"),
        ({"budget": {"usd": None}}, "budget.usd"),
        ({"budget": {"usd": -1}}, "negative"),
        ({"budget": {"usd": float("inf")}}, "finite"),
        ({"budget": {"usd": "5/fortnight"}}, "should look like"),
        ({"capacity": {"slots": True}}, "capacity.slots"),
        ({"timezone": "Tokyo"}, "time zone"),
        ({"lease": 30}, "duration"),
        ({"assume": {"success": 2}}, "between 0 and 1"),
        ({"assume": {"minutes": 10**12}}, "at most"),
    ],
)
def test_a_bad_setting_is_named_and_creates_nothing(start, home, settings, message):
    with pytest.raises(InputError, match=message):
        start(**settings)
    assert not home.exists()


@pytest.mark.parametrize("text", ["leese = '5m'", "[budget", "[budget]\nusd = nan"])
def test_a_bad_settings_file_is_named_and_changes_nothing(engine, start, home, text):
    before = head(engine)
    write(home, text)
    with pytest.raises(InputError, match=r"worthwhile\.toml"):
        start(3)
    assert head(engine) == before
