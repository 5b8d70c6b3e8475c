"""Options that several commands share, and opening the home that they name."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperCommand

from worthwhile.core.errors import InputError
from worthwhile.engine.home import MAIN, home_of, open_journal, require_mind
from worthwhile.engine.home import Home as Home
from worthwhile.engine.journal import Journal

if TYPE_CHECKING:
    from worthwhile.engine.engine import Engine

DEFAULT_HOME = Home(Path(".worthwhile"))


def repeated(name: str, metavar: str, help: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"{help} Repeatable.", show_default=False)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
_Place = Annotated[
    str,
    typer.Option(
        "--home", envvar="WORTHWHILE_HOME", metavar="HOME", help="A folder, or postgresql://..."
    ),
]
_Mind = Annotated[
    str, typer.Option("--mind", envvar="WORTHWHILE_MIND", metavar="SLUG", help="Whose ledger.")
]
Many = list[str] | None
Budget = Annotated[
    Many,
    repeated("--budget", "NAME=SPEC", "usd=20, usd=20/day, tokens=2000000/5h or usd=unlimited."),
]
Slots = Annotated[int | None, typer.Option(min=1, metavar="N", help="Tasks that run at once.")]
Capacity = Annotated[Many, repeated("--capacity", "NAME=N", "Other capacity, such as strong=1.")]
Assume = Annotated[
    Many, repeated("--assume", "NAME=N", "Replace a guess: usd, value, success, minutes, p0 to p4.")
]
Prices = Annotated[Many, repeated("--price", "NAME=USD", "What one unit of a resource costs.")]
MaxPerTask = Annotated[
    Many, repeated("--max-per-task", "NAME=N", "The most that one task may spend, over all tries.")
]
Timezone = Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Asia/Tokyo.")]
Lease = Annotated[
    str | None, typer.Option(metavar="TIME", help="How long a grant lasts without a report.")
]
Cost = Annotated[Many, repeated("--cost", "NAME=N", "A total, such as usd=0.42.")]
Only = Annotated[Many, repeated("--only", "MATCH", "Only tasks with this label, type or project.")]
Skip = Annotated[Many, repeated("--skip", "MATCH", "No task with this label, type or project.")]


class TakesCommand(TyperCommand):
    """Keeps what follows `--` apart from the other arguments. `command_of` returns it."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        cut = args.index("--") if "--" in args else len(args)
        ctx.meta["command"] = tuple(args[cut + 1 :])
        ctx.allow_extra_args = True
        if extra := super().parse_args(ctx, args[:cut]):
            raise InputError(f"unexpected argument {extra[0]}; a command goes after --")
        return []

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
    """`bare` is the name for a value that is given alone."""
    values: dict[str, str] = {}
    for name, value in _pairs(option, texts, bare):
        if values.setdefault(name, value) != value:
            raise InputError(f"{option}: {name} is given twice")
    return values


def settings_from(
    *,
    budget: Many = None,
    slots: int | None = None,
    capacity: Many = None,
    assume: Many = None,
    prices: Many = None,
    max_per_task: Many = None,
    timezone: str | None = None,
    lease: str | None = None,
) -> dict[str, Any]:
    """Only the settings that were given."""
    limits: dict[str, list[str]] = {}
    for name, spec in _pairs("--budget", budget, None):
        limits.setdefault(name, []).append(spec)
    settings = {
        "budget": limits,
        "capacity": named("--capacity", capacity) | ({"slots": str(slots)} if slots else {}),
        "assume": named("--assume", assume),
        "prices": named("--price", prices),
        "max_per_task": named("--max-per-task", max_per_task, bare="usd"),
        "timezone": timezone,
        "lease": lease,
    }
    return {name: value for name, value in settings.items() if value not in (None, {})}


def with_home(command: Callable[..., Any]) -> Callable[..., Any]:
    """Turn a command's `home: Home` into the two options, --home and --mind."""
    signature = inspect.signature(command, eval_str=True)
    parameters = dict(signature.parameters)
    if "home" not in parameters or parameters.pop("home").annotation is not Home:
        return command

    @wraps(command)
    def located(*, _place: str, _mind: str, **others: Any) -> Any:
        return command(home=home_of(_place, _mind), **others)

    kind = inspect.Parameter.KEYWORD_ONLY
    signature = signature.replace(
        parameters=[
            *parameters.values(),
            inspect.Parameter("_place", kind, default=str(DEFAULT_HOME), annotation=_Place),
            inspect.Parameter("_mind", kind, default=MAIN, annotation=_Mind),
        ]
    )
    vars(located)["__signature__"] = signature
    located.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
    return located


def existing_ledger(home: Home) -> None:
    require_mind(home)


@contextmanager
def journal_at(
    home: Home, settings: Mapping[str, Any], *, scratch: bool = False, create: bool = False
) -> Iterator[Journal]:
    """A mind other than the main one must exist, unless the command is one that may `create` it."""
    if home.mind != MAIN and not create:
        require_mind(home)
    journal = open_journal(home, settings, scratch=scratch)
    with closing(journal):
        yield journal


def engine_at(home: Home) -> "Engine":
    """For commands that would have nothing to work on in a new home."""
    from worthwhile.engine.engine import Engine

    require_mind(home)
    return Engine.open(home)
