"""The page of figures: the player's beside their opponents', in wins and losses, and over time."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.widgets import Static

from tetris_tui.coach.insights.figures import STATISTICS, Statistic
from tetris_tui.play.seasons import LoadedSeason
from tetris_tui.ui.drawing.bars import BarPair, draw_bar_pairs, write_sparkline
from tetris_tui.ui.widgets.insights.page import (
    Drawing,
    InsightsPage,
    RoundsChosen,
    TrendChart,
    make_legend,
)
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_TREND_WIDTH = 11
_COLUMNS_FOR_SIDE_BY_SIDE = 120


class FiguresPage(InsightsPage):
    """A table of every figure, with charts of the one under the cursor."""

    def __init__(self, loaded: LoadedSeason) -> None:
        super().__init__(loaded)
        self._table = TextTable(
            Column("Figure", 22),
            Column("You", 5, is_figure=True),
            Column("Opponents", 9, is_figure=True),
            Column("In wins", 7, is_figure=True),
            Column("In losses", 9, is_figure=True),
            Column("Trend", _TREND_WIDTH),
        )
        self._table.border_subtitle = "Enter: the rounds"
        self._meaning = Static(id="meaning", markup=False)
        self._trend = TrendChart()
        self._bars = Drawing()
        self._bars.border_subtitle = make_legend(
            ("█", "$piece-i", "you"), ("█", "$dim", "opponents")
        )

    def compose(self) -> ComposeResult:
        with Container(id="figures"):
            yield self._table
            yield Vertical(self._trend, self._bars, id="figure-charts")
        yield self._meaning

    def on_mount(self) -> None:
        self._table.entries = tuple(map(self._make_row, STATISTICS))

    def on_resize(self) -> None:
        self.set_class(self.size.width >= _COLUMNS_FOR_SIDE_BY_SIDE, "side-by-side")

    def _make_row(self, statistic: Statistic) -> TableRow:
        season = self.loaded.season
        sums = (season.all.mine, season.all.theirs, season.won.mine, season.lost.mine)
        values = [statistic.format(statistic.value(counts)) for counts in sums]
        trend = write_sparkline(season.trend(statistic), _TREND_WIDTH)
        return TableRow(statistic.key, (statistic.label, *values, trend))

    def on_data_table_row_highlighted(self) -> None:
        statistic = STATISTICS[self._table.cursor_row]
        season = self.loaded.season
        self._meaning.update(statistic.meaning)
        self._trend.show(season, statistic)
        pairs = []
        groups = {"All rounds": season.all, "Your wins": season.won, "Your losses": season.lost}
        for label, group in groups.items():
            mine, theirs = statistic.value(group.mine), statistic.value(group.theirs)
            heights = max(0, mine or 0), max(0, theirs or 0)
            pairs.append(
                BarPair(label, heights, (statistic.format(mine), statistic.format(theirs)))
            )
        self._bars.border_title = statistic.label
        self._bars.painter = partial(draw_bar_pairs, pairs, ("piece-I", "dim"), None)

    def on_data_table_row_selected(self) -> None:
        statistic = STATISTICS[self._table.cursor_row]
        self.post_message(RoundsChosen(statistic.label, self.loaded.season.all, statistic))
