"""What to do with the piece in play: go for a perfect clear, or else play as the bot would."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.bot.hint import find_best_move
from tetris_tui.bot.levels import STRONGEST
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.search.analysis import analyse
from tetris_tui.search.placements import GuidedMove, Placement, guide_through, legal_placements
from tetris_tui.search.progress import Search
from tetris_tui.search.weights import CONSOLE
from tetris_tui.training.perfect_clears import find_clear_in_sight


class Advice(NamedTuple):
    """The move to show a player who asks for a hint."""

    step: GuidedMove
    clears_in: int = 0
    """The pieces to a perfect clear, if there is one in sight."""


def advise_move(
    game: Game, wanted: frozenset[Cell], solution: Sequence[Placement] = ()
) -> Search[Advice | None]:
    """Advise the way to the `wanted` cells, or else the rest of a solution, if either is open."""
    if game.rules.pad:
        return _advise_on_a_console(game, wanted)
    matching = [placement for placement in legal_placements(game) if placement.cells == wanted]
    if steps := guide_through(game, matching[:1]):
        return Advice(steps[0])
    if (steps := guide_through(game, solution)) and _clears_the_board(game, steps):
        return Advice(steps[0], len(steps))
    if steps := (yield from find_clear_in_sight(game)):
        return Advice(steps[0], len(steps))
    found = find_best_move(game)
    return Advice(GuidedMove(found.piece, found.actions)) if found else None


def _advise_on_a_console(game: Game, wanted: frozenset[Cell]) -> Advice | None:
    """Advise a placement that DAS reaches. It has no keys, since the piece falls meanwhile."""
    moves = [line.move for line in analyse(game, CONSOLE, STRONGEST.budget)]
    moves = [move for move in moves if move.cells == wanted] or moves
    return Advice(GuidedMove(moves[0].piece, ())) if moves else None


def _clears_the_board(game: Game, steps: Sequence[GuidedMove]) -> bool:
    board = game.board
    for step in steps:
        board = board.with_piece(step.piece).collapsed()
    return not board.rows
