"""Benchmarks: seeded cases, the subjects that sit them, and their scores."""
