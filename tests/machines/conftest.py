import pytest

from support.postgres import Server


@pytest.fixture(scope="session")
def server():
    server = Server()
    yield server
    server.close()


@pytest.fixture
def database(server, shell, monkeypatch):
    """The address of an empty database, which is also the shell's home."""
    address = shell.env["WORTHWHILE_HOME"] = server.emptied()
    shell.env["XDG_STATE_HOME"] = str(shell.folder / "state")
    monkeypatch.setenv("XDG_STATE_HOME", shell.env["XDG_STATE_HOME"])
    return address


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    return tmp_path / "home" if request.param == "sqlite" else request.getfixturevalue("database")
