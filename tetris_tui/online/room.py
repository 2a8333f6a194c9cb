"""A room: two to six players and bots who get ready, play matches, and have the results kept."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle

from tetris_tui.bot.process import BotError
from tetris_tui.engine.referee import TEAMS
from tetris_tui.formats.replay.values import Replay, Track
from tetris_tui.online import commands, standings
from tetris_tui.online.chat import Chat
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import (
    IN_A_ROOM,
    MAX_SEATS,
    ROOM_ROUNDS,
    FromMatch,
    MatchStarted,
    RoomView,
    SeatView,
    summarise_rules,
)
from tetris_tui.play.match.bot_seat import BotSeat, bot_names, hire_bots
from tetris_tui.play.match.match import HumanSeat, Match, Seat
from tetris_tui.play.match.messages import Aborted, Remark, RoundOver, RoundStart, Running, ToSeat
from tetris_tui.rules.custom import OptionSet
from tetris_tui.rules.custom_sets import read_custom_rules
from tetris_tui.rules.modes import BOT_LEVEL, RULES
from tetris_tui.rules.options import as_text
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry


class _RecordingSeat(HumanSeat):
    """Passes a match's messages on to a player, and keeps each round in their records."""

    def __init__(self, player: LobbyPlayer) -> None:
        super().__init__(player.name, self._pass_on)
        self.track: Track | None = None
        """The player's game, if it has ended and the round has not."""
        self._player = player

    def keep(self, *tracks: Track) -> None:
        """Store a round in the player's records."""
        self.track = None
        self._player.storage.games.keep(
            GameEntry(Replay(self._round.setup, tracks), IN_A_ROOM, False)
        )

    def _pass_on(self, message: ToSeat) -> None:
        if isinstance(message, RoundStart):
            self._round = message
        elif isinstance(message, RoundOver):
            self.keep(*message.tracks_for(self._round.seat))
        self._player.send(FromMatch(message))


@dataclass(slots=True)
class _Seat:
    """A player's place in the room."""

    team: str
    """The player's team, which counts only while the room has teams."""
    is_ready: bool = False
    in_match: _RecordingSeat | None = None
    """The player's seat in the match that is going on, if they have one."""


@dataclass(slots=True)
class _BotPlace:
    """A bot's place in the room."""

    level: int
    team: str


class Room:
    """The players and bots who share a code and a chat. Whoever has been in it longest is host."""

    def __init__(
        self,
        code: str,
        title: str,
        chat: Chat,
        on_change: Callable[[], None],
        *,
        is_quick: bool = False,
        invited: LobbyPlayer | None = None,
    ) -> None:
        """A challenge is a room for its host and the one who is `invited`."""
        self.code = code
        self.title = title
        self.is_quick = is_quick
        self.invited = invited
        self._is_duel = is_quick or invited is not None
        self.is_listed = not self._is_duel
        self.capacity = 2 if self._is_duel else MAX_SEATS
        self.chat = chat
        self._rounds = ROOM_ROUNDS.default
        self._rules = RULES.default
        self._custom_rules: OptionSet = {}
        self._seats: dict[LobbyPlayer, _Seat] = {}
        self._has_teams = False
        self._bot_places: list[_BotPlace] = []
        """The bots are hired for each match, so that a room that waits keeps none from others."""
        self._match: Match | None = None
        self._problem = ""
        self._bots: list[BotSeat] = []
        self._last_match_players: list[LobbyPlayer] = []
        self._rating_texts: dict[LobbyPlayer, str] = {}
        self._rating_task: asyncio.Task[None] | None = None
        self._on_change = on_change

    @property
    def _bot_levels(self) -> list[int]:
        return [bot.level for bot in self._bot_places]

    @property
    def _places(self) -> list[_Seat | _BotPlace]:
        """The players' and the bots' places, in the order in which they are shown."""
        return [*self._seats.values(), *self._bot_places]

    @property
    def size(self) -> int:
        return len(self._seats) + len(self._bot_levels)

    @property
    def summary(self) -> str:
        """The rounds and the rules, in a few words."""
        return summarise_rules(self._rounds, self._rules, is_custom=bool(self._custom_rules))

    @property
    def is_playing(self) -> bool:
        return self._match is not None

    @property
    def ready_players(self) -> list[LobbyPlayer]:
        return [player for player, seat in self._seats.items() if seat.is_ready]

    @property
    def match_players(self) -> list[LobbyPlayer]:
        return [player for player, seat in self._seats.items() if seat.in_match]

    @property
    def host(self) -> LobbyPlayer:
        return next(iter(self._seats))

    def call_off(self, reason: str) -> None:
        if self._match:
            self._match.call_off(reason)

    def join(self, player: LobbyPlayer) -> None:
        """Seat a player. One who joins during a match plays in the next."""
        if player is self.invited:
            self.invited = None  # they are not ready until they have seen the rules
        self._seats[player] = _Seat(
            self._smaller_team(), is_ready=self.is_quick or self.invited is not None
        )
        self._update()

    def leave(self, player: LobbyPlayer) -> None:
        """Free a player's seat. In a match, they give up."""
        seat = self._seats.pop(player).in_match
        if self._match and seat:
            if seat.track:
                seat.keep(seat.track)
            self._match.leave(seat)
        self._update()

    def handle(self, player: LobbyPlayer, command: commands.RoomCommand) -> None:
        """Carry out a player's command. Raises `ValueError`, with a message for the player."""
        seat = self._seats[player]
        match command:
            case commands.ToMatch(Running(False) | Aborted() | Remark()):
                pass  # no one player stops a room's match, or speaks for it
            case commands.ToMatch(message):
                if self._match and seat.in_match:
                    if isinstance(message, Track):
                        seat.in_match.track = message
                    self._match.send(seat.in_match, message)
            case commands.SetReady(is_ready):
                seat.is_ready = is_ready and not seat.in_match
                self._update()
            case commands.ChooseTeam(index, team):
                self._choose_team(player, index, team)
            case _ if player is not self.host:
                raise ValueError("Only the room's host can do that.")
            case _ if self._match:
                raise ValueError("A match is going on.")
            case _:
                self._handle_host_command(command)

    def publish(self) -> None:
        """Send each player their view of the room, and let the lobby know."""
        seats = self._seat_views()
        gone = tuple(
            player.name for player in self._last_match_players if player not in self._seats
        )
        for index, player in enumerate(self._seats):
            view = RoomView(
                code=self.code,
                title=self.title,
                is_quick=self.is_quick,
                is_listed=self.is_listed,
                rounds=self._rounds,
                rules=self._rules,
                capacity=self.capacity,
                seats=seats,
                own_seat=index,
                is_playing=self.is_playing,
                can_start=self._can_start_with(self._players_for_a_start_now),
                problem=self._problem,
                chat=self.chat.lines_for(player),
                invited=self.invited.name if self.invited else "",
                gone=gone,
                rating=self._rating_texts.get(player, ""),
                custom_rules=as_text(self._custom_rules.items()),
            )
            player.send(view)
        self._on_change()

    def _seat_views(self) -> tuple[SeatView, ...]:
        players = [
            SeatView(
                player.name,
                seat.is_ready,
                is_playing=seat.in_match is not None,
                team=self._team_of(seat),
            )
            for player, seat in self._seats.items()
        ]
        bots = [
            SeatView(
                name,
                is_ready=True,
                is_playing=self.is_playing,
                is_bot=True,
                team=self._team_of(bot),
            )
            for name, bot in zip(bot_names(self._bot_levels), self._bot_places, strict=True)
        ]
        return (*players, *bots)

    def _handle_host_command(self, command: commands.HostCommand) -> None:
        match command:
            case commands.Configure():
                self._configure(command)
            case commands.AddBot() if self._is_full:
                raise ValueError("The room is full.")
            case commands.AddBot(level):
                level = BOT_LEVEL.validate(level)
                self._bot_places.append(_BotPlace(level, self._smaller_team()))
            case commands.RemoveBot():
                del self._bot_places[-1:]
            case commands.SetTeams() if self._is_duel:
                raise ValueError("A room for two has no teams.")
            case commands.SetTeams(is_on) if is_on != self._has_teams:
                self._has_teams = is_on
                for place, team in zip(self._places, cycle(TEAMS)):
                    place.team = team
                self._ask_again_who_is_ready(self.host)
        self._update(starts_now=isinstance(command, commands.StartMatch))

    def _configure(self, command: commands.Configure) -> None:
        """Change the room's options. Nothing changes until all of them are checked."""
        rounds = ROOM_ROUNDS.validate(command.rounds)
        rules = RULES.validate(command.rules)
        custom_rules = read_custom_rules(command.custom_rules)
        if custom_rules and self.is_quick:  # whoever comes next would start without seeing them
            raise ValueError("A quick match has no custom rules. Open a room for those.")
        if (rounds, rules, custom_rules) != (self._rounds, self._rules, self._custom_rules):
            self._ask_again_who_is_ready(self.host)
        self._rounds = rounds
        self._rules = rules
        self._custom_rules = custom_rules
        self.is_listed = command.is_listed and not self._is_duel

    def _choose_team(self, player: LobbyPlayer, index: int, team: str) -> None:
        if self._match:
            raise ValueError("A match is going on.")
        if not self._has_teams or team not in TEAMS or not 0 <= index < self.size:
            raise ValueError("This room has no such seat or team.")
        place = self._places[index]
        if place is not self._seats[player] and player is not self.host:
            raise ValueError("Only the room's host can move others.")
        if place.team != team:
            place.team = team
            self._ask_again_who_is_ready(player)
        self._update()

    def _team_of(self, place: _Seat | _BotPlace) -> str:
        return place.team if self._has_teams else ""

    def _smaller_team(self) -> str:
        return min(TEAMS, key=[place.team for place in self._places].count)

    def _ask_again_who_is_ready(self, changer: LobbyPlayer) -> None:
        """Switch Ready off for all the others, so that nobody plays a match that they never saw."""
        for player, seat in self._seats.items():
            if player is not changer:
                seat.is_ready = False

    @property
    def _is_full(self) -> bool:
        reserved = 1 if self.invited else 0
        return self.size + reserved >= self.capacity

    @property
    def _players_for_a_start_now(self) -> list[LobbyPlayer]:
        """Those who are ready, and the host, who shows by starting the match that they are."""
        return [
            player for player, seat in self._seats.items() if seat.is_ready or player is self.host
        ]

    def _can_start_with(self, players: list[LobbyPlayer]) -> bool:
        if self._match or not players:
            return False
        teams = self._list_teams(players)
        return len(set(teams) if self._has_teams else teams) >= 2

    def _list_teams(self, players: list[LobbyPlayer]) -> list[str]:
        """List the team of each of these players, and then of each bot."""
        teams = [self._seats[player].team for player in players]
        return teams + [bot.team for bot in self._bot_places]

    def _update(self, *, starts_now: bool = False) -> None:
        """Start a match if everyone is ready or the host says so, and publish the room."""
        self._problem = ""
        players = self._players_for_a_start_now
        is_everyone_ready = len(self.ready_players) == len(self._seats)
        if (starts_now or is_everyone_ready) and self._can_start_with(players):
            self._start_match(players)
        self.publish()

    def _start_match(self, players: list[LobbyPlayer]) -> None:
        try:
            self._bots = hire_bots(self.host.bot_pool, self._bot_levels)
        except BotError as error:
            self._problem = str(error)
            if self.is_quick:
                self._bot_places.clear()  # the seat is free for a human again
            return
        self._last_match_players = players
        self._rating_texts = {}
        teams = self._list_teams(players) if self._has_teams else []
        seats: list[Seat] = []
        for player in players:
            seat = _RecordingSeat(player)
            seats.append(seat)
            self._seats[player] = _Seat(self._seats[player].team, in_match=seat)
            player.send(MatchStarted())
        seats += self._bots
        if teams:  # teammates sit together, so that their wells are side by side
            team_of = dict(zip(seats, teams, strict=True))
            seats.sort(key=lambda seat: team_of[seat])
        options = {"rounds": self._rounds, "rules": self._rules, **self._custom_rules}
        setup = Setup.of("versus", options=options)
        self._match = Match(
            setup, seats, on_end=self._on_match_end, has_fresh_seeds=True, teams=sorted(teams)
        )

    def _on_match_end(self) -> None:
        winning_seat = self._match.winner if self._match and self._match.has_begun else None
        self._match = None
        players = self._last_match_players
        is_rated = len(players) == 2 and not (self._bots or self._has_teams or self._custom_rules)
        if winning_seat is not None and is_rated:
            winner = players[winning_seat]
            loser = players[1 - winning_seat]
            self._rating_task = asyncio.ensure_future(self._rate(winner, loser))
        while self._bots:
            self._bots.pop().close()
        for seat in self._seats.values():
            seat.in_match = None
        self._update()

    async def _rate(self, winner: LobbyPlayer, loser: LobbyPlayer) -> None:
        if ratings := await standings.rate_match(winner, loser):
            self._rating_texts = ratings
            self.publish()
