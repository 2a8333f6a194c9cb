"""Counting in words. It is this low because the modes describe themselves with it."""


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
