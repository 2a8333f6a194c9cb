"""A server's players, rooms and matches. Commands go in, and views come out."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count

from tetris_tui.bot.process import BotPool
from tetris_tui.formats.text import label, sentence
from tetris_tui.online import allowances, commands, standings, views
from tetris_tui.online.challenges import ChallengeRegistry
from tetris_tui.online.chat import Chat
from tetris_tui.online.key_codes import KeyCodes, random_code
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.room import Room
from tetris_tui.online.spectators import SpectatorRegistry
from tetris_tui.online.subscribers import LobbySubscribers
from tetris_tui.storage.accounts import Account, fold_name
from tetris_tui.storage.server_storage import ServerStorage

_CODE_LENGTH = 4


class Lobby:
    """The one place where players, rooms and matches change. A player is known by an id."""

    def __init__(
        self,
        daily_seed: Callable[[str], int],
        *,
        has_chat: bool = True,
        on_join: Callable[[str, Account], None] | None = None,
    ) -> None:
        """`on_join` is told when the account with an id has been joined to another account."""
        self._on_join = on_join
        self._midnight_timer: asyncio.TimerHandle | None = None
        self._daily_seed = daily_seed
        self._has_chat = has_chat
        self._chat = Chat(is_on=has_chat)
        self._ids = count(1)
        self._players: dict[int, LobbyPlayer] = {}
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[LobbyPlayer, Room] = {}
        self._messages = allowances.for_messages()
        self._wrong_codes = allowances.for_wrong_codes()
        self._key_codes = KeyCodes(self._wrong_codes, self._follow_join)
        self._challenges = ChallengeRegistry()
        self._spectators = SpectatorRegistry()
        self._subscribers = LobbySubscribers(self._view_for)
        self.view = views.LobbyView()
        """The part of the lobby's view that is the same for every player."""
        self._tasks: set[asyncio.Task[None]] = set()

    def arrive(
        self,
        name: str,
        storage: ServerStorage,
        bots: BotPool,
        send: Callable[[views.View], None],
        address: str = "",
        muted: Iterable[str] = (),
    ) -> int:
        """Add a player, and return their id. `send` must only queue the view that it is given."""
        player = LobbyPlayer(next(self._ids), name, storage, bots, send, address, muted=set(muted))
        self._players[player.id] = player
        self._on_change()
        return player.id

    def depart(self, player_id: int) -> None:
        """Remove a player, who stops watching, leaves their room and declines any challenge."""
        player = self._players[player_id]
        leaving: tuple[commands.Command, ...] = (
            commands.Browse(False),
            commands.Watch(None),
            commands.LeaveRoom(),
            commands.Announce(None, player.allows_watching),
            *(commands.Decline(room.code) for room in self._challenges.waiting_for(player)),
        )
        for command in leaving:
            self.handle(player_id, command)
        self._challenges.forget_player(player)
        del self._players[player_id]
        self._on_change()

    def close(self, reason: str) -> None:
        """Call off every match, with no result."""
        if self._midnight_timer:
            self._midnight_timer.cancel()
        for room in list(self._rooms.values()):
            room.call_off(reason)

    def rename(self, player_id: int, name: str) -> None:
        self._players[player_id].name = name
        self._on_change()

    def is_playing(self, player_id: int) -> bool:
        return self._players[player_id].mode is not None

    def is_watching_a_game(self, player_id: int) -> bool:
        watched = self._spectators.player_watched_by(self._players[player_id])
        return watched is not None and watched.can_be_watched

    def handle(self, player_id: int, command: commands.Command) -> None:
        """Carry out a player's command, or send them the reason why it is refused."""
        if player := self._players.get(player_id):
            try:
                self._carry_out(player, command)
            except ValueError as error:
                player.send(views.Refused(str(error)))

    async def answer(self, player_id: int, question: commands.Question) -> views.View:
        """Return a question's answer or refusal, for a caller that must know which it is for."""
        return await self._look_up(self._players[player_id], question)

    def today(self) -> views.Daily:
        """Return today's daily sprint."""
        return standings.today(self._daily_seed)

    def _carry_out(self, player: LobbyPlayer, command: commands.Command) -> None:
        match command:
            case commands.Browse(True):
                self._subscribers.send_now(player)
                self._remind(player)
            case commands.Browse():
                self._subscribers.remove(player)
                self._remind(player)
            case commands.Announce():
                self._announce(player, command)
            case commands.Show(snapshot):
                player.snapshot = snapshot
                self._spectators.show(player)
            case commands.Watch(None):
                self._spectators.watch(player, None)
            case commands.Watch(int(watched_id)):
                self._spectators.watch(player, self._find_watchable(watched_id))
            case commands.WatchRoom(code):
                self._watch_room(player, self._find_room(player, code))
            case commands.Say(text):
                self._say(player, text)
            case commands.Mute(name):
                self._toggle_mute(player, self._find_other_player(player, name))
            case commands.Challenge(name):
                self._challenge(player, self._find_other_player(player, name))
            case commands.Decline(code):
                self._decline(player, code)
            case commands.QuickMatch():
                self._open_quick_match(player)
            case commands.OpenRoom(title):
                title = label(title, views.MAX_TITLE_LENGTH) or f"{player.name}'s room"
                self._open_room(player, title)
            case commands.JoinRoom(code):
                self._join_room(player, self._find_room(player, code))
            case commands.LeaveRoom():
                self._leave_room(player)
            case _ if isinstance(command, commands.Question):
                task = asyncio.ensure_future(self._send_answer(player, command))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            case _ if isinstance(command, commands.RoomCommand) and player in self._room_of:
                room = self._room_of[player]
                room.handle(player, command)
                if room.invited:  # the challenge's rules may have changed
                    self._send_view_now(room.invited)

    async def _send_answer(self, player: LobbyPlayer, question: commands.Question) -> None:
        player.send(await self._look_up(player, question))

    async def _look_up(self, player: LobbyPlayer, question: commands.Question) -> views.View:
        try:
            if isinstance(question, commands.KeyQuestion):
                answer = await self._key_codes.answer(player, question)
            else:
                answer = await standings.answer(player, question, self.today())
        except ValueError as error:
            answer = views.Refused(str(error))
        if isinstance(answer, views.Daily) and not self._midnight_timer:
            self._wait_for_midnight()
        return answer

    def _wait_for_midnight(self) -> None:
        seconds = standings.seconds_until_tomorrow()
        self._midnight_timer = asyncio.get_running_loop().call_later(seconds, self._start_new_day)

    def _start_new_day(self) -> None:
        self._wait_for_midnight()
        daily = self.today()
        for player in self._players.values():
            player.send(daily)

    # Players

    def _find_other_player(self, player: LobbyPlayer, name: str) -> LobbyPlayer:
        """Find a player by name. Among several connections, prefer one that is free."""
        wanted = fold_name(name.strip())
        connections = [other for other in self._players.values() if fold_name(other.name) == wanted]
        if not connections:
            raise ValueError(f"Nobody called {label(name)} is here.")
        if connections[0].account_id == player.account_id:
            raise ValueError("That is you.")
        return max(connections, key=lambda other: (other in self._subscribers, other.mode is None))

    def _describe_activity(self, player: LobbyPlayer) -> str:
        if player.mode:
            return f"playing {player.mode}"
        if room := self._room_of.get(player):
            return "in a quick match" if room.is_quick else "in a room"
        return "in the menus"

    def _announce(self, player: LobbyPlayer, news: commands.Announce) -> None:
        if news != commands.Announce(player.mode, player.allows_watching, player.is_at_home):
            player.mode = news.mode
            player.allows_watching = news.allows_watching
            player.is_at_home = news.is_at_home
            # Spectators keep the last frame of a finished game until the next game begins.
            shows_ending = player.snapshot and player.snapshot.visible.outcome
            if news.mode or not shows_ending:
                player.snapshot = None
            if news.mode:
                self._update_privacy(player)
            self._spectators.show(player)
            self._remind(player)
            self._on_change()

    def _update_privacy(self, player: LobbyPlayer) -> None:
        """Hide a whole match if anyone in it allows no spectators, since each side shows all."""
        room = self._room_of.get(player)
        match_players = room.match_players if room else []
        is_private = any(not other.allows_watching for other in match_players)
        for shown in {player, *match_players}:
            if shown.is_in_private_match != is_private:
                shown.is_in_private_match = is_private
                self._spectators.show(shown)

    def _find_watchable(self, player_id: int) -> LobbyPlayer:
        """Return the player with this id. Raises `ValueError` if they cannot be watched."""
        if (player := self._players.get(player_id)) is None:
            raise ValueError("That player has left.")
        if player.mode is None:
            raise ValueError(f"{player.name} is not playing.")
        if player.is_at_home:
            raise ValueError(f"That game runs only on {player.name}'s own machine.")
        room = self._room_of.get(player)
        match_players = room.match_players if room else []
        for shown in (player, *match_players):
            if not shown.allows_watching:
                raise ValueError(f"{shown.name} has turned spectators off.")
        return player

    def _watch_room(self, spectator: LobbyPlayer, room: Room) -> None:
        if not room.match_players:
            raise ValueError("That match is over.")
        self._spectators.watch(spectator, self._find_watchable(room.match_players[0].id))

    def _follow_join(self, old_id: str, account: Account) -> None:
        """Carry mutes over to the account that stays, as the database has done."""
        both = (old_id, account.id)
        connections = [player for player in self._players.values() if player.account_id in both]
        muted = {muted_id for player in connections for muted_id in player.muted}.difference(both)
        for player in connections:
            player.muted = set(muted)
        for player in self._players.values():
            if old_id in player.muted:
                player.muted.add(account.id)
        if self._on_join:
            self._on_join(old_id, account)

    # Chat

    def _say(self, player: LobbyPlayer, typed: str) -> None:
        if not self._has_chat:
            raise ValueError("The host has turned chat off.")
        text = sentence(typed, views.MAX_CHAT_LENGTH)
        if not text:
            return
        self._messages.spend(player)
        self._chat_of(player).add(player, text)
        # The two players of a challenge read each other, even while one is outside its room.
        rooms = self._challenges.rooms_of(player)
        for other in {other for room in rooms for other in self._challenges.players_of(room)}:
            if self._chat_of(other) is not self._chat_of(player):
                self._chat_of(other).add(player, text, only_for=other)
                self._send_view_now(other)
        self._send_view_now(player)
        self._subscribers.schedule_updates()

    def _chat_of(self, player: LobbyPlayer) -> Chat:
        room = self._room_of.get(player)
        return room.chat if room else self._chat

    def _toggle_mute(self, player: LobbyPlayer, other: LobbyPlayer) -> None:
        if other.lasting_id in player.muted:
            player.storage.mutes.remove(other.lasting_id)
            player.send(views.Notice(f"{other.name} is no longer muted."))
        else:
            player.storage.mutes.add(other.lasting_id)
            player.send(views.Notice(f"{other.name} is now muted."))
        muted = player.muted ^ {other.lasting_id}
        for connection in self._players.values():
            if connection.account_id == player.account_id:
                connection.muted = set(muted)
                self._send_view_now(connection)

    # Challenges

    def _challenge(self, player: LobbyPlayer, other: LobbyPlayer) -> None:
        for room in self._challenges.waiting_for(player):
            if room.host.account_id == other.account_id:  # each has challenged the other
                self._join_room(player, room)
                return
        self._messages.spend(player)
        room = self._open_room(player, f"{player.name} v {other.name}", invited=other)
        self._challenges.add(room, player, other)
        if other in self._subscribers and room in self._challenges.shown_to(other):
            other.send(views.Notice(f"{player.name} challenges you. Answer in the list of rooms."))
        self._send_view_now(other)

    def _remind(self, player: LobbyPlayer) -> None:
        self._challenges.remind(player, is_in_lobby=player in self._subscribers)

    def _decline(self, player: LobbyPlayer, code: str) -> None:
        room = self._rooms.get(code)
        if room and room.invited is player:
            room.invited = None
            room.host.send(views.Notice(f"{player.name} will not play."))
            room.publish()
            self._send_view_now(player)

    # Rooms

    def _find_room(self, player: LobbyPlayer, code: str) -> Room:
        """Return the room with this code. After too many wrong ones, no hidden room is found."""
        room = self._rooms.get(code.strip().upper())
        if room and (room.is_listed or room.invited is player):
            return room
        self._wrong_codes.check(player)
        if room is None:
            self._wrong_codes.spend(player)
            raise ValueError("There is no room with that code.")
        return room

    def _open_quick_match(self, player: LobbyPlayer) -> None:
        room = self._open_room(player, "Quick match", is_quick=True)
        if len(self._players) == 1:  # nobody to wait for
            room.handle(player, commands.AddBot(views.DEFAULT_BOT_LEVEL))

    def _open_room(
        self,
        host: LobbyPlayer,
        title: str,
        *,
        is_quick: bool = False,
        invited: LobbyPlayer | None = None,
    ) -> Room:
        code = ""
        while not code or code in self._rooms:
            code = random_code(_CODE_LENGTH)
        self._leave_room(host)
        chat = Chat(is_on=self._has_chat)
        room = Room(code, title, chat, self._on_change, is_quick=is_quick, invited=invited)
        self._rooms[code] = room
        self._room_of[host] = room
        room.join(host)
        return room

    def _join_room(self, player: LobbyPlayer, room: Room) -> None:
        if room is self._room_of.get(player):
            room.publish()
            return
        if room.size >= room.capacity or room.invited not in (None, player):
            raise ValueError("That room is full.")
        self._leave_room(player)
        self._room_of[player] = room
        room.join(player)
        self._remind(player)

    def _leave_room(self, player: LobbyPlayer) -> None:
        room = self._room_of.pop(player, None)
        if room is None:
            return
        if room not in self._room_of.values():
            del self._rooms[room.code]
            self._challenges.forget_room(room)
        # Whoever watched the match through this player sees the end of it through another.
        if others := [other for other in room.match_players if other is not player]:
            for spectator in self._spectators.spectators_of(player):
                self._spectators.watch(spectator, others[0])
        room.leave(player)
        if room.invited:
            self._send_view_now(room.invited)

    def _pair_quick_matches(self) -> None:
        """Put together two players who wait for a quick match, each in a room of their own."""
        waiting = [
            room
            for room in self._rooms.values()
            if room.is_quick and room.size == 1 and room.ready_players
        ]
        if len(waiting) > 1:
            self._join_room(waiting[1].host, waiting[0])

    # Views

    def _on_change(self) -> None:
        self._pair_quick_matches()
        players = tuple(
            views.ListedPlayer(
                player.id, player.name, self._describe_activity(player), player.can_be_watched
            )
            for player in self._players.values()
        )
        rooms = tuple(_listing_of(room) for room in self._rooms.values() if room.is_listed)
        view = views.LobbyView(players, rooms)
        if view != self.view:
            self.view = view
            self._subscribers.schedule_updates()

    def _view_for(self, player: LobbyPlayer) -> views.LobbyView:
        challenges = tuple(map(_listing_of, self._challenges.shown_to(player)))
        return replace(self.view, challenges=challenges, chat=self._chat.lines_for(player))

    def _send_view_now(self, player: LobbyPlayer) -> None:
        """Update one player out of turn, after something that they did or that is only theirs."""
        self._remind(player)
        if player in self._subscribers:
            self._subscribers.send_now(player)
        elif room := self._room_of.get(player):
            room.publish()


def _listing_of(room: Room) -> views.ListedRoom:
    return views.ListedRoom(
        room.code, room.title, room.size, room.capacity, room.is_playing, room.summary
    )
