"""Tokens for the server. Only their hashes are kept, so reading the home reveals none."""

import hashlib
import secrets
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from worthwhile.core.errors import InputError, NotFoundError
from worthwhile.core.model import Frozen
from worthwhile.engine import MAIN, Home, home_of
from worthwhile.rpc.agent import checked_name

Role = Literal["viewer", "agent", "alerts", "operator"]
ID_LENGTH = 12


class Token(Frozen):
    id: str
    role: Role
    mind: str | None
    """None only for the token that the server starts with, which reaches the whole home."""
    name: str = ""
    created_at: datetime | None = None


def new_secret() -> str:
    return f"ww_{secrets.token_urlsafe(32)}"


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Tokens:
    """Stores each token in a file named by its hash, so that revoking one takes effect at once."""

    def __init__(self, home: Home) -> None:
        self._folder = home_of(home, MAIN).folder / "tokens"
        self._mind = home.mind

    def issue(self, role: Role, name: str = "") -> tuple[Token, str]:
        """Return a new token and its secret. An agent's `name` goes on its grants and its tasks."""
        if role == "agent" and name:
            checked_name(name)
        secret = new_secret()
        hashed, now = hash_of(secret), datetime.now(UTC)
        token = Token(id=hashed[:ID_LENGTH], role=role, mind=self._mind, name=name, created_at=now)
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = self._folder / f"{hashed}.new"
        draft.write_text(token.model_dump_json(), encoding="utf-8")
        draft.rename(draft.with_suffix(".json"))
        return token, secret

    def find(self, secret: str) -> Token | None:
        return _read(self._folder / f"{hash_of(secret)}.json")

    def all(self) -> list[Token]:
        found = filter(None, map(_read, self._folder.glob("*.json")))
        return sorted(found, key=lambda token: str(token.created_at))

    def revoke(self, token_id: str) -> None:
        paths = [p for p in self._folder.glob("*.json") if p.name[:ID_LENGTH] == token_id.strip()]
        if not paths:
            raise NotFoundError("there is no token with that id; see: worthwhile token list")
        for path in paths:
            path.unlink()


def _read(path: Path) -> Token | None:
    try:
        return Token.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValidationError:
        raise InputError(f"the token {path.name[:ID_LENGTH]} is damaged; revoke it") from None
