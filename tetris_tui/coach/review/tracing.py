"""Cells named so that they can be followed through a game, as rows clear and garbage rises."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.piece import Cell
from tetris_tui.search.bitboard import Grid


class Trace(NamedTuple):
    """Of one turn. In place of its height, a cell has its row's name."""

    floor: int
    """From an empty board, rows are named upward from this number."""
    cells: frozenset[Cell]
    holes: frozenset[Cell]
    """After it."""
    new_holes: frozenset[Cell]
    cleared: frozenset[int]


def traces_of(turns: Sequence[ReviewedTurn]) -> Iterator[Trace]:
    above, below, rows = count(), count(-1, -1), list[int]()
    for turn in turns:
        grid, lock = turn.grid, turn.lock
        rows += [next(above) for _ in range(grid.rules.height + 1 - len(rows))]
        board = grid.bits(turn.game.board)
        if not board:
            rows = [next(above) for _ in rows]
        floor, old = rows[0], _named(grid, grid.holes(board), rows)
        cells = frozenset((x, rows[y]) for x, y in lock.piece.cells)
        cleared = frozenset(rows[y] for y in lock.board.full_rows)
        rows = [it for it in rows if it not in cleared]
        holes = _named(grid, grid.holes(grid.collapsed(board | turn.played.cells)), rows)
        yield Trace(floor, cells, holes, holes - old, cleared)
        rows[:0] = [next(below) for _ in range(turn.risen)]


def _named(grid: Grid, bits: int, rows: list[int]) -> frozenset[Cell]:
    found = []
    while bits:
        y, x = divmod(bits.bit_length() - 1, grid.stride)
        found.append((x, rows[y]))
        bits ^= 1 << bits.bit_length() - 1
    return frozenset(found)
