"""A game's result: the one number, large, with its figures and its pace or its rounds."""

from textual.app import ComposeResult
from textual.containers import Center, Horizontal, Vertical, VerticalGroup
from textual.content import Content
from textual.reactive import var
from textual.widget import Widget
from textual.widgets import Label, Static

from tetris_tui.formats.figures import SPLIT_LINES
from tetris_tui.play.status import GameResult
from tetris_tui.storage.records import Standing
from tetris_tui.ui.drawing import big_type, graphs
from tetris_tui.ui.drawing.lines import Paragraph
from tetris_tui.ui.text import results
from tetris_tui.ui.text.figure_sets import FigureSet, figure_set_of, final_figures
from tetris_tui.ui.text.wording import table_name
from tetris_tui.ui.theme.look import look_of
from tetris_tui.ui.widgets.chart import BarChart, Chart
from tetris_tui.ui.widgets.labels import FigureTable, styled
from tetris_tui.ui.widgets.rounds_table import RoundsTable

_BORDER_ROWS = 2
_BORDER_AND_PADDING = 4
_AROUND_A_TITLE = 6
_ROOMY_CARD = 30
_TALL_CARD = 40
_COLUMNS_FOR_TWO_TABLES = 50
_MOST_FIGURES = 8
_LOWEST_TABLE = 6
_LOWEST_CHART = 6


class ResultCard(Vertical):
    """The headline of a result, above as many details as there is room for."""

    standing: var[Standing | None] = var(None, init=False)
    """The game's place among the player's records, once it has been kept."""
    is_lost = var(False, init=False)
    """Whether the game could not be kept."""
    news: var[tuple[Paragraph, ...]] = var((), init=False)
    """What has happened since in the room where the match was played."""

    def __init__(self, result: GameResult, *, is_online: bool = False) -> None:
        super().__init__()
        self._result = result
        self._is_online = is_online
        self._figure_set = figure_set_of(result.config.setup.mode, result.game)
        self._headline = VerticalGroup(id="headline")
        self._headline.border_subtitle = Content(table_name(*result.config.table))
        self._number = Label(id="number", markup=False)
        self._verdict = Static(id="verdict")
        self._details = ResultDetails(result, self._figure_set)

    def compose(self) -> ComposeResult:
        with self._headline:
            yield Center(self._number)
            yield self._verdict
        yield self._details

    def on_mount(self) -> None:
        self._show_verdict()

    def on_resize(self) -> None:
        """Set the number as large as it fits. The title repeats it, if there is room."""
        width, height = self.size
        self.set_class(height >= _ROOMY_CARD, "roomy")
        figure = results.main_figure(self._result, self._figure_set)
        number = str(figure.value)
        digits: tuple[str, ...] = ()
        if look_of(self.app).has_blocks:
            digits = big_type.draw_solid(number, width - _BORDER_AND_PADDING, _digit_rows(height))
        self._number.update("\n".join(digits) or number)
        headline = results.describe_outcome(self._result)
        title = styled(headline, (f"  {figure.label} ", "dim"), (number, "strong"))
        fits = title.cell_length <= width - _AROUND_A_TITLE
        self._headline.border_title = title if fits else styled(headline)

    def watch_standing(self, standing: Standing | None) -> None:
        self._number.set_class(results.is_best(self._result, standing), "best")
        self._details.show_pace(standing)
        self._show_verdict()

    def _show_verdict(self) -> None:
        result = self._result
        lines = []
        if result.match:
            lines.append(styled(*results.name_winner(result.match)))
            lines += [styled(*team) for team in results.list_teams(result.match)]
            if result.match.remark and not self.news:
                lines.append(styled((result.match.remark, "accent")))
        lines += [styled(item) for item in self.news]
        if not result.is_in_room:
            lines.append(self._ranking())
        why_off_boards = (result.best_round or result.entry).why_off_boards
        if self._is_online and result.merit is not None and why_off_boards:
            lines.append(styled((f"Not on the leaderboards: {why_off_boards}.", "dim")))
        self._verdict.update(Content("\n").join(lines))

    watch_is_lost = watch_news = _show_verdict

    def _ranking(self) -> Content:
        if self.is_lost:
            return styled(("Not kept: ", "bad"), ("the records are unusable", "dim"))
        return styled(*results.describe_ranking(self._result, self._figure_set, self.standing))


def _digit_rows(card_height: int) -> int:
    if card_height >= _TALL_CARD:
        return 8
    return 5 if card_height >= _ROOMY_CARD else 3


class ResultDetails(Vertical):
    """A result's figures beside what its mode counts, with a match's rounds or a game's pace."""

    def __init__(self, result: GameResult, figure_set: FigureSet) -> None:
        super().__init__()
        self._result = result
        self._figure_set = figure_set
        self._figures = final_figures(figure_set, result.game, result.figures)
        self._first_table = FigureTable(self._figures)
        self._second_table = FigureTable()
        self._second_table.display = False
        self._counts = self._make_counts()
        self._tables = Horizontal(self._first_table, self._second_table, self._counts, id="tables")
        self._rounds = RoundsTable(result.match) if result.match else None
        self._pace = Chart("Your pace shows here once you clear a line.")

    def compose(self) -> ComposeResult:
        if self._rounds:
            self._first_table.border_title = "TOTALS"
            yield self._rounds
            yield self._tables
        else:
            self.show_pace(None)
            yield self._tables
            yield self._pace

    def show_pace(self, standing: Standing | None) -> None:
        caption, self._pace.series = results.chart_pace(self._result, self._figure_set, standing)
        self._pace.border_title = caption

    def _make_counts(self) -> Widget:
        """Make the panel of what this mode counts: its splits, its pieces or its clears."""
        counts, kinds = self._result.figures.counts, self._result.game.rules.kinds
        panel: Widget
        if splits := counts.splits:
            goal = SPLIT_LINES * len(splits)
            panel = BarChart(
                lambda columns, rows: graphs.draw_splits(splits, goal, columns, rows).lines
            )
            panel.border_title = "SPLITS"
        elif self._figure_set is FigureSet.CONSOLE:
            panel = BarChart(
                lambda columns, _: graphs.draw_piece_counts(kinds, counts.kinds, columns).lines
            )
            panel.border_title = "PIECES"
        else:
            panel = FigureTable()
            panel.border_title = "CLEARS"
        return panel

    def on_resize(self) -> None:
        """Share out the rows. The chart gives way to the tables if both do not fit."""
        room = self.size.height
        if self._rounds:
            rounds_height = self._rounds.fit(self.size.width, room - _LOWEST_TABLE)
            self._fit_tables(room - rounds_height)
            return
        wanted = max(len(self._result.game.tally.clears) + 2, _MOST_FIGURES) + _BORDER_ROWS
        has_room_for_both = room >= _LOWEST_TABLE + _LOWEST_CHART
        height = min(wanted, room - _LOWEST_CHART if has_room_for_both else room)
        self._fit_tables(height)
        self._pace.display = room - height >= _LOWEST_CHART

    def _fit_tables(self, height: int) -> None:
        """Figures that the first table has no rows for go on in a second, in place of counts."""
        rows = height - _BORDER_ROWS
        self._tables.display = rows > 0
        if rows <= 0:
            return
        self._tables.styles.height = height
        is_wide = self.size.width >= _COLUMNS_FOR_TWO_TABLES
        overflow = self._figures[rows:]
        self._second_table.show(overflow)
        self._second_table.display = is_wide and bool(overflow)
        self._counts.display = is_wide and not overflow
        if isinstance(self._counts, FigureTable):
            self._counts.show(results.count_clears(self._result.clears, rows))
