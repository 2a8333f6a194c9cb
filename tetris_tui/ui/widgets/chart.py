"""A plot in a panel."""

from textual.reactive import var

from tetris_tui.ui.drawing.lines import Line, paragraph
from tetris_tui.ui.drawing.plot import Series, plot
from tetris_tui.ui.widgets.canvas import Canvas, Panel


class Chart(Panel):
    series = var(Series(), init=False)
    caption: var[Line] = var((), init=False)

    def __init__(self, when_empty: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.set_reactive(Chart.is_framed, True)
        self._when_empty = when_empty

    watch_series = watch_caption = Canvas.show_changes

    def heading(self) -> Line:
        return self.caption

    def fill(self, columns: int, rows: int) -> list[Line]:
        return plot(self.series, columns, rows) or paragraph(self._when_empty, columns, "dim")
