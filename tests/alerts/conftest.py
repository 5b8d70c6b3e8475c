import pytest

from worthwhile import Engine, read_webhook

from support import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def engine(home, clock):
    with Engine.open(home, clock=clock, budget={"usd": "20/day"}, timezone="UTC") as engine:
        yield engine
        assert engine.verify().problem is None


@pytest.fixture
def send(engine):
    return lambda body: engine.take_alerts(read_webhook(body).alerts)
