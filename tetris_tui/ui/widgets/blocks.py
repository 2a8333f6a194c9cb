"""Pictures made of a well's blocks, outside a well: a shape, some pieces, the game's name."""

from collections.abc import Sequence

from textual.reactive import var

from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.marks import OPEN, MarkRow
from tetris_tui.ui.drawing.well import draw_blocks
from tetris_tui.ui.widgets.canvas import Canvas

_LOGO = (
    "ZZZ LLL OOO SS. III TTT",
    ".Z. L.. .O. S.S .I. T..",
    ".Z. LL. .O. SS. .I. TTT",
    ".Z. L.. .O. S.S .I. ..T",
    ".Z. LLL .O. S.S III TTT",
)


class Blocks(Canvas):
    """Rows of marks, floor first, drawn as large as the widget allows."""

    marks: var[tuple[MarkRow, ...]] = var((), init=False)
    level = var(0, init=False)
    """The game's level, which chooses the colours in the NES look."""

    def __init__(self, marks: Sequence[MarkRow] = ()) -> None:
        super().__init__()
        self.set_reactive(Blocks.marks, tuple(marks))

    watch_marks = watch_level = Canvas.show_changes

    def draw(self) -> list[Line]:
        return self.draw_within(self.rows)

    def draw_within(self, height: int) -> list[Line]:
        """Draw the marks in no more than `height` lines."""
        if not self.marks:
            return []
        style = self.look.block_style(self.level)
        cell = min(self.columns // len(self.marks[0]), 2 * height // len(self.marks))
        if cell == 0:
            return []
        return draw_blocks(style, self.marks, max(1, cell - cell % style.step))


class Logo(Blocks):
    """The game's name. Where there is room, it leaves its top row free for a notice."""

    def __init__(self) -> None:
        super().__init__([row.replace(".", OPEN) for row in reversed(_LOGO)])

    def draw(self) -> list[Line]:
        has_spare_row = self.rows > len(_LOGO)
        lines = self.draw_within(self.rows - 1 if has_spare_row else self.rows)
        return [(), *lines] if len(lines) < self.rows else lines
