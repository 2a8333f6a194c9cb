"""The seeds that a server deals ahead of time, so that a ranked game starts with no wait."""

from collections import deque
from collections.abc import Iterable


class SeedHand:
    """The latest seeds that have been dealt. One that is used keeps its place, so all age alike."""

    def __init__(self, size: int) -> None:
        self._seeds: deque[int | None] = deque(maxlen=size)

    @property
    def unused(self) -> list[int]:
        """The seeds that can still begin a game, the newest last."""
        return [seed for seed in self._seeds if seed is not None]

    def add(self, seeds: Iterable[int]) -> None:
        self._seeds.extend(seeds)

    def use(self, seed: int) -> None:
        self._seeds[self._seeds.index(seed)] = None
