"""What every page shares: the templates, and the files that they need."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["asset"] = asset
    return environment


@cache
def asset(name: str) -> str:
    """Plotly's script comes from its wheel, so that no page needs the network."""
    folder = (
        files("plotly") / "package_data"
        if name == "plotly.min.js"
        else files(__package__) / "static"
    )
    return (folder / name).read_text(encoding="utf-8")
