"""A server's lobby: who is here, the open rooms, the chat, and the ways to play with others."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid
from textual.reactive import var
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tetris_tui.online import commands, views
from tetris_tui.online.client import OnlinePlayer
from tetris_tui.play.config import GameConfig
from tetris_tui.rules.plural import plural
from tetris_tui.ui.destinations import ToLadder, ToLeaders, ToMenu, ToProfile, ToRoom, ToWatch
from tetris_tui.ui.dialogs.prompt import Prompt
from tetris_tui.ui.drawing.lines import Line, line
from tetris_tui.ui.drawing.posters import POSTERS
from tetris_tui.ui.messages import Play
from tetris_tui.ui.screens.base import BACK, HELP, BaseScreen
from tetris_tui.ui.screens.online import questions
from tetris_tui.ui.screens.online.chat import TALK, ChatBox
from tetris_tui.ui.screens.online.lobby_events import LobbyEvent, listen
from tetris_tui.ui.text import link_words
from tetris_tui.ui.text.cards import CardContent
from tetris_tui.ui.widgets.card import Card
from tetris_tui.ui.widgets.choice_list import ChoiceList
from tetris_tui.ui.widgets.roster import Roster, RosterRow

_MENU = {
    "quick": CardContent("Quick match", "Play whoever comes next.", POSTERS["versus"]),
    "new": CardContent(
        "New room", "Choose the rules, and invite friends or bots.", POSTERS["online"]
    ),
    "join": CardContent("Join by code", "Type the four letters of a room.", POSTERS["online"]),
    "challenge": CardContent(
        "Challenge a player", "Ask someone who is here for a match.", POSTERS["versus"]
    ),
    "daily": CardContent(
        "Daily sprint", "Race on the same pieces as everyone today.", POSTERS["sprint"]
    ),
    "profile": CardContent("Your profile", "Your rating, bests and link.", POSTERS["insights"]),
    "ladder": CardContent("Ladder", "The players, by their rating.", POSTERS["records"]),
    "leaders": CardContent("Leaderboards", "The best games in each mode.", POSTERS["records"]),
}
_COLUMNS_FOR_THE_CARD = 116
_LONGEST_NAME = 24
_LONGEST_CODE = 8
_SECONDS_PER_LINK_CHECK = 0.5
_NO_LINK = "No link. Waiting for it"


class Rooms(Roster):
    """The list of open rooms, headed by the challenges that wait for the player."""

    BINDINGS = [
        ("enter", "choose", "join or watch"),
        ("delete,backspace", "screen.decline", "decline"),
    ]

    footnote = var("", init=False)
    """The rules of the first challenge."""

    watch_footnote = Roster.show_changes

    def foot(self) -> Line:
        return line(self.footnote, "accent") if self.footnote else super().foot()


class Players(Roster):
    """The list of everyone on the server."""

    BINDINGS = [
        ("enter", "choose", "watch"),
        ("c", "screen.challenge", "challenge"),
        ("p", "screen.profile", "profile"),
        ("m", "screen.mute", "mute"),
    ]


class LobbyScreen(BaseScreen):
    """Shows the lobby's menu, rooms, players and chat, and follows their changes."""

    BINDINGS = [
        Binding("tab", "app.focus_next", "next list"),
        Binding("shift+tab", "app.focus_previous"),
        TALK,
        HELP,
        BACK,
    ]

    topic = "lobby"
    player: OnlinePlayer

    def __init__(self, player: OnlinePlayer) -> None:
        super().__init__(player)
        self._client = player.lobby
        self._view = views.LobbyView()
        self._menu = ChoiceList(*(Option(f" {card.title}", key) for key, card in _MENU.items()))
        self._menu.border_title = "LOBBY"
        self._card = Card()
        self._rooms = Rooms(22)
        self._players = Players(16)
        self._chat = ChatBox(player)

    def content(self) -> ComposeResult:
        self.set_class(self.app.size.width >= _COLUMNS_FOR_THE_CARD, "wide")
        yield Grid(self._card, self._menu, self._rooms, self._players, self._chat, id="lists")

    def on_resize(self) -> None:
        self.set_class(self.app.size.width >= _COLUMNS_FOR_THE_CARD, "wide")

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        self._card.content = _MENU[str(event.option_id)]

    def on_mount(self) -> None:
        self._stop_listening = listen(self, self._client)
        self._client.send(commands.LeaveRoom())
        if not self.player.is_remote:  # a server has no time to repaint it for every idle player
            self.set_interval(_SECONDS_PER_LINK_CHECK, self._show_link)

    def on_screen_resume(self) -> None:
        self._show_link()
        self._client.send(commands.Browse(True))

    def _show_link(self) -> None:
        player = self.player
        words = _NO_LINK if player.is_link_silent else link_words.describe_briefly(player.link)
        if words != self._menu.border_subtitle:
            self._menu.border_subtitle = words

    def on_screen_suspend(self) -> None:
        self._client.send(commands.Browse(False))

    def on_unmount(self) -> None:
        self._stop_listening()
        self._client.send(commands.Browse(False))

    def on_lobby_event(self, event: LobbyEvent) -> None:
        view = event.view
        if isinstance(view, views.Refused) and self.is_active:
            self.player.tell(view.reason)
        elif isinstance(view, views.LobbyView):
            self._chat.show(view.chat)
            self._show_rooms(view)
            if view.players != self._view.players:
                self._show_players(view.players)
            has_other_challenges = view.challenges != self._view.challenges
            self._view = view
            if has_other_challenges:
                self.refresh_bindings()

    def _show_rooms(self, view: views.LobbyView) -> None:
        rows = [RosterRow(room.code, room.title, "a challenge", True) for room in view.challenges]
        self._rooms.footnote = view.challenges[0].summary if view.challenges else ""
        rows += [RosterRow(room.code, room.title, _describe_room(room)) for room in view.rooms]
        self._rooms.entries = tuple(rows)
        self._rooms.can_focus = bool(rows)
        self._rooms.title = plural(len(rows), "open room")

    def _show_players(self, players: tuple[views.ListedPlayer, ...]) -> None:
        self._players.entries = tuple(
            RosterRow(str(player.id), player.name, player.activity, player.can_be_watched)
            for player in players
        )
        self._players.title = f"{plural(len(players), 'player')} here"

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._must_wait():
            return
        match event.option_id:
            case "quick":
                await self._enter_room(commands.QuickMatch())
            case "new":
                about = "A title for the room, or just Enter."
                self._prompt_for_room("New room", about, commands.OpenRoom, views.MAX_TITLE_LENGTH)
            case "join":
                self._prompt_for_room(
                    "Join a room", "The room's four letters.", commands.JoinRoom, _LONGEST_CODE
                )
            case "challenge":
                about = "The name of a player who is here."
                self._prompt_for_room("Challenge", about, commands.Challenge, _LONGEST_NAME)
            case "daily":
                question = self._client.ask(commands.AskDaily(), views.Daily)
                await questions.ask_or_tell(self, question, self._play_daily_sprint)
            case "profile":
                self.open(ToProfile(self.player.name))
            case "ladder":
                self.open(ToLadder())
            case "leaders":
                self.open(ToLeaders())

    def _must_wait(self) -> bool:
        """Tell whether the last choice is still unanswered. Another would cross its answer."""
        is_waiting = questions.is_waiting(self)
        if is_waiting:
            self.player.tell(questions.SLOW)
        return is_waiting

    def _play_daily_sprint(self, daily: views.Daily) -> None:
        self.navigate(Play(GameConfig.daily(daily.day, daily.seed)))

    def _prompt_for_room(
        self, heading: str, about: str, command: Callable[[str], commands.Command], limit: int
    ) -> None:
        """Ask for a line of text, and go to the room that the command made of it leads to."""

        async def enter(text: str) -> None:
            question = self._client.ask(command(text), views.RoomView)
            await questions.ask(self, question, lambda _: self.go(ToRoom()))

        self.app.push_screen(Prompt(heading, about, enter, limit))

    async def _enter_room(self, command: commands.Command) -> None:
        question = self._client.ask(command, views.RoomView)
        await questions.ask_or_tell(self, question, lambda _: self.go(ToRoom()))

    async def on_roster_chosen(self, event: Roster.Chosen) -> None:
        if self._must_wait():
            return
        if event.roster is self._players:
            await self._watch_game(commands.Watch(int(event.key)))
        elif any(room.code == event.key and room.is_playing for room in self._view.rooms):
            await self._watch_game(commands.WatchRoom(event.key))
        else:
            await self._enter_room(commands.JoinRoom(event.key))

    async def _watch_game(self, watch: commands.Watch | commands.WatchRoom) -> None:
        question = self._client.ask(watch, views.SpectatorView)
        await questions.ask_or_tell(self, question, lambda view: self.open(ToWatch(watch, view)))

    @property
    def _chosen_name(self) -> str:
        row = self._players.chosen
        return row.name if row else ""

    async def action_back(self) -> None:
        """Leave for the menu, and take back any choice that the server has yet to answer."""
        self._client.send(commands.LeaveRoom())
        self._client.send(commands.Watch(None))
        self.go(ToMenu("lobby"))

    def action_talk(self) -> None:
        self._chat.start_typing()

    async def action_challenge(self) -> None:
        if not self._must_wait():
            await self._enter_room(commands.Challenge(self._chosen_name))

    def action_profile(self) -> None:
        self.open(ToProfile(self._chosen_name))

    def action_mute(self) -> None:
        self._client.send(commands.Mute(self._chosen_name))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "decline" or bool(self._view.challenges)

    def action_decline(self) -> None:
        if row := self._rooms.chosen:
            self._client.send(commands.Decline(row.key))


def _describe_room(room: views.ListedRoom) -> str:
    return f"{room.size}/{room.capacity} {'playing' if room.is_playing else room.code}"
