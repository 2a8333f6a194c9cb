"""A copy of what the terminal shows, so that only what differs is sent."""

import unicodedata
from collections.abc import Iterable

from rich.segment import Segment

from tetris_tui.terminal.ansi import Sgr, cells_of, link_code, sgr_for
from tetris_tui.terminal.capabilities import Capabilities


class Painter:
    def __init__(self, width: int, height: int, capabilities: Capabilities) -> None:
        self._width = width
        self._capabilities = capabilities
        self._cells = [[""] * width for _ in range(height)]
        self._sgrs: list[list[Sgr | None]] = [[None] * width for _ in range(height)]
        self._cursor: tuple[int, int] | None = None
        self._sgr: Sgr | None = None
        self._spills: dict[int, list[range]] = {}
        """By row, the columns that text with vowel signs may cover beyond its own."""

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> str:
        """The output that makes row `y` show the segments, from column `x` on."""
        if y >= len(self._cells):
            return ""
        shown_cells, shown_sgrs = self._cells[y], self._sgrs[y]
        output = []
        for text, style, _ in segments:
            cells = cells_of(text, self._capabilities.unicode, self._capabilities.is_ambiguous_wide)
            if (end := x + len(cells)) > self._width:
                cells, end = cells[: max(0, self._width - x)], max(x, self._width)
            sgr = sgr_for(style, self._capabilities.depth)
            sgrs = [sgr] * len(cells)
            link = style.link if style and not self._capabilities.is_basic else None
            if link or shown_cells[x:end] != cells or shown_sgrs[x:end] != sgrs:
                is_uneven = "" in cells or (len(text) > len(cells) and not text.isascii())
                if is_uneven or y in self._spills:
                    self._track_spills(x, y, cells)
                shown_cells[x:end], shown_sgrs[x:end] = cells, sgrs
                if self._cursor != (x, y):
                    output.append(f"\x1b[{y + 1};{x + 1}H")
                if link:  # and whatever is painted over it must be sent, to take the link away
                    shown_sgrs[x:end] = [None] * len(cells)
                    output += [self._select(sgr), link_code(link), *cells, link_code(None)]
                elif (
                    (last := self._sgr)
                    and text.isspace()
                    and not (sgr.attributes or last.attributes)
                ):
                    output += [self._select(Sgr("", last.colour, sgr.background)), *cells]
                else:
                    output += [self._select(sgr), *cells]
                # Terminals disagree about wide characters and marks, so the cursor is placed anew.
                self._cursor = None if is_uneven else (end, y)
            x = end
        return "".join(output)

    def _track_spills(self, x: int, y: int, cells: list[str]) -> None:
        """Make sure that nothing is left behind when text that ran over its end is replaced.

        Rich gives a vowel sign beside a letter no column of its own, but some terminals do.
        """
        end, spills = x + len(cells), []
        for spill in self._spills.pop(y, []):
            if x < spill.start <= end:
                for column in spill:
                    self._sgrs[y][column] = None
            else:
                spills.append(spill)
        if extra := sum(unicodedata.category(sign) == "Mc" for sign in "".join(cells)):
            spills.append(range(end, min(end + extra, self._width)))
        if spills:
            self._spills[y] = spills

    def _select(self, sgr: Sgr) -> str:
        old, self._sgr = self._sgr, sgr
        if sgr == old:
            return ""
        if old is None or old.attributes != sgr.attributes:
            codes = ["0", *(code for code in sgr if code not in ("", "39", "49"))]
        else:
            codes = [code for code, old_code in zip(sgr, old, strict=True) if code != old_code]
        return f"\x1b[{';'.join(codes)}m"
