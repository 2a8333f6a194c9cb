"""The places that held keys can bring a piece to in time, under a console's rules."""

from itertools import product

from tetris_tui.engine.piece import Facing
from tetris_tui.search.core.bitboard import Grid, Landing

_CLOCKWISE, _COUNTER_CLOCKWISE = 0, 1
"""Indexes into `Orientation.turns`."""
_FIRST_TURNS = ((Facing.N, _CLOCKWISE), (Facing.N, _COUNTER_CLOCKWISE), (Facing.E, _CLOCKWISE))


def find_landings_in_reach(
    grid: Grid, board: int, kind: str, level: int, wait: int
) -> list[Landing]:
    """Find where a piece lands with its turns made at once, one key held, and no tuck.

    A key that is held as the piece appears first shifts it after `wait` frames. One that is pressed
    then shifts it at once, but has to wait for the whole DAS before the next time.
    """
    rules = grid.rules
    pad = rules.pad
    assert pad
    frames_a_row = rules.gravity.beats_a_row(level, 0)
    repeats = range(0, rules.width * pad.arr, pad.arr)
    shifts_if_held = [max(1, wait) + frame for frame in repeats]
    shifts_if_pressed = [0, *(pad.das + frame for frame in repeats)]

    free = grid.free_positions(board, kind)
    found = set()
    for facing, start in _turn_new_piece(grid, kind, free).items():
        fits = free[facing]
        shape = grid.orientations[kind][facing].cells
        found.add(shape << _drop(grid, fits, start, rules.height))
        for direction, frames in product((-1, 1), (shifts_if_held, shifts_if_pressed)):
            position = start
            fallen = 0
            for frame in frames:
                rows = max(0, frame - 1) // frames_a_row - fallen  # in a frame, the shift is first
                lower = position - rows * grid.stride
                has_landed = _drop(grid, fits, position, rows) != lower
                position = lower + direction
                if has_landed or position < 0 or not fits >> position & 1:
                    break
                fallen += rows
                found.add(shape << _drop(grid, fits, position, rules.height))
    return [(cells, 0) for cells in sorted(found)]


def _turn_new_piece(grid: Grid, kind: str, free: list[int]) -> dict[int, int]:
    """Return each facing that a new piece can be turned to, with its position there."""
    spawn = grid.spawns[kind]
    if not free[Facing.N] >> spawn & 1:
        return {}
    positions: dict[int, int] = {Facing.N: spawn}
    for facing, direction in _FIRST_TURNS:
        if facing in positions:
            turn = grid.orientations[kind][facing].turns[direction]
            position = positions[facing] + turn.kicks[0].shift
            if free[turn.new_facing] >> position & 1:
                positions[turn.new_facing] = position
    return positions


def _drop(grid: Grid, fits: int, position: int, rows: int) -> int:
    """Return the position that many rows lower, or where the piece lands before that."""
    while rows and position >= grid.stride and fits >> position - grid.stride & 1:
        position -= grid.stride
        rows -= 1
    return position
