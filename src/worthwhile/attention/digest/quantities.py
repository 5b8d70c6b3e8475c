"""Numbers with their units, so that 4.2s can be compared with 800ms."""

import re
from dataclasses import dataclass

HOUR, DAY = 3600, 86400
_SCALES: dict[str, dict[str, float]] = {
    "share": {"% percent pct": 1},
    "time": {
        "ms millisecond milliseconds": 0.001,
        "s sec secs second seconds": 1,
        "m min mins minute minutes": 60,
        "h hr hrs hour hours": HOUR,
        "d day days night nights": DAY,
        "w week weeks": 7 * DAY,
        "month months": 30 * DAY,
        "year years": 365 * DAY,
    },
    "size": {"b byte bytes": 1, "kb kib": 1e3, "mb mib": 1e6, "g gb gib": 1e9, "tb tib": 1e12},
    "heat": {"°c °f ° c f degrees": 1},
    "money": {"usd eur gbp dollars euros": 1, "cents": 0.01},
    "times": {"x \u00d7 times fold": 1},
    "count": {"k thousand": 1e3, "million": 1e6},
}
_UNITS = {
    name: (dimension, size)
    for dimension, sizes in _SCALES.items()
    for names, size in sizes.items()
    for name in names.split()
}
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: str(number) for number, word in enumerate(_SPELT.split())} | {
    "fifteen": "15",
    "twenty": "20",
    "thirty": "30",
    "forty": "40",
    "fifty": "50",
    "ninety": "90",
    "an hour": "1 hour",
    "per cent": "percent",
    "tripled": "rose 3x",
    "triple": "3x",
    "quadrupled": "rose 4x",
    "tenfold": "10x",
}
_SPELLING = re.compile(rf"(?<!no )\b(?:{'|'.join(_NUMBERS)})\b")
_NOT_AMOUNTS = re.compile(
    r"\d{4}-\d\d-\d\d(?:t[\d:.]+z?)?|\b\d\d?:\d\d(?::\d\d)?|\b\d\d? ?[ap]m\b|"
    r"\b\d+(?:\.\d+){2,}|#\d+"
)
_NAMED_UNIT = re.compile(r"\b(pct|percent|ms|seconds|mb|gb) ?[=:] ?(\d+(?:\.\d+)?)")
_AMOUNT = re.compile(
    r"(?<![\w.,-])(?P<sign>-)?(?P<money>[$€£])?(?P<number>\d{1,15}(?:,\d{3}){0,4}(?:\.\d+)?)"
    rf"(?: ?-?(?P<unit>{'|'.join(sorted(_UNITS, key=len, reverse=True))}))?(?!\w)"
)


@dataclass(frozen=True)
class Quantity:
    size: float
    dimension: str
    before: str
    """The words between it and the quantity before it."""
    after: str
    written: float
    """The figure, before its unit is applied."""

    def comparable(self, other: "Quantity") -> bool:
        return self.dimension == other.dimension or "count" in (self.dimension, other.dimension)


def quantities(text: str) -> list[Quantity]:
    text = _SPELLING.sub(lambda word: _NUMBERS[word[0]], text.replace("_", " "))
    text = _NAMED_UNIT.sub(r"\2\1", _NOT_AMOUNTS.sub(" ", text))
    found = list(_AMOUNT.finditer(text))
    starts = [each.start() for each in found[1:]] + [len(text)]
    stops = [0] + [each.end() for each in found]
    result = []
    for each, previous, following in zip(found, stops, starts, strict=False):
        dimension, scale = _UNITS.get(each["unit"], ("count", 1))
        figure = float(each["number"].replace(",", "")) * (-1 if each["sign"] else 1)
        before, after = text[previous : each.start()], text[each.end() : following]
        dimension = "money" if each["money"] else dimension
        result.append(Quantity(figure * scale, dimension, before, after, figure))
    return result
