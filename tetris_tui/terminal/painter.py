"""Painting a terminal's screen, by sending only the cells that differ from what it shows."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment

from tetris_tui.terminal.ansi import Sgr, link_code, sgr_for, split_into_cells
from tetris_tui.terminal.capabilities import Capabilities

_DEFAULT_CODES = ("", "39", "49")  # no attributes, the default colour and the default background


class _ConvertedSegment(NamedTuple):
    """A segment in one terminal's characters and colours."""

    cells: list[str]
    sgr: Sgr
    link: str | None
    is_blank: bool
    is_width_unsure: bool
    """Whether it has wide characters or marks, about whose width terminals disagree."""


class Painter:
    """A copy of what one terminal shows, with its cursor and its current style."""

    def __init__(self, width: int, height: int, capabilities: Capabilities) -> None:
        self._width = width
        self._convert = _converter_for(capabilities)
        self._cells = [[""] * width for _ in range(height)]
        self._sgrs: list[list[Sgr | None]] = [[None] * width for _ in range(height)]
        """Each cell's style. None marks a cell that must be sent, whatever is painted there."""
        self._cursor: tuple[int, int] | None = None
        self._sgr: Sgr | None = None
        self._spills: dict[int, list[range]] = {}
        """The extra columns that text with vowel signs may cover, by row."""

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> str:
        """Return the output that makes row `y` show the segments, from column `x` on."""
        if y >= len(self._cells):
            return ""
        shown_cells, shown_sgrs = self._cells[y], self._sgrs[y]
        output = []
        for segment in segments:
            cells, sgr, link, is_blank, is_width_unsure = self._convert(segment)
            end = x + len(cells)
            if end > self._width:
                cells = cells[: max(0, self._width - x)]
                end = x + len(cells)
                is_width_unsure = is_width_unsure or not segment.text.isascii()
            sgrs = [sgr] * len(cells)

            if link or shown_cells[x:end] != cells or shown_sgrs[x:end] != sgrs:
                if is_width_unsure or y in self._spills:
                    self._track_spills(x, y, cells)
                shown_cells[x:end] = cells
                shown_sgrs[x:end] = sgrs
                if self._cursor != (x, y):
                    output.append(f"\x1b[{y + 1};{x + 1}H")
                self._sgr, change = _change_style(self._sgr, sgr, is_blank and not link)
                output.append(change)
                if link:
                    output += [link_code(link), *cells, link_code(None)]
                    # Whatever is painted over it must be sent, to take the link away.
                    shown_sgrs[x:end] = [None] * len(cells)
                else:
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


@lru_cache(maxsize=8)
def _converter_for(capabilities: Capabilities) -> Callable[[Segment], _ConvertedSegment]:
    """Return the function that converts segments for such a terminal, and remembers them."""

    @lru_cache(maxsize=1024)
    def convert(segment: Segment) -> _ConvertedSegment:
        text, style, _ = segment
        cells = split_into_cells(text, capabilities.unicode, capabilities.is_ambiguous_wide)
        return _ConvertedSegment(
            cells,
            sgr_for(style, capabilities.depth),
            link=style.link if style and not capabilities.is_basic else None,
            is_blank=text.isspace(),
            is_width_unsure="" in cells or (len(text) > len(cells) and not text.isascii()),
        )

    return convert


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
