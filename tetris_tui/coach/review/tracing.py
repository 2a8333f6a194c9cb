"""Cells named so that they can be followed through a game, as rows clear and garbage rises."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.piece import Cell
from tetris_tui.search.stack import find_holes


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
        board, lock = turn.game.board, turn.lock
        rows += [next(above) for _ in range(board.height + 1 - len(rows))]
        if not board.rows:
            rows = [next(above) for _ in rows]
        floor, old = rows[0], _name_rows(find_holes(board), rows)
        cells = _name_rows(lock.piece.cells, rows)
        cleared = frozenset(rows[y] for y in lock.board.full_rows)
        rows = [it for it in rows if it not in cleared]
        holes = _name_rows(find_holes(board.with_piece(lock.piece).collapsed()), rows)
        yield Trace(floor, cells, holes, holes - old, cleared)
        rows[:0] = [next(below) for _ in range(turn.risen)]


def _name_rows(cells: frozenset[Cell], rows: list[int]) -> frozenset[Cell]:
    return frozenset((x, rows[y]) for x, y in cells)
