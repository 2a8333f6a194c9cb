"""Counting in words. It is in this package because the modes describe themselves with it."""


def plural(count: int, noun: str) -> str:
    """Write a count with its noun, as in "1 line" or "2 lines"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
