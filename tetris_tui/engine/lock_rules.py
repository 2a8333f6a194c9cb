"""The part of a rule set that says when a piece locks, and what it knows of the piece."""

from dataclasses import dataclass, replace
from typing import ClassVar

from tetris_tui.engine.board import Board
from tetris_tui.engine.piece import Piece
from tetris_tui.engine.turning import Turn


@dataclass(frozen=True, slots=True)
class FallState:
    """The history of the piece in play, as far as the rules care. Times are beats."""

    since: int = 0
    """When the wait for the next row, or for the lock, began."""
    not_before: int = 0
    """When the piece stops hanging or, between pieces, when the next one comes."""
    lowest: int = 0
    landed: bool = False
    resets: int = 0
    turn: Turn | None = None
    """The last movement, if it was a turn."""
    soft_rows: int = 0


@dataclass(frozen=True, slots=True)
class Locking:
    """The piece locks when a step down fails, whether gravity or a soft drop takes it."""

    on_contact: ClassVar[bool] = False
    soft_drop_locks: ClassVar[bool] = True

    def steered(
        self, fall: FallState, board: Board, old: Piece, new: Piece, turn: Turn | None, beat: int
    ) -> FallState:
        """The history after a shift or a turn."""
        return replace(fall, turn=turn, soft_rows=fall.soft_rows if turn else 0)

    def due(self, fall: FallState, board: Board, piece: Piece) -> int | None:
        """The beat at which the piece locks, if that is not left to gravity."""
        return None


@dataclass(frozen=True, slots=True)
class OnContact(Locking):
    """The piece also locks on the very step that brings it to rest."""

    on_contact = True


@dataclass(frozen=True, slots=True)
class AfterDelay(Locking):
    """A resting piece waits. A shift or a turn starts the wait again, so many times a row."""

    delay: int
    resets: int
    counts_every_step: bool = False
    """Whether moves in the air use up resets too, and a slide one for each column."""

    soft_drop_locks = False

    def steered(
        self, fall: FallState, board: Board, old: Piece, new: Piece, turn: Turn | None, beat: int
    ) -> FallState:
        was_resting, rests = not board.fits(old, 0, -1), not board.fits(new, 0, -1)
        has_landed = fall.landed or was_resting
        steps = max(1, abs(new.x - old.x) * (not turn)) if self.counts_every_step else has_landed
        return replace(
            fall,
            since=beat if was_resting or rests else fall.since,
            lowest=min(fall.lowest, new.bottom),
            landed=has_landed or rests,
            resets=fall.resets + steps,
            turn=turn,
        )

    def due(self, fall: FallState, board: Board, piece: Piece) -> int | None:
        if board.fits(piece, 0, -1):
            return None
        return fall.since + (self.delay if fall.resets < self.resets else 0)
