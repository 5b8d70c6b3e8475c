"""The audit's result types: figures, the metrics that group them, and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from worthwhile.core.amounts import dollars

Unit = Literal["share", "number", "count", "usd", "minutes"]
_PLAIN_NAMES = {
    "arrival_domination": "new work jumps the queue",
    "priority_fiction": "spending ignores priority",
    "repair_lock": "repairs crowd out new work",
    "creation_lock": "new work crowds out repairs",
    "novelty_addiction": "exploring does not pay",
    "dead_salience": "concerns lead to nothing",
    "compulsory_salience": "every concern gets money",
    "garbage_collector_salience": "concerns are dropped unexamined",
}


def plain_name(name: str) -> str:
    """Return the owner's words for a flag. Any other name only loses its underscores."""
    return _PLAIN_NAMES.get(name, name.replace("_", " "))


@dataclass(frozen=True)
class Figure:
    label: str
    value: float | None
    n: int
    """The sample size."""
    unit: Unit = "share"
    interval: tuple[float, float] | None = None
    """The 95% interval. A figure that is counted, not estimated, has none."""
    missing: str | None = None
    """If there is no value, the data that it needs."""

    @property
    def low(self) -> float:
        return self.interval[0] if self.interval else float("-inf")

    @property
    def high(self) -> float:
        return self.interval[1] if self.interval else float("inf")

    @property
    def shown(self) -> str:
        return "not measurable" if self.value is None else self._show(self.value)

    @property
    def span(self) -> str:
        return " to ".join(map(self._show, self.interval or ()))

    @property
    def told(self) -> str:
        return f"{self.shown} ({self.span})" if self.interval else self.shown

    def _show(self, number: float) -> str:
        match self.unit:
            case "share":
                return f"{round(number * 100):,}%"
            case "usd":
                return dollars(number)
            case "count":
                return f"{number:,.0f}"
            case "minutes":
                return f"{number / 60:,.1f} h" if number >= 120 else f"{number:.3g} min"
        return f"{round(number, 2) + 0:,.2f}"


def absent(label: str, missing: str, unit: Unit = "share", n: int = 0) -> Figure:
    return Figure(label, None, n, unit, missing=missing)


def count(label: str, number: int, of: int) -> Figure:
    return Figure(label, number, of, "count")


@dataclass(frozen=True)
class Example:
    """One chosen task, and the task that it displaced."""

    at: str
    chosen: str
    chosen_priority: str
    other: str
    other_priority: str
    times: int = 1


@dataclass(frozen=True)
class Metric:
    title: str
    question: str
    figures: Mapping[str, Figure] = field(default_factory=dict)
    missing: str | None = None
    """The data that it needs, if none of its figures can be measured."""
    examples: tuple[Example, ...] = ()

    @property
    def measured(self) -> bool:
        return self.missing is None

    def lacking(self, missing: str) -> "Metric":
        return replace(self, missing=missing)

    def of(self, figures: Mapping[str, Figure], examples: tuple[Example, ...] = ()) -> "Metric":
        if all(each.value is None for each in figures.values()):
            return self.lacking(next(iter(figures.values())).missing or "more data")
        return replace(self, figures=figures, examples=examples)

    def get(self, name: str) -> Figure | None:
        """Return the named figure, or None if it has no value."""
        figure = self.figures.get(name)
        return figure if figure and figure.value is not None else None


@dataclass(frozen=True)
class Check:
    """The test for one serious failure, with its result."""

    name: str
    rule: str
    advice: str
    status: str = "unassessed"
    """`raised`, `clear` or `unassessed`."""
    evidence: str | None = None
    missing: str | None = None

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def rank(self) -> int:
        """The sort key for display: raised checks come first."""
        return ("raised", "clear", "unassessed").index(self.status)

    def lacking(self, missing: str) -> "Check":
        return replace(self, missing=missing)

    def found(self, raised: bool, evidence: str) -> "Check":
        return replace(self, status="raised" if raised else "clear", evidence=evidence)
