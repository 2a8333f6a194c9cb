"""Rows of marks as shaded blocks, where a terminal has the colours and half blocks for that.

A cell is a square of pixels. A pixel is one column wide and half a line high, so `▀` shows two.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tetris_tui.ui.drawing.lines import Line, Span
from tetris_tui.ui.drawing.marks import (
    ACCENT,
    BLOCKS,
    DANGER,
    FLASH,
    OPEN,
    OUTLINE,
    PLAIN,
    UNFILLED,
    MarkRow,
    rows_on_line,
)

Rgb = tuple[int, int, int]

GLOW_STEP = 0.11
"""How much of a glow's colour each step of its strength adds."""
GHOST = 0.42
"""How much of its piece's colour a ghost has."""

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_MOST_CACHED_LINES = 4000


class Palette(NamedTuple):
    """The colours with which a well is shaded."""

    bodies: tuple[Rgb, ...]
    """The colour of each kind of block, in the order of BLOCKS."""
    cores: tuple[Rgb, ...]
    """The colour in the middle of each kind of block. Mostly it is the same as the body."""
    well: Rgb
    grid: Rgb
    """The colour of every other empty cell, as on a chessboard."""
    background: Rgb | None
    """The colour around the well, or None for the terminal's own."""
    flash: Rgb
    danger: Rgb
    accent: Rgb


def blend(colour: Rgb, other: Rgb, share: float) -> Rgb:
    """Move a colour toward another, by a share from 0 to 1."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def role_of(front: Rgb | None, back: Rgb | None) -> str:
    """Return the role of a span that has these very colours, such as `#ffffff/#000000`."""
    return f"{_hex(front)}/{_hex(back)}"


def _hex(colour: Rgb | None) -> str:
    return "" if colour is None else "#{:02x}{:02x}{:02x}".format(*colour)


class Shading:
    """Draws marks as blocks that are lit from the top left, and remembers what it has drawn."""

    step = 1
    """Any size of cell can be drawn."""

    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        self._bodies = dict(zip(BLOCKS, palette.bodies, strict=True))
        self._cores = dict(zip(BLOCKS, palette.cores, strict=True))
        self._glows = {FLASH: palette.flash, DANGER: palette.danger, ACCENT: palette.accent}
        self._glows |= self._bodies
        self._lines: dict[object, Line] = {}
        self._tiles: dict[object, Line] = {}

    def draw_line(self, rows: Sequence[MarkRow], cell: int, number: int) -> Line:
        """Draw one line of text of these rows. Both rows and lines count from the floor."""
        y, height = divmod(2 * number, cell)
        upper, lower = rows_on_line(rows, cell, number)
        key = (cell, height, y % 2, lower, upper)
        if (line := self._lines.get(key)) is None:
            if len(self._lines) > _MOST_CACHED_LINES:
                self._lines.clear()
                self._tiles.clear()
            line = ()
            for x, marks in enumerate(zip(upper, lower, strict=True)):
                line += self._draw_tile(marks, cell, height, (x + y) % 2 == 1)
            self._lines[key] = line
        return line

    def _draw_tile(self, marks: tuple[str, str], cell: int, height: int, is_odd: bool) -> Line:
        """Draw one cell's part of a line, from the marks of its upper and its lower pixels.

        `height` is that of the lower pixels within their cell, and `is_odd` is that cell's colour
        on the chessboard.
        """
        key = (marks, cell, height, is_odd)
        if (tile := self._tiles.get(key)) is None:
            upper, lower = marks
            if cell == 2:
                tile = (self._draw_small_cell(lower, is_odd),)
            else:
                if height + 1 < cell:
                    above = self._shade_pixels(upper, cell, height + 1, is_odd)
                else:  # they are the foot of the next cell up
                    above = self._shade_pixels(upper, cell, 0, not is_odd)
                below = self._shade_pixels(lower, cell, height, is_odd)
                runs = groupby(zip(above, below, strict=True))
                tile = tuple(_draw_pixels(*colours, len(list(run))) for colours, run in runs)
            self._tiles[key] = tile
        return tile

    def _body_colour(self, mark: str, is_odd: bool) -> Rgb | None:
        palette, base = self._palette, mark[0]
        if base in self._bodies:
            colour = self._bodies[base]
        elif base.islower():
            colour = blend(palette.well, self._bodies[base.upper()], GHOST)
        elif base == OPEN:
            return palette.background
        else:
            colour = palette.grid if is_odd and base != PLAIN else palette.well
        return self._add_glow(colour, mark)

    def _core_colour(self, mark: str) -> Rgb | None:
        """Return the colour in a block's middle, or None if that is the same as its body."""
        if self._cores.get(mark[0]) == self._bodies.get(mark[0]):
            return None
        return self._add_glow(self._cores[mark[0]], mark)

    def _outline_colour(self, mark: str) -> Rgb:
        """Return the colour of an outline's edge. A strongly filled one needs another colour."""
        return self._glows[mark[1]] if _is_faint(mark) else self._palette.flash

    def _add_glow(self, colour: Rgb, mark: str) -> Rgb:
        if len(mark) == 1:
            return colour
        return blend(colour, self._glows[mark[1]], GLOW_STEP * int(mark[2]))

    def _draw_small_cell(self, mark: str, is_odd: bool) -> Span:
        """Draw a cell of two columns, at which eighths of a character are finer than pixels."""
        base, colour = mark[0], self._body_colour(mark, is_odd)
        if colour is None or base in UNFILLED:
            return "  ", role_of(None, colour)
        if base == OUTLINE:
            return "[]", role_of(self._outline_colour(mark), colour)
        if base.islower():
            return "▏▕", role_of(self._bodies[base.upper()], colour)
        if core := self._core_colour(mark):
            return "╺╸", role_of(core, colour)
        face = blend(colour, _WHITE, 0.16) if is_odd else colour
        return "▁▁", role_of(blend(colour, _BLACK, 0.38), face)

    def _shade_pixels(self, mark: str, cell: int, height: int, is_odd: bool) -> list[Rgb | None]:
        """Return the colours of one row of a cell's pixels, `height` rows above its foot."""
        base, colour = mark[0], self._body_colour(mark, is_odd)
        if colour is None or base in UNFILLED:
            return [colour] * cell
        if base == OUTLINE:
            edge = blend(colour, self._outline_colour(mark), 0.45 if _is_faint(mark) else 0.75)
            if height in (0, cell - 1):
                return [edge] * cell
            return [edge, *[colour] * (cell - 2), edge]
        core = self._core_colour(mark)
        if cell == 1:
            if core:
                return [blend(colour, core, 0.35)]
            return [blend(colour, _WHITE, 0.14) if is_odd and base.isupper() else colour]
        shine = 0.35 if base.islower() else 1  # a ghost is duller
        shade = blend(colour, _BLACK, 0.27)
        rim = blend(colour, _WHITE, 0.15 * shine) if cell > 3 else colour
        if height == 0:
            return [shade] * cell
        if height == cell - 1:
            return [blend(colour, _WHITE, 0.45 * shine), *[rim] * (cell - 2), shade]
        return [rim, *[core or colour] * (cell - 2), shade]


def _is_faint(mark: str) -> bool:
    """Return whether a mark glows with the lowest strength."""
    return mark[2:] == "1"


def _draw_pixels(upper: Rgb | None, lower: Rgb | None, width: int) -> Span:
    if upper == lower:
        return " " * width, role_of(None, lower)
    if upper is None:
        return "▄" * width, role_of(lower, None)
    return "▀" * width, role_of(upper, lower)


@lru_cache(maxsize=32)
def shading_for(palette: Palette) -> Shading:
    """Return the one `Shading` of a palette, so that a server's players share what it has drawn."""
    return Shading(palette)
