"""Who is on a server, what they play, and the rooms they have opened."""

import secrets
import time
from collections.abc import Callable

from tetris_tui.bot.process import BotPool
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import label
from tetris_tui.online.room import Room
from tetris_tui.play.terms import Terms

MAX_TITLE = 24
_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # no I or O, which pass for digits
_CODE_LENGTH = 4

Listener = Callable[[], None]


class Visitor:
    def __init__(self, lobby: "Lobby", name: str) -> None:
        self.lobby = lobby
        self.name = name
        self.mode: str | None = None
        """What they are playing."""
        self.allows_watching = True
        self.game: Game | None = None
        """What a spectator may see now: a running game, or the end of the last."""
        self.spectators: set[Listener] = set()
        self.watching: Visitor | None = None
        self.room: Room | None = None

    def announce(self, mode: str | None, *, allows_watching: bool) -> None:
        if (mode, allows_watching) != (self.mode, self.allows_watching):
            self.mode, self.allows_watching = mode, allows_watching
            self.show(self.game if mode is None and self.game and self.game.is_over else None)
            self.lobby.changed()

    def show(self, game: Game | None) -> None:
        self.game = game if self.allows_watching else None
        for spectator in list(self.spectators):
            spectator()

    def enter(self, room: Room) -> None:
        if room.size >= room.seats:
            raise ValueError("That room is full.")
        self.leave_room()
        self.room = room
        room.join(self)

    def leave_room(self) -> None:
        room, self.room = self.room, None
        if room:
            if len(room.members) == 1:
                del self.lobby.rooms[room.code]
            room.leave(self)


class Lobby:
    def __init__(self, bot_pool: BotPool, daily_seed: Callable[[str], int]) -> None:
        self.visitors: list[Visitor] = []
        self.rooms: dict[str, Room] = {}
        self.listeners: set[Listener] = set()
        self._bot_pool = bot_pool
        self._daily_seed = daily_seed

    def changed(self) -> None:
        waiting = [
            it for it in self.rooms.values() if it.is_quick and it.size == len(it.ready) == 1
        ]
        if len(waiting) > 1:
            waiting[1].ready[0].enter(waiting[0])
        for listener in list(self.listeners):
            listener()

    def arrive(self, name: str) -> Visitor:
        visitor = Visitor(self, name)
        self.visitors.append(visitor)
        self.changed()
        return visitor

    def depart(self, visitor: Visitor) -> None:
        self.visitors.remove(visitor)
        visitor.leave_room()
        visitor.announce(None, allows_watching=True)
        self.changed()

    def open_room(self, host: Visitor, title: str, *, quick: bool = False) -> None:
        code = ""
        while not code or code in self.rooms:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        title = label(title, MAX_TITLE) or f"{host.name}'s room"
        room = self.rooms[code] = Room(code, title, self._bot_pool, self.changed, quick=quick)
        host.enter(room)

    def join(self, visitor: Visitor, code: str) -> None:
        """Raises `ValueError`, with a message for the player."""
        room = self.rooms.get(code.strip().upper())
        if room is None:
            raise ValueError("There is no room with that code.")
        visitor.enter(room)

    def quick_match(self, visitor: Visitor) -> None:
        """Wait in a room of one's own. Any two who wait so are put together."""
        self.open_room(visitor, "Quick match", quick=True)

    def daily_sprint(self) -> Terms:
        """The same pieces for everyone, until midnight UTC."""
        day = time.strftime("%Y-%m-%d", time.gmtime())
        return Terms.daily(day, self._daily_seed(day))
