"""Telling which of the library's openers a game began with."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from tetris_tui.coach.review.tracing import Trace
from tetris_tui.coach.review.turns import ReviewedTurn
from tetris_tui.engine.board import EMPTY
from tetris_tui.engine.clears import Spin
from tetris_tui.engine.piece import Cell
from tetris_tui.training.opener_library import OPENERS
from tetris_tui.training.openers import stages_of
from tetris_tui.training.stages import SLOT, Stage

_BAG = 7
_SPARE = 2
"""Pieces of the next bag may come down before a stage is finished."""
_LEAST_BEGUN = 4
_ROWS_OVER_A_SLOT = 2


class Opening(NamedTuple):
    name: str
    """Empty if it was only begun, or could be one of several."""
    pieces: frozenset[int]
    """By their places among the turns given."""


class _OpenerShape(NamedTuple):
    """Its rows are numbered as if none had cleared."""

    name: str
    stages: tuple[Stage, ...]
    colours: dict[Cell, str]
    first_bag: frozenset[Cell]


def opening_of(turns: Sequence[ReviewedTurn], traces: Sequence[Trace]) -> Opening:
    """The turns begin on an empty board."""
    floor = traces[0].floor
    placed = [{(x, row - floor) for x, row in it.cells} for it in traces]
    built = [it for it in _shapes() if _is_built(it, placed[: _BAG + _SPARE])]

    def likeness(shape: _OpenerShape) -> list[bool]:
        pairs = zip(turns, placed, strict=True)
        return [
            {shape.colours.get(it) for it in cells} == {a.lock.piece.kind} for a, cells in pairs
        ]

    if built:
        shape = max(built, key=lambda it: (len(it.first_bag), sum(likeness(it))))
        inside = {at for at, cells in enumerate(placed) if cells <= shape.colours.keys()}
        last = max(at for at in inside if placed[at] <= shape.first_bag)
        end = next(it for it in count(last) if it not in inside)
        spun = _spun([shape], turns).pieces
        return Opening(shape.name, frozenset(it for it in inside if it < end) | spun)
    if (opening := _spun(_shapes(), turns)).pieces:
        return opening
    begun = max([*likeness(it), False].index(False) for it in _shapes())
    return Opening("", frozenset(range(begun * (begun >= _LEAST_BEGUN))))


def _is_built(shape: _OpenerShape, placed: Sequence[set[Cell]]) -> bool:
    return 4 * sum(it <= shape.first_bag for it in placed) == len(shape.first_bag)


def _spun(shapes: Sequence[_OpenerShape], turns: Sequence[ReviewedTurn]) -> Opening:
    """There are many ways to stack an opener. Its later spins tell which one it was."""
    names, last = set[str](), 0
    for at, turn in enumerate(turns):
        if turn.clear.spin is not Spin.NONE and turn.clear.rows:
            fitting = {
                shape.name
                for shape in shapes
                for number, stage in enumerate(shape.stages[1:], 2)
                if at < number * _BAG + _SPARE and _is_the_spin_of(stage, turn)
            }
            if not names and (len(shapes) == 1 or at < 2 * _BAG + _SPARE):
                names = fitting
            if fitting & names:
                names, last = fitting & names, at + 1
    return Opening(names.pop() if len(names) == 1 else "", frozenset(range(last)))


def _is_the_spin_of(stage: Stage, turn: ReviewedTurn) -> bool:
    """By the columns of its slot and those beside them, up to its roof."""
    rows, board = stage.rows[::-1], turn.lock.board
    slot = {(x, y) for y, row in enumerate(rows) for x, it in enumerate(row) if it == SLOT}
    if not slot or slot != turn.lock.piece.cells:
        return False
    top = min(len(rows), max(y for _, y in slot) + 1 + _ROWS_OVER_A_SLOT)
    columns = {x + step for x, _ in slot for step in (-1, 0, 1)} & set(range(board.width))
    return all(board.is_free(x, y) == (rows[y][x] == EMPTY) for x in columns for y in range(top))


@cache
def _shapes() -> tuple[_OpenerShape, ...]:
    return tuple(
        _OpenerShape(
            opener.name, stages, dict(_colours(stages)), _cells(stages[0].without_its_spin())
        )
        for opener in OPENERS
        for stages in (stages_of(opener), tuple(it.mirrored() for it in stages_of(opener)))
    )


def _cells(stage: Stage) -> frozenset[Cell]:
    return frozenset(stage.colours)


def _colours(stages: Sequence[Stage]) -> Iterator[tuple[Cell, str]]:
    names = list(range(4 * _BAG))
    for stage in stages:
        yield from (((x, names[y]), kind) for (x, y), kind in stage.colours.items())
        full = {y for y, row in enumerate(reversed(stage.rows)) if EMPTY not in row}
        names = [name for y, name in enumerate(names) if y not in full]
