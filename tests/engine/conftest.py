from contextlib import ExitStack

import pytest

from worthwhile import Engine

from support import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def start(home, clock):
    """Opens the test's home. Whatever the test did, its ledger must verify afterwards."""
    engines = []
    with ExitStack() as stack:

        def open_engine(usd=None, **settings):
            if usd is not None:
                settings = {"budget": {"usd": usd}, "timezone": "UTC", **settings}
            engines.append(stack.enter_context(Engine.open(home, clock=clock, **settings)))
            return engines[-1]

        yield open_engine
        assert [engine.verify().problem for engine in engines[-1:]] in ([], [None])


@pytest.fixture
def engine(start):
    return start(10)
