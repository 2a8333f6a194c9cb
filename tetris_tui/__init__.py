"""Tetris as values: an immutable `Game` and a pure `reduce`. Textual is not imported."""

from typing import TYPE_CHECKING

from tetris_tui.engine.actions import Action, Attack, Handling
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.rules.setup import new_game

if TYPE_CHECKING:
    from tetris_tui.bot.ranking import AnalysedMove, analyse

__version__ = "0.1.0"

__all__ = [
    "Action",
    "AnalysedMove",
    "Attack",
    "Board",
    "Facing",
    "Game",
    "Handling",
    "Outcome",
    "Piece",
    "analyse",
    "new_game",
    "next_due",
    "reduce",
]


def __getattr__(name: str) -> object:
    """Import the search only for a program that asks for it, so that starting stays quick."""
    if name in ("AnalysedMove", "analyse"):
        from tetris_tui.bot import ranking

        return getattr(ranking, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
