"""Cropping an imported game's very tall well to the rows where the play is."""

from dataclasses import replace
from functools import lru_cache

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.league import LEAGUE

_HIGHEST_STACK = 14


def floor_in_view(game: Game) -> int:
    """Return the lowest row to show, so that the top of the stack is in view."""
    spare = game.rules.visible_height - LEAGUE.visible_height
    return max(0, min(spare, len(game.board.rows) - _HIGHEST_STACK))


def in_view(game: Game) -> Game:
    """Cut a tall well down to the top of its stack, or to a piece below that, for showing only."""
    if game.rules.visible_height <= LEAGUE.visible_height:
        return game
    floor = floor_in_view(game)
    piece = game.piece
    if piece:
        floor = min(floor, piece.bottom)
        piece = piece.moved(0, -floor)
    lock = game.last_lock
    if lock:
        board = _cut_below(lock.board, floor)
        lock = replace(lock, piece=lock.piece.moved(0, -floor), board=board, dropped=0)
    board = _cut_below(game.board, floor)
    return replace(game, rules=_with_low_well(game.rules), board=board, piece=piece, last_lock=lock)


def _cut_below(board: Board, floor: int) -> Board:
    return Board(board.width, board.height, board.rows[floor:])


@lru_cache(maxsize=4)
def _with_low_well(rules: RuleSet) -> RuleSet:
    return replace(rules, visible_height=LEAGUE.visible_height)
