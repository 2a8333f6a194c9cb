"""Following cells through a game, while rows clear and garbage rises.

Each row gets a number of its own, which stays with it wherever it moves. Rows of garbage have
negative numbers.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.piece import Cell
from tetris_tui.search.stack import find_holes


class Trace(NamedTuple):
    """The cells that matter in one turn. Each has its row's number in place of its height."""

    floor: int
    """The number of the lowest row. On an empty board, the rows are numbered upward from it."""
    cells: frozenset[Cell]
    """The cells of the piece."""
    holes: frozenset[Cell]
    """The holes after the piece has locked."""
    new_holes: frozenset[Cell]
    cleared_rows: frozenset[int]


def trace_turns(turns: Sequence[ReviewedTurn]) -> Iterator[Trace]:
    """Yield a trace for each turn."""
    new_numbers = count()
    garbage_numbers = count(-1, -1)
    row_numbers: list[int] = []  # by height
    for turn in turns:
        board, lock = turn.game.board, turn.lock
        if not board.rows:
            row_numbers = []
        row_numbers += [next(new_numbers) for _ in range(board.height + 1 - len(row_numbers))]
        floor = row_numbers[0]
        old_holes = _number_rows(find_holes(board), row_numbers)
        cells = _number_rows(lock.piece.cells, row_numbers)
        cleared_rows = frozenset(row_numbers[y] for y in lock.board.full_rows)
        row_numbers = [number for number in row_numbers if number not in cleared_rows]
        holes = _number_rows(find_holes(board.with_piece(lock.piece).collapsed()), row_numbers)
        yield Trace(floor, cells, holes, holes - old_holes, cleared_rows)
        row_numbers = [next(garbage_numbers) for _ in range(turn.risen)] + row_numbers


def _number_rows(cells: frozenset[Cell], row_numbers: list[int]) -> frozenset[Cell]:
    return frozenset((x, row_numbers[y]) for x, y in cells)
