"""The game's name, in blocks."""

from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import OPEN
from tetris_tui.ui.drawing.well import drawing
from tetris_tui.ui.widgets.canvas import Canvas

_LOGO = (
    "ZZZ LLL OOO SS. III TTT",
    ".Z. L.. .O. S.S .I. T..",
    ".Z. LL. .O. SS. .I. TTT",
    ".Z. L.. .O. S.S .I. ..T",
    ".Z. LLL .O. S.S III TTT",
)


class Logo(Canvas):
    def draw(self) -> list[Line]:
        rows, cells = [row.replace(".", OPEN) for row in reversed(_LOGO)], self.look.cells()
        cell = min(
            self.columns // len(rows[0]),
            2 * max(self.rows - 1, min(self.rows, 5)) // len(rows),
        )
        lines = drawing(cells, rows, max(1, cell - cell % cells.step)) if cell else []
        return [*[()] * (0 < len(lines) < self.rows), *lines]  # a notice takes the top row
