"""The one owner of a server's players, rooms and matches. Commands go in, and views come out."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from tetris_tui.bot.process import BotPool
from tetris_tui.formats.text import label
from tetris_tui.online import commands, standings, views
from tetris_tui.online.chat import Chat, take_a_turn
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.room import Room
from tetris_tui.online.spectators import SpectatorRegistry
from tetris_tui.online.subscribers import LobbySubscribers
from tetris_tui.storage.account_archive import AccountArchive
from tetris_tui.storage.accounts import folded

CODE_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"  # no I or O, which pass for digits
_CODE_LENGTH = 4


class Lobby:
    def __init__(self, daily_seed: Callable[[str], int], *, has_chat: bool = True) -> None:
        self._daily_seed = daily_seed
        self._has_chat, self._chat = has_chat, Chat(is_on=has_chat)
        self._ids = count(1)
        self._visitors: dict[int, LobbyPlayer] = {}
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[LobbyPlayer, Room] = {}
        self._gallery = SpectatorRegistry()
        self._browsers = LobbySubscribers(self._view_for)
        self.view = views.LobbyView()
        """Without what differs from player to player."""
        self._tasks: set[asyncio.Task[None]] = set()

    def arrive(
        self, name: str, archive: AccountArchive, bots: BotPool, tell: Callable[[views.View], None]
    ) -> int:
        """Returns the player's id. `tell` must only queue the view."""
        visitor = LobbyPlayer(next(self._ids), name, archive, bots, tell)
        self._visitors[visitor.id] = visitor
        self._changed()
        return visitor.id

    def depart(self, player: int) -> None:
        visitor = self._visitors[player]
        leaving: tuple[commands.Command, ...] = (
            commands.Browse(False),
            commands.Watch(None),
            commands.LeaveRoom(),
            commands.Announce(None, allows_watching=True),
            *(commands.Decline(it.code) for it in self._challenges_to(visitor)),
        )
        for command in leaving:
            self.handle(player, command)
        del self._visitors[player]
        self._changed()

    def close(self, reason: str) -> None:
        for room in list(self._rooms.values()):
            room.call_off(reason)

    def rename(self, player: int, name: str) -> None:
        self._visitors[player].name = name
        self._changed()

    def is_playing(self, player: int) -> bool:
        return self._visitors[player].mode is not None

    def is_watching_a_game(self, player: int) -> bool:
        watched = self._gallery.watched_by(self._visitors[player])
        return watched is not None and watched.can_be_watched

    def handle(self, player: int, command: commands.Command) -> None:
        if visitor := self._visitors.get(player):
            try:
                self._obey(visitor, command)
            except ValueError as error:
                visitor.tell(views.Refused(str(error)))

    def _obey(self, visitor: LobbyPlayer, command: commands.Command) -> None:
        match command:
            case commands.Browse(True):
                self._browsers.tell_now(visitor)
            case commands.Browse():
                self._browsers.remove(visitor)
            case commands.Announce(mode, allows_watching):
                self._announce(visitor, mode, allows_watching)
            case commands.Show(snapshot):
                visitor.snapshot = snapshot
                self._gallery.show(visitor)
            case commands.Watch(player):
                self._gallery.watch(visitor, None if player is None else self._watchable(player))
            case commands.WatchRoom(code):
                if not (playing := self._room_coded(code).playing):
                    raise ValueError("That match is over.")
                self._gallery.watch(visitor, self._watchable(playing[0].id))
            case commands.Say(text):
                room = self._room_of.get(visitor)
                (room.chat if room else self._chat).say(visitor, text)
                self._refresh(visitor)
                self._browsers.changed()
            case commands.Mute(name):
                self._mute(visitor, self._other_named(visitor, name))
            case commands.Challenge(name):
                self._challenge(visitor, self._other_named(visitor, name))
            case commands.Decline(code):
                self._decline(visitor, self._room_coded(code))
            case commands.QuickMatch():
                room = self._open_room(visitor, "Quick match", quick=True)
                if len(self._visitors) == 1:  # nobody to wait for
                    room.obey(visitor, commands.AddBot(views.DEFAULT_BOT_LEVEL))
            case commands.OpenRoom(title):
                self._open_room(visitor, label(title, views.MAX_TITLE) or f"{visitor.name}'s room")
            case commands.JoinRoom(code):
                self._enter(visitor, self._room_coded(code))
            case commands.LeaveRoom():
                self._leave_room(visitor)
            case _ if isinstance(command, commands.Question):
                self._tasks.add(task := asyncio.ensure_future(self._answer(visitor, command)))
                task.add_done_callback(self._tasks.discard)
            case _ if visitor in self._room_of:
                self._room_of[visitor].obey(visitor, command)

    async def _answer(self, asker: LobbyPlayer, question: commands.Question) -> None:
        asker.tell(await standings.answer(asker, question, standings.today(self._daily_seed)))

    # Players

    def _other_named(self, asker: LobbyPlayer, name: str) -> LobbyPlayer:
        """Of one who is connected twice, where they are free."""
        named = [it for it in self._visitors.values() if folded(it.name) == folded(name.strip())]
        if not named:
            raise ValueError(f"Nobody called {label(name)} is here.")
        if named[0].archive.owner == asker.archive.owner:
            raise ValueError("That is you.")
        return min(named, key=lambda it: (it not in self._browsers, it.mode is not None))

    def _doing(self, visitor: LobbyPlayer) -> str:
        if visitor.mode:
            return f"playing {visitor.mode}"
        if room := self._room_of.get(visitor):
            return "in a quick match" if room.is_quick else "in a room"
        return "in the menus"

    def _announce(self, visitor: LobbyPlayer, mode: str | None, allows_watching: bool) -> None:
        if (mode, allows_watching) != (visitor.mode, visitor.allows_watching):
            visitor.mode, visitor.allows_watching = mode, allows_watching
            if mode or not (visitor.snapshot and visitor.snapshot.seen.outcome):
                visitor.snapshot = None
            self._gallery.show(visitor)
            self._tell_of_challenges(visitor)
            self._changed()

    def _watchable(self, player: int) -> LobbyPlayer:
        if (visitor := self._visitors.get(player)) is None:
            raise ValueError("That player has left.")
        if visitor.mode is None:
            raise ValueError(f"{visitor.name} is not playing.")
        room = self._room_of.get(visitor)
        for shown in (visitor, *(room.playing if room else ())):
            if not shown.allows_watching:
                raise ValueError(f"{shown.name} has turned spectators off.")
        return visitor

    def _mute(self, visitor: LobbyPlayer, other: LobbyPlayer) -> None:
        visitor.muted ^= {other.archive.owner}
        is_muted = other.archive.owner in visitor.muted
        visitor.tell(views.Notice(f"{other.name} is {'now' if is_muted else 'no longer'} muted."))
        self._refresh(visitor)

    # Challenges

    def _challenge(self, visitor: LobbyPlayer, other: LobbyPlayer) -> None:
        take_a_turn(visitor)
        self._open_room(visitor, f"{visitor.name} v {other.name}", invited=other)
        self._tell_of_challenges(other)
        self._refresh(other)

    def _challenges_to(self, visitor: LobbyPlayer) -> list[Room]:
        return [it for it in self._rooms.values() if it.invited is visitor]

    def _heard_challenges(self, visitor: LobbyPlayer) -> list[Room]:
        return [
            it for it in self._challenges_to(visitor) if it.host.archive.owner not in visitor.muted
        ]

    def _tell_of_challenges(self, visitor: LobbyPlayer) -> None:
        """Never in the middle of a game."""
        for room in () if visitor.mode else self._heard_challenges(visitor):
            visitor.tell(views.Notice(f"{room.host.name} challenges you. Answer in the lobby."))

    def _decline(self, visitor: LobbyPlayer, room: Room) -> None:
        if room.invited is visitor:
            room.invited = None
            room.host.tell(views.Notice(f"{visitor.name} will not play."))
            room.publish()
            self._refresh(visitor)

    # Rooms

    def _room_coded(self, code: str) -> Room:
        if (room := self._rooms.get(code.strip().upper())) is None:
            raise ValueError("There is no room with that code.")
        return room

    def _open_room(
        self,
        host: LobbyPlayer,
        title: str,
        *,
        quick: bool = False,
        invited: LobbyPlayer | None = None,
    ) -> Room:
        code = ""
        while not code or code in self._rooms:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(_CODE_LENGTH))
        self._leave_room(host)
        chat = Chat(is_on=self._has_chat)
        room = self._rooms[code] = Room(
            code, title, chat, self._changed, quick=quick, invited=invited
        )
        self._room_of[host] = room
        room.join(host)
        return room

    def _enter(self, visitor: LobbyPlayer, room: Room) -> None:
        if room is self._room_of.get(visitor):
            return room.publish()
        if room.size >= room.seats or room.invited not in (None, visitor):
            raise ValueError("That room is full.")
        self._leave_room(visitor)
        self._room_of[visitor] = room
        return room.join(visitor)

    def _leave_room(self, visitor: LobbyPlayer) -> None:
        if room := self._room_of.pop(visitor, None):
            if room not in self._room_of.values():
                del self._rooms[room.code]
            # Whoever watched the match through this player sees the end of it through another.
            other = next((it for it in room.playing if it is not visitor), None)
            for spectator in self._gallery.spectators_of(visitor) if other else ():
                self._gallery.watch(spectator, other)
            room.leave(visitor)
            if room.invited:
                self._refresh(room.invited)

    # Views

    def _changed(self) -> None:
        # Each waits for a quick match in a room of their own. Any two who do are put together.
        quick = [it for it in self._rooms.values() if it.is_quick]
        waiting = [it for it in quick if it.size == len(it.ready) == 1]
        if len(waiting) > 1:
            self._enter(waiting[1].ready[0], waiting[0])
        players = (
            views.ListedPlayer(it.id, it.name, self._doing(it), it.can_be_watched)
            for it in self._visitors.values()
        )
        rooms = (_listed(it) for it in self._rooms.values() if it.is_listed)
        if (view := views.LobbyView(tuple(players), tuple(rooms))) != self.view:
            self.view = view
            self._browsers.changed()

    def _view_for(self, visitor: LobbyPlayer) -> views.LobbyView:
        challenges = tuple(map(_listed, self._heard_challenges(visitor)))
        return replace(self.view, challenges=challenges, chat=self._chat.heard_by(visitor))

    def _refresh(self, visitor: LobbyPlayer) -> None:
        """At once, for what they did themself or what concerns them alone."""
        if visitor in self._browsers:
            self._browsers.tell_now(visitor)
        elif room := self._room_of.get(visitor):
            room.publish()


def _listed(room: Room) -> views.ListedRoom:
    return views.ListedRoom(room.code, room.title, room.size, room.seats, room.is_playing)
