"""The `[persona]` section of the settings."""

from worthwhile.core.model import Frozen


class PersonaSettings(Frozen):
    pass
