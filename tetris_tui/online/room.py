"""A room: two to six players and bots who get ready, play matches, and have the results kept."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from tetris_tui.bot.levels import LEVELS
from tetris_tui.bot.process import BotError
from tetris_tui.formats.replay.values import Replay, Track
from tetris_tui.online import commands, standings
from tetris_tui.online.chat import Chat
from tetris_tui.online.lobby_player import LobbyPlayer
from tetris_tui.online.views import (
    IN_A_ROOM,
    MAX_ROUNDS,
    FromMatch,
    MatchStarted,
    RoomView,
    SeatView,
)
from tetris_tui.play.match.bot_seat import BotSeat, bot_names, hire_bots
from tetris_tui.play.match.match import HumanSeat, Match
from tetris_tui.play.match.messages import Aborted, Remark, RoundOver, RoundStart, Running, ToSeat
from tetris_tui.rules.modes import RULES
from tetris_tui.rules.options import in_range
from tetris_tui.rules.setup import Setup
from tetris_tui.storage.records import GameEntry

MAX_SEATS = 6


class _RecordingSeat(HumanSeat):
    """Passes a match's messages on to a visitor, and keeps each round in their records."""

    def __init__(self, visitor: LobbyPlayer) -> None:
        super().__init__(visitor.name, self._pass_on)
        self.track: Track | None = None
        """Their game, if it has ended and the round has not."""
        self._visitor = visitor

    def keep(self, *tracks: Track) -> None:
        self.track = None
        self._visitor.archive.keep(GameEntry(Replay(self._start.setup, tracks), IN_A_ROOM, False))

    def _pass_on(self, message: ToSeat) -> None:
        if isinstance(message, RoundStart):
            self._start = message
        elif isinstance(message, RoundOver):
            self.keep(*message.tracks_for(self._start.seat))
        self._visitor.tell(FromMatch(message))


@dataclass(slots=True)
class _RoomSeat:
    is_ready: bool = False
    seat: _RecordingSeat | None = None
    """In the match that is going on."""


class Room:
    def __init__(
        self,
        code: str,
        title: str,
        chat: Chat,
        changed: Callable[[], None],
        *,
        quick: bool = False,
        invited: LobbyPlayer | None = None,
    ) -> None:
        """A challenge is a room for its host and the one who is `invited`."""
        self.code = code
        self.title = title
        self.is_quick = quick
        self.invited = invited
        self._is_a_duel = quick or invited is not None
        self.is_listed = not self._is_a_duel
        self.seats = 2 if self._is_a_duel else MAX_SEATS
        self.chat = chat
        self._rounds, self._rules = 2, RULES.default
        self._members: dict[LobbyPlayer, _RoomSeat] = {}
        self._bot_levels: list[int] = []
        """The bots are hired for each match, so that a room that waits keeps none from others."""
        self._match: Match | None = None
        self._problem = ""
        self._bots: list[BotSeat] = []
        self._seated: list[LobbyPlayer] = []
        """In the last match."""
        self._ratings: dict[LobbyPlayer, str] = {}
        self._rating: asyncio.Task[None] | None = None
        self._changed = changed

    @property
    def size(self) -> int:
        return len(self._members) + len(self._bot_levels)

    @property
    def is_playing(self) -> bool:
        return self._match is not None

    @property
    def ready(self) -> list[LobbyPlayer]:
        return [visitor for visitor, member in self._members.items() if member.is_ready]

    @property
    def playing(self) -> list[LobbyPlayer]:
        return [visitor for visitor, member in self._members.items() if member.seat]

    @property
    def host(self) -> LobbyPlayer:
        return next(iter(self._members))

    def call_off(self, reason: str) -> None:
        if self._match:
            self._match.call_off(reason)

    def join(self, visitor: LobbyPlayer) -> None:
        """Who joins in mid-match plays the next."""
        self._members[visitor] = _RoomSeat(is_ready=self.is_quick or self.invited is not None)
        if visitor is self.invited:
            self.invited = None
        self._update()

    def leave(self, visitor: LobbyPlayer) -> None:
        seat = self._members.pop(visitor).seat
        if self._match and seat:
            if seat.track:
                seat.keep(seat.track)
            self._match.leave(seat)
        self._update()

    def obey(self, visitor: LobbyPlayer, command: commands.RoomCommand) -> None:
        """Raises `ValueError`, with a message for the player."""
        member = self._members[visitor]
        match command:
            case commands.ToMatch(Running(False) | Aborted() | Remark()):
                pass  # no one player stops a room's match, or speaks for it
            case commands.ToMatch(message):
                if self._match and member.seat:
                    if isinstance(message, Track):
                        member.seat.track = message
                    self._match.send(member.seat, message)
            case commands.SetReady(is_ready):
                member.is_ready = is_ready and not member.seat
                self._update()
            case _ if visitor is not self.host:
                raise ValueError("Only the room's host can do that.")
            case _ if self._match:
                raise ValueError("A match is going on.")
            case _:
                self._obey_host(command)

    def publish(self) -> None:
        people = [SeatView(v.name, m.is_ready, bool(m.seat)) for v, m in self._members.items()]
        bots = [SeatView(it, True, self.is_playing, True) for it in bot_names(self._bot_levels)]
        for you, visitor in enumerate(self._members):
            view = RoomView(
                code=self.code,
                title=self.title,
                is_quick=self.is_quick,
                is_listed=self.is_listed,
                rounds=self._rounds,
                rules=self._rules,
                seats=self.seats,
                occupants=(*people, *bots),
                you=you,
                is_playing=self.is_playing,
                can_start=self._can_start,
                problem=self._problem,
                chat=self.chat.heard_by(visitor),
                invited=self.invited.name if self.invited else "",
                gone=tuple(it.name for it in self._seated if it not in self._members),
                rating=self._ratings.get(visitor, ""),
            )
            visitor.tell(view)
        self._changed()

    def _obey_host(self, command: commands.HostCommand) -> None:
        match command:
            case commands.Configure(rounds, is_listed, rules):
                checked = in_range("rounds", rounds, 1, MAX_ROUNDS), RULES.checked(rules)
                self._rounds, self._rules = checked
                self.is_listed = is_listed and not self._is_a_duel
            case commands.AddBot() if self.size + bool(self.invited) >= self.seats:
                raise ValueError("The room is full.")
            case commands.AddBot(level):
                self._bot_levels.append(in_range("level", level, min(LEVELS), max(LEVELS)))
            case commands.RemoveBot():
                del self._bot_levels[-1:]
        self._update(starts_now=isinstance(command, commands.StartMatch))

    @property
    def _can_start(self) -> bool:
        ready = len(self.ready)
        return not self._match and ready > 0 and ready + len(self._bot_levels) >= 2

    def _update(self, *, starts_now: bool = False) -> None:
        self._problem = ""
        if self._can_start and (starts_now or len(self.ready) == len(self._members)):
            self._start()
        self.publish()

    def _start(self) -> None:
        try:
            self._bots = hire_bots(self.host.bot_pool, self._bot_levels)
        except BotError as error:
            self._problem = str(error)
            if self.is_quick:
                self._bot_levels.clear()  # the seat is free for a human again
            return
        seats, self._seated, self._ratings = [], self.ready, {}
        for visitor in self._seated:
            seats.append(seat := _RecordingSeat(visitor))
            self._members[visitor] = _RoomSeat(seat=seat)
            visitor.tell(MatchStarted())
        setup = Setup.of("versus", options={"rounds": self._rounds, "rules": self._rules})
        self._match = Match(setup, [*seats, *self._bots], on_end=self._match_ended)

    def _match_ended(self) -> None:
        winner, self._match = self._match.winner if self._match else None, None
        if winner is not None and len(self._seated) == 2 and not self._bots:
            pair = self._seated[winner], self._seated[1 - winner]
            self._rating = asyncio.ensure_future(self._rate(*pair))
        while self._bots:
            self._bots.pop().close()
        for member in self._members.values():
            member.seat = None
        self._update()

    async def _rate(self, winner: LobbyPlayer, loser: LobbyPlayer) -> None:
        if ratings := await standings.rated(winner, loser):
            self._ratings = ratings
            self.publish()
