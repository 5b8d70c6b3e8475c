"""Whether a mind may be given work."""

from typing import Literal

from worthwhile.core.events import Fact

MindStatus = Literal["active", "disabled", "archived"]


class StatusChanged(Fact):
    TYPE = "mind_status_changed"
    STIMULUS = True

    status: MindStatus
    before: str
    reason: str | None
