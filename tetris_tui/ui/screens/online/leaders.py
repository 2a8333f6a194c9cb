"""A server's leaderboards: each player's best, for each mode and for today's sprint."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Static

from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.storage import records
from tetris_tui.ui.keymap import pair
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.text.wording import date_text, result_text
from tetris_tui.ui.widgets.table_picker import TablePicker
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable

_WIDE = 100


class LeadersScreen(BaseScreen):
    BINDINGS = [*pair("left right", "turn", "other boards"), HELP, BACK]

    heading = "LEADERBOARDS"
    topic = "leaders"

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._picker = TablePicker()
        self._shown: records.TableKey | None = None
        self._nobody = Static(id="totals")

    def content(self) -> ComposeResult:
        self._tables = [_table(it, self.app.size.width >= _WIDE) for it in ("Keys", "Guests")]
        yield HorizontalGroup(self._picker, id="head")
        yield self._nobody
        yield HorizontalGroup(*self._tables, id="boards")

    async def on_mount(self) -> None:
        await self._show(None)

    async def on_select_changed(self) -> None:
        if self._picker.selection != self._shown:
            await self._show(self._picker.selection)

    async def _show(self, table: records.TableKey | None) -> None:
        board = await self._client.ask(commands.AskLeaders(table), views.Leaderboard)
        self._shown = board.table
        self._picker.offer(board.tables, board.table)
        self._nobody.update("" if board.leaders or board.guests else "Nobody yet.")
        for shown, games in zip(self._tables, (board.leaders, board.guests), strict=True):
            shown.entries = tuple(
                TableRow(
                    str(place),
                    (str(place), it.name, result_text(it), date_text(it.played_at)),
                    it.name == self.player.name,
                )
                for place, it in enumerate(games, 1)
            )

    def action_turn(self, step: int) -> None:
        if not self._picker.expanded:
            self._picker.step(step)


def _table(title: str, has_dates: bool) -> TextTable:
    columns = Column("#", 2, True), Column("Name", 16), Column("Result", 12, True)
    table = TextTable(*columns, *[Column("Date", 10)] * has_dates)
    table.border_title, table.can_focus, table.show_cursor = title, False, False
    return table
