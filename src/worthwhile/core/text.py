"""Handling text, in the ways that several layers need."""


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def storable(text: str) -> str:
    """Bytes that were not text reach Python as lone surrogates, which cannot be written out."""
    return text.encode(errors="replace").decode()
