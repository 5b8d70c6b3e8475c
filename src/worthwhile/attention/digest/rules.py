"""The named patterns of `data/digest.yaml`, and the owner's own phrases."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from worthwhile.attention.settings import Additions
from worthwhile.attention.text import any_of, plain


class Rules:
    """Each entry of the file's `phrases` and `patterns` is an attribute, compiled on first use."""

    def __init__(self, data: Mapping[str, Any], added: Additions) -> None:
        self._phrases, self._patterns = data["phrases"], data["patterns"]
        self.parts = {name: text.replace("\n", "") for name, text in data["parts"].items()}
        self.alarming, self.harmless = _literal(added.alarming), _literal(added.harmless)

    def __getattr__(self, name: str) -> re.Pattern[str]:
        if name in self._phrases:
            pattern = any_of(self._filled(self._phrases[name]))
        elif name in self._patterns:
            pattern = re.compile(self._filled(self._patterns[name]).replace("\n", ""))
        else:
            raise AttributeError(name)
        setattr(self, name, pattern)
        return pattern

    def _filled(self, text: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda found: self.parts[found[1]], text)


def _literal(phrases: Iterable[str]) -> re.Pattern[str]:
    """Return a pattern for any of these phrases as whole words. With none, it matches nothing."""
    choices = "|".join(re.escape(" ".join(plain(each).lower().split())) for each in phrases)
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)")
