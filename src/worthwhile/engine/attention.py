"""`engine.attention`."""

from worthwhile.engine.journal import Journal


class Attention:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
