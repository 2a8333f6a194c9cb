"""Wells that belong to no running game, for the pictures in menus and lists."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY
from tetris_tui.rules.modern import MODERN
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import MarkRow
from tetris_tui.ui.drawing.picture import put_marks
from tetris_tui.ui.drawing.well import BlockStyle, Well, join_wells

_WALLS = 2
_TRAIL = (2, 1, 1)
"""The strength of the glow in each cell above a falling piece."""


class StillWell(NamedTuple):
    """A stack, floor first. If it has a ghost in it, the piece is shown on its way there."""

    rows: tuple[MarkRow, ...]
    incoming: int = 0
    """The rows of garbage that its meter shows."""

    @classmethod
    def drawn(cls, picture: str, incoming: int = 0) -> "StillWell":
        """Read rows of marks that are written top first, with spaces between them."""
        return cls(tuple(reversed(picture.split())), incoming)

    @property
    def width(self) -> int:
        return len(self.rows[0])


def columns_for(wells: Sequence[StillWell], cell: int) -> int:
    """Return the columns that wells take when they stand side by side."""
    return sum(well.width * cell + _WALLS + 1 for well in wells) - 1


def rows_within(lines: int, cell: int) -> int:
    """Return how many rows of a well fit in this many lines, above its floor."""
    return max(0, min(MODERN.visible_height, 2 * (lines - 1) // cell))


def choose_cell(
    style: BlockStyle,
    wells: Sequence[StillWell],
    columns: int,
    lines: int,
    *,
    rows: int,
    largest: int,
) -> int:
    """Find the largest cell with which the wells fit and show this many rows, or else 1."""
    step = style.step
    for cell in range(largest - largest % step, 1, -step):
        if columns_for(wells, cell) <= columns and rows_within(lines, cell) >= rows:
            return cell
    return 1


def draw_still_wells(
    style: BlockStyle, wells: Sequence[StillWell], cell: int, height: int, *, has_blocks: bool
) -> list[Line]:
    """Draw wells side by side, each `height` rows high."""
    drawn = []
    for well in wells:
        rules = replace(MODERN, width=well.width, height=height, visible_height=height)
        walls = Well(style, rules, cell, has_blocks=has_blocks)
        drawn.append(walls.draw(_fill_to_height(well, height), incoming=well.incoming))
    return [spans[:-1] for spans in join_wells(drawn)]  # with no gap after the last


def _fill_to_height(well: StillWell, height: int) -> list[MarkRow]:
    rows = [*well.rows, *[EMPTY * well.width] * height][:height]
    ghost = {
        (x, y): mark
        for y, row in enumerate(well.rows)
        for x, mark in enumerate(row)
        if mark.islower()
    }
    if not ghost:
        return rows
    kind = next(iter(ghost.values())).upper()
    heights = [y for _, y in ghost]
    least_lift = len(well.rows) - min(heights)  # clear of the stack
    most_lift = height - 1 - max(heights)
    if least_lift <= most_lift:
        lift = (least_lift + most_lift + 1) // 2
        piece = [(x, y + lift) for x, y in ghost]
        for above, strength in reversed(list(enumerate(_TRAIL, 1))):
            put_marks(rows, [(x, y + above) for x, y in piece], f"{EMPTY}{kind}{strength}")
        put_marks(rows, piece, kind)
    return rows
