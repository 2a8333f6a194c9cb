"""Long work as a generator, so that it can show progress and be dropped."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")

Search = Generator[float, None, T]
"""It pauses now and then with the share that is done, and returns its answer."""


class Progress(NamedTuple):
    share: float


def finished(search: Search[T]) -> T:
    while True:
        try:
            next(search)
        except StopIteration as stop:
            answer: T = stop.value
            return answer
