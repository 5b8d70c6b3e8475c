"""Comparing variants on the same cases, and keeping the record of what was concluded."""
