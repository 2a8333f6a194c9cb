"""A shape in a frame, with words and figures about it."""

from typing import NamedTuple

from textual.reactive import var

from tetris_tui.engine.board import EMPTY
from tetris_tui.training.stages import SLOT
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph, centred, figure, line, paragraph
from tetris_tui.ui.drawing.marks import OUTLINE, MarkRow
from tetris_tui.ui.drawing.well import drawing
from tetris_tui.ui.widgets.canvas import Panel

_ROWS = 6


class PreviewContent(NamedTuple):
    title: str = ""
    rows: tuple[str, ...] = ()
    """Top first, as a stage has them."""
    entries: tuple[Paragraph | Figure, ...] = ()


class DrillPreview(Panel):
    is_framed = var(True)
    shown = var(PreviewContent(), init=False)

    watch_shown = Panel.show_changes

    def heading(self) -> Line:
        return line(self.shown.title, "strong")

    def fill(self, columns: int, rows: int) -> list[Line]:
        cells, picture = self.look.cells(), self._picture
        cell = max(2, min(columns // 10, 2 * (rows - 13) // _ROWS))
        cell -= cell % cells.step
        lines = [centred(it, columns) for it in drawing(cells, picture, cell)]
        lines.append(())
        for entry in self.shown.entries:
            if isinstance(entry, Paragraph):
                lines += paragraph(entry.text, columns, entry.role) or [()]
            else:
                lines.append(figure(entry.label, entry.value, columns, entry.role))
        return lines

    @property
    def _picture(self) -> list[MarkRow]:
        rows = [*reversed(self.shown.rows), *[EMPTY * 10] * _ROWS][:_ROWS]
        return [tuple(f"{OUTLINE}T1" if it == SLOT else it for it in row) for row in rows]
