"""A player's latest games and top tens, with totals and a plot of their progress."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import DataTable, Select, Static

from tetris_tui.formats.text import clock_text, per_second
from tetris_tui.play.player import Player
from tetris_tui.rules.modes import MODES, Need, Ranking
from tetris_tui.rules.plural import plural
from tetris_tui.storage import records
from tetris_tui.storage.records import Record, Totals
from tetris_tui.ui.keymap import FOCUS, pair
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.widgets.chart import Chart, Series
from tetris_tui.ui.widgets.table_picker import LATEST, TablePicker
from tetris_tui.ui.widgets.text_table import Column, Row, TextTable
from tetris_tui.ui.wording import date_text, result_text

_COLUMNS = (
    Column("#", 5, True),
    Column("Mode", 8),
    Column("Result", 10, True),
    Column("Lines", 5, True),
    Column("Time", 7, True),
    Column("PPS", 5, True),
    Column("Date", 10),
    Column("", 3),
)


class RecordsScreen(BaseScreen):
    AUTO_FOCUS = "TextTable"
    BINDINGS = [
        *pair("left right", "turn", "other tables", priority=True),
        Binding("enter", "replay", "replay", priority=True),
        *FOCUS,
        HELP,
        BACK,
    ]

    heading = "RECORDS"
    topic = "records"

    def __init__(self, player: Player) -> None:
        super().__init__(player)
        self._picker = TablePicker()
        self._totals = Static(id="totals")
        self._games = TextTable(*_COLUMNS)
        self._chart = Chart()
        self._shown = LATEST

    def content(self) -> ComposeResult:
        yield HorizontalGroup(self._picker, id="head")
        yield self._totals
        yield self._games
        yield self._chart

    async def on_mount(self) -> None:
        """Open where the newest game is to be seen."""
        newest = (await self.player.archive.sheet(None)).newest
        is_ranked = newest and newest.merit is not None
        await self._show((newest.mode, newest.category) if newest and is_ranked else LATEST)

    async def on_select_changed(self, event: Select.Changed) -> None:
        if (table := self._picker.selection) and table != self._shown:
            await self._show(table)
            self._games.focus()

    async def _show(self, table: records.Table) -> None:
        self._shown, is_latest = table, table == LATEST
        sheet = await self.player.archive.sheet(None if is_latest else table)
        ranked = [it for it in sheet.totals if MODES[it.mode].ranking is not Ranking.NONE]
        tables = [LATEST, *((it.mode, it.category) for it in ranked)]
        self._picker.offer(tables, table if table in tables else LATEST)
        counted = [it for it in sheet.totals if is_latest or (it.mode, it.category) == table]
        empty = "" if sheet.games else "No games yet." if is_latest else "No ranked game yet."
        self._totals.update("   ".join(filter(None, (_totals(counted), empty))))
        self._games.entries = tuple(
            _row(game.id if is_latest else place, game, is_new=game == sheet.newest)
            for place, game in enumerate(sheet.games, 1)
        )
        self._games.point_at(str(sheet.newest.id) if sheet.newest else None)
        self._chart.series = _progress(sheet.last)
        self.set_class(is_latest, "latest")
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "replay":
            return self._games.has_focus and bool(self._games.entries)
        return action != "turn" or (self._picker.has_others and not self._picker.expanded)

    def action_turn(self, step: int) -> None:
        self._picker.step(step)

    async def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        await self.action_replay()

    async def action_replay(self) -> None:
        if (key := self._games.key) and (replay := await self.player.archive.replay(int(key))):
            self.open("replay", replay=replay)


def _totals(shown: Sequence[Totals]) -> str:
    if not shown:
        return ""
    games, time, lines, pieces, goals = (
        sum(getattr(it, name) for it in shown)
        for name in ("games", "time", "lines", "pieces", "goals")
    )
    words = [plural(games, "game"), plural(lines, "line"), plural(pieces, "piece")]
    words += [f"{goals} won"] * all(Need.OPPONENT in MODES[it.mode].needs for it in shown)
    return f"{', '.join(words)}, {clock_text(time)} played."


def _row(number: int, game: Record, *, is_new: bool) -> Row:
    result = game.result
    cells = (
        str(number),
        game.mode.capitalize(),
        result_text(game.mode, result),
        str(result.lines),
        clock_text(result.time),
        f"{per_second(result.pieces, result.time):.2f}",
        date_text(game.played_at),
        "NEW" * is_new,
    )
    return Row(str(game.id), cells, is_new)


def _progress(games: Sequence[Record]) -> Series:
    if not games:
        return Series()
    is_timed = MODES[games[0].mode].ranking is Ranking.TIME
    values = tuple(game.result.time if is_timed else game.result.score for game in games)
    dates = f"{date_text(games[0].played_at)} to {date_text(games[-1].played_at)}"
    caption = f"{'Time' if is_timed else 'Score'} over {plural(len(games), 'game')}, {dates}"
    if is_timed:
        return Series(values, caption, values.index(min(values)), lambda it: clock_text(int(it)))
    return Series(values, caption, values.index(max(values)))
