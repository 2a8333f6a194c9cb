"""TETR.IO's random numbers, and the bags and holes that it draws with them."""

from collections.abc import Iterator
from dataclasses import dataclass

_MODULUS = 2_147_483_647
_MULTIPLIER = 16_807


@dataclass(slots=True)
class Lehmer:
    """Park and Miller's generator."""

    state: int

    @classmethod
    def seeded(cls, seed: int) -> "Lehmer":
        rest = seed % _MODULUS if seed > 0 else -(-seed % _MODULUS)  # as JavaScript divides
        return cls(rest if rest > 0 else rest + _MODULUS - 1)

    def below(self, bound: int) -> int:
        self.skip(1)
        return max(0, int((self.state - 1) / (_MODULUS - 1) * bound))

    def skip(self, draws: int) -> None:
        self.state = self.state * pow(_MULTIPLIER, draws, _MODULUS) % _MODULUS


def bags(seed: int, *, avoids_szo: bool) -> Iterator[str]:
    rng = Lehmer.seeded(seed)
    while True:
        bag = list("ZLOSIJT")
        for place in range(6, 0, -1):
            other = rng.below(place + 1)
            bag[place], bag[other] = bag[other], bag[place]
        while avoids_szo and bag[0] in "SZO":
            bag.append(bag.pop(0))
        avoids_szo = False
        yield "".join(bag)


@dataclass(slots=True)
class Holes:
    """Version 19's. A hole depends on how much garbage has risen or been cancelled before it."""

    rng: Lehmer
    column: int | None = None

    def copy(self) -> "Holes":
        return Holes(Lehmer(self.rng.state), self.column)

    def rise(self, rows: int) -> int:
        if self.column is None:
            self.column, rows = self.rng.below(10), rows - 1
        self.rng.skip(rows)
        return self.column

    def end_packet(self) -> None:
        self.rng.skip(1)
        self.column = self.rng.below(10)
