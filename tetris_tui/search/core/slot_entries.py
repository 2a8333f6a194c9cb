"""The moves by which a piece can get into a slot, and what each asks of the cells around it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from tetris_tui.engine.piece import Cell
from tetris_tui.engine.spins import CORNERS
from tetris_tui.search.core.bitboard import Grid, Kick, Orientation

Cells = frozenset[Cell]


class Entry(NamedTuple):
    """One move into a slot. Its cells are counted from the bottom left of those that are empty."""

    empty: Cells
    """The piece's cells before the move and after it."""
    bottom: int
    """The piece's lowest row after the move."""
    cleared_rows: tuple[int, ...]
    blockers: tuple[Cells, ...]
    """Sets of cells. One of each must be filled, for a kick to be taken or to make a spin."""


@lru_cache(maxsize=32)
def list_spin_entries(grid: Grid, kind: str, least_spin: int, rows: int) -> list[Entry]:
    """List every way in which a piece can turn into a spin that clears at least that many rows."""
    entries: dict[Entry, None] = {}
    for before, after, turned, kick, earlier_kicks in _list_kicks(grid, kind):
        if max(kick.spin_table, default=0) < least_spin:
            continue
        floor = _move(after, 0, -1)
        blockers = [*_list_spin_blockers(turned, after, kick, least_spin), *earlier_kicks, floor]
        empty = before | after
        # A row cannot clear if the turn leaves a gap in it.
        may_clear = {y for _, y in after} - {y for _, y in before - after}
        for cleared_rows in combinations(sorted(may_clear), rows):
            unmet = [
                cells - empty
                for cells in blockers
                if not any(y in cleared_rows for _, y in cells - empty)
            ]
            if all(unmet):
                entries[_make_entry(empty, cleared_rows, unmet)] = None
    return list(entries)


@lru_cache(maxsize=32)
def list_downward_entries(grid: Grid, kind: str) -> list[Entry]:
    """List every way in which a piece can get into a lower row: a drop, or a kick."""
    entries: dict[Entry, None] = {}
    for orientation in grid.orientations[kind]:
        after = grid.unpack_cells(orientation.cells)
        entries[_make_entry(after | _move(after, 0, 1), (), [])] = None
    for before, after, _, _, earlier_kicks in _list_kicks(grid, kind):
        empty = before | after
        blockers = [cells - empty for cells in earlier_kicks]
        if min(y for _, y in before) > 0 and all(blockers):
            entries[_make_entry(empty, (), blockers)] = None
    return list(entries)


def _list_kicks(
    grid: Grid, kind: str
) -> Iterator[tuple[Cells, Cells, Orientation, Kick, list[Cells]]]:
    """Yield each kick, with the piece's cells before and after it, and after each earlier kick."""
    orientations = grid.orientations[kind]
    for orientation in orientations:
        for turn in orientation.turns:
            turned = orientations[turn.new_facing]
            after = grid.unpack_cells(turned.cells)
            for number, kick in enumerate(turn.kicks):
                before = _move(grid.unpack_cells(orientation.cells), -kick.dx, -kick.dy)
                earlier_kicks = [
                    _move(after, earlier.dx - kick.dx, earlier.dy - kick.dy)
                    for earlier in turn.kicks[:number]
                ]
                yield before, after, turned, kick, earlier_kicks


def _list_spin_blockers(
    orientation: Orientation, cells: Cells, kick: Kick, least_spin: int
) -> list[Cells]:
    """Return the sets of cells that cannot all be empty around a piece that makes a spin."""
    if not orientation.diagonals:  # it spins by being stuck
        return [_move(cells, dx, dy) for dx, dy in ((0, 1), (-1, 0), (1, 0))]
    left, bottom = orientation.corner
    corners = [(dx - left, dy - bottom) for dx, dy in CORNERS]
    blockers = []
    for count in (1, 2):
        for unfilled in combinations(range(len(corners)), count):
            all_else = len(kick.spin_table) - 1 - sum(1 << corner for corner in unfilled)
            if kick.spin_table[all_else] < least_spin:
                blockers.append(frozenset(corners[corner] for corner in unfilled))
    return blockers


def _make_entry(empty: Cells, cleared_rows: tuple[int, ...], blockers: list[Cells]) -> Entry:
    """Count the cells from the corner, and drop the blockers that reach too far up or down.

    The rows around a slot may be cleared before the spin, and others then take their place. For
    the next row that does not matter, since its cell was filled too. Beyond it, nothing is sure.
    """
    left = min(x for x, _ in empty)
    low, high = min(y for _, y in empty), max(y for _, y in empty)
    near = [cells for cells in blockers if all(low - 1 <= y <= high + 1 for _, y in cells)]
    return Entry(
        _move(empty, -left, -low),
        -low,
        tuple(y - low for y in cleared_rows),
        tuple(_move(cells, -left, -low) for cells in sorted(near, key=len)),
    )


def _move(cells: Cells, dx: int, dy: int) -> Cells:
    return frozenset((x + dx, y + dy) for x, y in cells)
