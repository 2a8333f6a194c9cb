"""A room: two to six players and bots who get ready for a match."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tetris_tui.play.bot_seat import BotSeat
from tetris_tui.play.match import Mailbox, Match, Seat
from tetris_tui.play.thinker import Thinkers
from tetris_tui.rules.setup import Setup

if TYPE_CHECKING:
    from tetris_tui.play.lobby import Visitor

MAX_SEATS = 6


@dataclass(slots=True)
class Member:
    is_ready: bool = False
    mailbox: Mailbox | None = None
    """Their seat in the match that is going on."""


class Room:
    def __init__(self, code: str, title: str, changed: Callable[[], None], *, quick: bool) -> None:
        self.code = code
        self.title = title
        self.is_quick = quick
        self.is_listed = True
        self.rounds = 2
        self.members: dict[Visitor, Member] = {}
        self.bots: list[BotSeat] = []
        self.match: Match | None = None
        self._changed = changed

    @property
    def size(self) -> int:
        return len(self.members) + len(self.bots)

    @property
    def seats(self) -> int:
        return 2 if self.is_quick else MAX_SEATS

    @property
    def host(self) -> "Visitor":
        return next(iter(self.members))

    def join(self, visitor: "Visitor") -> None:
        """Raises `ValueError` if there is no seat. Who joins in mid-match plays the next."""
        if self.size >= self.seats:
            raise ValueError("That room is full.")
        self.members[visitor] = Member(is_ready=self.is_quick)
        self._update()

    def leave(self, visitor: "Visitor") -> None:
        member = self.members.pop(visitor)
        if self.match and member.mailbox:
            self.match.leave(member.mailbox)
        while self.bots and not self.members:
            self.bots.pop().close()
        self._update()

    def set_ready(self, visitor: "Visitor", is_ready: bool) -> None:
        self.members[visitor].is_ready = is_ready
        self._update()

    def configure(self, *, rounds: int, is_listed: bool) -> None:
        self.rounds, self.is_listed = rounds, is_listed
        self._changed()

    def add_bot(self, level: int, thinkers: Thinkers) -> None:
        """Raises `ThinkerError` if the server has no bot to spare."""
        if self.size < self.seats and not self.match:
            self.bots.append(BotSeat(level, thinkers.hire(), self.bots))
            self._update()

    def remove_bot(self) -> None:
        if self.bots and not self.match:
            self.bots.pop().close()
            self._changed()

    def _update(self) -> None:
        all_ready = all(member.is_ready for member in self.members.values())
        if self.match is None and self.members and self.size >= 2 and all_ready:
            seats: list[Seat] = []
            for visitor, member in self.members.items():
                member.is_ready, member.mailbox = False, Mailbox(visitor.name)
                seats.append(member.mailbox)
            setup = Setup.of("versus", options={"rounds": self.rounds})
            self.match = Match(setup, [*seats, *self.bots], on_end=self._match_ended)
        self._changed()

    def _match_ended(self) -> None:
        self.match = None
        for bot in [bot for bot in self.bots if bot.thinker.has_stopped]:
            self.bots.remove(bot)
            bot.close()
        for member in self.members.values():
            member.mailbox = None
        self._changed()
