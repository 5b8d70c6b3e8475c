"""A result, for people to read."""
