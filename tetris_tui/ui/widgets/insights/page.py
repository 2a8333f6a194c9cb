"""What the pages of Insights have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.reactive import var

from tetris_tui.coach.insights.figures import Statistic
from tetris_tui.coach.insights.season import RoundGroup, Season
from tetris_tui.play.seasons import LoadedSeason
from tetris_tui.ui.drawing.lines import Line
from tetris_tui.ui.drawing.plot import Series
from tetris_tui.ui.widgets.canvas import Canvas
from tetris_tui.ui.widgets.chart import Chart
from tetris_tui.ui.widgets.text_table import Column

_CELL_PADDING = 2
_AROUND_A_TABLE = 3
"""The columns of a table's border and scroll bar."""
_MEAN_OF = 5


@dataclass
class RoundsChosen(Message):
    """The player wants to see the rounds behind a row."""

    title: str
    group: RoundGroup
    statistic: Statistic | None = None


class InsightsPage(Vertical):
    """One tab of the screen. Its first focusable widget is the one that the keys go to."""

    def __init__(self, loaded: LoadedSeason) -> None:
        super().__init__()
        self.loaded = loaded


class Drawing(Canvas):
    """A chart that is drawn by a function of the columns and rows that it may fill."""

    painter: var[Callable[[int, int], list[Line]] | None] = var(None, init=False)

    watch_painter = Canvas.show_changes

    def draw(self) -> list[Line]:
        return self.painter(self.columns, self.rows) if self.painter else []


class TrendChart(Chart):
    """One of the player's figures, match by match."""

    def __init__(self) -> None:
        super().__init__("No match has this figure yet.")

    def show(self, season: Season, statistic: Statistic) -> None:
        scale = 100 if statistic.is_share else 1
        points = [scale * value for value in season.trend(statistic)]
        recent = [points[max(0, end - _MEAN_OF) : end] for end in range(1, len(points) + 1)]
        self.series = Series(points, [sum(values) / len(values) for values in recent])
        is_each = len(season.periods) == len(season.matches)
        step = "each match" if is_each else "runs of matches"
        title = f"{statistic.label}, %" if statistic.is_share else statistic.label
        self.border_title = Content(title)
        self.border_subtitle = make_legend(
            ("•", "$piece-i", step), ("⠶⠶", "$success", "mean of five")
        )


def make_legend(*entries: tuple[str, str, str]) -> Content:
    """Return a chart's key. Each entry is a symbol, its style and what it stands for."""
    parts = (Content.assemble((symbol, style), f" {words}") for symbol, style, words in entries)
    return Content("  ").join(parts)


def fit_columns(columns: Sequence[Column], width: int) -> tuple[Column, ...]:
    """Return as many of a table's first columns as fit in that width."""
    room = width - _AROUND_A_TABLE
    fitting = []
    for column in columns:
        room -= column.width + _CELL_PADDING
        if room >= 0:
            fitting.append(column)
    return tuple(fitting)
