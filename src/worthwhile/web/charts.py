"""Charts, as plotly figures in plain data. static/charts.js draws them in the page's colours."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from html import escape
from typing import Any

from worthwhile.audit.records import FORWARD, ORIGINS, UPKEEP
from worthwhile.audit.report import Audit
from worthwhile.audit.series import Band

Chart = dict[str, Any]
# Each name keeps its colour from chart to chart. They are named for variables in style.css.
_COLOURS = {
    name: f"--series-{number}"
    for names in ((*FORWARD, *UPKEEP), (ORIGINS[1], ORIGINS[6], ORIGINS[0], *ORIGINS[2:6], "event"))
    for number, name in enumerate(names, start=1)
}
_OTHER = "--series-other"


def label(text: str) -> str:
    """Plotly reads its labels as markup."""
    return escape(text.replace("_", " "), quote=False)


def _layout(**axes: Mapping[str, Any]) -> dict[str, Any]:
    fixed = {"fixedrange": True, "automargin": True, "zeroline": False}
    return {
        "height": 250,
        "margin": {"l": 4, "r": 4, "t": 4, "b": 4},
        "barmode": "stack",
        "bargap": 0.2,
        "showlegend": True,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        **{name: {**fixed, **axes.get(name, {})} for name in ("xaxis", "yaxis")},
    }


def over_time(times: Sequence[datetime], totals: Mapping[str, Sequence[float]], unit: str) -> Chart:
    money = unit == "dollars"
    bars = [
        {
            "type": "bar",
            "name": label(name),
            "x": [f"{each:%Y-%m-%d %H:%M}" for each in times],
            "y": list(amounts),
            "marker": {"color": _COLOURS.get(name, _OTHER)},
            "hovertemplate": "%{x}: " + ("$%{y:,.2f}" if money else "%{y:,} starts"),
        }
        for name, amounts in totals.items()
    ]
    layout = _layout(xaxis={"type": "date"}, yaxis={"tickprefix": "$" if money else ""})
    return {"data": bars, "layout": layout | {"showlegend": list(totals) != ["unknown"]}}


def funding(bands: Sequence[Band]) -> Chart:
    bars = {
        "type": "bar",
        "x": [label(band.label) for band in bands],
        "y": [band.funded / band.tasks for band in bands],
        "text": [f"{band.funded:,}/{band.tasks:,}" for band in bands],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": "--series-1"},
        "hovertemplate": "%{x}: %{y:.0%} funded<extra></extra>",
    }
    shares = {"range": [0, 1.12], "tickformat": ".0%", "dtick": 0.25}
    layout = _layout(xaxis={"type": "category"}, yaxis=shares)
    return {"data": [bars], "layout": layout | {"showlegend": False}}


def of_audit(audit: Audit) -> dict[str, Chart]:
    """By title. A chart that would show nothing is left out."""
    series, found = audit.series, {}
    if series.bands and audit.starts:
        found["Share of tasks funded, by priority"] = funding(series.bands)
    noun = "Spend" if series.unit == "dollars" else "Starts"
    for name, totals in (("kind", series.by_kind), ("origin", series.by_origin)):
        if set(totals) - {"unknown"}:
            found[f"{noun} by {name}"] = over_time(series.times, totals, series.unit)
    if series.by_kind and not any(title.startswith(noun) for title in found):
        found[f"{noun} over time"] = over_time(series.times, series.by_kind, series.unit)
    return found
