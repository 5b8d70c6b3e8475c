"""Differences between personalities, field by field, and merging two sets of them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from worthwhile.core.errors import ConflictError, InputError
from worthwhile.core.model import Frozen, suggestion
from worthwhile.persona.personality import Personality
from worthwhile.persona.section import field_name

Tree = dict[str, Any]
"""A personality as plain data, with its goals and fears keyed by id."""
BY_ID = ("goals", "fears")
# The depth of a path's last part: section, id, field, then a keyword, which may contain dots.
DEEPEST = 3


class Change(Frozen):
    field: str
    """A path such as `traits.curiosity` or `goals.green-build.weight`."""
    before: Any
    after: Any


class EditConflictError(ConflictError):
    """Others have changed fields that this edit changes. `theirs` has their values, by path."""

    def __init__(self, message: str, theirs: Mapping[str, Any] | None = None) -> None:
        super().__init__(message)
        self.theirs = dict(theirs or {})


def _tree(personality: Personality) -> Tree:
    tree = personality.model_dump(mode="json", exclude_none=True)
    return tree | {name: {each.pop("id"): each for each in tree[name]} for name in BY_ID}


def _personality(tree: Tree) -> Personality:
    ids = {name: list(tree[name]) for name in BY_ID if isinstance(tree.get(name), dict)}
    listed = {name: [_with_id(*each) for each in tree[name].items()] for name in ids}
    try:
        return Personality.of(tree | listed)
    except InputError as error:
        # Whoever edits a goal knows it by its id, not by its place in the list.
        message = str(error)
        for name, keys in ids.items():
            for number, key in reversed(list(enumerate(keys, start=1))):
                if message.startswith((f"{name}.{number}.", f"{name}.{number}:")):
                    rest = message.removeprefix(f"{name}.{number}")
                    raise InputError(f"{name}.{key}{rest}") from None
        raise


def _with_id(key: str, fields: object) -> object:
    return {"id": key, **fields} if isinstance(fields, dict) else fields


def diff(before: Personality, after: Personality) -> tuple[Change, ...]:
    return tuple(differences(_tree(before), _tree(after)))


def differences(before: Any, after: Any, path: str = "") -> Iterator[Change]:
    if not (isinstance(before, dict) and isinstance(after, dict)):
        if before != after:
            yield Change(field=path, before=before, after=after)
        return
    # Order counts as a change, because goals of equal weight are rendered in list order.
    if path in BY_ID and _reordered(before, after):
        yield Change(field=path, before=list(before), after=list(after))
    for key in before | after:
        yield from differences(before.get(key), after.get(key), f"{path}.{key}".lstrip("."))


def _reordered(before: Tree, after: Tree) -> bool:
    return [key for key in before if key in after] != [key for key in after if key in before]


def edited(personality: Personality, edits: object) -> Personality:
    """Return the personality with `edits` applied.

    They are nested, or keyed by paths, or a whole personality. None removes or resets a field.
    """
    if isinstance(edits, Personality):
        return Personality.of(edits)
    if not isinstance(edits, Mapping):
        raise InputError('changes: should be fields and values, such as {"traits.curiosity": 0.8}')
    tree = _tree(personality)
    _patch(tree, edits, ())
    return _personality(tree)


def _patch(node: Tree, edits: Mapping[Any, Any], path: tuple[str, ...]) -> None:
    for written, value in edits.items():
        first, *rest = str(written).split(".", 1 if len(path) < DEEPEST else 0)
        key = _key(first, path)
        if rest:
            value = {rest[0]: value}
        if value is None:
            if key not in node and key not in ("action", "every", "rewrite", "value"):
                where = ".".join((*path, key))
                raise InputError(f"{where}: there is no such field{suggestion(key, node)}")
            node.pop(key, None)
        elif isinstance(value, Mapping) and len(path) <= DEEPEST:
            if not isinstance(node.get(key), dict):
                node[key] = {}
            _patch(node[key], value, (*path, key))
        else:
            node[key] = value


def _key(written: str, path: tuple[str, ...]) -> str:
    if len(path) == 1 and path[0] in BY_ID:
        return written.strip().lower()
    if len(path) >= DEEPEST:
        return written
    name = field_name(written)
    return "weight" if name == "salience" else name


def imported(personality: Personality, data: object) -> Personality:
    """Return the personality with the sections that `data` names replaced."""
    given = Personality.of(data)
    named = map(field_name, data) if isinstance(data, Mapping) else Personality.model_fields
    sections = {name: getattr(given, name) for name in named if name in Personality.model_fields}
    return personality.model_copy(update=sections)


def merged(
    base: Personality, ours: Personality, theirs: Personality, overwrite: Collection[str] = ()
) -> Personality:
    """Apply both sets of changes to `base`.

    Two different changes to one field are a conflict, unless `overwrite` names it. Then ours wins.
    """
    clashes: dict[str, Any] = {}

    def note(path: str, mine: Any, other: Any) -> Any:
        if path not in overwrite:
            clashes[path] = other
        return mine

    tree = _merge(_tree(base), _tree(ours), _tree(theirs), "", note, ())
    if clashes:
        told = "; ".join(f"{path} has been {fate(other)}" for path, other in clashes.items())
        raise EditConflictError(f"{told} since this edit began; nothing was saved", clashes)
    return _personality(tree)


def fate(value: object) -> str:
    """Say what became of a field whose value is now `value`."""
    if value is None:
        return "removed"
    return "changed" if isinstance(value, dict) else f"changed to {value!r}"


def rebased(
    old: Personality, own: Personality, new: Personality, overrides: Collection[str]
) -> Personality:
    """Return `new` with the changes from `old` to `own` applied, keeping the overridden fields."""
    tree = _merge(_tree(old), _tree(own), _tree(new), "", lambda _, mine, __: mine, overrides)
    return _personality(tree)


def _merge(
    base: Any,
    ours: Any,
    theirs: Any,
    path: str,
    clash: Callable[[str, Any, Any], Any],
    kept: Collection[str],
) -> Any:
    if isinstance(ours, dict) and isinstance(theirs, dict):
        base = base or {}
        keys = ours | theirs if _reordered(base, ours) else theirs | ours
        parts = {
            key: _merge(
                base.get(key),
                ours.get(key),
                theirs.get(key),
                f"{path}.{key}".lstrip("."),
                clash,
                kept,
            )
            for key in keys
        }
        return {key: part for key, part in parts.items() if part is not None}
    if isinstance(ours, list) and isinstance(theirs, list) and base not in (ours, theirs):
        removed = [each for each in base or () if each not in ours or each not in theirs]
        return [each for each in dict.fromkeys(theirs + ours) if each not in removed]
    if ours == base:
        return ours if path in kept and not isinstance(ours, list) else theirs
    return ours if theirs in (base, ours) else clash(path, ours, theirs)
