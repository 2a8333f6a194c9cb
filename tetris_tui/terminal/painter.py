"""Painting a terminal's screen, by sending only the cells that differ from what it shows."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rich.segment import Segment

from tetris_tui.terminal.ansi import Sgr, link_code, sgr_for, split_into_cells
from tetris_tui.terminal.capabilities import Capabilities

_DEFAULT_CODES = ("", "39", "49")  # no attributes, the default colour and the default background


class Painter:
    """A copy of what one terminal shows, with its cursor and its current style."""

    def __init__(self, width: int, height: int, capabilities: Capabilities) -> None:
        self._width = width
        self._capabilities = capabilities
        self._cells = [[""] * width for _ in range(height)]
        self._sgrs: list[list[Sgr | None]] = [[None] * width for _ in range(height)]
        """Each cell's style. None marks a cell that must be sent, whatever is painted there."""
        self._cursor: tuple[int, int] | None = None
        self._sgr: Sgr | None = None
        self._spills: dict[int, list[range]] = {}
        """For each row, the columns that text with vowel signs may cover beyond its own."""

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> str:
        """Return the output that makes row `y` show the segments, from column `x` on."""
        if y >= len(self._cells):
            return ""
        capabilities = self._capabilities
        has_links = not capabilities.is_basic
        shown_cells, shown_sgrs = self._cells[y], self._sgrs[y]
        output = []
        for text, style, _ in segments:
            cells = split_into_cells(text, capabilities.unicode, capabilities.is_ambiguous_wide)
            end = x + len(cells)
            if end > self._width:
                cells = cells[: max(0, self._width - x)]
                end = x + len(cells)
            sgr = sgr_for(style, capabilities.depth)
            sgrs = [sgr] * len(cells)
            link = style.link if style is not None and has_links else None

            if link or shown_cells[x:end] != cells or shown_sgrs[x:end] != sgrs:
                # Terminals disagree about the width of wide characters and of marks.
                is_width_unsure = "" in cells or (len(text) > len(cells) and not text.isascii())
                if is_width_unsure or y in self._spills:
                    self._track_spills(x, y, cells)
                shown_cells[x:end] = cells
                shown_sgrs[x:end] = sgrs
                if self._cursor != (x, y):
                    output.append(f"\x1b[{y + 1};{x + 1}H")
                if link:
                    output += [self._select(sgr), link_code(link), *cells, link_code(None)]
                    # Whatever is painted over it must be sent, to take the link away.
                    shown_sgrs[x:end] = [None] * len(cells)
                else:
                    output.append(self._select(sgr, is_blank=text.isspace()))
                    output += cells
                self._cursor = None if is_width_unsure else (end, y)
            x = end
        return "".join(output)

    def _track_spills(self, x: int, y: int, cells: list[str]) -> None:
        """Make sure that nothing is left behind when text that ran over its end is replaced.

        Rich gives a vowel sign beside a letter no column of its own, but some terminals do.
        """
        end = x + len(cells)
        spills = []
        for spill in self._spills.pop(y, []):
            if x < spill.start <= end:
                for column in spill:
                    self._sgrs[y][column] = None
            else:
                spills.append(spill)
        vowel_signs = [sign for sign in "".join(cells) if unicodedata.category(sign) == "Mc"]
        if vowel_signs:
            spills.append(range(end, min(end + len(vowel_signs), self._width)))
        if spills:
            self._spills[y] = spills

    def _select(self, sgr: Sgr, *, is_blank: bool = False) -> str:
        """Return the sequence that changes the terminal's current style to this one."""
        self._sgr, sequence = _change_style(self._sgr, sgr, is_blank)
        return sequence


@lru_cache(maxsize=4096)
def _change_style(old: Sgr | None, new: Sgr, is_blank: bool) -> tuple[Sgr, str]:
    """Return the style that the terminal is left in, and the shortest sequence that selects it.

    The text colour of blanks cannot be seen, and so need not change.
    """
    if is_blank and old and not new.attributes and not old.attributes:
        new = Sgr("", old.colour, new.background)
    if new == old:
        return new, ""
    if old is None or old.attributes != new.attributes:
        codes = ["0", *(code for code in new if code not in _DEFAULT_CODES)]
    else:
        codes = [code for code, old_code in zip(new, old, strict=True) if code != old_code]
    return new, f"\x1b[{';'.join(codes)}m"
