"""Rows of marks as characters with no shading: for 16 colours or none, ASCII and patterns."""

from collections.abc import Sequence

from tetris_tui.engine.board import EMPTY
from tetris_tui.ui.drawing.lines import Line, Span
from tetris_tui.ui.drawing.marks import (
    BLOCKS,
    FLASH,
    OPEN,
    OUTLINE,
    UNFILLED,
    MarkRow,
    rows_on_line,
)

_PATTERNS = dict(
    zip(BLOCKS, ("==", "()", "/\\", "//", "\\\\", "<<", ">>", "##", "##"), strict=True)
)
# The character for two cells, by whether the upper and the lower one show anything.
_HALF_BLOCKS = {(False, True): "▄", (True, False): "▀", (True, True): "█"}
_HALF_DOTS = {(False, True): ".", (True, False): "'", (True, True): ":"}
_FAINTEST_FLASH = "2"
_MOST_CACHED_LINES = 200


class Glyphs:
    """Draws marks as characters of one colour each."""

    def __init__(self, *, has_blocks: bool, has_colour: bool, is_patterned: bool) -> None:
        self.step = 1 if has_blocks else 2
        """A cell's size must be 1, or a multiple of this."""
        self._has_blocks = has_blocks
        self._has_halves = has_blocks and has_colour
        self._is_patterned = is_patterned
        self._lines: dict[object, Line] = {}

    def draw_line(self, rows: Sequence[MarkRow], cell: int, number: int) -> Line:
        """Draw one line of text of these rows. Both rows and lines count from the floor."""
        upper, lower = rows_on_line(rows, cell, number)
        height = 2 * number % cell
        key = (lower, upper, cell, height)
        if key not in self._lines:
            if len(self._lines) > _MOST_CACHED_LINES:
                self._lines.clear()
            self._lines[key] = tuple(
                self._draw_span(above, below, cell, is_foot=height < 2)
                for above, below in zip(upper, lower, strict=True)
            )
        return self._lines[key]

    def _draw_span(self, upper: str, lower: str, width: int, *, is_foot: bool) -> Span:
        """Draw one column of cells on a line. `is_foot` says that it is a cell's lowest line."""
        if upper[0] == lower[0] and width > 1:
            return self._draw_cell(lower, width, is_foot=is_foot)
        character, role = self._draw_halves(upper[0], lower[0])
        return character * width, role

    def _draw_cell(self, mark: str, width: int, *, is_foot: bool) -> Span:
        base, glow = mark[0], mark[1:2]
        if base == EMPTY and glow == FLASH and mark[2] >= _FAINTEST_FLASH:
            return "-" * width, "flash"
        if base in UNFILLED:
            dot = "·" if is_foot and base == EMPTY else ""
            return dot.rjust(width), "text" if base == OPEN else "well"
        if base == OUTLINE:
            brackets = f"[{' ' * (width - 2)}]"
            if glow not in BLOCKS:
                return brackets, "outline"
            text = f"{glow.lower()}." if self._is_patterned else brackets
            return text.center(width), f"tint-{glow}"
        if base.islower():
            return ("░" if self._has_blocks else ":") * width, f"tint-{base.upper()}"
        if self._is_patterned:
            pattern = _PATTERNS[base]
        elif not self._has_blocks:
            pattern = "[]"
        else:
            pattern = "▁" if is_foot and width % 2 == 0 else " "
        return (pattern * width)[:width], f"block-{base}"

    def _draw_halves(self, upper: str, lower: str) -> Span:
        """Draw two cells in one character. If it can have only one colour, a block gets it."""
        is_upper_block, is_lower_block = upper in BLOCKS, lower in BLOCKS
        if is_upper_block and is_lower_block and upper != lower and self._has_halves:
            return "▀", f"halves-{upper}{lower}"
        if is_upper_block or is_lower_block:
            colour = upper if is_upper_block else lower
            return _HALF_BLOCKS[is_upper_block, is_lower_block], f"tint-{colour}"
        if upper in UNFILLED and lower in UNFILLED:
            return " ", "text" if lower == OPEN else "well"
        ghosts = [mark for mark in (upper, lower) if mark.islower()]
        role = f"tint-{ghosts[0].upper()}" if ghosts else "outline"
        return _HALF_DOTS[upper not in UNFILLED, lower not in UNFILLED], role
