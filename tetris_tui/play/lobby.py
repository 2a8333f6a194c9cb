"""Who is on a server, what they play, and the rooms they have opened."""

import secrets
import time
from collections.abc import Callable

from tetris_tui.engine.game import Game
from tetris_tui.formats.text import label
from tetris_tui.play.recording import DAILY, Terms
from tetris_tui.play.room import Room
from tetris_tui.rules.setup import Setup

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
        """What a spectator may see now."""
        self.spectators: set[Listener] = set()
        self.room: Room | None = None

    def announce(self, mode: str | None, *, allows_watching: bool) -> None:
        if (mode, allows_watching) != (self.mode, self.allows_watching):
            self.mode, self.allows_watching = mode, allows_watching
            self.show(None)
            self.lobby.changed()

    def show(self, game: Game | None) -> None:
        self.game = game if self.allows_watching and self.mode else None
        for spectator in list(self.spectators):
            spectator()

    def enter(self, room: Room) -> None:
        self.leave_room()
        room.join(self)
        self.room = room

    def leave_room(self) -> None:
        room, self.room = self.room, None
        if room:
            if len(room.members) == 1:
                del self.lobby.rooms[room.code]
            room.leave(self)


class Lobby:
    def __init__(self, daily_seed: Callable[[str], int]) -> None:
        self.visitors: list[Visitor] = []
        self.rooms: dict[str, Room] = {}
        self.listeners: set[Listener] = set()
        self._daily_seed = daily_seed

    def changed(self) -> None:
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

    def open_room(self, host: Visitor, title: str, *, quick: bool = False) -> Room:
        code = ""
        while not code or code in self.rooms:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        title = label(title, MAX_TITLE) or f"{host.name}'s room"
        room = self.rooms[code] = Room(code, title, self.changed, quick=quick)
        host.enter(room)
        return room

    def join(self, visitor: Visitor, code: str) -> Room:
        """Raises `ValueError`, with a message for the player."""
        room = self.rooms.get(code.strip().upper())
        if room is None:
            raise ValueError("There is no room with that code.")
        visitor.enter(room)
        return room

    def quick_match(self, visitor: Visitor) -> Room:
        """Join whoever is waiting, or else wait."""
        for room in self.rooms.values():
            if room.is_quick and room.size == 1 and not room.match:
                return self.join(visitor, room.code)
        return self.open_room(visitor, "Quick match", quick=True)

    def daily_sprint(self) -> Terms:
        """The same pieces for everyone, until midnight UTC."""
        day = time.strftime("%Y-%m-%d", time.gmtime())
        setup = Setup.of("sprint", self._daily_seed(day))
        return Terms(setup, f"{DAILY} {day}", is_fair=True, keeps_seed=True)
