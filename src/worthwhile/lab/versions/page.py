"""The table of scores over versions, and their chart as one HTML file that needs no network."""

from collections.abc import Sequence
from html import escape
from importlib.resources import files
from itertools import cycle
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from worthwhile.lab.report.charts import CLEAR, INK, Figure
from worthwhile.lab.report.words import figure, span
from worthwhile.lab.versions.scores import Panel, Point

COLOURS = ("61, 130, 208", "217, 140, 28", "56, 160, 110", "170, 95, 200", "221, 84, 68")
HEADINGS = ("Version", "Subject", "Score", "95% interval", "Change", "95% interval")


def rows(panel: Panel) -> list[list[str]]:
    return [
        [
            point.version,
            point.subject + " (partial)" * point.partial,
            figure(point.score),
            span(point.interval),
            figure(point.change, "+"),
            span(point.change_interval, "+"),
        ]
        for point in panel.points
    ]


def page(panels: Sequence[Panel]) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, undefined=StrictUndefined
    )
    return environment.get_template("page.html").render(
        panels=[(panel.title, chart(panel), rows(panel)) for panel in panels],
        headings=HEADINGS,
        plotly=files("plotly").joinpath("package_data/plotly.min.js").read_text(encoding="utf-8"),
    )


def chart(panel: Panel) -> Figure:
    """Return a line for each subject, with its interval as a band and its first score dashed."""
    traces = []
    subjects = dict.fromkeys(point.subject for point in panel.points)
    for subject, colour in zip(subjects, cycle(COLOURS)):
        own = {at: point for at, point in enumerate(panel.points) if point.subject == subject}
        traces += _traces(own, subject, colour, len(panel.points))
    axis = {"gridcolor": "rgba(122, 133, 148, 0.2)", "zeroline": False, "fixedrange": True}
    versions = {
        "tickvals": list(range(len(panel.points))),
        # Plotly reads a label as markup.
        "ticktext": [escape(point.version, quote=False) for point in panel.points],
    }
    layout = {
        "height": 320,
        "margin": {"l": 44, "r": 14, "t": 8, "b": 30},
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": True,
        "legend": {"orientation": "h", "y": 1.02, "yanchor": "bottom"},
        "xaxis": axis | versions | {"showgrid": False, "automargin": True},
        "yaxis": axis | {"title": {"text": "Score"}, "automargin": True},
    }
    return {"data": traces, "layout": layout}


def _traces(points: dict[int, Point], subject: str, rgb: str, width: int) -> list[dict[str, Any]]:
    colour = f"rgb({rgb})"
    whole = {at: point for at, point in points.items() if not point.partial}
    spans = {at: point.interval for at, point in whole.items() if point.interval}
    quiet = {"mode": "lines", "showlegend": False, "hoverinfo": "skip"}
    band = {
        "x": [*spans, *reversed(spans)],
        "y": [low for low, _ in spans.values()] + [high for _, high in reversed(spans.values())],
        "fill": "toself",
        "fillcolor": f"rgba({rgb}, 0.15)",
        "line": {"color": f"rgba({rgb}, 0.3)", "width": 1},
    }
    scores = [point.score for point in whole.values()]
    dashed = {"color": colour, "dash": "dash", "width": 1}
    baseline = {"x": [-0.3, width - 0.7], "y": scores[:1] * 2, "line": dashed}
    line = {"x": list(whole), "y": scores, "line": {"color": colour}}
    symbols = ["circle-open" if point.partial else "circle" for point in points.values()]
    dots = {
        "mode": "markers",
        "name": escape(subject, quote=False),
        "x": list(points),
        "y": [point.score for point in points.values()],
        "marker": {"color": colour, "size": 9, "symbol": symbols},
        "hovertemplate": "%{y:.1f}<extra></extra>",
    }
    return [quiet | band, quiet | baseline, quiet | line, dots]
