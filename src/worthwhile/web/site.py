"""A server's state: its home, the minds that it has opened, and the tokens that it accepts."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from worthwhile.engine import Clock, Engine, Home, Journal, home_of, open_journal, require_mind
from worthwhile.web.caching import Background
from worthwhile.web.tokens import Token, Tokens, hash_of

T = TypeVar("T")
OWNER = Token(id="owner", role="operator", mind=None)


@dataclass
class OpenMind:
    """A mind that the server keeps open, so that each request folds only the new events."""

    home: Home
    journal: Journal
    engine: Engine
    _shared: dict[object, Any] = field(default_factory=dict)

    def shared(self, make: Callable[["OpenMind"], T]) -> T:
        """Return the result of `make`, which is called once for this mind and then kept."""
        with self.journal.lock:
            if make not in self._shared:
                self._shared[make] = make(self)
            made: T = self._shared[make]
            return made


class Site:
    def __init__(
        self,
        home: Home,
        *,
        token: str,
        hosts: Sequence[str] = (),
        private: bool = False,
        clock: Clock | None = None,
        webhook_secrets: Mapping[str, str] | None = None,
    ) -> None:
        """Answer to the names in `hosts`. If `private`, even a local reader needs a token."""
        self.home = home
        self.hosts = frozenset(host.lower() for host in hosts)
        self.private = private
        self.webhook_secrets = webhook_secrets or {}
        self.background = Background()
        self._owner = hash_of(token)
        self._tokens = Tokens(home)
        self._clock = clock
        self._minds: dict[str, OpenMind] = {}
        self._lock = threading.Lock()

    def token(self, secret: str) -> Token | None:
        if secrets.compare_digest(hash_of(secret), self._owner):
            return OWNER
        return self._tokens.find(secret)

    def mind(self, slug: str) -> OpenMind:
        """Return a mind, opening it on first use. One that does not exist is not created."""
        home = home_of(self.home, slug)
        with self._lock:
            if home.mind not in self._minds:
                require_mind(home)
                journal = open_journal(home, {}, clock=self._clock)
                self._minds[home.mind] = OpenMind(home, journal, Engine(journal))
            return self._minds[home.mind]

    def close(self) -> None:
        self.background.stop()
        try:
            with self._lock:
                while self._minds:
                    self._minds.popitem()[1].engine.close()
        finally:
            # A running job ends at its next read of a closed engine.
            self.background.join()
