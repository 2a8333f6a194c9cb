"""The small, plain values that pass between the players of a match. Nothing else does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.formats.replay import Track
from tetris_tui.rules.setup import Setup


@dataclass(frozen=True, slots=True)
class Frame:
    """A well, as an opponent sees it."""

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


@dataclass(frozen=True, slots=True)
class RoundStart:
    setup: Setup
    seat: int
    names: tuple[str, ...]
    wins: tuple[int, ...]
    so_far: Track | None = None
    """The player's side of a round that is being continued."""


@dataclass(frozen=True, slots=True)
class Running:
    """The one human of a match against bots has stopped or started the clock."""

    is_running: bool


@dataclass(frozen=True, slots=True)
class RoundOver:
    winner: int
    wins: tuple[int, ...]
    tracks: tuple[Track | None, ...]
    is_last: bool


@dataclass(frozen=True, slots=True)
class Aborted:
    reason: str


Ruling = Literal[Action.WIN, Action.RESIGN]
ToSeat = RoundStart | Running | Attack | Frame | Ruling | RoundOver | Aborted
FromSeat = Running | Attack | Frame | Track | Aborted
"""A `Track` is sent when the player's game has ended."""


def news(seat: int, before: Game, after: Game) -> Iterator[Attack | Frame]:
    """What the others need to hear of one step."""
    if after.tally.sent > before.tally.sent:
        yield Attack(after.tally.sent - before.tally.sent)
    seen = (after.piece, after.board, after.incoming)
    if seen != (before.piece, before.board, before.incoming):
        yield Frame.of(seat, after)
