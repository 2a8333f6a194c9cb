"""The goals of mid-game puzzles: what each move does to one, and how far off it is at least.

A goal is a value that says what is left to do. Its `after` gives the goal that a move leaves. Its
`count_cells` gives a lower bound on the cells that must still be placed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache
from typing import Self

from tetris_tui.engine.clears import Clear, Spin
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, SPINS, BitMove, Grid


class GoalEnd(Enum):
    """The two ways in which a move can settle a goal."""

    REACHED = auto()
    MISSED = auto()


@dataclass(frozen=True, slots=True)
class SpinGoal:
    """A goal of `count` spins that each clear `rows` rows or more. Mini T-spins do not count."""

    kind: str = "T"
    rows: int = 1
    count: int = 1
    is_donation: bool = False
    """Whether the spin's clear must uncover a hole below it."""

    @property
    def pieces_needed(self) -> str:
        return self.kind * self.count

    @property
    def least_spin(self) -> int:
        return SPINS.index(Spin.FULL if self.kind == "T" else Spin.MINI)

    def after(self, grid: Grid, board: int, move: BitMove) -> Self | GoalEnd:
        kind, cells, spin = move
        if kind != self.kind or spin < self.least_spin:
            return self
        if grid.full_rows(board | cells).bit_count() < self.rows:
            return self
        if self.is_donation and not _uncovers_a_hole(grid, board, cells):
            return self
        return replace(self, count=self.count - 1) if self.count > 1 else GoalEnd.REACHED

    def count_cells(self, grid: Grid, board: int) -> int:
        """Count the pieces that spin. `goal_slots` counts what has to be built for them."""
        return CELLS_A_PIECE * self.count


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
        """Count the last piece, and the gaps of the rows that must be cleared before it.

        Those are the rows that seal the garbage in, and any that seal in one of their own gaps.
        """
        gaps = list_gaps(grid, board, grid.height(board))[self.garbage_rows - 1 :]
        to_clear = set(list_sealing_rows(gaps, 0, gaps[0]))
        cells = CELLS_A_PIECE
        for y, gaps_here in enumerate(gaps):
            if y in to_clear:
                cells += gaps_here.bit_count()
                for column in split_cells(gaps_here & ~(gaps_here << 1)):  # one of each gap
                    to_clear.update(list_sealing_rows(gaps, y, column))
        return cells


@dataclass(frozen=True, slots=True)
class ComboGoal:
    """A goal of `clears` pieces in a row that each clear a row."""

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


def split_cells(cells: int) -> Iterator[int]:
    """Yield each cell alone, from the lowest bit up."""
    while cells:
        lowest = cells & -cells
        cells ^= lowest
        yield lowest


def list_gaps(grid: Grid, board: int, height: int) -> list[int]:
    """Return the empty cells of each row below `height`, with bit x for column x."""
    row = (1 << grid.rules.width) - 1
    empty = ~board
    return [empty >> y * grid.stride & row for y in range(height)]


def list_sealing_rows(gaps: list[int], row: int, columns: int) -> list[int]:
    """List the rows that must be cleared before a piece can get to any of these cells of a row.

    No kick jumps a wall: a piece always comes to touch the cells that it left. A kick can lift it,
    though, so its way may go down, across in any lower row, and up again.
    """
    links = 0
    sealing_rows = []
    for y, gaps_here in enumerate(gaps):
        if y > row and not gaps_here & columns:
            sealing_rows.append(y)
        else:
            links |= gaps_here & gaps_here >> 1
            columns = _widen(columns, links)
    return sealing_rows


@lru_cache(maxsize=4096)
def _widen(columns: int, links: int) -> int:
    """Add the columns that these lead to. Those in `links` are joined to the next on the right."""
    while True:
        wider = columns | (columns & links) << 1 | columns >> 1 & links
        if wider == columns:
            return columns
        columns = wider
