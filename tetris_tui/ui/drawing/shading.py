"""Rows of marks as shaded blocks, where a terminal has the colours and half blocks for that.

A cell is so many pixels square. A pixel is one column wide and half a line high, so `▀` shows two.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from tetris_tui.engine.board import EMPTY
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import ACCENT, BLOCKS, DANGER, FLASH, OPEN, OUTLINE, PLAIN, MarkRow

Rgb = tuple[int, int, int]

GLOW_STEP = 0.11
GHOST = 0.42
"""How much of its piece's colour a ghost has."""

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_MOST_LINES = 4000


class Palette(NamedTuple):
    bodies: tuple[Rgb, ...]
    cores: tuple[Rgb, ...]
    """Both in the order of BLOCKS. A core unlike its body is a mark in the middle of each cell."""
    well: Rgb
    grid: Rgb
    """Of every other empty cell."""
    ground: Rgb | None
    """None for the terminal's own."""
    flash: Rgb
    danger: Rgb
    accent: Rgb


def blend(colour: Rgb, other: Rgb, share: float) -> Rgb:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def role_of(front: Rgb | None, back: Rgb | None) -> str:
    """The role of a span that has these very colours."""
    return "/".join("" if it is None else "#{:02x}{:02x}{:02x}".format(*it) for it in (front, back))


class Shading:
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

    def line(self, rows: Sequence[MarkRow], cell: int, number: int) -> Line:
        """Both the rows and the lines count from the floor."""
        y, height = divmod(2 * number, cell)
        lower = rows[y]
        is_split = height == cell - 1
        upper = lower if not is_split else rows[y + 1] if y + 1 < len(rows) else OPEN * len(lower)
        key = (cell, height, y & 1, lower, upper)
        if (line := self._lines.get(key)) is None:
            if len(self._lines) > _MOST_LINES:
                self._lines.clear()
                self._tiles.clear()
            line = ()
            for x, marks in enumerate(zip(upper, lower, strict=True), y):
                line += self._tile(marks, cell, height, x & 1)
            self._lines[key] = line
        return line

    def _tile(self, marks: tuple[str, str], cell: int, height: int, odd: int) -> Line:
        """One cell's part of a line. `height` and `odd` are those of the lower pixels."""
        key = (marks, cell, height, odd)
        if (tile := self._tiles.get(key)) is None:
            upper, lower = marks
            if cell == 2:
                tile = self._glyph(lower, odd)
            else:
                above = (height + 1) % cell
                tops = self._pixels(upper, cell, above, odd ^ (not above))
                pairs = zip(tops, self._pixels(lower, cell, height, odd), strict=True)
                tile = tuple(_span(*pair, len(list(run))) for pair, run in groupby(pairs))
            self._tiles[key] = tile
        return tile

    def _colour(self, mark: str, odd: int) -> Rgb | None:
        palette, base = self._palette, mark[0]
        if base in self._bodies:
            colour = self._bodies[base]
        elif base.islower():
            colour = blend(palette.well, self._bodies[base.upper()], GHOST)
        elif base == OPEN:
            return palette.ground
        else:
            colour = palette.grid if odd and base != PLAIN else palette.well
        return self._lit(colour, mark)

    def _lit(self, colour: Rgb, mark: str) -> Rgb:
        return blend(colour, self._glows[mark[1]], GLOW_STEP * int(mark[2])) if mark[1:] else colour

    def _ink(self, outline: str) -> Rgb:
        """One that is filled in with a colour needs another for its edge."""
        is_faint = outline[2:] == "1"
        return self._glows[outline[1]] if is_faint else self._palette.flash

    def _core(self, mark: str) -> Rgb | None:
        has_one = self._cores.get(mark[0]) != self._bodies.get(mark[0])
        return self._lit(self._cores[mark[0]], mark) if has_one else None

    def _glyph(self, mark: str, odd: int) -> Line:
        """At two columns a cell, eighths of a character are finer than pixels."""
        base, colour = mark[0], self._colour(mark, odd)
        if colour is None or base in (EMPTY, PLAIN, OPEN):
            return (("  ", role_of(None, colour)),)
        if base == OUTLINE:
            return (("[]", role_of(self._ink(mark), colour)),)
        if base.islower():
            return (("▏▕", role_of(self._bodies[base.upper()], colour)),)
        if core := self._core(mark):
            return (("╺╸", role_of(core, colour)),)
        return (("▁▁", role_of(blend(colour, _BLACK, 0.38), blend(colour, _WHITE, 0.16 * odd))),)

    def _pixels(self, mark: str, cell: int, height: int, odd: int) -> list[Rgb | None]:
        base, colour = mark[0], self._colour(mark, odd)
        if colour is None or base in (EMPTY, PLAIN, OPEN):
            return [colour] * cell
        if base == OUTLINE:
            edge = blend(colour, self._ink(mark), 0.45 if mark[2:] == "1" else 0.75)
            is_edge = [height in (0, cell - 1) or x in (0, cell - 1) for x in range(cell)]
            return [edge if it else colour for it in is_edge]
        core = self._core(mark)
        if cell == 1:
            return [blend(colour, core or _WHITE, 0.35 if core else 0.14 * odd * base.isupper())]
        shine = 0.35 if base.islower() else 1
        shade = blend(colour, _BLACK, 0.27)
        rim = blend(colour, _WHITE, 0.15 * shine) if cell > 3 else colour
        if height == 0:
            return [shade] * cell
        if height == cell - 1:
            return [blend(colour, _WHITE, 0.45 * shine), *[rim] * (cell - 2), shade]
        return [rim, *[core or colour] * (cell - 2), shade]


def _span(upper: Rgb | None, lower: Rgb | None, width: int) -> tuple[str, str]:
    if upper == lower:
        return " " * width, role_of(None, lower)
    if upper is None:
        return "▄" * width, role_of(lower, None)
    return "▀" * width, role_of(upper, lower)


shading_for = lru_cache(maxsize=32)(Shading)
"""A server's players share what has been drawn. It depends on nothing but the colours."""
