"""Tetris as values: an immutable `Game` and a pure `reduce`. Textual is not imported."""

from tetris_tui.engine.actions import Action, Attack, Handling
from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game, Outcome
from tetris_tui.engine.piece import Facing, Piece
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.rules.setup import new_game

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Attack",
    "Board",
    "Facing",
    "Game",
    "Handling",
    "Outcome",
    "Piece",
    "new_game",
    "next_due",
    "reduce",
]
