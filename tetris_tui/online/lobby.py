"""The one owner of a server's players, rooms and matches. Commands go in, and views come out."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from itertools import count

from tetris_tui.bot.process import BotPool
from tetris_tui.formats.text import label
from tetris_tui.online import commands, views
from tetris_tui.online.gallery import Gallery
from tetris_tui.online.room import Room
from tetris_tui.online.visitor import Visitor
from tetris_tui.play.terms import Terms
from tetris_tui.rules.modes import MODES, Ranking
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.archive import Archive
from tetris_tui.storage.records import Table

_CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # no I or O, which pass for digits
_CODE_LENGTH = 4
_SECONDS_A_VIEW = 0.04
"""Drawing the lobby takes each player some milliseconds, so they are told of a change in turn."""


class Lobby:
    def __init__(self, bot_pool: BotPool, daily_seed: Callable[[str], int]) -> None:
        self._bot_pool = bot_pool
        self._daily_seed = daily_seed
        self._ids = count(1)
        self._visitors: dict[int, Visitor] = {}
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[Visitor, Room] = {}
        self._gallery = Gallery()
        self._browsing: dict[Visitor, views.LobbyView] = {}
        """What each was last told, the longest ago first."""
        self._is_telling = False
        self._tasks: set[asyncio.Task[None]] = set()

    def arrive(self, name: str, archive: Archive, tell: Callable[[views.View], None]) -> int:
        """Returns the player's id. `tell` must only queue the view."""
        visitor = Visitor(next(self._ids), name, archive, tell)
        self._visitors[visitor.id] = visitor
        self._changed()
        return visitor.id

    def depart(self, player: int) -> None:
        for command in (
            commands.Browse(False),
            commands.Watch(None),
            commands.LeaveRoom(),
            commands.Announce(None, allows_watching=True),
        ):
            self.handle(player, command)
        del self._visitors[player]
        self._changed()

    def rename(self, player: int, name: str) -> None:
        visitor = self._visitors[player]
        visitor.name = name
        self._changed()

    def is_watching_a_game(self, player: int) -> bool:
        watched = self._gallery.watched_by(self._visitors[player])
        return watched is not None and watched.can_be_watched

    def handle(self, player: int, command: commands.Command) -> None:
        if visitor := self._visitors.get(player):
            try:
                self._obey(visitor, command)
            except ValueError as error:
                visitor.tell(views.Refused(str(error)))

    @property
    def view(self) -> views.LobbyView:
        players = (
            views.ListedPlayer(it.id, it.name, self._doing(it), it.can_be_watched)
            for it in self._visitors.values()
        )
        rooms = (
            views.ListedRoom(it.code, it.title, it.size, it.seats, it.is_playing)
            for it in self._rooms.values()
            if it.is_listed
        )
        return views.LobbyView(tuple(players), tuple(rooms))

    def _obey(self, visitor: Visitor, command: commands.Command) -> None:
        match command:
            case commands.Browse(True):
                self._tell_view(visitor, self.view)
            case commands.Browse():
                self._browsing.pop(visitor, None)
            case commands.Announce(mode, allows_watching):
                self._announce(visitor, mode, allows_watching)
            case commands.Show(snapshot):
                visitor.snapshot = snapshot
                self._gallery.show(visitor)
            case commands.Watch(player):
                self._gallery.watch(visitor, None if player is None else self._watchable(player))
            case commands.AskDaily():
                visitor.tell(self._daily())
            case commands.AskLeaders(table):
                self._spawn(self._tell_leaders(visitor, table))
            case commands.QuickMatch():
                room = self._open_room(visitor, "Quick match", quick=True)
                if len(self._visitors) == 1:  # nobody to wait for
                    room.obey(visitor, commands.AddBot(views.DEFAULT_BOT_LEVEL))
            case commands.OpenRoom(title):
                self._open_room(visitor, label(title, views.MAX_TITLE) or f"{visitor.name}'s room")
            case commands.JoinRoom(code):
                self._enter(visitor, self._rooms.get(code.strip().upper()))
            case commands.LeaveRoom():
                self._leave_room(visitor)
            case _ if visitor in self._room_of:
                self._room_of[visitor].obey(visitor, command)

    # Players

    def _doing(self, visitor: Visitor) -> str:
        if visitor.mode:
            return f"playing {visitor.mode}"
        if room := self._room_of.get(visitor):
            return "waiting for a match" if room.is_quick else "in a room"
        return "in the menus"

    def _announce(self, visitor: Visitor, mode: str | None, allows_watching: bool) -> None:
        if (mode, allows_watching) != (visitor.mode, visitor.allows_watching):
            visitor.mode, visitor.allows_watching = mode, allows_watching
            if mode or not (visitor.snapshot and visitor.snapshot.seen.outcome):
                visitor.snapshot = None
            self._gallery.show(visitor)
            self._changed()

    def _watchable(self, player: int) -> Visitor:
        if (visitor := self._visitors.get(player)) is None:
            raise ValueError("That player has left.")
        if visitor.mode is None:
            raise ValueError(f"{visitor.name} is not playing.")
        if not visitor.allows_watching:
            raise ValueError(f"{visitor.name} has turned spectators off.")
        return visitor

    # Rooms

    def _open_room(self, host: Visitor, title: str, *, quick: bool = False) -> Room:
        code = ""
        while not code or code in self._rooms:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        room = self._rooms[code] = Room(code, title, self._bot_pool, self._changed, quick=quick)
        self._enter(host, room)
        return room

    def _enter(self, visitor: Visitor, room: Room | None) -> None:
        if room is None:
            raise ValueError("There is no room with that code.")
        if room is self._room_of.get(visitor):
            return room.publish()
        if room.size >= room.seats:
            raise ValueError("That room is full.")
        self._leave_room(visitor)
        self._room_of[visitor] = room
        return room.join(visitor)

    def _leave_room(self, visitor: Visitor) -> None:
        if room := self._room_of.pop(visitor, None):
            if room not in self._room_of.values():
                del self._rooms[room.code]
            room.leave(visitor)

    def _changed(self) -> None:
        # Each waits for a quick match in a room of their own. Any two who do are put together.
        quick = [it for it in self._rooms.values() if it.is_quick]
        waiting = [it for it in quick if it.size == len(it.ready) == 1]
        if len(waiting) > 1:
            self._enter(waiting[1].ready[0], waiting[0])
        if self._browsing and not self._is_telling:
            self._is_telling = True
            self._spawn(self._tell_browsers())

    # Views

    async def _tell_browsers(self) -> None:
        while True:
            view = self.view
            behind = next((it for it, seen in self._browsing.items() if seen != view), None)
            if behind is None:
                break
            self._tell_view(behind, view)
            await asyncio.sleep(_SECONDS_A_VIEW)
        self._is_telling = False

    def _tell_view(self, visitor: Visitor, view: views.LobbyView) -> None:
        self._browsing.pop(visitor, None)
        self._browsing[visitor] = view
        visitor.tell(view)

    def _daily(self) -> views.Daily:
        """The same pieces for everyone, until midnight UTC."""
        day = time.strftime("%Y-%m-%d", time.gmtime())
        return views.Daily(day, self._daily_seed(day))

    async def _tell_leaders(self, visitor: Visitor, table: Table | None) -> None:
        today = self._daily()
        daily = Terms.daily(today.day, today.seed)
        ranked = [mode.name for mode in MODES.values() if mode.ranking is not Ranking.NONE]
        tables = [(daily.setup.mode, daily.category)]
        tables += [(mode, Setup.of(mode).category) for mode in ranked]
        tables += [it for it in await visitor.archive.tables_played() if it not in tables]
        table = table if table in tables else tables[0]
        leaders = await visitor.archive.leaders(table)
        visitor.tell(views.Leaderboard(tuple(tables), table, tuple(leaders)))

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        self._tasks.add(task := asyncio.ensure_future(work))
        task.add_done_callback(self._tasks.discard)
