"""A column chart with a caption."""

from collections.abc import Callable
from typing import NamedTuple

from textual.reactive import var

from tetris_tui.ui.lines import Line, line
from tetris_tui.ui.plot import plot
from tetris_tui.ui.widgets.canvas import Canvas


class Series(NamedTuple):
    values: tuple[float, ...] = ()
    caption: str = ""
    marked: int | None = None
    axis: Callable[[float], str] = "{:.0f}".format


class Chart(Canvas):
    series = var(Series(), init=False)

    watch_series = Canvas.show_changes

    def draw(self) -> list[Line]:
        values, caption, marked, axis = self.series
        bars = plot(values, self.columns, self.rows - 1, axis, () if marked is None else (marked,))
        return [*bars, line(caption, "dim")]
