"""A player's latest games and top tens, with their averages and charts of their progress."""

import asyncio
import time
from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content
from textual.widgets import DataTable, Select, Static

from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.play.player import Player
from tetris_tui.rules.modes import (
    MODES,
    Kind,
    Ranking,
    mode_of_table,
)
from tetris_tui.rules.plural import plural
from tetris_tui.storage.progress import RecordsPage
from tetris_tui.storage.records import Record, TableKey, Totals
from tetris_tui.ui.destinations import ToReplay
from tetris_tui.ui.drawing.lines import Figure, Paragraph
from tetris_tui.ui.keymap import FOCUS, pair
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text import progress
from tetris_tui.ui.text.wording import date_text, decimal, percent, result_text, table_name
from tetris_tui.ui.widgets.chart import Chart
from tetris_tui.ui.widgets.drills_table import DrillsTable
from tetris_tui.ui.widgets.labels import FigureTable
from tetris_tui.ui.widgets.table_picker import DRILLS, LATEST, TablePicker
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_COLUMNS = (
    Column("#", 5, True),
    Column("Mode", 8),
    Column("Result", 10, True),
    Column("PPS", 5, True),
    Column("Date", 10),
    Column("", 3),
    Column("Lines", 5, True),
    Column("Time", 7, True),
    Column("KPP", 5, True),
    Column("Finesse", 7, True),
)
_MIN_COLUMNS = 6
_LATEST_COLUMNS = (
    Column("#", 4, True),
    Column("Game", 21),
    Column("Result", 10, True),
    Column("", 8),
    Column("Date", 10),
    Column("PPS", 5, True),
    *_COLUMNS[_MIN_COLUMNS:],
)
_MIN_LATEST_COLUMNS = 4
_MAX_GAME_WIDTH = 40
_WIDTH_BESIDE_TABLE = 29
"""The width of the summary, and of the table's border and scroll bar."""
_CELL_PADDING = 2
_WIDTH_FOR_ALL_COLUMNS = 112
_ROWS_FOR_TRENDS = 33
_SECONDS_BEFORE_MEASURING = 0.4
"""The delay before older games are measured, which lets the page be drawn first."""
_SECONDS_BETWEEN_UPDATES = 1.0
"""How often the page is updated while older games are being measured."""


class RecordsScreen(BaseScreen):
    """Shows one table of records at a time: the latest games, a top ten, or the drills."""

    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        *pair("left right", "turn", "other tables", priority=True),
        Binding("enter", "replay", "replay", priority=True),
        Binding("c", "chart", "next chart"),
        *FOCUS,
        HELP,
        BACK,
    ]

    topic = "records"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._picker = TablePicker()
        self._drills = DrillsTable()
        self._totals = Static(id="totals")
        self._summary = FigureTable(id="summary")
        self._chart = Chart("No ranked game yet.", id="results")
        self._trends = [Chart("No game has this figure yet.") for _ in progress.TRENDS]
        self._shown = LATEST
        self._page = RecordsPage()
        self._chart_number = 0
        self._unmeasured = 0

    def content(self) -> ComposeResult:
        self._columns = self._columns_that_fit
        self._games = TextTable(*self._columns)
        self._games.border_title = "RECORDS"
        yield HorizontalGroup(self._picker, self._totals, id="head")
        yield Horizontal(self._games, self._summary, id="top")
        yield self._chart
        yield Horizontal(*self._trends, id="trends")
        yield self._drills

    async def on_mount(self) -> None:
        """Open the table that has the newest game in it."""
        self._drills.show(await self.player.storage.drills.stats())
        newest = (await self.player.storage.progress.page(None)).newest
        if newest and newest.merit is not None:
            await self._show((newest.mode, newest.category))
        else:
            await self._show(LATEST)
        if self._drills.entries and not newest:
            self._picker.value = DRILLS
        self.run_worker(self._measure_older_games())  # closing the screen cancels it

    @property
    def _columns_that_fit(self) -> tuple[Column, ...]:
        if self._shown in (LATEST, DRILLS):
            return _latest_columns(self.app.size.width - _WIDTH_BESIDE_TABLE)
        if self.app.size.width >= _WIDTH_FOR_ALL_COLUMNS:
            return _COLUMNS
        return _COLUMNS[:_MIN_COLUMNS]

    def on_resize(self) -> None:
        self._fit_columns()
        self.set_class(self.app.size.height >= _ROWS_FOR_TRENDS, "tall")

    def _fit_columns(self) -> None:
        if self._games.is_mounted and self._columns != self._columns_that_fit:
            self._columns = self._columns_that_fit
            self._games.show_columns(self._columns)

    async def _measure_older_games(self) -> None:
        await asyncio.sleep(_SECONDS_BEFORE_MEASURING)
        updated_at = time.monotonic()
        async for left in self.player.storage.measures.measure_older_games():
            if not left or time.monotonic() - updated_at > _SECONDS_BETWEEN_UPDATES:
                updated_at = time.monotonic()
                self._unmeasured = left
                await self._show(self._shown)

    async def on_select_changed(self, event: Select.Changed) -> None:
        if (table := self._picker.selection) and table != self._shown:
            await self._show(table)
            shown_table = self._drills if table == DRILLS else self._games
            shown_table.focus()

    async def _show(self, table: TableKey) -> None:
        is_new = table != self._shown or not self._games.entries
        is_latest = table in (LATEST, DRILLS)
        self._shown = table
        page = await self.player.storage.progress.page(None if is_latest else table)
        if table != self._shown:
            return  # the player has moved on while the page was read
        self._page = page
        self._offer_tables()
        self._show_totals(is_latest=is_latest)
        self._show_games(is_latest=is_latest)
        if is_new:
            self._games.point_at(str(page.newest.id) if page.newest else None)
        self._summary.show(_summary(page, None if is_latest else table))
        self._show_charts()
        self._show_subtitle()
        self.set_class(is_latest, "latest").set_class(table == DRILLS, "drills")
        self.refresh_bindings()

    def _offer_tables(self) -> None:
        tables = [LATEST]
        for totals in self._page.totals:
            if MODES[totals.mode].ranking is not Ranking.NONE:
                tables.append((totals.mode, totals.category))
        if self._drills.entries:
            tables.append(DRILLS)
        self._picker.offer(tables, self._shown if self._shown in tables else LATEST)

    def _show_totals(self, *, is_latest: bool) -> None:
        counted = [
            totals
            for totals in self._page.totals
            if is_latest or (totals.mode, totals.category) == self._shown
        ]
        if counted:
            self._totals.update(_describe_totals(counted))
        else:
            self._totals.update("" if self._page.games else "No games yet.")

    def _show_games(self, *, is_latest: bool) -> None:
        self._fit_columns()
        page = self._page
        rows = []
        for place, game in enumerate(page.games, 1):
            cells = _latest_cells(game, page) if is_latest else _cells(place, game, page)
            rows.append(TableRow(str(game.id), cells, is_marked=game == page.newest))
        self._games.entries = tuple(rows)

    def on_data_table_row_highlighted(self) -> None:
        self._show_subtitle()

    def _show_subtitle(self) -> None:
        """Name the game under the cursor in full, since a narrow window cuts its row short."""
        game = next((game for game in self._page.games if str(game.id) == self._games.key), None)
        words = ""
        if self._unmeasured:
            words = f"Measuring {plural(self._unmeasured, 'older game')}"
        elif game and self._shown == LATEST:
            words = f"{date_text(game.played_at)}: {table_name(game.mode, game.category)}"
        self._games.border_subtitle = Content(words)

    def _show_charts(self) -> None:
        if self._shown in (LATEST, DRILLS):
            return
        page = self._page
        mode = mode_of_table(*self._shown)
        title = _chart_title("Time" if mode.is_timed else "Score", "best so far")
        charts = [(title, progress.chart_results(mode, page.merits))]
        for name, small_chart in zip(progress.TRENDS, self._trends, strict=True):
            small_chart.border_title = name
            small_chart.series = progress.chart_trend(name, page)
            charts.append((_chart_title(name, "mean of five"), small_chart.series))
        self._chart.border_title, self._chart.series = charts[self._chart_number % len(charts)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "replay":
            return self._games.has_focus and bool(self._games.entries)
        if action == "chart":
            return bool(self._page.merits)
        if action == "turn":
            return self._picker.has_others and not self._picker.expanded
        return True

    def action_turn(self, step: int) -> None:
        self._picker.step(step)

    def action_chart(self) -> None:
        self._chart_number += 1
        self._show_charts()

    async def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        await self.action_replay()

    async def action_replay(self) -> None:
        key = None if self._shown == DRILLS else self._games.key
        if key and (replay := await self.player.storage.replays.load(int(key))):
            self.open(ToReplay(replay))


def _chart_title(name: str, curve: str) -> Content:
    """Return a chart's name, with a key to its points and its curve."""
    plain = "not bold $dim"
    return Content.assemble(
        name, ("  • ", "$piece-i"), ("each game", plain), ("  ⠶⠶ ", "$success"), (curve, plain)
    )


def _summary(page: RecordsPage, table: TableKey | None) -> tuple[Figure | Paragraph, ...]:
    today: tuple[Figure | Paragraph, ...] = (
        Paragraph("TODAY", "strong"),
        *progress.list_todays_figures(page, table),
    )
    if table is None:
        return today
    best, *means = progress.list_averages(mode_of_table(*table), page.merits)
    return best, Paragraph(), Paragraph("AVERAGES", "strong"), *means, Paragraph(), *today


def _describe_totals(tables: Sequence[Totals]) -> str:
    games = sum(table.games for table in tables)
    played = sum(table.time for table in tables)
    lines = sum(table.lines for table in tables)
    goals = sum(table.goals for table in tables)
    is_versus = all(MODES[table.mode].kind is Kind.MATCH for table in tables)
    count = f"{goals} won" if is_versus else plural(lines, "line")
    return f"{plural(games, 'game')}, {count}, {clock_text(played)}"


def _latest_columns(width: int) -> tuple[Column, ...]:
    """Choose as many columns as fit, and give the rest of the width to the game's options."""
    columns = list(_LATEST_COLUMNS)
    while len(columns) > _MIN_LATEST_COLUMNS and _width_of(columns) > width:
        columns.pop()
    spare = max(0, width - _width_of(columns))
    columns[1] = columns[1]._replace(width=min(columns[1].width + spare, _MAX_GAME_WIDTH))
    return tuple(columns)


def _width_of(columns: Sequence[Column]) -> int:
    return sum(column.width + _CELL_PADDING for column in columns)


def _latest_cells(game: Record, page: RecordsPage) -> tuple[str, ...]:
    number, _, result, speed, date, note, *figures = _cells(game.id, game, page)
    if game.merit is None:
        note = "unranked"
    return number, table_name(game.mode, game.category), result, note, date, speed, *figures


def _cells(number: int, game: Record, page: RecordsPage) -> tuple[str, ...]:
    result = game.result
    figures = game.figures
    return (
        str(number),
        game.mode.capitalize(),
        result_text(game),
        f"{per_second(result.pieces, result.time):.2f}",
        date_text(game.played_at),
        "NEW" if game == page.newest else "",
        str(result.lines),
        clock_text(result.time),
        decimal(figures.keys_a_piece if figures else None, 2),
        percent(figures.finesse if figures else None),
    )
