"""A copy of what the terminal shows, so that only what differs is sent."""

from collections.abc import Iterable

from rich.segment import Segment

from tetris_tui.terminal.abilities import Abilities
from tetris_tui.terminal.pens import Pen, cells_of, pen_for


class Painter:
    def __init__(self, width: int, height: int, abilities: Abilities) -> None:
        self._width = width
        self._abilities = abilities
        self._cells = [[""] * width for _ in range(height)]
        self._pens: list[list[Pen | None]] = [[None] * width for _ in range(height)]
        self._cursor: tuple[int, int] | None = None
        self._pen: Pen | None = None

    def paint(self, x: int, y: int, segments: Iterable[Segment]) -> str:
        """The output that makes row `y` show the segments, from column `x` on."""
        if y >= len(self._cells):
            return ""
        shown_cells, shown_pens = self._cells[y], self._pens[y]
        output = []
        for text, style, _ in segments:
            cells = cells_of(text, self._abilities.unicode)
            if (end := x + len(cells)) > self._width:
                cells, end = cells[: max(0, self._width - x)], max(x, self._width)
            pen = pen_for(style, self._abilities.depth)
            pens = [pen] * len(cells)
            if shown_cells[x:end] != cells or shown_pens[x:end] != pens:
                shown_cells[x:end], shown_pens[x:end] = cells, pens
                if self._cursor != (x, y):
                    output.append(f"\x1b[{y + 1};{x + 1}H")
                output += [self._take_up(pen), *cells]
                # Terminals disagree about wide characters, so the cursor is placed anew after one.
                self._cursor = None if "" in cells else (end, y)
            x = end
        return "".join(output)

    def _take_up(self, pen: Pen) -> str:
        old, self._pen = self._pen, pen
        if pen == old:
            return ""
        if old is None or old.attributes != pen.attributes:
            codes = ["0", *(code for code in pen if code not in ("", "39", "49"))]
        else:
            codes = [code for code, old_code in zip(pen, old, strict=True) if code != old_code]
        return f"\x1b[{';'.join(codes)}m"
