"""TETR.IO's random numbers, and the bags and holes that it draws with them."""

from collections.abc import Iterator
from dataclasses import dataclass

_MODULUS = 2_147_483_647
_MULTIPLIER = 16_807
_COLUMNS = 10


@dataclass(slots=True)
class Lehmer:
    """Park and Miller's "minimal standard" random generator."""

    state: int

    @classmethod
    def seeded(cls, seed: int) -> "Lehmer":
        rest = seed % _MODULUS if seed > 0 else -(-seed % _MODULUS)  # as JavaScript divides
        return cls(rest if rest > 0 else rest + _MODULUS - 1)

    def below(self, bound: int) -> int:
        """Draw a number from 0 to `bound` - 1."""
        self.skip(1)
        return max(0, int((self.state - 1) / (_MODULUS - 1) * bound))

    def skip(self, draws: int) -> None:
        self.state = self.state * pow(_MULTIPLIER, draws, _MODULUS) % _MODULUS


def bags(seed: int, *, avoids_szo: bool) -> Iterator[str]:
    """Deal bags without end. With `avoids_szo`, the first piece is never an S, a Z or an O."""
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
    """The source of the holes in garbage whose events name none.

    A hole depends on how much garbage has risen or been cancelled before it.
    """

    rng: Lehmer
    column: int | None = None

    def copy(self) -> "Holes":
        return Holes(Lehmer(self.rng.state), self.column)

    def rise(self, rows: int) -> int:
        """Make the draws for this many rising rows of one packet, and return their hole."""
        if self.column is None:
            self.column = self.rng.below(_COLUMNS)
            rows -= 1
        self.rng.skip(rows)
        return self.column

    def end_packet(self) -> None:
        """Draw the hole for the next packet."""
        self.rng.skip(1)
        self.column = self.rng.below(_COLUMNS)
