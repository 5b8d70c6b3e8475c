"""What the engine needs from a store."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from typing import Protocol, runtime_checkable

from worthwhile.core.errors import LedgerError
from worthwhile.core.events import Event

MAIN = "main"


class UnreachableLedgerError(LedgerError):
    """The database did not answer. It may later, and the same ledger can then be used again."""


class Ledger(Protocol):
    """One mind's stream. It is not for two threads at once, and it raises only `LedgerError`."""

    mind: str

    def transaction(self, *, write: bool = True) -> AbstractContextManager[None]:
        """One consistent view. With `write`, the only writer, and all or nothing."""

    def append(self, events: Sequence[Event]) -> None:
        """Refused unless the first follows the last on record."""

    def read(self, after: int = 0) -> Iterator[Event]: ...

    def event(self, position: int) -> Event | None: ...

    def minds(self) -> list[str]:
        """Every mind that has a stream in the same store, in order of name."""

    def strays(self) -> int:
        """How many rows, of any mind, do not follow on from another or begin a chain."""

    def save_checkpoint(self, position: int, head: str, state: str) -> None: ...

    def checkpoint(self) -> str | None:
        """The saved state, unless it is damaged or its event is no longer in the ledger."""

    def checkpoint_position(self) -> int | None:
        """Where the saved state claims to be. It is cheap, and checks nothing."""

    def discard_checkpoint(self) -> None:
        """And the archive with it."""

    def archive(self, shelf: str, position: int, records: Iterable[tuple[str, str]]) -> None:
        """Keep each key's text as it stands at `position`. Earlier versions are kept too."""

    def archived(self, shelf: str, position: int, keys: Sequence[str] | None) -> dict[str, str]:
        """As they stood at `position`: those of the keys that are there, or with None all."""

    def save_report(self, grant_id: str, report: str) -> None: ...

    def forget_report(self, grant_id: str) -> None: ...

    def reports(self) -> dict[str, str]: ...

    def now(self) -> datetime:
        """The time by the one clock that all its writers share."""

    def close(self) -> None: ...


@runtime_checkable
class Heartbeats(Protocol):
    """What a ledger adds if several machines share it, since they cannot see each other's locks."""

    def beat(self, name: str, offer: str) -> bool:
        """False, and nothing is noted, unless the name is enrolled."""

    def enrol(self, name: str, offer: str) -> None: ...

    def withdraw(self, name: str) -> None: ...

    def heard(self, within: timedelta) -> dict[str, str]:
        """Who has sent a heartbeat lately, and what each offered."""
