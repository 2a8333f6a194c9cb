"""A few lines of words and figures beside the well."""

from textual.reactive import var

from tetris_tui.ui.lines import Figure, Line, Words, figure_lines, paragraph
from tetris_tui.ui.widgets.canvas import Canvas


class Readout(Canvas):
    entries: var[tuple[Figure | Words, ...]] = var((), init=False)

    def __init__(self, *entries: Figure | Words, id: str) -> None:
        super().__init__(id=id)
        self.set_reactive(Readout.entries, entries)

    watch_entries = Canvas.show_changes

    def draw(self) -> list[Line]:
        lines: list[Line] = []
        for entry in self.entries:
            if isinstance(entry, Figure):
                lines += figure_lines(entry.label, entry.value, self.columns, entry.role)
            else:
                lines += paragraph(entry.text, self.columns, entry.role) or [()]
        return lines
