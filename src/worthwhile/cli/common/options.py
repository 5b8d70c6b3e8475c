"""Options that several commands share, and opening the home that they name."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from worthwhile.core.agent_settings import ANY_MODEL, EVERY_WINDOW
from worthwhile.core.errors import InputError
from worthwhile.core.times import duration
from worthwhile.engine import (
    DEFAULT_FOLDER,
    LEDGER,
    MAIN,
    Home as Home,
    Journal,
    open_journal,
    require_mind,
)

if TYPE_CHECKING:
    from worthwhile.engine import Engine

DEFAULT_HOME = Home(DEFAULT_FOLDER)


def valued(metavar: str, help: str) -> Any:
    """Return an option that takes one value, and is named after its parameter."""
    return typer.Option(metavar=metavar, help=help)


def repeated(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} Repeatable.", show_default=False)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Many = list[str] | None
Budget = Annotated[
    Many,
    repeated(
        "--budget",
        "NAME=SPEC",
        "A spending limit: usd=20, usd=20/day, tokens=2000000/5h or usd=unlimited.",
    ),
]
Slots = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="How many tasks may run at once.")
]
Capacity = Annotated[
    Many, repeated("--capacity", "NAME=N", "Another limit on what runs at once, such as strong=1.")
]
Assume = Annotated[
    Many,
    repeated(
        "--assume",
        "NAME=N",
        "What to assume where a task does not say: usd, value, success, minutes, "
        "or the value of a priority, p0 to p4.",
    ),
]
Prices = Annotated[Many, repeated("--price", "NAME=USD", "What one unit of a resource costs.")]
MaxPerTask = Annotated[
    Many,
    repeated("--max-per-task", "NAME=N", "The most that one task may spend, over all attempts."),
]
Keep = Annotated[
    Many, repeated("--keep", "NAME=N", "The part of the budget kept for urgent or pinned work.")
]
ModelPrice = Annotated[
    Many,
    repeated(
        "--model-price", "MODEL=IN,OUT", "A model's dollars per million input and output tokens."
    ),
]
MaxQuota = Annotated[
    Many,
    repeated("--max-quota", "SHARE", "The share of a subscription's quota to use: 70% or 7d=50%."),
]
HoldLabel = Annotated[
    Many,
    repeated("--hold-label", "LABEL", "Hold tasks with this label, like those labelled blocked."),
]
AllowLabel = Annotated[
    Many, repeated("--allow-label", "LABEL", "Stop holding tasks for this label, or for `all`.")
]
Prefer = Annotated[
    Many,
    repeated("--prefer", "MATCH=FACTOR", "Multiply the value of such tasks, as in security=3."),
]
Never = Annotated[Many, repeated("--never", "MATCH", "Never fund tasks with this label or type.")]
WriteBack = Annotated[
    Many,
    repeated("--write-back", "WHAT", "pr opens pull requests; issue comments and closes; or none."),
]
MaxUnreviewed = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help="Start no work while this many branches await review."),
]
Timezone = Annotated[
    str | None, valued("ZONE", "The time zone for days and dates, such as Asia/Tokyo.")
]
Lease = Annotated[str | None, valued("TIME", "How long a grant lasts without a report.")]
Cost = Annotated[Many, repeated("--cost", "NAME=N", "The total cost, such as usd=0.42.")]
Only = Annotated[Many, repeated("--only", "MATCH", "Only tasks with this label, type or project.")]
Skip = Annotated[
    Many, repeated("--skip", "MATCH", "Leave out tasks with this label, type or project.")
]


Without = Annotated[
    Many, repeated("--without", "PART", "Leave out a part of the engine; see `experiment parts`.")
]
BaseUrl = Annotated[str | None, valued("URL", "An OpenAI-compatible server for --model.")]
TaskId = Annotated[str, typer.Argument(metavar="TASK", help="A task's id.")]


IMPLIED_VALUES = {"--recorded": "example"}


class TakesCommand(TyperCommand):
    """A command that keeps what follows `--` apart from its arguments, for `command_of`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["command"] = tuple(args[cut + 1 :])
        ctx.allow_extra_args = True
        if extra := super().parse_args(ctx, list(self._with_implied_values(args[:cut]))):
            raise InputError(f"unexpected argument {extra[0]}; a command goes after --")
        return []

    def _with_implied_values(self, args: Sequence[str]) -> Iterator[str]:
        """Give a value to each flag that may stand alone, since typer has no such option."""
        flags = {flag for each in self.params for flag in each.opts if flag in IMPLIED_VALUES}
        for word, following in zip_longest(args, args[1:], fillvalue="-"):
            yield word
            if word in flags and following.startswith("-"):
                yield IMPLIED_VALUES[word]

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- COMMAND...]"]


def command_of(context: typer.Context) -> tuple[str, ...]:
    return tuple(context.meta["command"])


def _pairs(option: str, texts: Sequence[str] | None, bare: str | None) -> Iterator[tuple[str, str]]:
    for text in texts or ():
        name, equals, value = text.partition("=")
        if bare and not equals:
            name, value = bare, text
        if not name.strip() or not value.strip():
            raise InputError(f"{option}: should be NAME=VALUE, such as usd=4 (got {text!r})")
        yield name.strip().lower(), value


def named(option: str, texts: Sequence[str] | None, *, bare: str | None = None) -> dict[str, str]:
    """Parse NAME=VALUE flags into a mapping. A value with no name is stored under `bare`."""
    values: dict[str, str] = {}
    for name, value in _pairs(option, texts, bare):
        if values.setdefault(name, value) != value:
            raise InputError(f"{option}: {name} is given twice")
    return values


def factors(option: str, texts: Sequence[str] | None) -> dict[str, str]:
    """Parse MATCH=FACTOR flags. The match may have an equals sign of its own."""
    found: dict[str, str] = {}
    for text in texts or ():
        match, _, factor = text.rpartition("=")
        if not match.strip() or not any(map(str.isdigit, factor)):
            raise InputError(f"{option}: should be MATCH=FACTOR, such as label=ui=3 (got {text!r})")
        if found.setdefault(match.strip().casefold(), factor) != factor:
            raise InputError(f"{option}: {match} is given twice")
    return found


def length_of(option: str, text: str) -> timedelta:
    """Parse a duration. A number with no unit is seconds."""
    try:
        return duration(text, bare="s")
    except ValueError as error:
        raise InputError(f"{option}: {error} (got {text!r})") from None


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path | None] = ()) -> None:
    """Refuse an output path that cannot be written, or that is an input or the ledger.

    Call it before the work, so that a typing mistake neither wastes the work nor destroys a file.
    """
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken or path.resolve().name.startswith(LEDGER):
            raise InputError(f"{path} is also read or written by worthwhile; give another name")
        if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"cannot write a file at {path}")
        taken.add(path.resolve())


def settings_from(
    *,
    budget: Budget = None,
    slots: Slots = None,
    capacity: Capacity = None,
    max_per_task: MaxPerTask = None,
    keep: Keep = None,
    assume: Assume = None,
    prices: Prices = None,
    model_price: ModelPrice = None,
    max_quota: MaxQuota = None,
    max_unreviewed: MaxUnreviewed = None,
    write_back: WriteBack = None,
    hold_label: HoldLabel = None,
    allow_label: AllowLabel = None,
    prefer: Prefer = None,
    never: Never = None,
    timezone: Timezone = None,
    lease: Lease = None,
) -> dict[str, Any]:
    """Return the settings whose flags were given."""
    limits: dict[str, list[str]] = {}
    for name, spec in _pairs("--budget", budget, None):
        limits.setdefault(name, []).append(spec)
    settings = {
        "budget": limits,
        "capacity": named("--capacity", capacity) | ({"slots": str(slots)} if slots else {}),
        "assume": named("--assume", assume),
        "prices": named("--price", prices),
        "model_prices": named("--model-price", model_price, bare=ANY_MODEL),
        "max_quota": named("--max-quota", max_quota, bare=EVERY_WINDOW),
        "max_per_task": named("--max-per-task", max_per_task, bare="usd"),
        "keep": named("--keep", keep, bare="usd"),
        "max_unreviewed": max_unreviewed,
        "write_back": _write_back(write_back),
        "held_labels": _held_labels(hold_label or [], allow_label or []),
        "prefer": factors("--prefer", prefer),
        "never": never or None,
        "timezone": timezone,
        "lease": lease,
    }
    return {name: value for name, value in settings.items() if value not in (None, {})}


def _write_back(texts: Sequence[str] | None) -> list[str] | None:
    words = {word.strip().lower() for text in texts or () for word in text.split(",")}
    return sorted(words - {"none"}) if words else None


def _held_labels(held: list[str], allowed: list[str]) -> dict[str, bool]:
    if both := set(map(str.lower, held)) & set(map(str.lower, allowed)):
        raise InputError(f"--allow-label: {min(both)} is also given to --hold-label")
    return dict.fromkeys(held, True) | dict.fromkeys(allowed, False)


@contextmanager
def journal_at(
    home: Home, settings: Mapping[str, Any], *, scratch: bool = False, create: bool = False
) -> Iterator[Journal]:
    """Open a home's journal. A mind other than the main one must exist, unless `create` is set."""
    if home.mind != MAIN and not create:
        require_mind(home)
    journal = open_journal(home, settings, scratch=scratch)
    with closing(journal):
        yield journal


def engine_at(home: Home) -> "Engine":
    """Open the engine of a mind that must already exist."""
    # Imported late, so that commands such as `status` do not load the code that decides.
    from worthwhile.engine import Engine

    require_mind(home)
    return Engine.open(home)
