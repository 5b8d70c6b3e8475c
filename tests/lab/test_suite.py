"""The motivation suite as a whole."""

from worthwhile.lab.harness.digest import edition
from worthwhile.lab.motivation.suite import SUITE


def test_the_suite_is_frozen():
    """Cases change only to correct an error. Raise the version with the digest when they do."""
    ours = edition(SUITE)
    assert (ours.version, ours.digest) == (1, "98507d8cb42df5ca")
