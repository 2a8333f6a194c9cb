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
    """The plainest rule: a piece locks when a step down fails, by gravity or by a soft drop."""

    on_contact: ClassVar[bool] = False
    soft_drop_locks: ClassVar[bool] = True

    def steered(
        self, fall: FallState, board: Board, old: Piece, new: Piece, turn: Turn | None, beat: int
    ) -> FallState:
        """Return the piece's history after a shift or a turn."""
        return replace(fall, turn=turn, soft_rows=fall.soft_rows if turn else 0)

    def due(self, fall: FallState, board: Board, piece: Piece) -> int | None:
        """Return the beat at which the piece locks, or None if that is left to gravity."""
        return None


@dataclass(frozen=True, slots=True)
class OnContact(Locking):
    """A rule by which a piece also locks on the very step that brings it to rest."""

    on_contact = True


@dataclass(frozen=True, slots=True)
class AfterDelay(Locking):
    """The modern rule: a resting piece waits for a lock delay.

    A shift or a turn starts the wait again, up to `resets` times for each new lowest row.
    """

    delay: int
    resets: int
    counts_every_step: bool = False
    """Whether moves in the air use up resets too, and a slide one for each column."""

    soft_drop_locks = False

    def steered(
        self, fall: FallState, board: Board, old: Piece, new: Piece, turn: Turn | None, beat: int
    ) -> FallState:
        was_resting = not board.fits(old, 0, -1)
        rests = not board.fits(new, 0, -1)
        has_landed = fall.landed or was_resting
        if self.counts_every_step:
            steps = 1 if turn else max(1, abs(new.x - old.x))
        else:
            steps = 1 if has_landed else 0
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
