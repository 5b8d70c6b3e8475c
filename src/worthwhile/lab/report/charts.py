"""The report's charts, as plotly figures in plain data."""

from typing import Any

from worthwhile.lab.harness.results import Result

Figure = dict[str, Any]
SUBJECT, OTHER, FORFEITED = "#2563a8", "#b9c0ca", "#c0392b"
_GOLDEN = 0.6180339887


def _layout(result: Result) -> dict[str, Any]:
    keys = list(result.families)
    return {
        "height": 90 + 42 * len(keys),
        "margin": {"l": 10, "r": 14, "t": 8, "b": 30},
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": "#39424e"},
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0},
        "bargap": 0.35,
        "xaxis": {
            "range": [-3, 103],
            "gridcolor": "#eceff3",
            "zeroline": False,
            "fixedrange": True,
        },
        "yaxis": {
            "tickvals": list(range(len(keys))),
            "ticktext": [f"{key} " for key in keys],
            "range": [len(keys) - 0.5, -0.5],
            "automargin": True,
            "showgrid": False,
            "zeroline": False,
            "fixedrange": True,
        },
    }


def _bars(name: str, scores: list[float | None], colour: str) -> dict[str, Any]:
    return {
        "type": "bar",
        "orientation": "h",
        "name": name,
        "x": scores,
        "y": list(range(len(scores))),
        "marker": {"color": colour},
        "hovertemplate": "%{x:.1f}<extra></extra>",
    }


def by_family(result: Result) -> Figure:
    """Subjects' names stay out of it, because plotly reads its labels as markup."""
    families = result.families.values()
    bars = _bars("this subject", [each.score for each in families], SUBJECT)
    reaches = [
        (each.score - each.interval[0], each.interval[1] - each.score)
        if each.interval and each.score is not None
        else (None, None)
        for each in families
    ]
    below, above = zip(*reaches, strict=True)
    bars["error_x"] = {"array": above, "arrayminus": below, "color": "#111820", "thickness": 1.2}
    traces = [bars]
    if result.comparison:
        others = [each.other for each in result.comparison.families.values()]
        traces.append(_bars("the other", others, OTHER))
    return {"data": traces, "layout": _layout(result) | {"showlegend": True}}


def by_case(result: Result) -> Figure:
    rows = {key: row for row, key in enumerate(result.families)}
    traces = []
    for status, colour in (("scored", SUBJECT), ("forfeited", FORFEITED)):
        cases = [case for case in result.cases if case.status == status]
        traces.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": status,
                "x": [case.score for case in cases],
                # Spread evenly across the row, so that equal scores do not hide one another.
                "y": [rows[c.family] + 0.6 * ((c.index * _GOLDEN + 0.5) % 1 - 0.5) for c in cases],
                "customdata": [f"{case.family}-{case.index}" for case in cases],
                "text": [case.variant for case in cases],
                "marker": {"color": colour, "size": 7, "opacity": 0.55},
                "hovertemplate": "%{customdata} %{text}: %{x:.1f}<extra></extra>",
            }
        )
    return {"data": traces, "layout": _layout(result) | {"showlegend": True}}
