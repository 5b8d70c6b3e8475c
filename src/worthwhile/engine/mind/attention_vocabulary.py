"""Loading attention's vocabulary from the files that come with the package."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import yaml

from worthwhile.attention.settings import Additions
from worthwhile.attention.vocabulary import AttentionVocabulary


def vocabulary(added: Additions | None = None) -> AttentionVocabulary:
    """Return the built-in vocabulary, with the owner's additions."""
    return _extended((added or Additions()).model_dump_json())


@lru_cache(maxsize=8)
def _extended(added: str) -> AttentionVocabulary:
    return AttentionVocabulary(built_in(), Additions.model_validate_json(added))


@cache
def built_in() -> dict[str, Any]:
    data: dict[str, Any] = {}
    for file in (files("worthwhile.attention") / "data").iterdir():
        name, _, suffix = file.name.partition(".")
        if suffix == "yaml":
            # The base loader keeps words such as `no` and `off` as text.
            data |= yaml.load(file.read_text("utf-8"), Loader=yaml.CBaseLoader)
        elif suffix == "json":
            data[name] = json.loads(file.read_text("utf-8"))
        elif suffix == "txt":
            lines = file.read_text("utf-8").splitlines()
            data[name] = [line for line in lines if line and not line.startswith("#")]
    return data
