"""Saving the state, so that opening a ledger costs the same however long its history is."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pydantic import ValidationError

from worthwhile.engine.books import Charge
from worthwhile.engine.decisions import Standing
from worthwhile.engine.grants import GrantRecord
from worthwhile.engine.shelves import Archived, Shelf, adapter_of
from worthwhile.engine.state import FOLD_VERSION, State
from worthwhile.engine.tasks import Entry
from worthwhile.ledger.protocol import Ledger


class Shelved(NamedTuple):
    name: str
    shelf: Shelf[Any]
    kind: Any
    idle: Callable[[str, Any], bool] = lambda key, value: True


def shelves(state: State) -> Iterator[Shelved]:
    tasks, grants, books, decisions = state.tasks, state.grants, state.books, state.decisions
    yield Shelved("tasks", tasks.entries, Entry, lambda _, e: e.finished and not e.running)
    yield Shelved("grants", grants.records, GrantRecord, lambda key, _: key not in grants.open_ids)
    yield Shelved(
        "charges", books.charges, dict[str, Charge], lambda key, _: key != books.pages[-1].key
    )
    yield Shelved("keys", decisions.keys, int)
    yield Shelved("standings", decisions.last_standings, list[Standing])


def load(ledger: Ledger) -> State | None:
    """None if there is no checkpoint that this release can trust."""
    try:
        state: State = adapter_of(State).validate_json(ledger.checkpoint() or "")
    except ValidationError:
        return None
    if state.version != FOLD_VERSION:
        return None
    _rest(ledger, state)
    return state


def save(ledger: Ledger, state: State, *, afresh: bool) -> None:
    """`afresh` unless the state grew from the checkpoint that is now saved."""
    if afresh:
        ledger.discard_checkpoint()
    for name, shelf, kind, idle in shelves(state):
        if taken := shelf.put_away(idle):
            dump = adapter_of(kind).dump_json
            rows = ((key, dump(value).decode()) for key, value in taken.items())
            ledger.archive(name, state.position, rows)
    ledger.save_checkpoint(state.position, state.head, adapter_of(State).dump_json(state).decode())
    _rest(ledger, state)


def _rest(ledger: Ledger, state: State) -> None:
    for name, shelf, kind, _ in shelves(state):
        shelf.rest_on(Archived(ledger, name, kind, state.position))
