"""The goals of mid-game puzzles: what each move does to one, and how far off it is at least.

A goal is a value that says what is left to do. Its `after` gives the goal that a move leaves, and
its `count_cells` the fewest cells that must still be placed, which may be too few but not too many.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Self

from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.search.core.bitboard import SPINS, BitMove, Grid
from tetris_tui.search.core.solver.gap import CELLS_A_PIECE

_OUT_OF_REACH = 1000
_T_ROWS = 3


class GoalEnd(Enum):
    """The two ways in which a move can settle a goal."""

    REACHED = auto()
    MISSED = auto()


@dataclass(frozen=True, slots=True)
class SpinGoal:
    """Spins of one kind of piece, which each clear at least so many rows. A T's mini is none."""

    kind: str = "T"
    rows: int = 1
    count: int = 1
    is_donation: bool = False
    """Whether the spin's clear must uncover a hole below it."""

    @property
    def pieces_needed(self) -> str:
        return self.kind * self.count

    def after(self, grid: Grid, board: int, move: BitMove) -> Self | GoalEnd:
        kind, cells, spin = move
        if kind != self.kind or not spin:
            return self
        if self.kind == "T" and SPINS[spin] is not Spin.FULL:
            return self
        if grid.full_rows(board | cells).bit_count() < self.rows:
            return self
        if self.is_donation and not _uncovers_a_hole(grid, board, cells):
            return self
        return replace(self, count=self.count - 1) if self.count > 1 else GoalEnd.REACHED

    def count_cells(self, grid: Grid, board: int) -> int:
        if self.kind != "T" or self.rows == 1:
            return CELLS_A_PIECE * self.count
        return _count_cells_for_t_spin(_list_gaps(grid, board, _T_ROWS), self.rows)


@dataclass(frozen=True, slots=True)
class DigGoal:
    """A clear of any of the garbage, which is the board's lowest rows."""

    garbage_rows: int
    pieces_needed = ""

    def after(self, grid: Grid, board: int, move: BitMove) -> Self | GoalEnd:
        _, cells, _ = move
        is_dug = grid.full_rows(board | cells) & grid.lowest_rows(self.garbage_rows)
        return GoalEnd.REACHED if is_dug else self

    def count_cells(self, grid: Grid, board: int) -> int:
        """Count the gaps of the rows that seal the garbage in, since those must be cleared.

        A kick that jumps into a sealed cave is not thought of.
        """
        columns, *rows_above = _list_gaps(grid, board, 0)[self.garbage_rows - 1 :]
        cells = 1
        for gaps in rows_above:
            if gaps & columns:
                columns = _widen(columns, gaps)
            else:
                cells += gaps.bit_count()
        return cells


@dataclass(frozen=True, slots=True)
class ComboGoal:
    """A combo of so many clears, one with every piece."""

    clears: int
    ends_difficult: bool = False
    """Whether the last must be a Tetris or a spin."""
    pieces_needed = ""

    def after(self, grid: Grid, board: int, move: BitMove) -> Self | GoalEnd:
        _, cells, spin = move
        rows = grid.full_rows(board | cells).bit_count()
        if not rows:
            return GoalEnd.MISSED
        if self.clears > 1:
            return replace(self, clears=self.clears - 1)
        if self.ends_difficult and not Clear(rows, SPINS[spin]).is_difficult:
            return GoalEnd.MISSED
        return GoalEnd.REACHED

    def count_cells(self, grid: Grid, board: int) -> int:
        return CELLS_A_PIECE * self.clears


@dataclass(frozen=True, slots=True)
class CancelGoal:
    """Attack enough for the waiting rows, which would rise after a piece that clears nothing.

    It is for the first pieces of a game, in which some rules cancel twice as much.
    """

    waiting: int
    streak: int = 0
    chain: int = 0
    pieces_needed = ""

    def after(self, grid: Grid, board: int, move: BitMove) -> Self | GoalEnd:
        _, cells, spin = move
        rules = grid.rules
        rows = grid.full_rows(board | cells).bit_count()
        if not rows:
            return GoalEnd.MISSED
        alone = Clear(rows, SPINS[spin], perfect=not grid.collapse(board | cells))
        clear, chain = rules.scoring.apply_chains(alone, self.streak, self.chain)
        attack = sum(rules.attack.volleys(clear, 1))
        waiting = self.waiting - (2 * attack if rules.attack.opener_pieces else attack)
        if waiting <= 0:
            return GoalEnd.REACHED
        return replace(self, waiting=waiting, streak=self.streak + 1, chain=chain)

    def count_cells(self, grid: Grid, board: int) -> int:
        return CELLS_A_PIECE


PuzzleGoal = SpinGoal | DigGoal | ComboGoal | CancelGoal


def _uncovers_a_hole(grid: Grid, board: int, cells: int) -> bool:
    lowest_row = ((cells & -cells).bit_length() - 1) // grid.stride
    holes_below = grid.fill_holes(board) & ~board & grid.lowest_rows(lowest_row)
    return bool(holes_below & ~grid.fill_holes(grid.collapse(board | cells)))


def _list_gaps(grid: Grid, board: int, rows_above: int) -> list[int]:
    """Return the empty cells of each row of the stack, and of so many rows above it."""
    row = (1 << grid.rules.width) - 1
    empty = ~board
    top = (grid.height(board) + rows_above) * grid.stride
    return [empty >> start & row for start in range(0, top, grid.stride)]


@lru_cache(maxsize=4096)
def _widen(columns: int, gaps: int) -> int:
    """Add the columns that a row's gaps lead to from these."""
    while (wider := columns | ((columns & gaps) << 1 | (columns & gaps) >> 1) & gaps) != columns:
        columns = wider
    return columns


def _count_cells_for_t_spin(gaps: list[int], rows: int) -> int:
    """Try the T in every three rows. Any rows between those must be cleared first."""
    gaps = [0, *gaps]  # the floor
    sizes = [row.bit_count() for row in gaps]
    fewest = _OUT_OF_REACH
    for middle in range(1, len(gaps) - 1):
        if not gaps[middle] & gaps[middle] >> 1:
            continue
        cleared_below = 0
        for low in range(middle - 1, -1, -1):
            cleared = cleared_below
            for high in range(middle + 1, len(gaps)):
                if cleared + sizes[middle] >= fewest:
                    break
                cells = _count_cells_for_slot(gaps[low], gaps[middle], gaps[high], rows)
                fewest = min(fewest, cleared + cells)
                cleared += sizes[high]
            cleared_below += sizes[low]
            if cleared_below + sizes[middle] >= fewest:
                break
    return fewest


@lru_cache(maxsize=2**14)
def _count_cells_for_slot(low: int, middle: int, high: int, rows: int) -> int:
    """Count the cells, the T's included, for a double or a triple in rows with these gaps."""
    in_low, in_middle, in_high = low.bit_count(), middle.bit_count(), high.bit_count()
    flat = middle & middle << 1 & middle >> 1
    upright = low & middle & high & (middle << 1 | middle >> 1)
    counts = [_OUT_OF_REACH]
    if upright:
        counts.append(in_low + in_middle + in_high)
    if rows < _T_ROWS:
        if upright:  # the T has cells in the row that stays, too
            counts += [in_low + in_middle + 1, in_middle + in_high + 1, in_low + in_high + 2]
        if pointing_down := flat & low:
            has_overhang = pointing_down & ~(high << 1 & high >> 1)
            counts.append(in_low + in_middle + (0 if has_overhang else 1))
        if flat & high:
            counts.append(in_middle + in_high)
    return min(counts)
