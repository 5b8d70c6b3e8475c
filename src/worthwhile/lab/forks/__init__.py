"""Copies of a mind, and what they would have done. Nothing here writes to an original."""
