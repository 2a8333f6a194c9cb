"""How much simulation a file may ask of `--verify`, which depends on its size."""

from tetris_tui.engine.game import Game

# What each thing costs to simulate, in units of about five microseconds: another game's frame and
# key, our own engine's move and tick, and a piece that locks.
FRAME = 1
KEY = 3
MOVE = 4
TICK = 8
_PIECE = 30
_WAITING_ATTACKS_PER_UNIT = 2

_UNITS_PER_BYTE = 32
_SMALL_FILE_BYTES = 10_240


class WorkLimit:
    """A count of the work that is left, shared by all the rounds and players of one file.

    Work is counted rather than timed, so that a file gets the same answer on every machine.
    """

    def __init__(self, file_size: float = float("inf")) -> None:
        self._left = _UNITS_PER_BYTE * max(file_size, _SMALL_FILE_BYTES)

    def spend(self, units: int) -> None:
        """Count some work, and raise `ValueError` if it passes the limit."""
        self._left -= units
        if self._left < 0:
            raise ValueError(
                "the replay is too long to verify: it holds far more play than a real game of "
                "its size (if it is zipped, unzip it first)"
            )

    def spend_on_piece(self, game: Game) -> None:
        """Count a lock, which goes through all the garbage that waits."""
        self.spend(_PIECE + len(game.incoming) // _WAITING_ATTACKS_PER_UNIT)
