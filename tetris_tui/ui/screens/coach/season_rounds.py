"""The rounds behind a row of Insights, to pick one to watch or review."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from tetris_tui.coach.insights import figures
from tetris_tui.coach.insights.figures import Statistic
from tetris_tui.coach.insights.season import RoundGroup, SeasonRound
from tetris_tui.formats.text import clock_text
from tetris_tui.play.player import Player
from tetris_tui.play.seasons import open_round
from tetris_tui.ui.destinations import ToReplay, ToReview
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.insight_words import number_round
from tetris_tui.ui.text.wording import date_text
from tetris_tui.ui.widgets.insights.page import fit_columns
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_MOST_ROWS = 500
_USUAL_FIGURES = (figures.APM, figures.PPS, figures.VS)


class SeasonRoundsScreen(BaseScreen):
    """Lists some of a season's rounds, newest first."""

    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        Binding("enter", "watch", "watch", priority=True),
        Binding("v", "review", "review"),
        HELP,
        BACK,
    ]

    topic = "insights"

    def __init__(
        self, player: Player, title: str, group: RoundGroup, statistic: Statistic | None
    ) -> None:
        """List a group's rounds. The first figures are both players' `statistic`, or their APM."""
        super().__init__(player)
        self._rounds = group.rounds[-_MOST_ROWS:][::-1]
        self._statistic = statistic or figures.APM
        self._others = [figure for figure in _USUAL_FIGURES if figure is not self._statistic]
        self._columns: tuple[Column, ...] = ()
        self._table = TextTable()
        self._table.border_title = Content(f"{title}: {group.wins}-{group.losses} in rounds")
        latest = f"The latest {_MOST_ROWS}. " if len(group) > _MOST_ROWS else ""
        self._table.border_subtitle = f"{latest}You and They: {self._statistic.label}"

    def content(self) -> ComposeResult:
        yield self._table

    def on_resize(self) -> None:
        all_columns = (
            Column("Date", 10),
            Column("Against", 16),
            Column("Round", 5, is_figure=True),
            Column("Result", 21),
            *(Column(title, 6, is_figure=True) for title in ("You", "They", "Time")),
            *(Column(figure.label, 6, is_figure=True) for figure in self._others),
            Column("Opener", 24),
        )
        columns = fit_columns(all_columns, max(self.app.size.width, self.smallest.width))
        if columns != self._columns:
            self._columns = columns
            cursor = self._table.key
            self._table.show_columns(columns)
            self._table.entries = tuple(
                TableRow(str(index), self._make_cells(played))
                for index, played in enumerate(self._rounds)
            )
            self._table.point_at(cursor)

    def _make_cells(self, played: SeasonRound) -> tuple[str, ...]:
        mine, theirs = played.mine.counts, played.theirs.counts
        statistic = self._statistic
        return (
            date_text(played.game.played_at),
            played.theirs.name,
            number_round(played),
            "won ★" if played.is_won else f"lost: {played.mine.death}",
            statistic.format(statistic.value(mine)),
            statistic.format(statistic.value(theirs)),
            clock_text(mine.time),
            *(figure.format(figure.value(mine)) for figure in self._others),
            played.mine.opener,
        )

    async def action_watch(self) -> None:
        if replay := await open_round(self.player.storage, self._rounds[self._table.cursor_row]):
            self.open(ToReplay(replay))

    on_data_table_row_selected = action_watch

    async def action_review(self) -> None:
        if replay := await open_round(self.player.storage, self._rounds[self._table.cursor_row]):
            self.open(ToReview(replay))
