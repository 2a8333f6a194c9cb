"""Where held keys can bring a piece in time, under a console's rules."""

from tetris_tui.search.bitboard import Grid
from tetris_tui.search.placements import Placement


def within_reach(grid: Grid, board: int, kind: str, level: int, wait: int) -> list[Placement]:
    """With the turns made at once, one key held, and no tuck.

    A key that is held as the piece appears first shifts it after `wait` frames. One that is pressed
    then shifts it at once, but has to wait for the whole DAS before the next time.
    """
    rules, pad = grid.rules, grid.rules.pad
    assert pad
    fall, free = rules.gravity.beats_a_row(level, 0), grid.free(board, kind)
    later = range(0, rules.width * pad.arr, pad.arr)
    timetables = ([max(1, wait) + it for it in later], [0, *(pad.das + it for it in later)])
    found = set()
    for facing, start in _turned(grid, kind, free).items():
        fits, shape = free[facing], grid.poses[kind][facing].cells
        found.add(shape << _dropped(grid, fits, start, rules.height))
        for direction, frames in ((side, it) for side in (-1, 1) for it in timetables):
            position, fallen = start, 0
            for frame in frames:
                rows = max(0, frame - 1) // fall - fallen  # in a frame, the shift comes first
                lower = _dropped(grid, fits, position, rows)
                position, fallen = position - rows * grid.stride + direction, fallen + rows
                if lower + direction != position or position < 0 or not fits >> position & 1:
                    break
                found.add(shape << _dropped(grid, fits, position, rules.height))
    return [(cells, 0) for cells in sorted(found)]


def _turned(grid: Grid, kind: str, free: list[int]) -> dict[int, int]:
    """For each facing that a new piece can be turned to, its position."""
    found = {0: grid.spawns[kind]} if free[0] >> grid.spawns[kind] & 1 else {}
    for facing, turn in ((0, 0), (0, 1), (1, 0)):
        if facing in found:
            twist = grid.poses[kind][facing].twists[turn]
            if free[twist.to] >> (position := found[facing] + twist.kicks[0][0]) & 1:
                found[twist.to] = position
    return found


def _dropped(grid: Grid, fits: int, position: int, rows: int) -> int:
    while rows and position >= grid.stride and fits >> position - grid.stride & 1:
        position, rows = position - grid.stride, rows - 1
    return position
