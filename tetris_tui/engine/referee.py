"""A round between any number of separate games: who is alive, and whom an attack hits."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tetris_tui.engine.rng import Rng

TEAMS = ("A", "B")


def are_allies(teams: Sequence[str], player: int, other: int) -> bool:
    """Tell whether two players win together. With no teams, a player's only ally is themself."""
    return teams[player] == teams[other] if teams else player == other


@dataclass(frozen=True, slots=True)
class Referee:
    """The players who are still alive in a round, and the chance by which attacks are aimed."""

    alive: tuple[int, ...]
    rng: Rng
    teams: tuple[str, ...] = ()
    """Each player's team, or nothing if everyone plays for themself."""

    @classmethod
    def of(cls, players: int, seed: int, teams: tuple[str, ...] = ()) -> "Referee":
        return cls(tuple(range(players)), Rng.stream(seed, "targets"), teams)

    @property
    def winner(self) -> int | None:
        """The first player alive, once they have no opponent left."""
        first = self.alive[0]
        return None if self._opponents_of(first) else first

    def aim(self, sender: int) -> tuple[int | None, "Referee"]:
        """Draw the living opponent whom an attack hits, if any. Also return the next referee."""
        opponents = self._opponents_of(sender)
        if not opponents:
            return None, self
        index, rng = self.rng.below(len(opponents))
        return opponents[index], replace(self, rng=rng)

    def without(self, player: int) -> "Referee":
        """Return the referee after a player's game has ended. The last one alive stays."""
        alive = tuple(other for other in self.alive if other != player)
        return replace(self, alive=alive or self.alive)

    def _opponents_of(self, player: int) -> list[int]:
        return [other for other in self.alive if not are_allies(self.teams, player, other)]
