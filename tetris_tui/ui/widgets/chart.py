"""Charts. They draw only their insides: the stylesheet gives them a border."""

from collections.abc import Callable

from textual.reactive import var

from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.panels import wrap_text
from tetris_tui.ui.drawing.plot import Series, plot
from tetris_tui.ui.widgets.canvas import Canvas


class Chart(Canvas):
    """A plot of a series, or the words `when_empty` if there is nothing to plot."""

    series = var(Series(), init=False)

    def __init__(self, when_empty: str = "", *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._when_empty = when_empty

    watch_series = Canvas.show_changes

    def draw(self) -> list[Line]:
        lines = plot(self.series, self.columns, self.rows)
        return lines or wrap_text(self._when_empty, self.columns, "dim")


class BarChart(Canvas):
    """Bars that never change, drawn by a function of the columns and rows that they may fill."""

    def __init__(self, draw_bars: Callable[[int, int], list[Line]]) -> None:
        super().__init__()
        self._draw_bars = draw_bars

    def draw(self) -> list[Line]:
        return self._draw_bars(self.columns, self.rows)
