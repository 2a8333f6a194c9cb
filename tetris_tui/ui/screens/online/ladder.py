"""A server's ladder: the players who have played one on one, by their ratings."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.ui.destinations import ToProfile
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online import questions
from tetris_tui.ui.widgets.text_table import Column, TableRow, TextTable


class LadderScreen(BaseScreen):
    """Lists the rated players, and opens the profile of the one under the cursor."""

    BINDINGS = [Binding("enter", "profile", "profile", priority=True), HELP, BACK]

    heading = "LADDER"
    topic = "ladder"

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._table = TextTable(
            Column("#", 3, is_figure=True),
            Column("Name", 28),
            Column("Rating", 11, is_figure=True),
            Column("Won", 11, is_figure=True),
            Column("Lost", 11, is_figure=True),
        )

    def content(self) -> ComposeResult:
        yield Static("A match between two keys, with no bot, is rated.", id="totals")
        yield self._table

    async def on_mount(self) -> None:
        question = self._client.ask(commands.AskLadder(), views.Ladder)
        await questions.ask_or_tell(self, question, self._show)

    def _show(self, ladder: views.Ladder) -> None:
        self._table.entries = tuple(
            TableRow(
                row.name,
                (str(row.place), row.name, str(row.rating), str(row.wins), str(row.losses)),
                is_marked=row.name == self.player.name,
            )
            for row in ladder.rows
        )
        self._table.point_at(self.player.name)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._table.entries) if action == "profile" else True

    def action_profile(self) -> None:
        if name := self._table.key:
            self.open(ToProfile(name))

    on_data_table_row_selected = action_profile
