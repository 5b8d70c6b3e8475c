"""Scores over the versions of a subject, from saved benchmark results."""
