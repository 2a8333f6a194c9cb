"""A server's lobby: who is here, the open rooms, and the ways into a game with others."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import DataTable, OptionList
from textual.widgets.option_list import Option

from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.play.terms import Terms
from tetris_tui.rules.plural import plural
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.meeting.hearing import Heard, listen
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.text_table import Column, Row, TextTable

_WAYS = {
    "quick": ("Quick match", "One on one, with whoever is ready"),
    "new": ("New room", "For 2 to 6 players and bots"),
    "join": ("Join by code", "Enter a friend's room"),
    "daily": ("Daily sprint", "The same 40 lines for everyone, today"),
    "leaders": ("Leaderboards", "The best here"),
}


class Rooms(TextTable):
    BINDINGS = [("enter", "select_cursor", "join")]


class Players(TextTable):
    BINDINGS = [("enter", "select_cursor", "watch")]


class LobbyScreen(BaseScreen):
    BINDINGS = [
        Binding("tab", "app.focus_next", "next list"),
        Binding("shift+tab", "app.focus_previous"),
        HELP,
        BACK,
    ]

    heading = "LOBBY"
    topic = "lobby"

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._rooms = Rooms(Column("Room", 16), Column("Code", 4), Column("Seats", 11))
        self._players = Players(Column("Name", 16), Column("Doing", 16))

    def content(self) -> ComposeResult:
        yield ChoiceList(
            *(
                Option(Content.assemble((f" {name:<15}", "bold"), about), way)
                for way, (name, about) in _WAYS.items()
            )
        )
        yield Horizontal(self._rooms, self._players, id="lists")

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self._client.send(commands.LeaveRoom())

    def on_screen_resume(self) -> None:
        self._client.send(commands.Browse(True))

    def on_screen_suspend(self) -> None:
        self._client.send(commands.Browse(False))

    def on_unmount(self) -> None:
        self._stop_listening()
        self._client.send(commands.Browse(False))

    def on_heard(self, heard: Heard) -> None:
        if not isinstance(view := heard.view, views.LobbyView):
            return
        self._rooms.entries = tuple(
            Row(it.code, (it.title, it.code, f"{it.size}/{it.seats}{' playing' * it.is_playing}"))
            for it in view.rooms
        )
        self._players.entries = tuple(
            Row(str(it.id), (it.name, it.doing), it.can_be_watched) for it in view.players
        )
        self._rooms.can_focus = bool(view.rooms)
        self._rooms.border_title = plural(len(view.rooms), "open room")
        self._players.border_title = f"{plural(len(view.players), 'player')} here"

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match event.option_id:
            case "quick":
                await self._enter(commands.QuickMatch())
            case "new":
                about = "A title for the room, or just Enter."
                self._ask("New room", about, commands.OpenRoom, views.MAX_TITLE)
            case "join":
                self._ask("Join a room", "The room's four letters.", commands.JoinRoom, 8)
            case "daily":
                daily = await self._client.ask(commands.AskDaily(), views.Daily)
                self.navigate(Play(Terms.daily(daily.day, daily.seed)))
            case _:
                self.open("leaders")

    def _ask(
        self, heading: str, about: str, command: Callable[[str], commands.Command], limit: int
    ) -> None:
        prompt = Prompt(
            heading, about, lambda text: self._client.ask(command(text), views.RoomView), limit
        )
        self.app.push_screen(prompt, lambda is_in: self.go("room") if is_in else None)

    async def _enter(self, command: commands.Command) -> None:
        try:
            await self._client.ask(command, views.RoomView)
        except ValueError as error:
            self.player.tell(str(error))
        else:
            self.go("room")

    @on(DataTable.RowSelected, "Rooms")
    async def _join(self, event: DataTable.RowSelected) -> None:
        await self._enter(commands.JoinRoom(str(event.row_key.value)))

    @on(DataTable.RowSelected, "Players")
    async def _watch_player(self, event: DataTable.RowSelected) -> None:
        watch = commands.Watch(int(str(event.row_key.value)))
        try:
            sight = await self._client.ask(watch, views.Sight)
        except ValueError as error:
            self.player.tell(str(error))
        else:
            self.open("watch", watch=watch, sight=sight)
