"""Cells that are to be filled on a board, and the moves that go toward that."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tetris_tui.engine.rng import Rng
from tetris_tui.search.core.bitboard import CELLS_A_PIECE, BitMove, Grid
from tetris_tui.search.core.flood import find_landings

# What makes a move be tried later. Each row of its height counts 1.
_OFF_COLOUR_RANK = 10_000
_COVERED_CELL_RANK = 100
_SHUFFLED_RANKS = 4

_LARGE_PRIME = 2**61 - 1
"""The remainder by this folds a bitboard into the 64 bits of a seed."""


class Gap(NamedTuple):
    """A solver's target in bits. As rows clear, they go from all three bitboards."""

    board: int
    cells: int
    slot: int
    """Those of the cells that a T must spin into, clearing all the rows that it can."""

    def after(self, grid: Grid, cells: int, spin: int) -> "Gap | None":
        """Return what is left after a piece locks on these cells, or None if it may not."""
        if cells & self.cells != cells:
            return None
        board = self.board | cells
        full_rows = grid.full_rows(board)
        if cells & self.slot:
            rows_to_come = grid.full_rows(self.board | self.cells) ^ full_rows
            own_rows = cells + grid.all_cells & grid.row_ends
            if cells != self.slot or not spin or rows_to_come & own_rows:
                return None
        left = (board, self.cells ^ cells, self.slot & ~cells)
        if full_rows:
            return Gap(*[grid.remove_rows(bits, full_rows) for bits in left])
        return Gap(*left)


class RankedMove(NamedTuple):
    """A move into a gap. Those of a lower rank are tried first."""

    rank: int
    move: BitMove
    gap_left: Gap


@dataclass(frozen=True, slots=True)
class GapFiller:
    """Finds the moves into a gap. Its fields are those of the solver's `Conditions`."""

    grid: Grid
    half_turns: bool
    colours: Mapping[str, int]
    keeps_colours: bool
    shuffle: int

    def rank_moves(self, gap: Gap, kind: str) -> list[RankedMove]:
        """List one kind's moves: its own colour ranks first, then the tidiest, then the lowest."""
        grid = self.grid
        colour = self.colours.get(kind, 0)
        allowed = colour if self.keeps_colours else gap.cells
        moves = []
        for cells, spin in find_landings(grid, gap.board, kind, half_turns=self.half_turns):
            if cells & allowed != cells:
                continue
            left = gap.after(grid, cells, spin)
            if left is None or not _splits_into_fours(grid, left.cells):
                continue
            covered = (grid.fill_holes(left.board) & left.cells).bit_count()
            rank = _COVERED_CELL_RANK * covered + grid.height(cells)
            if cells & colour != cells:
                rank += _OFF_COLOUR_RANK
            if self.shuffle:
                rank += self._draw_rank(cells)
            moves.append(RankedMove(rank, (kind, cells, spin), left))
        return moves

    def _draw_rank(self, cells: int) -> int:
        """Return a small number that only the seed and the cells decide, on any machine."""
        return Rng(self.shuffle ^ cells % _LARGE_PRIME).below(_SHUFFLED_RANKS)[0]


def _splits_into_fours(grid: Grid, cells: int) -> bool:
    """Tell whether whole pieces could fill the cells on each side of every wall through them.

    No piece crosses between two columns that are not both open in some row.
    """
    crossings = cells & cells >> 1
    to_the_left = 0
    for x in range(grid.rules.width - 1):
        column = grid.column << x
        to_the_left |= column
        if not crossings & column and (cells & to_the_left).bit_count() % CELLS_A_PIECE:
            return False
    return True
