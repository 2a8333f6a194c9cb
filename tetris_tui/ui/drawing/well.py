"""Rows of marks as the lines of a well with walls, and how large that is."""

from collections.abc import Sequence

from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.ui.drawing.glyphs import Glyphs
from tetris_tui.ui.drawing.lines import Line, centred, line, paragraph, width_of
from tetris_tui.ui.drawing.marks import MarkRow
from tetris_tui.ui.drawing.picture import rows_shown
from tetris_tui.ui.drawing.shading import Shading

Cells = Shading | Glyphs
"""What draws the marks."""

_NO_WALL = (" ", "text")
_METER = ("█", "bad")


def lines_for(rows: int, cell: int) -> int:
    """A cell is so many columns wide, and as many half lines high."""
    return -(-rows * cell // 2)


def well_size(rules: RuleSet, cell: int) -> tuple[int, int]:
    """In characters, with the walls and the floor."""
    return cell * rules.width + 2, lines_for(rows_shown(rules), cell) + 1


def largest_cell(rules: RuleSet, columns: int, rows: int, step: int) -> int:
    """Find the largest size of cell that fits, which is 1 or a multiple of `step`.

    The well needs only one row above its walls. `fit_piece` deals with a piece that is higher.
    """
    needed = min(rows_shown(rules), rules.visible_height + 1)
    cell = min((columns - 2) // rules.width, 2 * (rows - 1) // needed)
    return max(1, cell - cell % step)


def drawing(cells: Cells, rows: Sequence[MarkRow], cell: int) -> list[Line]:
    """Top first, with no walls."""
    numbers = range(lines_for(len(rows), cell))
    return [cells.line(rows, cell, number) for number in reversed(numbers)]


class Well:
    """An open-topped well. It keeps its lines, and draws again only those whose rows changed."""

    def __init__(self, cells: Cells, rules: RuleSet, cell: int, *, has_blocks: bool) -> None:
        self._cells, self._cell = cells, cell
        self._inside = inside = cell * rules.width
        self._wall_rows = rules.visible_height
        self._floor = f"▝{'▀' * inside}▘" if has_blocks else f"+{'-' * inside}+"
        self._cut_floor = " " + (("▀ " if has_blocks else "- ") * inside)[: inside + 1]
        self._lines: list[Line] = [()] * lines_for(rows_shown(rules), cell)
        self._rows: Sequence[MarkRow] = ()
        self._walls: tuple[int, str, int] | None = None

    def lines(
        self,
        rows: Sequence[MarkRow],
        *,
        incoming: int = 0,
        wall: str = "wall",
        banner: Sequence[Line] = (),
        is_banner_low: bool = False,
        scrolled: int = 0,
    ) -> list[Line]:
        """Draw the well, top line first. The left wall is the meter of incoming garbage.

        The `scrolled` lowest rows are left out, and a dashed floor says so.
        """
        cell, lines, rows = self._cell, self._lines, rows[scrolled:]
        old = self._rows if self._walls == (incoming, wall, scrolled) else ()
        self._rows, self._walls = rows, (incoming, wall, scrolled)
        meter, rim = lines_for(incoming, cell), lines_for(self._wall_rows - scrolled, cell)
        for y, row in enumerate(rows):
            if not old or row != old[y]:
                for number in range(y * cell // 2, lines_for(y + 1, cell)):
                    left, right = (_METER if number < meter else ("▐", wall)), ("▌", wall)
                    if number >= rim:
                        left = right = _NO_WALL
                    lines[-1 - number] = (left, *self._cells.line(rows, cell, number), right)
        shown = [*lines, line(self._cut_floor if scrolled else self._floor, wall)]
        if banner:
            _lay_over(shown, banner, self._inside, len(shown) // (2 if is_banner_low else 3))
        return shown


def _lay_over(lines: list[Line], banner: Sequence[Line], width: int, top: int) -> None:
    wrapped: list[Line] = [()]
    for spans in banner:
        wrapped += (
            paragraph(spans[0][0], width, spans[0][1]) if width_of(spans) > width else [spans]
        )
    top = max(0, min(top, len(lines) - len(wrapped) - 2))
    for y, spans in zip(range(top, len(lines) - 1), [*wrapped, ()], strict=False):
        lines[y] = (lines[y][0], *centred(spans, width), lines[y][-1])
