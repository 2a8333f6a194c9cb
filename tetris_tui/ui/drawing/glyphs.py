"""Rows of marks as characters with no shading: for 16 colours or none, ASCII and patterns."""

from collections.abc import Sequence

from tetris_tui.engine.board import EMPTY
from tetris_tui.ui.drawing.lines import Line, Span
from tetris_tui.ui.drawing.marks import BLOCKS, FLASH, OPEN, OUTLINE, PLAIN, MarkRow

_PATTERNS = dict(
    zip(BLOCKS, ("==", "()", "/\\", "//", "\\\\", "<<", ">>", "##", "##"), strict=True)
)
_CLEAR = (EMPTY, OPEN, PLAIN)
_FAINTEST_FLASH = "2"
_MOST_LINES = 200


class Glyphs:
    def __init__(self, *, has_blocks: bool, has_colour: bool, is_patterned: bool) -> None:
        self.step = 1 if has_blocks else 2
        """Between the sizes of cell that it can draw, besides 1."""
        self._has_blocks = has_blocks
        self._has_halves = has_blocks and has_colour
        self._is_patterned = is_patterned
        self._lines: dict[object, Line] = {}

    def line(self, rows: Sequence[MarkRow], cell: int, number: int) -> Line:
        """Both the rows and the lines count from the floor."""
        y, height = divmod(2 * number, cell)
        lower, is_split = rows[y], height == cell - 1
        upper = lower if not is_split else rows[y + 1] if y + 1 < len(rows) else OPEN * len(lower)
        key = (lower, upper, cell, height)
        if key not in self._lines:
            if len(self._lines) > _MOST_LINES:
                self._lines.clear()
            pairs = zip(upper, lower, strict=True)
            self._lines[key] = tuple(self._span(*pair, cell, height < 2) for pair in pairs)
        return self._lines[key]

    def _span(self, upper: str, lower: str, width: int, is_foot: bool) -> Span:
        if upper[0] == lower[0] and width > 1:
            return self._cell(lower, width, is_foot)
        text, role = self._halves(upper[0], lower[0])
        return text * width, role

    def _cell(self, mark: str, width: int, is_foot: bool) -> Span:
        base = mark[0]
        if base == EMPTY and mark[1:2] == FLASH and mark[2] >= _FAINTEST_FLASH:
            return "-" * width, "flash"
        if base in _CLEAR:
            dot = "·" * (is_foot and base == EMPTY)
            return dot.rjust(width), "text" if base == OPEN else "well"
        if base == OUTLINE and mark[1:2] in BLOCKS:
            inside = f"{mark[1].lower()}." if self._is_patterned else f"[{' ' * (width - 2)}]"
            return inside.center(width), f"tint-{mark[1]}"
        if base == OUTLINE:
            return f"[{' ' * (width - 2)}]", "outline"
        if base.islower():
            return ("░" if self._has_blocks else ":") * width, f"tint-{base.upper()}"
        if self._is_patterned or not self._has_blocks:
            return ((_PATTERNS[base] if self._is_patterned else "[]") * width)[
                :width
            ], f"block-{base}"
        return ("▁" if is_foot and not width % 2 else " ") * width, f"block-{base}"

    def _halves(self, upper: str, lower: str) -> Span:
        """Two cells in one character. With one colour to spare, a block has it."""
        blocks = upper in BLOCKS, lower in BLOCKS
        if all(blocks) and upper != lower and self._has_halves:
            return "▀", f"halves-{upper}{lower}"
        if any(blocks):
            return " ▄▀█"[2 * blocks[0] + blocks[1]], f"tint-{upper if blocks[0] else lower}"
        if upper in _CLEAR and lower in _CLEAR:
            return " ", "text" if lower == OPEN else "well"
        role = next((f"tint-{it.upper()}" for it in (upper, lower) if it.islower()), "outline")
        return " .':"[2 * (upper not in _CLEAR) + (lower not in _CLEAR)], role
