"""Editing a personality and showing its versions, shared by `mind` and `template`."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from worthwhile.adapters.personalities import as_yaml
from worthwhile.adapters.tables.json_rows import json_value
from worthwhile.cli.common import options, output
from worthwhile.cli.common.groups import OptionGroup
from worthwhile.cli.common.options import valued
from worthwhile.core.errors import InputError
from worthwhile.core.model import located
from worthwhile.core.times import show_moment
from worthwhile.engine import Editor
from worthwhile.persona.changes import Change

File = Annotated[Path, typer.Argument(metavar="FILE", help="A personality in YAML or JSON.")]
Fields = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="FIELD=VALUE", help='Such as traits.curiosity=0.8, or values=["a","b"].'
    ),
]
Unset = Annotated[
    options.Many, options.repeated("--unset", "FIELD", "Remove a field, or reset it.")
]
Base = Annotated[
    int | None,
    typer.Option(
        min=0, metavar="N", help="The version that you began from, to merge with later ones."
    ),
]
Overwrite = Annotated[
    options.Many,
    options.repeated("--overwrite", "FIELD", "With --base, use yours if others changed it too."),
]
Note = Annotated[str | None, valued("TEXT", "A note to keep in the ledger.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Show the change, and save nothing.")]
Number = Annotated[int, typer.Argument(min=0, metavar="VERSION", help="A number from `history`.")]
Later = Annotated[
    int | None,
    typer.Argument(
        min=0, metavar="LATER", help="The version to compare with. Default: the latest."
    ),
]
Which = Annotated[
    int | None,
    typer.Option(
        "--version", min=0, metavar="N", help="The version to print. Default: the latest."
    ),
]


def fields_from(pairs: Sequence[str] | None, unset: Sequence[str] | None) -> dict[str, Any]:
    fields: dict[str, Any] = dict.fromkeys(unset or ())
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals or name in fields:
            raise InputError(f"should be FIELD=VALUE, once for each field (got {pair!r})")
        with located(name):
            fields[name] = json_value(value) if value.startswith(("[", "{")) else value
    return fields


@dataclass(frozen=True)
class _Edit:
    fields: Fields = None
    unset: Unset = None
    base: Base = None
    overwrite: Overwrite = None
    note: Note = None
    dry_run: DryRun = False


Edit = Annotated[_Edit, OptionGroup(_Edit)]


def edit(editor: Editor, wanted: Edit, as_json: bool) -> None:
    fields, base = fields_from(wanted.fields, wanted.unset), wanted.base
    overwrite = wanted.overwrite or ()
    if not fields:
        raise InputError("name a change, such as traits.curiosity=0.8")
    if not wanted.dry_run:
        with saving(editor, as_json):
            editor.edit(fields, base=base, note=wanted.note, overwrite=overwrite)
    elif as_json:
        output.print_json(editor.preview(fields, base=base, overwrite=overwrite))
    else:
        preview = editor.preview(fields, base=base, overwrite=overwrite)
        changes(preview.changes, False)
        output.say("\n".join(f"\n{text}" for text in (preview.brief, preview.prompt) if text))


@contextmanager
def saving(editor: Editor, as_json: bool) -> Iterator[None]:
    """Print the version and the changes that the `with` block saved."""
    before = editor.version().number
    yield
    version = editor.version()
    new = version.number != before
    if as_json:
        output.print_json({"version": version.number, "changes": version.changes if new else ()})
    elif new:
        output.say(f"Saved version {version.number}.")
        _print_changes(version.changes)
    else:
        output.say(f"Nothing changed. It is still version {version.number}.")


def changes(found: Sequence[Change], as_json: bool) -> None:
    if as_json:
        output.print_json({"changes": found})
    elif found:
        _print_changes(found)
    else:
        output.say("No difference.")


def _print_changes(found: Sequence[Change]) -> None:
    for change in found:
        if change.before is None or change.after is None:
            output.say(f"  {change.field}: {'removed' if change.after is None else _added(change)}")
        else:
            output.say(f"  {change.field}: {_shown(change.before)} -> {_shown(change.after)}")


def _added(change: Change) -> str:
    value = change.after
    if isinstance(value, dict):
        value = next(
            (value[key] for key in ("description", "text", "title") if key in value), value
        )
    return f"added {_shown(value)}"


def _shown(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def history(editor: Editor, as_json: bool) -> None:
    versions = editor.history()
    if as_json:
        shown = ("number", "at", "cause", "note", "changes")
        output.print_json({"versions": [{k: getattr(v, k) for k in shown} for v in versions]})
        return
    rows = [
        (
            str(each.number),
            show_moment(each.at, None) if each.at else "",
            f"{each.cause} ({each.note})" if each.note else each.cause or "",
            ", ".join(change.field for change in each.changes),
        )
        for each in versions
    ]
    output.table(("Version", "Saved", "By", "Fields"), rows)


def export(editor: Editor, number: int | None, as_json: bool) -> None:
    if as_json:
        output.print_json(editor.export(number))
    else:
        output.say(as_yaml(editor.export(number)).rstrip("\n"))
