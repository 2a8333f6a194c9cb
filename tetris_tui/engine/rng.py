"""A random generator that is a value, so that a seed fixes a game on every Python."""

from dataclasses import dataclass

_MASK = 2**64 - 1


@dataclass(frozen=True, slots=True)
class Rng:
    """The SplitMix64 generator (Steele, Lea and Flood, 2014)."""

    state: int

    def below(self, bound: int) -> tuple[int, "Rng"]:
        """Draw a number from 0 to `bound` - 1; also return the generator for the next draw."""
        state = (self.state + 0x9E3779B97F4A7C15) & _MASK
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK
        mixed ^= mixed >> 31
        return (mixed * bound) >> 64, Rng(state)

    @classmethod
    def stream(cls, seed: int, purpose: str) -> "Rng":
        """Start one of a seed's independent streams. Drawing from one does not disturb another."""
        state, _ = cls(seed ^ int.from_bytes(purpose.encode())).below(2**64)
        return cls(state)
