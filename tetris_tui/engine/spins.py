"""The part of a rule set that says which turns are spins."""

from dataclasses import dataclass

from tetris_tui.engine.board import Board
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.engine.turning import Turn

CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
"""The corners, clockwise from the top left. A T with facing f points between f and f + 1."""

_WAYS_OUT = ((-1, 0), (1, 0), (0, 1), (0, -1))
_FIFTH_KICK = 4


@dataclass(frozen=True, slots=True)
class Spins:
    """The rule for spins. With its defaults, no turn is one."""

    by_corners: str = ""
    """The kinds that spin when three of their corners are filled."""
    fifth_kick_facings: tuple[Facing, ...] = tuple(Facing)
    """The facings in which a quarter turn's fifth kick makes such a spin a full one."""
    by_being_stuck: bool = False
    """Whether any other piece that cannot move is a mini."""
    never_by_being_stuck: str = ""
    """The kinds that are left out of that rule."""

    def __call__(self, board: Board, piece: Piece, turn: Turn) -> Spin:
        """Judge a resting piece whose last movement was this turn."""
        corners = [not board.is_free(piece.x + dx, piece.y + dy) for dx, dy in CORNERS]
        is_stuck = self.by_being_stuck and not any(board.fits(piece, *way) for way in _WAYS_OUT)
        return self.classify(piece.kind, piece.facing, turn, corners, is_stuck)

    def classify(
        self, kind: str, facing: Facing, turn: Turn, corners: list[bool], is_stuck: bool
    ) -> Spin:
        """Apply the rule apart from any board, so that the bot can make tables of it."""
        if kind in self.by_corners and sum(corners) >= 3:
            points_inward = corners[facing] and corners[facing.turned(1)]
            used_fifth_kick = turn.kick == _FIFTH_KICK and turn.quarters != 2
            is_full_by_kick = used_fifth_kick and facing in self.fifth_kick_facings
            return Spin.FULL if points_inward or is_full_by_kick else Spin.MINI
        if is_stuck and self.by_being_stuck and kind not in self.never_by_being_stuck:
            return Spin.MINI
        return Spin.NONE
