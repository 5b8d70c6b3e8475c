"""Choosing the best work that fits. Pure: a snapshot goes in, a choice comes out."""
