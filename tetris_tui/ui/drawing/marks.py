"""The marks from which a picture of a well is made, one for each cell.

A mark is one of the board's own letters, or one of those below. A ghost is its piece's letter in
lower case. A mark with two more characters glows: `.T2` is an empty cell with two steps of the T's
colour in it.
"""

from collections.abc import Sequence

from tetris_tui.engine.board import EMPTY, GARBAGE, GREY

MarkRow = Sequence[str]
"""A row of marks. It is a string, or a tuple if some of its marks glow."""

KINDS = "IOTSZJL"
BLOCKS = {**{kind: kind.lower() for kind in KINDS}, GREY: "grey", GARBAGE: "grey"}
"""The marks of filled cells, each with its name in the stylesheet."""

OUTLINE = "+"
"""An outlined cell. If it glows with a piece's colour, it is a place for that piece."""
OPEN = " "
"""A cell outside the well."""
PLAIN = "_"
"""A cell in the well's colour, with no grid."""
UNFILLED = (EMPTY, OPEN, PLAIN)

# What a mark can glow with, besides a piece's colour.
FLASH = "*"
DANGER = "!"
ACCENT = "@"


def rows_on_line(rows: Sequence[MarkRow], cell: int, number: int) -> tuple[MarkRow, MarkRow]:
    """Return the rows that the upper and the lower half of a line of text show.

    A cell is `cell` half lines high. Both the rows and the lines count from the floor.
    """
    y, height = divmod(2 * number, cell)
    lower = rows[y]
    if height < cell - 1:
        return lower, lower
    upper = rows[y + 1] if y + 1 < len(rows) else OPEN * len(lower)
    return upper, lower
