"""Reaching a goal within a few pieces: judging a line, and trying every line that there is."""

from collections.abc import Iterable
from typing import NamedTuple

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.core.accelerator import make_goal_search
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, SPINS, BitMove, Grid, grid_of
from tetris_tui.search.core.goal_search import GoalTask
from tetris_tui.search.core.goal_slots import ANYWHERE, GoalSlot, list_dig_slots, list_spin_slots
from tetris_tui.search.core.goals import (
    CancelGoal,
    ComboGoal,
    DigGoal,
    GoalEnd,
    PuzzleGoal,
    SpinGoal,
)
from tetris_tui.search.placements import Placement
from tetris_tui.search.progress import Search

__all__ = [
    "CancelGoal",
    "ComboGoal",
    "DigGoal",
    "GoalEnd",
    "GoalResult",
    "PuzzleGoal",
    "SpinGoal",
    "cut_at_goal",
    "goal_after",
    "try_every_line",
]

_MOST_PIECES_FOR_SLOTS = 7
"""With more pieces a goal can be reached almost anywhere, so a list of the places is no help."""


class GoalResult(NamedTuple):
    """A way to a goal, if one was found."""

    line: tuple[Placement, ...] = ()
    is_complete: bool = True
    """False if the search gave up, so that there may be a way although it found none."""

    @property
    def is_possible(self) -> bool | None:
        if self.line:
            return True
        return False if self.is_complete else None


def goal_after(
    rules: RuleSet, board: Board, goal: PuzzleGoal, placement: Placement
) -> PuzzleGoal | GoalEnd:
    """Return what is left of a goal once a piece locks on this board."""
    grid = grid_of(rules)
    return goal.after(grid, grid.pack_board(board), _pack(grid, placement))


def cut_at_goal(
    rules: RuleSet, board: Board, goal: PuzzleGoal, line: Iterable[Placement]
) -> tuple[Placement, ...]:
    """Return a line up to the piece that reaches the goal, or nothing if none does."""
    grid = grid_of(rules)
    bits = grid.pack_board(board)
    played = []
    for placement in line:
        played.append(placement)
        left = goal.after(grid, bits, _pack(grid, placement))
        if isinstance(left, GoalEnd):
            return tuple(played) if left is GoalEnd.REACHED else ()
        goal = left
        bits = grid.collapse(bits | grid.pack_piece(placement.piece))
    return ()


def try_every_line(
    game: Game, goal: PuzzleGoal, pieces: int, steps: int | None = None, *, half_turns: bool = True
) -> Search[GoalResult]:
    """Look for a way to the goal in at most `pieces` pieces, even those past the previews.

    If `steps` is given, the search gives up when it has tried that many placements.
    """
    if game.piece is None or pieces < 1:
        return GoalResult()
    grid = grid_of(game.rules)
    board = grid.pack_board(game.board)
    slots = _list_slots(grid, board, goal, pieces)
    kinds = (game.hold or "") + game.piece.kind + game.queue
    spare, queue = kinds[0], kinds[1 : pieces + 1]
    task = GoalTask(grid, board, goal, slots, spare, queue, half_turns, not game.hold_used)

    search = make_goal_search(task)
    until = 0
    while (moves := search.advance(until)) is None:
        if until == steps:
            return GoalResult(is_complete=False)
        yield until / steps if steps else 0
        until += search.steps_a_pause
        if steps is not None:
            until = min(until, steps)
    line = (Placement(grid.unpack_piece(kind, cells), SPINS[spin]) for kind, cells, spin in moves)
    return GoalResult(tuple(line))


def _list_slots(grid: Grid, board: int, goal: PuzzleGoal, pieces: int) -> list[GoalSlot]:
    if pieces <= _MOST_PIECES_FOR_SLOTS:
        most_cells = CELLS_A_PIECE * (pieces - 1)
        if isinstance(goal, SpinGoal):
            return list_spin_slots(grid, board, goal, most_cells)
        if isinstance(goal, DigGoal):
            return list_dig_slots(grid, board, goal, most_cells)
    return [ANYWHERE]


def _pack(grid: Grid, placement: Placement) -> BitMove:
    return placement.kind, grid.pack_piece(placement.piece), SPINS.index(placement.spin)
