"""A room: two to six players and bots who get ready for a match."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tetris_tui.bot.process import BotError, BotPool
from tetris_tui.online.bot_seat import BotSeat, hire_bots
from tetris_tui.online.match import HumanSeat, Match, Seat
from tetris_tui.online.messages import ToSeat
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.online.lobby import Visitor

MAX_SEATS = 6


class Mailbox(HumanSeat):
    def __init__(self, name: str) -> None:
        self.messages: asyncio.Queue[ToSeat] = asyncio.Queue()
        super().__init__(name, self.messages.put_nowait)


@dataclass(slots=True)
class Member:
    is_ready: bool = False
    mailbox: Mailbox | None = None
    """Their seat in the match that is going on."""


class Room:
    def __init__(
        self, code: str, title: str, bot_pool: BotPool, changed: Callable[[], None], *, quick: bool
    ) -> None:
        self.code = code
        self.title = title
        self.is_quick = quick
        self.is_listed = True
        self.rounds = 2
        self.members: dict[Visitor, Member] = {}
        self.bot_levels: list[int] = []
        """The bots are hired for each match, so that a room that waits keeps none from others."""
        self.match: Match | None = None
        self.problem = ""
        """Why the last match did not start."""
        self._bots: list[BotSeat] = []
        self._bot_pool = bot_pool
        self._changed = changed

    @property
    def size(self) -> int:
        return len(self.members) + len(self.bot_levels)

    @property
    def seats(self) -> int:
        return 2 if self.is_quick else MAX_SEATS

    @property
    def host(self) -> "Visitor | None":
        return next(iter(self.members), None)

    @property
    def ready(self) -> "list[Visitor]":
        return [visitor for visitor, member in self.members.items() if member.is_ready]

    @property
    def can_start(self) -> bool:
        return not self.match and bool(self.ready) and len(self.ready) + len(self.bot_levels) >= 2

    def join(self, visitor: "Visitor") -> None:
        """Who joins in mid-match plays the next."""
        self.members[visitor] = Member(is_ready=self.is_quick)
        self._update()

    def leave(self, visitor: "Visitor") -> None:
        member = self.members.pop(visitor)
        if self.match and member.mailbox:
            self.match.leave(member.mailbox)
        self._update()

    def set_ready(self, visitor: "Visitor", is_ready: bool) -> None:
        self.members[visitor].is_ready = is_ready
        self._update()

    def configure(self, *, rounds: int, is_listed: bool) -> None:
        self.rounds, self.is_listed = rounds, is_listed
        self._changed()

    def add_bot(self, level: int) -> None:
        if self.size < self.seats and not self.match:
            self.bot_levels.append(level)
            self._update()

    def remove_bot(self) -> None:
        if not self.match:
            del self.bot_levels[-1:]
            self._update()

    def start(self) -> None:
        """Start with those who are ready."""
        if not self.can_start:
            return
        try:
            self._bots = hire_bots(self._bot_pool, self.bot_levels)
        except BotError as error:
            self.problem = str(error)
            if self.is_quick:
                self.bot_levels.clear()  # the seat is free for a human again
        else:
            seats: list[Seat] = []
            for visitor in self.ready:
                seats.append(mailbox := Mailbox(visitor.name))
                self.members[visitor] = Member(mailbox=mailbox)
            setup = Setup.of("versus", options={"rounds": self.rounds})
            self.match = Match(setup, [*seats, *self._bots], on_end=self._match_ended)
        self._changed()

    def _update(self) -> None:
        self.problem = ""
        if len(self.ready) == len(self.members):
            self.start()
        self._changed()

    def _match_ended(self) -> None:
        self.match = None
        while self._bots:
            self._bots.pop().close()
        for member in self.members.values():
            member.mailbox = None
        self._update()
