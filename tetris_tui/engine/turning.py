"""The part of a rule set that says how a piece turns."""

from dataclasses import dataclass

from tetris_tui.engine.board import Board
from tetris_tui.engine.piece import Piece, Shape


@dataclass(frozen=True, slots=True)
class Turn:
    """A turn that succeeded, in clockwise quarters."""

    quarters: int
    kick: int
    """The index of the offset that fitted."""


@dataclass(frozen=True, slots=True)
class Turning:
    """A rotation system: the shapes in each facing, with their kicks."""

    shapes: tuple[Shape, ...]

    def turned(self, board: Board, piece: Piece, quarters: int) -> tuple[Piece, Turn] | None:
        """Return the piece after the first kick that fits, and the turn; or None if none fits."""
        turned = piece.turned(quarters)
        for kick, (dx, dy) in enumerate(piece.shape.kicks[piece.facing][turned.facing]):
            if board.fits(turned, dx, dy):
                return turned.moved(dx, dy), Turn(quarters, kick)
        return None
