"""A server's lobby: who is here, the open rooms, the chat, and the ways to play with others."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.play.config import GameConfig
from tetris_tui.rules.plural import plural
from tetris_tui.ui.destinations import ToLadder, ToLeaders, ToProfile, ToRoom, ToWatch
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online.chat_box import TALK, ChatBox
from tetris_tui.ui.screens.online.lobby_events import LobbyEvent, listen
from tetris_tui.ui.text import link_words
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.roster import Roster, RosterRow

_WAYS = {
    "quick": "Quick match",
    "new": "New room",
    "join": "Join by code",
    "challenge": "Challenge a player",
    "daily": "Daily sprint",
    "profile": "Your profile",
    "ladder": "Ladder",
    "leaders": "Leaderboards",
}
_LONGEST_NAME = 24


class Rooms(Roster):
    BINDINGS = [
        ("enter", "choose", "join or watch"),
        ("delete,backspace", "screen.decline", "decline"),
    ]


class Players(Roster):
    BINDINGS = [
        ("enter", "choose", "watch"),
        ("c", "screen.challenge", "challenge"),
        ("p", "screen.profile", "profile"),
        ("m", "screen.mute", "mute"),
    ]


class LobbyScreen(BaseScreen):
    BINDINGS = [
        Binding("tab", "app.focus_next", "next list"),
        Binding("shift+tab", "app.focus_previous"),
        TALK,
        HELP,
        BACK,
    ]

    topic = "lobby"

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__(player)
        self._member, self._client, self._view = player, player.lobby, views.LobbyView()
        self._ways = ChoiceList(*(Option(f" {words}", way) for way, words in _WAYS.items()))
        self._ways.border_title = "LOBBY"
        self._rooms, self._players, self._chat = Rooms(22), Players(16), ChatBox(player)

    def content(self) -> ComposeResult:
        yield Grid(self._ways, self._rooms, self._players, self._chat, id="lists")

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self._client.send(commands.LeaveRoom())

    def on_screen_resume(self) -> None:
        self._ways.border_subtitle = link_words.describe_briefly(self._member.link)
        self._client.send(commands.Browse(True))

    def on_screen_suspend(self) -> None:
        self._client.send(commands.Browse(False))

    def on_unmount(self) -> None:
        self._stop_listening()
        self._client.send(commands.Browse(False))

    def on_lobby_event(self, event: LobbyEvent) -> None:
        if isinstance(view := event.view, views.Refused) and self.is_active:
            self.player.tell(view.reason)
        if not isinstance(view, views.LobbyView):
            return
        old, self._view = self._view, view
        self._chat.show(view.chat)
        self._rooms.entries = (
            *(RosterRow(it.code, it.title, "a challenge", True) for it in view.challenges),
            *(RosterRow(it.code, it.title, _state_of(it)) for it in view.rooms),
        )
        self._rooms.can_focus = bool(self._rooms.entries)
        self._rooms.title = plural(len(self._rooms.entries), "open room")
        if view.players != old.players:
            self._players.entries = tuple(
                RosterRow(str(it.id), it.name, it.doing, it.can_be_watched) for it in view.players
            )
            self._players.title = f"{plural(len(view.players), 'player')} here"

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        match event.option_id:
            case "quick":
                await self._enter(commands.QuickMatch())
            case "new":
                about = "A title for the room, or just Enter."
                self._ask("New room", about, commands.OpenRoom, views.MAX_TITLE)
            case "join":
                self._ask("Join a room", "The room's four letters.", commands.JoinRoom, 8)
            case "challenge":
                about = "The name of a player who is here."
                self._ask("Challenge", about, commands.Challenge, _LONGEST_NAME)
            case "daily":
                daily = await self._client.ask(commands.AskDaily(), views.Daily)
                self.navigate(Play(GameConfig.daily(daily.day, daily.seed)))
            case "profile":
                self.open(ToProfile(self.player.name))
            case "ladder":
                self.open(ToLadder())
            case "leaders":
                self.open(ToLeaders())

    def _ask(
        self, heading: str, about: str, command: Callable[[str], commands.Command], limit: int
    ) -> None:
        prompt = Prompt(
            heading, about, lambda text: self._client.ask(command(text), views.RoomView), limit
        )
        self.app.push_screen(prompt, lambda is_in: self.go(ToRoom()) if is_in else None)

    async def _enter(self, command: commands.Command) -> None:
        try:
            await self._client.ask(command, views.RoomView)
        except ValueError as error:
            self.player.tell(str(error))
        else:
            self.go(ToRoom())

    async def on_roster_chosen(self, event: Roster.Chosen) -> None:
        if event.roster is self._players:
            await self._spectate(commands.Watch(int(event.key)))
        elif any(it.code == event.key and it.is_playing for it in self._view.rooms):
            await self._spectate(commands.WatchRoom(event.key))
        else:
            await self._enter(commands.JoinRoom(event.key))

    async def _spectate(self, watch: commands.Watch | commands.WatchRoom) -> None:
        try:
            sight = await self._client.ask(watch, views.SpectatorView)
        except ValueError as error:
            self.player.tell(str(error))
        else:
            self.open(ToWatch(watch, sight))

    @property
    def _chosen_name(self) -> str:
        return row.name if (row := self._players.chosen) else ""

    def action_talk(self) -> None:
        self._chat.start_typing()

    async def action_challenge(self) -> None:
        await self._enter(commands.Challenge(self._chosen_name))

    def action_profile(self) -> None:
        self.open(ToProfile(self._chosen_name))

    def action_mute(self) -> None:
        self._client.send(commands.Mute(self._chosen_name))

    def action_decline(self) -> None:
        if row := self._rooms.chosen:
            self._client.send(commands.Decline(row.key))


def _state_of(room: views.ListedRoom) -> str:
    return f"{room.size}/{room.seats} {'playing' if room.is_playing else room.code}"
