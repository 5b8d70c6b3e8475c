"""Long lists, a page at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
SIZE = 30


@dataclass(frozen=True)
class Page(Generic[T]):
    items: Sequence[T]
    number: int
    last: int


def page_of(items: Sequence[T], number: int) -> Page[T]:
    """A list may shrink under its reader, so a page past the end is the last one."""
    last = max(math.ceil(len(items) / SIZE), 1)
    number = min(max(number, 1), last)
    return Page(items[(number - 1) * SIZE : number * SIZE], number, last)
