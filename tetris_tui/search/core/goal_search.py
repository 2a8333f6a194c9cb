"""A depth-first search of every line toward a goal. `c/goal_search.c` does the same, faster."""

from typing import NamedTuple

from tetris_tui.engine.piece import Facing
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, BitMove, Grid
from tetris_tui.search.core.flood import find_landings
from tetris_tui.search.core.goal_slots import GoalSlot, keep_slots
from tetris_tui.search.core.goals import GoalEnd, PuzzleGoal

MOST_REMEMBERED = 100_000
"""To save memory, the positions that were tried are forgotten once there are more than this."""


class GoalTask(NamedTuple):
    """A position and a goal. Each turn plays the next of the queue or the spare piece."""

    grid: Grid
    board: int
    goal: PuzzleGoal
    slots: list[GoalSlot]
    spare: str
    queue: str
    half_turns: bool
    may_hold_first: bool


class _Branch(NamedTuple):
    """A move after which the goal may still be in reach, and the position that it leaves."""

    cells_needed: int
    cells: int
    move: BitMove
    board: int
    goal: PuzzleGoal
    slots: list[GoalSlot]
    spare: str


class GoalSearch:
    """A search that can be paused, and tries first the moves that leave the goal nearest."""

    steps_a_pause = 100
    """Few enough steps that a search which is no longer wanted is soon dropped."""

    def __init__(self, task: GoalTask) -> None:
        self._task = task
        self._steps = 0
        self._seen: set[tuple[int, PuzzleGoal, str, int]] = set()
        self._line: list[BitMove] = []
        self._untried: list[list[_Branch]] = []
        """For each turn of the line and for the next, the branches that are left, the best last."""
        self._is_reached = False
        self._expand(task.board, task.goal, task.slots, task.spare)

    def advance(self, until: int) -> tuple[BitMove, ...] | None:
        """Search until that many steps are made in all, each of which tries one placement.

        Return the moves to the goal, no moves if there is no way, or None if it is too soon to say.
        """
        while self._untried and not self._is_reached:
            if not self._untried[-1]:
                self._untried.pop()
                del self._line[-1:]
            elif self._steps >= until:
                return None
            else:
                branch = self._untried[-1].pop()
                self._line.append(branch.move)
                self._expand(branch.board, branch.goal, branch.slots, branch.spare)
        return tuple(self._line)

    def _expand(self, board: int, goal: PuzzleGoal, slots: list[GoalSlot], spare: str) -> None:
        """Try every move of the next turn, and end the line with one that reaches the goal."""
        grid, queue = self._task.grid, self._task.queue
        turn = len(self._line)
        cells_left = CELLS_A_PIECE * (len(queue) - turn - 1)
        if len(self._seen) > MOST_REMEMBERED:
            self._seen.clear()
        branches = []
        for kind, kept in self._list_choices(spare, turn):
            to_come = kept + queue[turn + 1 :] if cells_left else ""
            if not _has_pieces(kind + to_come, goal):
                continue
            for cells, spin in find_landings(grid, board, kind, half_turns=self._task.half_turns):
                self._steps += 1
                move = kind, cells, spin
                left = goal.after(grid, board, move)
                if left is GoalEnd.REACHED:
                    self._line.append(move)
                    self._is_reached = True
                    return
                if left is GoalEnd.MISSED or not cells_left or not _has_pieces(to_come, left):
                    continue
                cleared = grid.full_rows(board | cells)
                if not cleared and _tops_out(grid, board, cells, queue[turn + 1]):
                    continue
                most_cells = cells_left - CELLS_A_PIECE
                slots_left = keep_slots(grid, slots, cells, cleared, to_come, most_cells)
                if not slots_left:
                    continue
                after = grid.remove_rows(board | cells, cleared)
                needed = _count_cells_needed(grid, after, left, slots_left)
                if needed <= cells_left and (after, left, kept, turn) not in self._seen:
                    self._seen.add((after, left, kept, turn))
                    branches.append(_Branch(needed, cells, move, after, left, slots_left, kept))

        # Of equally near moves the lowest is best, which is the one with the smallest bits.
        branches.sort(key=lambda branch: (branch.cells_needed, branch.cells), reverse=True)
        self._untried.append(branches)

    def _list_choices(self, spare: str, turn: int) -> list[tuple[str, str]]:
        """List the kinds that a turn can play, each with the one that it then keeps."""
        dealt = self._task.queue[turn]
        if spare == dealt or (turn == 0 and not self._task.may_hold_first):
            return [(dealt, spare)]
        return [(dealt, spare), (spare, dealt)]


def _tops_out(grid: Grid, board: int, cells: int, next_kind: str) -> bool:
    """Tell whether a piece that clears nothing locks above the well, or blocks the next one."""
    next_cells = grid.orientations[next_kind][Facing.N].cells << grid.spawns[next_kind]
    return not cells & grid.safe_cells or bool((board | cells) & next_cells)


def _count_cells_needed(grid: Grid, board: int, goal: PuzzleGoal, slots: list[GoalSlot]) -> int:
    """Return the goal's own count, or that for the nearest slot and its pieces if that is more."""
    for_slot = min(needs.bit_count() for _, _, needs in slots)
    last_pieces = max(1, len(goal.pieces_needed))
    return max(goal.count_cells(grid, board), for_slot + CELLS_A_PIECE * last_pieces)


def _has_pieces(kinds: str, goal: PuzzleGoal) -> bool:
    """Tell whether these kinds include the pieces that a goal needs, which are all alike."""
    needed = goal.pieces_needed
    return not needed or kinds.count(needed[0]) >= len(needed)
