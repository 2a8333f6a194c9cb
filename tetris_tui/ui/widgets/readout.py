"""A few lines of words and figures beside the well."""

from textual.reactive import var

from tetris_tui.ui.drawing import big_type
from tetris_tui.ui.drawing.lines import Figure, Line, Paragraph
from tetris_tui.ui.drawing.panels import draw_figure, wrap_figure, wrap_text
from tetris_tui.ui.text.wording import NOTHING
from tetris_tui.ui.widgets.canvas import Panel

_COLUMNS_FOR_DIGITS = 22
_ROWS_FOR_DIGITS = 3
_MOST_ROWS_A_FIGURE = 5


class Readout(Panel):
    """A panel of figures and paragraphs. Figures alone in a frame grow to fill it."""

    entries: var[tuple[Figure | Paragraph, ...]] = var((), init=False)

    def __init__(self, *entries: Figure | Paragraph, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Readout.entries, entries)

    watch_entries = Panel.show_changes

    def fill(self, columns: int, rows: int) -> list[Line]:
        is_spread = self.is_framed and all(isinstance(entry, Figure) for entry in self.entries)
        rows_each = rows // max(1, len(self.entries)) if is_spread else 1
        has_room = rows_each >= _ROWS_FOR_DIGITS and columns >= _COLUMNS_FOR_DIGITS
        is_large = has_room and self.look.has_blocks
        lines: list[Line] = []
        for entry in self.entries:
            if isinstance(entry, Paragraph):
                wrapped = wrap_text(entry.text, columns, entry.role)
                lines.extend(wrapped or [()])
            else:
                figure = _draw_large(entry, columns) if is_large else wrap_figure(entry, columns)
                lines += _centre_vertically(figure, min(rows_each, _MOST_ROWS_A_FIGURE))
        return _centre_vertically(lines, rows) if is_spread else lines


def _centre_vertically(lines: list[Line], rows: int) -> list[Line]:
    spare = max(0, rows - len(lines))
    above = spare // 2
    return [*[()] * above, *lines, *[()] * (spare - above)]


def _draw_large(figure: Figure, columns: int) -> list[Line]:
    """Draw a figure in three lines, with its value in large digits if they fit."""
    top, middle, foot = big_type.draw_thin(str(figure.value))
    if figure.value == NOTHING or len(figure.label) + len(middle) >= columns:
        return [(), draw_figure(figure, columns), ()]
    return [
        draw_figure(Figure("", top, figure.role), columns),
        draw_figure(Figure(figure.label, middle, figure.role), columns),
        draw_figure(Figure("", foot, figure.role), columns),
    ]
