"""Whatever is passed, a call works or raises a WorthwhileError and changes nothing."""

import inspect
from contextlib import suppress
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from functools import partial

import pytest
from pydantic import BaseModel

from worthwhile import Engine, InputError, LedgerError, NotFoundError, Task, WorthwhileError, plan

from support import fund, head, task

NAN = float("nan")
ODD = [None, True, -1, NAN, 10**30, "", "\ud800", b"x", [], [[]], {1: 2}, {"usd": NAN}, object()]
CALLS = {
    "add": {"tasks": []},
    "decide": {},
    "preview": {},
    "request": {"task_id": "b"},
    "report": {"grant_id": "g1"},
    "settle": {"grant_id": "g1"},
    "measure": {"grant_id": "g1", "effect": 1},
    "drop": {"task_id": "b", "reason": "obsolete"},
    "reopen": {"task_id": "b"},
    "pause": {},
    "task": {"task_id": "b"},
    "grant": {"grant_id": "g1"},
    "why": {"task_id": "b"},
    "verify": {},
}


@pytest.mark.parametrize(
    ("method", "argument"),
    [
        (method, argument)
        for method in CALLS
        for argument in list(inspect.signature(getattr(Engine, method)).parameters)[1:]
    ],
)
def test_an_odd_argument_is_taken_or_refused_cleanly(engine, method, argument):
    fund(engine)
    engine.add(task("b"))
    for value in ODD:
        before = head(engine)
        try:
            getattr(engine, method)(**CALLS[method] | {argument: value})
        except WorthwhileError:
            assert head(engine) == before


def test_an_odd_field_never_leaves_a_task_that_cannot_be_decided(engine):
    for field in Task.model_fields:
        for number, value in enumerate(ODD):
            with suppress(InputError):
                engine.add({"id": f"{field}{number}", field: value})
    decision = engine.decide()
    assert len(decision.grants) + len(decision.rejected) == len(engine.tasks())


@pytest.mark.parametrize("function", [plan, Engine.open])
def test_odd_arguments_to_plan_and_open_raise_only_input_errors(function, tmp_path):
    refused = set()
    parameters = list(inspect.signature(function).parameters)
    for argument in parameters:
        for number, value in enumerate(ODD):
            first = [{"id": "a"}] if function is plan else tmp_path / f"{argument}{number}"
            call = partial(function, **{parameters[0]: first, "budget": {"usd": 5}})
            try:
                result = call(**{argument: value})
            except InputError:
                refused.add(argument)
            else:
                getattr(result, "close", str)()
    assert refused == set(parameters)


def test_an_unknown_id_is_not_found(engine):
    engine.add(task("fix-login"))
    with pytest.raises(NotFoundError, match="did you mean fix-login"):
        engine.request("fix-logn")
    with pytest.raises(NotFoundError, match="no grant"):
        engine.settle("fix-login")


@pytest.mark.parametrize("now", [datetime(2026, 3, 2), datetime.max.replace(tzinfo=UTC), 5])  # noqa: DTZ001
def test_the_clock_must_give_a_usable_time_with_a_zone(home, now):
    with pytest.raises(InputError, match="clock"):
        Engine.open(home, clock=lambda: now)


def test_a_file_is_no_home(home):
    home.write_text("notes")
    with pytest.raises(InputError, match="cannot be used as a home"):
        Engine.open(home)


def test_a_closed_engine_says_so(home):
    engine = Engine.open(home, budget={"usd": 1})
    engine.close()
    engine.close()
    with pytest.raises(LedgerError, match="closed"):
        engine.decide()


def assert_immutable(value):
    if is_dataclass(value) or isinstance(value, BaseModel):
        names = [f.name for f in fields(value)] if is_dataclass(value) else type(value).model_fields
        for name in names:
            with pytest.raises((AttributeError, ValueError), match=r"frozen|cannot assign"):
                setattr(value, name, None)
            assert_immutable(getattr(value, name))
    elif isinstance(value, dict):
        with pytest.raises(TypeError):
            value["usd"] = 0
        assert_immutable(tuple(value.values()))
    elif isinstance(value, tuple):
        for item in value:
            assert_immutable(item)
    else:
        assert not isinstance(value, list | set)


def test_results_are_immutable_all_the_way_down(engine):
    tasks = [task("a", options=[{"name": "x"}]), task("b", usd=11), {"id": "c"}]
    assert_immutable((plan(tasks, budget={"usd": 5}), engine.add(tasks), engine.decide()))
    assert_immutable((engine.report("g1", cost={"usd": 0.1}), engine.settle("g2")))
    assert_immutable((engine.tasks(), engine.grants(), engine.remaining(), engine.status()))
    assert_immutable((engine.why("a"), engine.why("b"), engine.verify(), engine.settings))
