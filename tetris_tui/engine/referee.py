"""A round between any number of separate games: who is alive, and whom an attack hits."""

from dataclasses import dataclass

from tetris_tui.engine.rng import Rng


@dataclass(frozen=True, slots=True)
class Referee:
    """The players who are still alive in a round, and the chance by which attacks are aimed."""

    alive: tuple[int, ...]
    rng: Rng

    @classmethod
    def of(cls, players: int, seed: int) -> "Referee":
        return cls(tuple(range(players)), Rng.stream(seed, "targets"))

    @property
    def winner(self) -> int | None:
        return self.alive[0] if len(self.alive) == 1 else None

    def aim(self, sender: int) -> tuple[int | None, "Referee"]:
        """Draw the living opponent whom an attack hits, if any. Also return the next referee."""
        opponents = [player for player in self.alive if player != sender]
        if not opponents:
            return None, self
        index, rng = self.rng.below(len(opponents))
        return opponents[index], Referee(self.alive, rng)

    def without(self, player: int) -> "Referee":
        """Return the referee after a player has lost. The last one alive stays the winner."""
        alive = tuple(other for other in self.alive if other != player)
        return Referee(alive or self.alive, self.rng)
