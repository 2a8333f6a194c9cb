"""A well from another game may be taller than any window. We show the part where the play is."""

from dataclasses import replace
from functools import lru_cache

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.rules.league import LEAGUE

_HIGHEST_STACK = 14


def floor_in_view(game: Game) -> int:
    spare = game.rules.visible_height - LEAGUE.visible_height
    return max(0, min(spare, len(game.board.rows) - _HIGHEST_STACK))


def in_view(game: Game) -> Game:
    """Cut a tall well down to the top of its stack, or to a piece below that, for showing only."""
    if game.rules.visible_height <= LEAGUE.visible_height:
        return game
    floor = min(floor_in_view(game), game.piece.bottom) if game.piece else floor_in_view(game)

    def cut(board: Board) -> Board:
        return Board(board.width, board.height, board.rows[floor:])

    piece, lock = game.piece and game.piece.moved(0, -floor), game.last_lock
    if lock:
        lock = replace(lock, piece=lock.piece.moved(0, -floor), board=cut(lock.board), dropped=0)
    board = cut(game.board)
    return replace(game, rules=_lowered(game.rules), board=board, piece=piece, last_lock=lock)


@lru_cache(maxsize=4)
def _lowered(rules: RuleSet) -> RuleSet:
    return replace(rules, visible_height=LEAGUE.visible_height)
