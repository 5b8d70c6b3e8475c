"""Tests that need a program which a machine may not have."""

import os

import pytest


def missing(reason):
    """Skip the test, or fail it where everything is meant to be installed."""
    if os.environ.get("WORTHWHILE_TEST_REQUIRE_ALL") == "1":
        pytest.fail(f"{reason}, and WORTHWHILE_TEST_REQUIRE_ALL=1 allows no skip", pytrace=False)
    pytest.skip(reason)
