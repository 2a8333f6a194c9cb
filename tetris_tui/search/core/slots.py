"""The slots that pieces can spin into, drawn as pictures, and finding them on a board.

In a picture, `#` is a block, `.` is an empty cell, `^` is a cell that is open to the sky, and `?`
is anything. The piece comes to lie on `o`, which is empty, and on `O`, which is open to the sky.
A picture also stands for its mirror image.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tetris_tui.search.core.bitboard import Grid

T_SLOT = (
    "#??",
    "oOO",
    "#O#",
)
TRIPLE_SLOT = (
    "#??",
    ".^^",
    "o#?",
    "oo?",
    "o#?",
)
S_SLOT = (
    "^??",
    "#Oo",
    "oO#",
)
J_SLOT = (
    "?^?",
    "O#?",
    "Ooo",
)

FILLED, UNFILLED, OPEN = range(3)
"""What a picture can ask of a cell."""
_NEEDS = {"#": FILLED, ".": UNFILLED, "o": UNFILLED, "^": OPEN, "O": OPEN}


class SlotShape(NamedTuple):
    """One picture in bits, counted from its bottom left."""

    entrance: int
    """The number of a bit that lies under a block and beside an open cell. Every slot has one."""
    needs: tuple[tuple[int, int], ...]
    """What a cell must be, and the number of its bit."""
    cells: int
    """Where the piece comes to lie."""


@lru_cache(maxsize=64)
def shapes_of(grid: Grid, picture: tuple[str, ...]) -> tuple[SlotShape, SlotShape]:
    """Read a picture and its mirror image."""
    return _read_picture(grid, picture), _read_picture(grid, [row[::-1] for row in picture])


def _read_picture(grid: Grid, picture: Sequence[str]) -> SlotShape:
    marks = {
        y * grid.stride + x: mark
        for y, row in enumerate(reversed(picture))
        for x, mark in enumerate(row)
        if mark in _NEEDS
    }
    needs = {bit: _NEEDS[mark] for bit, mark in marks.items()}
    entrance = next(
        bit
        for bit, need in needs.items()
        if need == UNFILLED
        and needs.get(bit + grid.stride) == FILLED
        and OPEN in (needs.get(bit - 1), needs.get(bit + 1))
    )
    cells = sum(1 << bit for bit, mark in marks.items() if mark in "oO")
    return SlotShape(entrance, tuple(sorted((need, bit) for bit, need in needs.items())), cells)


def find_entrances(holes: int, sky: int) -> int:
    """Return the holes that have a cell beside them that is open to the sky."""
    return holes & (sky << 1 | sky >> 1)


def find_slot(shapes: Sequence[SlotShape], entrances: int, cells_by_need: Sequence[int]) -> int:
    """Return the piece's cells in the lowest slot of these shapes, or 0 if there is none.

    `cells_by_need` has the board's `FILLED`, `UNFILLED` and `OPEN` cells.
    """
    best_position = best_cells = 0
    for entrance, needs, cells in shapes:
        positions = entrances >> entrance
        for need, bit in needs:
            positions &= cells_by_need[need] >> bit
            if not positions:
                break
        else:
            lowest = positions & -positions
            if not best_position or lowest < best_position:
                best_position = lowest
                best_cells = cells * lowest
    return best_cells
