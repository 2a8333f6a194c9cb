"""A well, as an opponent sees it."""

from dataclasses import dataclass

from tetris_tui.engine.game import Game, Outcome


@dataclass(frozen=True, slots=True)
class Frame:
    seat: int
    rows: tuple[str, ...]
    """Floor first, with the piece in play."""
    height: int
    """Of the rubble alone."""
    incoming: int
    is_out: bool

    @classmethod
    def of(cls, seat: int, game: Game) -> "Frame":
        board = game.board.with_piece(game.piece) if game.piece else game.board
        height, is_out = len(game.board.rows), game.outcome is Outcome.TOPPED_OUT
        return cls(seat, board.rows, height, game.incoming_rows, is_out)

    @classmethod
    def vacant(cls, seat: int) -> "Frame":
        return cls(seat, (), 0, 0, is_out=True)
