"""What to do with the piece in play: go for a perfect clear, or else play as the bot would."""

from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.bot.hint import hint
from tetris_tui.engine.game import Game
from tetris_tui.engine.piece import Cell
from tetris_tui.search.beam import choices
from tetris_tui.search.bitboard import grid_of
from tetris_tui.search.progress import Search
from tetris_tui.search.solver.guidance import GuidedMove, steps_of
from tetris_tui.search.solver.target import Placed
from tetris_tui.training.perfect_clears import in_sight


class Advice(NamedTuple):
    step: GuidedMove
    clears_in: int = 0
    """The pieces to a perfect clear, if there is one in sight."""


def advice(
    game: Game, wanted: frozenset[Cell], solution: Sequence[Placed] = ()
) -> Search[Advice | None]:
    """Advise the way to the `wanted` cells, or else the rest of a solution, if either is open."""
    grid = grid_of(game.rules)
    placements = (Placed(it.kind, *it.placement) for it in choices(game))
    there = [it for it in placements if grid.piece(it.kind, it.cells).cells == wanted]
    if steps := steps_of(game, there[:1]):
        return Advice(steps[0])
    if (steps := steps_of(game, solution)) and _clears_the_board(game, steps):
        return Advice(steps[0], len(steps))
    if steps := (yield from in_sight(game)):
        return Advice(steps[0], len(steps))
    found = hint(game)
    return Advice(GuidedMove(found.piece, found.actions)) if found else None


def _clears_the_board(game: Game, steps: Sequence[GuidedMove]) -> bool:
    board = game.board
    for step in steps:
        board = board.with_piece(step.piece).collapsed()
    return not board.rows
