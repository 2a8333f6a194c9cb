"""A server's lobby: who is here, the open rooms, and the ways into a game with others."""

from collections.abc import Sequence
from functools import partial

from tetris_tui.formats.text import plural
from tetris_tui.online.lobby import MAX_TITLE, Visitor
from tetris_tui.online.room import Room
from tetris_tui.ui import launch
from tetris_tui.ui.screens.leaders import LeadersScreen
from tetris_tui.ui.screens.prompt import Prompt
from tetris_tui.ui.screens.room import RoomScreen, VisitorPage
from tetris_tui.ui.screens.watch import WatchScreen
from tetris_tui.ui.widgets.choices import Row


class LobbyScreen(VisitorPage):
    heading = "LOBBY"
    label_width = 27

    def on_mount(self) -> None:
        self.visitor.leave_room()

    def rows(self) -> Sequence[Row]:
        app, lobby = self.app, self.visitor.lobby
        rooms = [room for room in lobby.rooms.values() if room.is_listed and not room.is_quick]
        daily = "The same 40 lines for everyone, today"
        return [
            Row("Quick match", "One on one, with whoever is ready", choose=self._quick_match),
            Row("New room", "For 2 to 6 players and bots", choose=self._ask_title),
            Row("Join by code", "Enter a friend's room", choose=self._ask_code),
            Row("Daily sprint", daily, choose=lambda: launch.play(app, lobby.daily_sprint())),
            Row(
                "Leaderboards",
                "The best here",
                choose=lambda: app.push_screen(LeadersScreen(lobby)),
            ),
            *([Row(), Row("ROOMS"), *map(self._room_row, rooms)] if rooms else []),
            Row(),
            Row(f"{plural(len(lobby.visitors), 'player').upper()} HERE"),
            *map(self._visitor_row, lobby.visitors),
        ]

    def _room_row(self, room: Room) -> Row:
        state = f"{room.size}/{room.seats}, {'playing' if room.match else 'waiting'}"
        join = partial(self._join_listed, room.code)
        return Row(room.title, f"{state}, code {room.code}", "Enter joins", join, key=room)

    def _visitor_row(self, visitor: Visitor) -> Row:
        room = visitor.room
        waiting = "waiting for a quick match" if room and room.is_quick else "in a room"
        doing = f"playing {visitor.mode}" if visitor.mode else waiting if room else "in the menus"
        can_watch = visitor.mode is not None and visitor.allows_watching
        about = "Enter watches" if can_watch else "There is nothing to watch"
        words = "you" if visitor is self.visitor else doing
        return Row(visitor.name, words, about, partial(self._watch, visitor), key=visitor)

    async def _watch(self, visitor: Visitor) -> None:
        if visitor.mode and visitor.allows_watching:
            await self.app.push_screen(WatchScreen(self.visitor, visitor, visitor.mode))
        elif visitor.mode:
            self.app.tell(f"{visitor.name} has turned spectators off.")

    async def _quick_match(self) -> None:
        lobby = self.visitor.lobby
        lobby.quick_match(self.visitor)
        await self.app.go(screen := RoomScreen(self.visitor))
        if len(lobby.visitors) == 1:  # nobody to wait for
            screen.action_add_bot()

    async def _ask_title(self) -> None:
        async def accept(title: str) -> None:
            self.visitor.lobby.open_room(self.visitor, title)
            await self.app.go(RoomScreen(self.visitor))

        about = "A title for the room, or just Enter."
        await self.app.push_screen(Prompt("NEW ROOM", about, accept, limit=MAX_TITLE))

    async def _ask_code(self) -> None:
        await self.app.push_screen(Prompt("JOIN A ROOM", "The room's four letters.", self._join))

    async def _join(self, code: str) -> None:
        self.visitor.lobby.join(self.visitor, code)
        await self.app.go(RoomScreen(self.visitor))

    async def _join_listed(self, code: str) -> None:
        try:
            await self._join(code)
        except ValueError as error:
            self.app.tell(str(error))
