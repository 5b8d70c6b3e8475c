"""Drives: from real data to needs, from needs to proposed goals, and the guards on those."""
