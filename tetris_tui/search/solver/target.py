"""Cells to be filled on a board, and the placements that go toward that."""

from collections.abc import Iterable
from typing import NamedTuple

from tetris_tui.search.bitboard import Grid


class Target(NamedTuple):
    """Bitboards. As rows clear, they go from all three."""

    board: int
    cells: int
    slot: int = 0
    """Those of the cells that a T must spin into, clearing all that it can."""

    @classmethod
    def perfect_clear(cls, grid: Grid, board: int, lines: int) -> "Target":
        """Rows that are full already count toward the lines."""
        return cls(board, grid.field & (1 << lines * grid.stride) - 1 & ~board).collapsed(grid)

    @property
    def pieces(self) -> int:
        return self.cells.bit_count() // 4

    def after(self, grid: Grid, cells: int, spin: int) -> "Target | None":
        """None if that placement is no part of it."""
        if cells & self.cells != cells:
            return None
        board = self.board | cells
        if cells & self.slot:
            waiting = grid.full_rows(self.board | self.cells) ^ grid.full_rows(board)
            rows = cells + grid.field & grid.column << grid.rules.width
            if cells != self.slot or not spin or waiting & rows:
                return None
        return Target(board, self.cells ^ cells, self.slot & ~cells).collapsed(grid)

    def collapsed(self, grid: Grid) -> "Target":
        board, cells, slot = self
        while full := grid.full_rows(board):
            start = full.bit_length() - 1 - grid.rules.width
            end, below = start + grid.stride, (1 << start) - 1
            board, cells, slot = [it >> end << start | it & below for it in (board, cells, slot)]
        return self if board == self.board else Target(board, cells, slot)


class Placed(NamedTuple):
    kind: str
    cells: int
    """On the board as it is by then."""
    spin: int


def colouring(grid: Grid, board: int, solution: Iterable[Placed]) -> dict[tuple[int, int], str]:
    """The kind that comes to fill each cell of the present board."""
    rows, found = list(range(grid.rules.height)), {}
    for kind, cells, _ in solution:
        for x, y in grid.piece(kind, cells).cells:
            found[x, rows[y]] = kind
        full = grid.full_rows(board | cells) >> grid.rules.width
        rows = [row for y, row in enumerate(rows) if not full >> y * grid.stride & 1]
        board = grid.collapsed(board | cells)
    return found
