"""Telling which of the library's openers a game began with."""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from tetris_tui.coach.review.tracing import Trace
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Cell
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.training.openers import stages_of
from tetris_tui.training.stages import SLOT, Stage

BAG = 7
_SPARE_PIECES = 2
"""This many pieces of the next bag may come down before a stage is finished."""

_CELLS_A_PIECE = 4
_MOST_ROWS = 4 * BAG
_FEWEST_PIECES_BEGUN = 4
_ROWS_OVER_A_SLOT = 2


class Opening(NamedTuple):
    """The opener that was played, and the pieces that belong to it."""

    name: str
    """The opener's name. It is empty if it was only begun, or could be one of several."""
    pieces: frozenset[int]
    """The indexes of its turns."""


class _OpenerShape(NamedTuple):
    """One side of an opener. Its rows are numbered as if none had cleared."""

    name: str
    stages: tuple[Stage, ...]
    colours: dict[Cell, str]
    """The kind of piece that fills each cell, through all the stages."""
    first_bag: frozenset[Cell]


def find_opening(turns: Sequence[ReviewedTurn], traces: Sequence[Trace]) -> Opening:
    """Find the opener in turns that begin on an empty board."""
    floor = traces[0].floor
    placed = [{(x, row - floor) for x, row in trace.cells} for trace in traces]

    def match_pieces(shape: _OpenerShape) -> list[bool]:
        """Tell of each piece whether it lies just where the shape has one of its kind."""
        return [
            all(shape.colours.get(cell) == turn.lock.piece.kind for cell in cells)
            for turn, cells in zip(turns, placed, strict=True)
        ]

    shapes = _list_shapes()
    built = [shape for shape in shapes if _is_built(shape, placed[: BAG + _SPARE_PIECES])]
    if built:
        shape = max(built, key=lambda each: (len(each.first_bag), match_pieces(each).count(True)))
        pieces = _find_pieces_inside(shape, placed) | _find_by_spins([shape], turns).pieces
        return Opening(shape.name, pieces)

    opening = _find_by_spins(shapes, turns)
    if opening.pieces:
        return opening

    pieces_begun = max(len(list(takewhile(bool, match_pieces(shape)))) for shape in shapes)
    if pieces_begun < _FEWEST_PIECES_BEGUN:
        return Opening("", frozenset())
    return Opening("", frozenset(range(pieces_begun)))


def _is_built(shape: _OpenerShape, placed: Sequence[set[Cell]]) -> bool:
    """Tell whether some of these pieces fill the outline of the opener's first bag."""
    pieces_inside = sum(1 for cells in placed if cells <= shape.first_bag)
    return _CELLS_A_PIECE * pieces_inside == len(shape.first_bag)


def _find_pieces_inside(shape: _OpenerShape, placed: Sequence[set[Cell]]) -> frozenset[int]:
    """Return the pieces inside a built opener, until one after its first bag goes elsewhere."""
    inside = {index for index, cells in enumerate(placed) if cells <= shape.colours.keys()}
    end = max(index for index in inside if placed[index] <= shape.first_bag)
    while end in inside:
        end += 1
    return frozenset(index for index in inside if index < end)


def _find_by_spins(shapes: Sequence[_OpenerShape], turns: Sequence[ReviewedTurn]) -> Opening:
    """Tell an opener by its later spins, since there are many ways to stack it."""
    names: set[str] = set()
    pieces = 0
    for index, turn in enumerate(turns):
        if turn.clear.spin is Spin.NONE or not turn.clear.rows:
            continue
        fitting = {
            shape.name
            for shape in shapes
            for bags, stage in enumerate(shape.stages[1:], 2)
            if index < bags * BAG + _SPARE_PIECES and _is_spin_of(stage, turn)
        }
        if not names and (len(shapes) == 1 or index < 2 * BAG + _SPARE_PIECES):
            names = fitting
        if fitting & names:
            names = fitting & names
            pieces = index + 1
    return Opening(names.pop() if len(names) == 1 else "", frozenset(range(pieces)))


def _is_spin_of(stage: Stage, turn: ReviewedTurn) -> bool:
    """Tell whether a spin is in a stage's slot, with the same blocks around it up to its roof."""
    rows = stage.rows[::-1]
    board = turn.lock.board
    slot = {(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == SLOT}
    if slot != turn.lock.piece.cells:
        return False
    top = min(len(rows), max(y for _, y in slot) + 1 + _ROWS_OVER_A_SLOT)
    columns = {x + step for x, _ in slot for step in (-1, 0, 1)} & set(range(board.width))
    return all(board.is_free(x, y) == (rows[y][x] == EMPTY) for x in columns for y in range(top))


@cache
def _list_shapes() -> list[_OpenerShape]:
    """List every opener of the library, and its mirror image."""
    shapes = []
    for opener in OPENERS:
        mirrored = tuple(stage.mirrored() for stage in stages_of(opener))
        for stages in (stages_of(opener), mirrored):
            first_bag = frozenset(stages[0].without_its_spin().colours)
            shapes.append(_OpenerShape(opener.name, stages, _join_colours(stages), first_bag))
    return shapes


def _join_colours(stages: Sequence[Stage]) -> dict[Cell, str]:
    """Put the colours of all the stages into one picture, as if no row had cleared."""
    colours = {}
    row_numbers = list(range(_MOST_ROWS))
    for stage in stages:
        for (x, y), kind in stage.colours.items():
            colours[x, row_numbers[y]] = kind
        full_rows = {y for y, row in enumerate(reversed(stage.rows)) if EMPTY not in row}
        row_numbers = [number for y, number in enumerate(row_numbers) if y not in full_rows]
    return colours
