from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from worthwhile import Engine, Minds

from support import Clock
from support.web import chromium, serving, tab_in

expect.set_options(timeout=30_000)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def engine(tmp_path, clock):
    settings = {"budget": {"usd": "20/day"}, "capacity": {"slots": 2}, "timezone": "UTC"}
    with Engine.open(tmp_path / "home", clock=clock, **settings) as engine:
        yield engine


@pytest.fixture
def serve():
    with ExitStack() as stack:
        yield lambda home, **options: stack.enter_context(serving(home, **options))


@pytest.fixture
def server(serve, engine, tmp_path, clock):
    return serve(tmp_path / "home", clock=clock)


# Not for the whole session: while Playwright is open, its thread can run no other event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    with tab_in(browser) as tab:
        yield tab


@pytest.fixture
def minds(tmp_path, clock):
    return Minds(tmp_path / "home", clock=clock)


@pytest.fixture
def mind(engine, minds):
    engine.mind.apply_template(minds.template("maintainer").current())
    return engine.mind


@pytest.fixture
def visit(server, mind, tab):
    server.sign_in(tab)
    return lambda path: tab.goto(server.url + path)
