"""`engine.mind`."""

from worthwhile.engine.journal import Journal


class Mind:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
