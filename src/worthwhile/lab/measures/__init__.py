"""Figures that are read off a mind's record. Each counts events, and says nothing of experience."""
