"""Exact answers, worked out apart from the engine: nothing here imports more than `core`."""
