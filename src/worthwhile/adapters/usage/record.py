"""The usage record, which every source of a bill is read into."""

from dataclasses import dataclass
from decimal import Decimal
from operator import attrgetter
from typing import Self


@dataclass(frozen=True, slots=True)
class Usage:
    """The tokens of one call to a model, or of several. No token is in two of the four counts."""

    model: str | None = None
    input: int = 0
    """The input tokens that were neither read from the cache nor written to it."""
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0
    """The output tokens, including reasoning."""
    usd: Decimal | None = None
    """The cost that its source states."""
    is_total: bool = False
    """True if it sums up several calls, whose own sizes are not known."""
    cached_for_an_hour: int = 0
    """The part of `cache_write` that is kept for an hour, which costs more."""
    tier: tuple[tuple[str, str], ...] = ()
    """The settings that change its price, such as `service_tier` and its value."""

    @classmethod
    def with_cache_inside(
        cls, model: str | None, whole_input: int, output: int, cache_read: int, cache_write: int = 0
    ) -> Self:
        """Build a record from a source whose count of input includes the cached tokens."""
        fresh = max(whole_input - cache_read - cache_write, 0)
        return cls(model, fresh, cache_read, cache_write, output)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        # Logs are read by several processes, and the default takes four times as long.
        return type(self), _fields(self)

    @property
    def whole_input(self) -> int:
        return self.input + self.cache_read + self.cache_write

    @property
    def tokens(self) -> int:
        return self.input + self.cache_read + self.cache_write + self.output


_fields = attrgetter(*Usage.__slots__)
