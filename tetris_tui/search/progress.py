"""Long work as a generator, so that it can show its progress and be dropped."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Search = Generator[float, None, T]
"""Work that pauses now and then to yield the share that is done, and returns its answer."""


class Progress(NamedTuple):
    """A report from a search that is still running."""

    share: float
    """How much of it is done, from 0 to 1."""


def finish(search: Search[T]) -> T:
    """Run a search to its end, and return its answer."""
    while True:
        try:
            next(search)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
