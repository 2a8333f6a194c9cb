"""Rows of marks as the lines of a well with walls, and how large that is."""

from collections.abc import Sequence

from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.ui.drawing.glyphs import Glyphs
from tetris_tui.ui.drawing.lines import Line, centre, line, width_of
from tetris_tui.ui.drawing.marks import MarkRow
from tetris_tui.ui.drawing.panels import wrap_text
from tetris_tui.ui.drawing.picture import rows_shown
from tetris_tui.ui.drawing.shading import Shading

BlockStyle = Shading | Glyphs
"""A way to draw marks as text."""

_NO_WALL = (" ", "text")
_METER = ("█", "bad")
_COLUMNS_FOR_WORDS = 8


def lines_for(rows: int, cell: int) -> int:
    """Return the lines of text that rows take. A cell is `cell` columns by `cell` half lines."""
    return (rows * cell + 1) // 2


def well_size(rules: RuleSet, cell: int) -> tuple[int, int]:
    """Return a well's width and height in characters, with its walls and its floor."""
    return cell * rules.width + 2, lines_for(rows_shown(rules), cell) + 1


def margin_for_words(rules: RuleSet, cell: int) -> int:
    """Return the columns that a very narrow well needs at each side, for the words across it."""
    return max(0, _COLUMNS_FOR_WORDS - cell * rules.width + 1) // 2


def largest_cell(rules: RuleSet, columns: int, rows: int, step: int) -> int:
    """Find the largest size of cell that fits, which is 1 or a multiple of `step`.

    The well needs only one row above its walls. `fit_piece` deals with a piece that is higher.
    """
    needed = min(rows_shown(rules), rules.visible_height + 1)
    cell = min((columns - 2) // rules.width, 2 * (rows - 1) // needed)
    return max(1, cell - cell % step)


def draw_blocks(style: BlockStyle, rows: Sequence[MarkRow], cell: int) -> list[Line]:
    """Draw rows of marks with no walls, top line first."""
    numbers = range(lines_for(len(rows), cell))
    return [style.draw_line(rows, cell, number) for number in reversed(numbers)]


def join_wells(wells: Sequence[Sequence[Line]]) -> list[Line]:
    """Stand wells of the same size in a row, a column apart."""
    return [
        tuple(span for spans in lines for span in (*spans, _NO_WALL))
        for lines in zip(*wells, strict=True)
    ]


class Well:
    """An open-topped well. It keeps its lines, and draws again only those whose rows changed."""

    def __init__(
        self, style: BlockStyle, rules: RuleSet, cell: int, *, has_blocks: bool, margin: int = 0
    ) -> None:
        """`margin` is the empty columns outside each wall, into which a banner may reach."""
        self._margin = margin
        self._style = style
        self._cell = cell
        self._width = width = cell * rules.width
        self._wall_rows = rules.visible_height
        self._floor = f"▝{'▀' * width}▘" if has_blocks else f"+{'-' * width}+"
        dash = "▀ " if has_blocks else "- "
        self._dashed_floor = " " + (dash * width)[: width + 1]
        self._lines: list[Line] = [()] * lines_for(rows_shown(rules), cell)
        self._rows: Sequence[MarkRow] = ()
        self._walls: tuple[int, str, int] | None = None

    def draw(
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

        `wall` is the walls' role. The `scrolled` lowest rows are left out, and a dashed floor
        says so.
        """
        cell = self._cell
        rows = rows[scrolled:]
        walls = (incoming, wall, scrolled)
        old_rows = self._rows if walls == self._walls else ()
        self._rows, self._walls = rows, walls
        meter_height = lines_for(incoming, cell)
        wall_height = lines_for(self._wall_rows - scrolled, cell)
        for y, row in enumerate(rows):
            if old_rows and row == old_rows[y]:
                continue
            for number in range(y * cell // 2, lines_for(y + 1, cell)):
                if number >= wall_height:
                    left = right = _NO_WALL
                else:
                    left = _METER if number < meter_height else ("▐", wall)
                    right = ("▌", wall)
                self._lines[-1 - number] = (left, *self._style.draw_line(rows, cell, number), right)
        lines = [*self._lines, line(self._dashed_floor if scrolled else self._floor, wall)]
        if self._margin:
            margin = (_NO_WALL,) * self._margin
            lines = [(*margin, *spans, *margin) for spans in lines]
        if banner:
            top = len(lines) // (2 if is_banner_low else 3)
            _put_banner(lines, banner, self._width + 2 * self._margin, top)
        return lines


def _put_banner(lines: list[Line], banner: Sequence[Line], width: int, top: int) -> None:
    """Write words across a well, between two empty lines. Each line of them is one span."""
    wrapped: list[Line] = [()]
    for spans in banner:
        if width_of(spans) > width:
            text, role = spans[0]
            wrapped += wrap_text(text, width, role)
        else:
            wrapped.append(spans)
    top = max(0, min(top, len(lines) - len(wrapped) - 2))
    for y, spans in zip(range(top, len(lines) - 1), [*wrapped, ()], strict=False):
        left_wall, right_wall = lines[y][0], lines[y][-1]
        lines[y] = (left_wall, *centre(spans, width), right_wall)
