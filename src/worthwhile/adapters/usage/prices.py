"""Prices tokens in dollars. No other module does."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from worthwhile.adapters.usage.record import Usage
from worthwhile.core.agent_settings import ANY_MODEL
from worthwhile.core.amounts import ZERO

# Dollars for a million tokens of input, output and cached input. High, so a guess errs upwards.
ASSUMED_RATES = (Decimal(15), Decimal(75), Decimal("1.5"))
CACHE_WRITE_PREMIUM = Decimal("1.25")
HOUR_PREMIUM = Decimal("0.75")
# A call with a long prompt has higher rates. A total is priced as calls too short for those.
ORDINARY_PROMPT = 50_000
UNNAMED = "an unnamed model"
# A list price changes at most on the half hour.
_PRICE_PERIOD = 1800
_MEDIA_OUTPUT = re.compile("output_(?:audio|image|video)")


@dataclass(frozen=True)
class Priced:
    """The sum of some usage records."""

    usd: Decimal = ZERO
    tokens: int = 0
    unpriced: frozenset[str] = frozenset()
    """The models whose price had to be guessed."""
    guessed: Decimal = ZERO
    """The part of `usd` that is for those models."""

    def __add__(self, other: "Priced") -> "Priced":
        unpriced, guessed = self.unpriced | other.unpriced, self.guessed + other.guessed
        return Priced(self.usd + other.usd, self.tokens + other.tokens, unpriced, guessed)


@dataclass(frozen=True)
class ModelFacts:
    context_window: int | None = None
    makes_media: bool = False
    """Whether it can answer with images or sound, which have prices of their own."""


class PriceList:
    """Prices usage. `own` is the operator's rates by model, and `model` is the agent's model.

    List prices are those in force at the time `at`, or else now.
    """

    def __init__(
        self,
        own: Mapping[str, Sequence[Decimal]],
        model: str | None = None,
        at: datetime | None = None,
    ) -> None:
        self._own, self._model, self._at = own, model, at
        self._known: dict[Usage, Priced] = {}

    def total(self, records: Iterable[Usage]) -> Priced:
        return sum(map(self.price, records), Priced())

    def price(self, usage: Usage) -> Priced:
        """Return the dollars that the record states. If it has none, or $0, price its tokens."""
        if usage.usd or not usage.tokens:
            return Priced(usage.usd or ZERO, usage.tokens)
        if usage not in self._known:
            self._known[usage] = self._from_tokens(usage)
        return self._known[usage]

    def known_price(self, usage: Usage) -> Decimal | None:
        """Return the price of the record's tokens, or None if it would have to be guessed."""
        priced = self._from_tokens(usage)
        return None if priced.unpriced else priced.usd

    def is_own(self, model: str) -> bool:
        """Return whether the operator has given this model's price."""
        return any(name.lower() in self._own for _, name in _spellings(model))

    def _from_tokens(self, usage: Usage) -> Priced:
        model = usage.model or self._model
        if model and self._model and self._model.endswith(f"/{model}"):
            model = self._model  # The same model, with its provider.
        if (usd := self._of_model(usage, model)) is not None:
            return Priced(usd, usage.tokens)
        if rates := self._own.get(ANY_MODEL):
            return Priced(at_rates(usage, rates), usage.tokens)
        guess = self._of_model(usage, self._model) or at_rates(usage, ASSUMED_RATES)
        return Priced(guess, usage.tokens, frozenset([model or UNNAMED]), guess)

    def _of_model(self, usage: Usage, model: str | None) -> Decimal | None:
        if model is None:
            return None
        for _, name in _spellings(model):
            if rates := self._own.get(name.lower()):
                return at_rates(usage, rates)
        prices = (
            list_price(usage, name, provider_id=provider, genai_request_timestamp=self._at)
            for provider, name in _spellings(model)
        )
        return next(filter(None, prices), None)


class _Rates(NamedTuple):
    """Dollars for a call, and for one token of each count in a usage record."""

    call: float
    input: float
    cache_read: float
    cache_write: float
    cached_for_an_hour: float
    output: float
    is_guess: bool


class _Tariff(NamedTuple):
    steps: list[int]
    """The sizes of input above which the rates change."""
    rates: list[_Rates]


class CallPrices:
    """Prices a great many calls as `PriceList` does, each at the prices of its time.

    Between a model's steps in size, a price is linear in the tokens. So the rates are measured once
    from `PriceList`, which is a hundred times slower.
    """

    def __init__(self, own: Mapping[str, Sequence[Decimal]]) -> None:
        self._own = own
        self._by_time: dict[object, _Tariff] = {}
        self._by_prices: dict[object, _Tariff] = {}

    def price(self, usage: Usage, at: float | None) -> tuple[float, bool]:
        """Return a call's dollars, and whether they are a guess."""
        if usage.usd or not usage.tokens:
            return float(usage.usd or 0), False
        key = usage.model, usage.tier, at and at // _PRICE_PERIOD
        if key not in self._by_time:
            self._by_time[key] = self._tariff(usage, at)
        steps, rates = self._by_time[key]
        rate = rates[bisect_left(steps, usage.whole_input) if steps and not usage.is_total else 0]
        usd = (
            rate.call
            + rate.input * usage.input
            + rate.cache_read * usage.cache_read
            + rate.cache_write * usage.cache_write
            + rate.cached_for_an_hour * usage.cached_for_an_hour
            + rate.output * usage.output
        )
        return usd, rate.is_guess

    def _tariff(self, usage: Usage, at: float | None) -> _Tariff:
        when = datetime.now(UTC) if at is None else datetime.fromtimestamp(at, UTC)
        listed = _listed(usage.model) if usage.model else None
        prices = vars(listed.model.get_prices(when, dict(usage.tier))) if listed else {}
        key = usage.model, usage.tier, repr(prices)
        if key not in self._by_prices:
            steps = sorted(
                {t.start for each in prices.values() for t in getattr(each, "tiers", ())}
            )
            price_list, empty = PriceList(self._own, at=when), Usage(usage.model, tier=usage.tier)
            rates = [_measured(price_list, replace(empty, input=size + 2)) for size in (0, *steps)]
            self._by_prices[key] = _Tariff(steps, rates)
        return self._by_prices[key]


def _measured(prices: PriceList, base: Usage) -> _Rates:
    """Return the rates around a call that has only fresh input, by changing one token at a time."""
    priced, less = prices.price(base), replace(base, input=base.input - 1)

    def added(usage: Usage, **tokens: Any) -> Decimal:
        return prices.price(replace(usage, **tokens)).usd - prices.price(usage).usd

    fresh = added(less, input=base.input)
    return _Rates(
        call=float(priced.usd - fresh * base.input),
        input=float(fresh),
        cache_read=float(added(less, cache_read=1)),
        cache_write=float(added(less, cache_write=1)),
        cached_for_an_hour=float(added(replace(less, cache_write=1), cached_for_an_hour=1)),
        output=float(added(base, output=1)),
        is_guess=bool(priced.unpriced),
    )


def _spellings(model: str) -> Iterator[tuple[str | None, str]]:
    """Yield the providers and names that `openrouter/openai/gpt-5` may be listed under."""
    yield None, model
    while "/" in model:
        provider, _, model = model.partition("/")
        yield provider, model
    yield None, model


def at_rates(usage: Usage, rates: Sequence[Decimal]) -> Decimal:
    """Price tokens by dollars for a million of input, output and cached input."""
    fresh, output, cached = (*rates, rates[0], rates[0])[:3]
    written = usage.cache_write * CACHE_WRITE_PREMIUM + usage.cached_for_an_hour * HOUR_PREMIUM
    usd = (usage.input + written) * fresh + usage.output * output + usage.cache_read * cached
    return usd / 10**6


def list_price(usage: Usage, model: str, **where: Any) -> Decimal | None:
    """Return the price by genai-prices, or None if that has none. `where` names the provider."""
    import genai_prices  # It takes nearly half a second, and most commands price nothing.

    calls = max(math.ceil(usage.whole_input / ORDINARY_PROMPT), 1) if usage.is_total else 1
    # A power of two divides every count exactly.
    parts = Decimal(1 << (calls - 1).bit_length())
    part = genai_prices.Usage(
        input_tokens=usage.whole_input / parts,
        cache_read_tokens=usage.cache_read / parts,
        cache_write_tokens=usage.cache_write / parts,
        cache_write_1h_tokens=usage.cached_for_an_hour / parts,
        output_tokens=usage.output / parts,
    )
    try:
        priced = genai_prices.calc_price(part, model, price_context=dict(usage.tier), **where)
    except LookupError:
        return None
    return priced.total_price * parts or None


@lru_cache(maxsize=256)
def _listed(model: str) -> Any:
    """Return the price list's entry for a model, or None."""
    import genai_prices

    for provider, name in _spellings(model):
        with suppress(LookupError):
            return genai_prices.calc_price(genai_prices.Usage(), name, provider_id=provider)
    return None


def model_facts(model: str) -> ModelFacts:
    """Return what the price list says of a model beside its prices."""
    if (found := _listed(model)) is None:
        return ModelFacts()
    priced = (key for key, price in vars(found.model_price).items() if price)
    return ModelFacts(found.model.context_window, any(map(_MEDIA_OUTPUT.match, priced)))
