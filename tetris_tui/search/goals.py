"""Reaching a goal within a few pieces: judging a line, and trying every line that there is."""

from collections.abc import Iterable
from typing import NamedTuple

from tetris_tui.engine.board import Board
from tetris_tui.engine.game import Game
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.search.core.bitboard import SPINS, BitMove, Grid, grid_of
from tetris_tui.search.core.flood import find_landings
from tetris_tui.search.core.goals import (
    CancelGoal,
    ComboGoal,
    DigGoal,
    GoalEnd,
    PuzzleGoal,
    SpinGoal,
)
from tetris_tui.search.core.solver.gap import CELLS_A_PIECE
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
    game: Game, goal: PuzzleGoal, pieces: int, steps: int, *, half_turns: bool = True
) -> Search[GoalResult]:
    """Look for a way to the goal within so many pieces of the game's queue, seen or not.

    The search gives up after so many `steps`, each of which tries one placement.
    """
    if game.piece is None or pieces < 1:
        return GoalResult()
    # Each turn plays the next of the queue or the spare piece, and keeps the other.
    kinds = (game.hold or "") + game.piece.kind + game.queue
    spare, queue = kinds[0], kinds[1 : pieces + 1]
    grid = grid_of(game.rules)
    search = _GoalSearch(grid, queue, steps, half_turns, may_hold_first=not game.hold_used)
    moves = yield from search.descend(grid.pack_board(game.board), goal, spare, 0)
    line = (Placement(grid.unpack_piece(kind, cells), SPINS[spin]) for kind, cells, spin in moves)
    return GoalResult(tuple(line), not search.has_given_up)


def _pack(grid: Grid, placement: Placement) -> BitMove:
    return placement.kind, grid.pack_piece(placement.piece), SPINS.index(placement.spin)


class _Branch(NamedTuple):
    """A move after which the goal may still be in reach, and the position that it leaves."""

    cells_needed: int
    cells: int
    move: BitMove
    board: int
    goal: PuzzleGoal
    spare: str


class _GoalSearch:
    """A depth-first search, which tries first the moves that leave the goal nearest."""

    def __init__(
        self, grid: Grid, queue: str, steps: int, half_turns: bool, *, may_hold_first: bool
    ) -> None:
        self.has_given_up = False
        self._grid = grid
        self._queue = queue
        self._most_steps = steps
        self._steps = 0
        self._half_turns = half_turns
        self._may_hold_first = may_hold_first
        self._seen: set[tuple[int, PuzzleGoal, str, int]] = set()

    def descend(
        self, board: int, goal: PuzzleGoal, spare: str, turn: int
    ) -> Search[tuple[BitMove, ...]]:
        """Return the moves from this turn to the goal, or none."""
        grid = self._grid
        cells_left = CELLS_A_PIECE * (len(self._queue) - turn - 1)
        branches = []
        for kind, kept in self._list_choices(spare, turn):
            to_come = kept + self._queue[turn + 1 :] if cells_left else ""
            if not _has_pieces(kind + to_come, goal):
                continue
            for cells, spin in find_landings(grid, board, kind, half_turns=self._half_turns):
                self._steps += 1
                move = kind, cells, spin
                left = goal.after(grid, board, move)
                if left is GoalEnd.REACHED:
                    return (move,)
                if left is GoalEnd.MISSED or not cells_left or not _has_pieces(to_come, left):
                    continue
                after = grid.collapse(board | cells)
                if (after, left, kept, turn) in self._seen:
                    continue
                if (needed := left.count_cells(grid, after)) <= cells_left:
                    self._seen.add((after, left, kept, turn))
                    branches.append(_Branch(needed, cells, move, after, left, kept))
        yield min(1, self._steps / self._most_steps)

        # Of equally near moves the lowest comes first, which is the one with the smallest bits.
        branches.sort(key=lambda branch: (branch.cells_needed, branch.cells))
        for branch in branches:
            if self._steps >= self._most_steps:
                self.has_given_up = True
                break
            if rest := (yield from self.descend(branch.board, branch.goal, branch.spare, turn + 1)):
                return branch.move, *rest
        return ()

    def _list_choices(self, spare: str, turn: int) -> list[tuple[str, str]]:
        """List the kinds that a turn can play, each with the one that it then keeps."""
        dealt = self._queue[turn]
        if spare == dealt or (turn == 0 and not self._may_hold_first):
            return [(dealt, spare)]
        return [(dealt, spare), (spare, dealt)]


def _has_pieces(kinds: str, goal: PuzzleGoal) -> bool:
    """Tell whether these kinds include the pieces that a goal needs, which are all alike."""
    needed = goal.pieces_needed
    return not needed or kinds.count(needed[0]) >= len(needed)
