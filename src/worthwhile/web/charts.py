"""Charts, as plotly figures in plain data. static/charts.js draws them in the page's colours."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from html import escape
from typing import Any

from worthwhile.audit.records import FORWARD, ORIGINS, UPKEEP
from worthwhile.audit.report import Audit
from worthwhile.audit.scope import NO_PRIORITY
from worthwhile.audit.series import Band
from worthwhile.web.wording import plainly

Chart = dict[str, Any]
Points = Sequence[tuple[datetime, float]]
LONGEST_NAME = 24
STRIP_HEIGHT, TITLE_SHARE = 70, 0.35
# Each name keeps its colour from chart to chart. They are named for variables in style.css.
_COLOURS = {
    name: f"--series-{number}"
    for names in ((*FORWARD, *UPKEEP), (ORIGINS[1], ORIGINS[6], ORIGINS[0], *ORIGINS[2:6], "event"))
    for number, name in enumerate(names, start=1)
} | {f"P{level}": f"--series-{number}" for level, number in enumerate((5, 3, 1, 4, 2))}
_COLOURS[NO_PRIORITY] = "--series-6"
_OTHER = "--series-other"
# The colours of lines, ordered so that the first few are easy to tell apart.
_LINES = (1, 3, 4, 5, 2, 6, 8, 7)


def label(text: str) -> str:
    """Escape a label, because Plotly reads labels as markup."""
    return escape(text, quote=False)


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
            "name": label(plainly(name)),
            "x": [f"{each:%Y-%m-%d %H:%M}" for each in times],
            "y": list(amounts),
            "marker": {"color": _COLOURS.get(name, _OTHER)},
            "hovertemplate": "%{x}: " + ("$%{y:,.2f}" if money else "%{y:,}"),
        }
        for name, amounts in totals.items()
    ]
    # On a date axis, Plotly gives a lone bar a width of one millisecond and ticks to match.
    xaxis = {"type": "date" if len(times) > 1 else "category"}
    layout = _layout(xaxis=xaxis, yaxis={"tickprefix": "$" if money else ""})
    return {"data": bars, "layout": layout | {"showlegend": list(totals) != ["unknown"]}}


def funding(bands: Sequence[Band]) -> Chart:
    bars = {
        "type": "bar",
        "x": [label(band.label).replace(" ", "<br>") for band in bands],
        "y": [band.funded / band.tasks for band in bands],
        "text": [f"{band.funded:,}/{band.tasks:,}" for band in bands],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": "--series-1"},
        "hovertemplate": "%{x}: %{y:.0%} of its tasks funded<extra></extra>",
    }
    shares = {"range": [0, 1.12], "tickformat": ".0%", "dtick": 0.25}
    layout = _layout(xaxis={"type": "category", "tickangle": 0}, yaxis=shares)
    return {"data": [bars], "layout": layout | {"showlegend": False}}


def _by_priority(audit: Audit) -> Chart:
    sets = {"Spent": (audit.spend.by_priority, "--series-1")}
    if audit.planned:
        sets["A plan (estimate)"] = audit.planned.by_priority, _OTHER
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": [label(each.name).replace(" ", "<br>") for each in portions],
            "y": [round(each.usd, 4) for each in portions],
            "marker": {"color": colour},
            "hovertemplate": "%{x}: $%{y:,.2f}",
        }
        for name, (portions, colour) in sets.items()
    ]
    layout = _layout(xaxis={"type": "category", "tickangle": 0}, yaxis={"tickprefix": "$"})
    return {"data": bars, "layout": layout | {"barmode": "group", "showlegend": len(bars) > 1}}


def _lines(points: Mapping[str, Points], shown: str) -> list[dict[str, Any]]:
    return [
        {
            "type": "scatter",
            "mode": "lines",
            "name": label(name if len(name) <= LONGEST_NAME else f"{name[:LONGEST_NAME]}…"),
            "x": [f"{at:%Y-%m-%d %H:%M:%S}" for at, _ in each],
            "y": [round(size, 3) for _, size in each],
            "line": {"color": f"--series-{_LINES[number % len(_LINES)]}", "width": 2},
            "hovertemplate": "%{x}: " + shown,
        }
        for number, (name, each) in enumerate(points.items())
    ]


def running_totals(points: Mapping[str, Points]) -> Chart:
    layout = _layout(xaxis={"type": "date"}, yaxis={"tickprefix": "$", "tickformat": ",.0f"})
    end = max(each[-1][0] for each in points.values())
    level = {name: [*each, (end, each[-1][1])] for name, each in points.items()}
    return {"data": _lines(level, "$%{y:,.2f}"), "layout": layout}


def charge(points: Mapping[str, Points], floors: Mapping[str, float]) -> Chart:
    """Give each concern a strip of its own, since their curves are often all but the same.

    `floors` has the charge below which a concern is reviewed, for those that would be.
    """
    top = 1.1 * max(size for each in points.values() for _, size in each)
    lines, step, several = (
        _lines(points, "%{y:.2f}<extra></extra>"),
        1 / len(points),
        len(points) > 1,
    )
    layout = _layout(xaxis={"type": "date", "anchor": "free", "position": 0})
    layout |= {"showlegend": False, "shapes": [], "annotations": []}
    layout["height"] = max(STRIP_HEIGHT * len(points), layout["height"])
    for number, (name, line) in enumerate(zip(points, lines, strict=True), start=1):
        axis, upper = str(number) if number > 1 else "", 1 - step * (number - 1)
        line |= {"yaxis": f"y{axis}", "name": label(name), "fill": "tozeroy"}
        line["line"]["color"] = "--series-1"
        domain = [max(upper - step, 0), upper - step * TITLE_SHARE * several]
        scale = {"range": [0, top], "nticks": 3 if several else 6, "showgrid": not several}
        layout[f"yaxis{axis}"] = layout["yaxis"] | scale | {"domain": domain}
        if several:
            place = {"xref": "paper", "yref": "paper", "x": 0, "y": domain[1]}
            anchors = {"xanchor": "left", "yanchor": "bottom", "showarrow": False}
            layout["annotations"].append({"text": label(_both_ends(name)), **place, **anchors})
        if name in floors:
            across = {"xref": "paper", "x0": 0, "x1": 1, "yref": f"y{axis}"}
            dotted = {"type": "line", "line": {"color": "--soft", "width": 1, "dash": "dot"}}
            layout["shapes"].append(dotted | across | {"y0": floors[name], "y1": floors[name]})
    return {"data": lines, "layout": layout}


def _both_ends(name: str) -> str:
    """Shorten a key in the middle, since the keys of related concerns differ at the end."""
    return name if len(name) <= 2 * LONGEST_NAME else f"{name[:16]}…{name[17 - 2 * LONGEST_NAME :]}"


def of_spend(audit: Audit) -> dict[str, Chart]:
    """Return the charts of spend by title, leaving out any that would be empty."""
    series, found = audit.series, {}
    noun = "Spend" if series.unit == "dollars" else "Starts"
    for name, totals in (("kind", series.by_kind), ("origin", series.by_origin)):
        if set(totals) - {"unknown"}:
            found[f"{noun} by {name}"] = over_time(series.times, totals, series.unit)
    if series.by_kind and not found:
        found[f"{noun} over time"] = over_time(series.times, series.by_kind, series.unit)
    return found


def of_audit(audit: Audit) -> dict[str, Chart]:
    series, spend, found = audit.series, audit.spend, {}
    if spend.usd and any(each.priority for each in spend.by_task):
        found["Spend by priority"] = _by_priority(audit)
    if series.bands and audit.starts and not spend.files:
        found["Share of tasks funded, by priority"] = funding(series.bands)
    if not spend.files:
        return found | of_spend(audit)
    names = [each.name for each in spend.by_priority if each.name in series.by_priority]
    totals = {name: series.by_priority[name] for name in names}
    return found | (
        {"Spend over time": over_time(series.times, totals, "dollars")} if totals else {}
    )
