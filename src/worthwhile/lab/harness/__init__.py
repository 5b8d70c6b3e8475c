"""Runs any suite against any subject, and scores it."""
