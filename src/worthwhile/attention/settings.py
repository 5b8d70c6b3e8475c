"""The `[attention]` section of the settings."""

from worthwhile.core.model import Frozen


class AttentionSettings(Frozen):
    pass
