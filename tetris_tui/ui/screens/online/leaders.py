"""A server's leaderboards: each player's best, for each mode and for today's sprint."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Static

from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.storage import records
from tetris_tui.ui.keymap import pair
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online import questions
from tetris_tui.ui.text.wording import date_text, result_text
from tetris_tui.ui.widgets.table_picker import TablePicker
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_WIDTH_FOR_DATES = 100


class LeadersScreen(BaseScreen):
    """Shows one leaderboard at a time, with guests listed apart from players who have a key."""

    BINDINGS = [*pair("left right", "turn", "other boards"), HELP, BACK]

    heading = "LEADERBOARDS"
    topic = "leaders"

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._picker = TablePicker()
        self._shown: records.TableKey | None = None
        self._empty_note = Static(id="totals")

    def content(self) -> ComposeResult:
        has_dates = self.app.size.width >= _WIDTH_FOR_DATES
        self._leaders = _new_table("Keys", has_dates=has_dates)
        self._guests = _new_table("Guests", has_dates=has_dates)
        yield HorizontalGroup(self._picker, id="head")
        yield self._empty_note
        yield HorizontalGroup(self._leaders, self._guests, id="boards")

    async def on_mount(self) -> None:
        await self._ask_for(None)

    async def on_select_changed(self) -> None:
        if self._shown and self._picker.selection != self._shown:
            await self._ask_for(self._picker.selection)

    async def _ask_for(self, table: records.TableKey | None) -> None:
        question = self._client.ask(commands.AskLeaders(table), views.Leaderboard)
        await questions.ask_or_tell(self, question, self._show)

    def _show(self, board: views.Leaderboard) -> None:
        self._shown = board.table
        self._picker.offer(board.tables, board.table)
        self._empty_note.update("" if board.leaders or board.guests else "Nobody yet.")
        self._leaders.entries = self._rows_for(board.leaders)
        self._guests.entries = self._rows_for(board.guests)

    def _rows_for(self, games: tuple[records.Record, ...]) -> tuple[TableRow, ...]:
        return tuple(
            TableRow(
                str(place),
                (str(place), game.name, result_text(game), date_text(game.played_at)),
                is_marked=game.name == self.player.name,
            )
            for place, game in enumerate(games, 1)
        )

    def action_turn(self, step: int) -> None:
        if not self._picker.expanded:
            self._picker.step(step)


def _new_table(title: str, *, has_dates: bool) -> TextTable:
    columns = [Column("#", 2, True), Column("Name", 16), Column("Result", 12, True)]
    if has_dates:
        columns.append(Column("Date", 10))
    table = TextTable(*columns)
    table.border_title = title
    table.can_focus = False
    table.show_cursor = False
    return table
