"""A match: rounds between separate games, and the passing of messages between them."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.referee import Referee, are_allies
from tetris_tui.formats.replay.values import Track
from tetris_tui.play.match.frame import Frame, VisibleGame
from tetris_tui.play.match.goal_judge import find_goal_winner
from tetris_tui.play.match.messages import (
    Aborted,
    FromSeat,
    Remark,
    RoundOver,
    RoundStart,
    ToSeat,
    Walkover,
)
from tetris_tui.rules.setup import MAX_SEED, Setup, fresh_seed

BREAK_SECONDS = 2.5


class Seat(Protocol):
    """A place in a match, held by a human or a bot."""

    name: str

    def receive(self, match: "Match", message: ToSeat) -> None: ...


class HumanSeat:
    """A seat that passes its messages on to a player's session."""

    def __init__(self, name: str, deliver: Callable[[ToSeat], None]) -> None:
        """`deliver` must only queue the message: the match is in the middle of a step."""
        self.name = name
        self._deliver = deliver

    def receive(self, match: "Match", message: ToSeat) -> None:
        self._deliver(message)


class Match:
    """Starts the rounds, aims the attacks, and says who has won."""

    _referee: Referee
    _heights: list[int]
    _games: dict[int, VisibleGame]
    """The latest game of each seat that has been heard from in this round."""
    _is_decided_by_goal: bool
    _tracks: dict[int, Track]
    """The tracks of the seats whose game has ended in this round."""

    def __init__(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        wins: Sequence[int] = (),
        on_end: Callable[[], None] | None = None,
        *,
        has_fresh_seeds: bool = False,
        teams: Sequence[str] = (),
    ) -> None:
        """Start the first round. A match that is continued begins with these `wins`.

        With `has_fresh_seeds`, a player who knows one round's seed cannot tell the next one's.
        `teams` gives each seat's team, whose seats do not attack each other, and win together.
        """
        self._has_fresh_seeds = has_fresh_seeds
        self.teams = tuple(teams)
        self.setup = setup
        self._goal = setup.start().goal
        self.is_over = False
        self.winner: int | None = None
        self.has_begun = False
        """Whether anybody has placed a piece."""
        self._names_of_leavers: list[str] = []
        self._seats = dict(enumerate(seats))
        self._names = tuple(seat.name for seat in seats)
        self._wins = [*wins] + [0] * (len(seats) - len(wins))
        self._on_end = on_end
        self._break_timer: asyncio.TimerHandle | None = None
        self._start_round()

    def send(self, sender: Seat, message: FromSeat) -> None:
        """Take a message from a seat, and pass it on or act on it."""
        number = self._number_of(sender)
        if number is None or self.is_over:
            return
        if self._break_timer and not isinstance(message, Aborted):
            return
        match message:
            case Attack():
                target, self._referee = self._referee.aim(number)
                if target is not None and target in self._seats:
                    self._seats[target].receive(self, message)
            case Track():
                self.has_begun |= message.result.pieces > 0
                team = self.teams[number] if self.teams else ""
                self._tracks[number] = replace(message, wins=self._wins[number], team=team)
                self._knock_out(number)
            case Aborted():
                self._end(message)
            case Frame():
                self.has_begun |= message.seen is not None and message.seen.tally.pieces > 0
                self._heights[number] = message.height
                if message.seen:
                    self._games[number] = message.seen
                self._tell_all(message, but=sender)
                self._judge_goal()
            case _:
                self._tell_all(message, but=sender)

    def leave(self, seat: Seat) -> None:
        """Take a seat out of the match. It loses the round, and the rest play on."""
        if (number := self._number_of(seat)) is None:
            return
        del self._seats[number]
        if self.is_over:
            return
        if not any(isinstance(other, HumanSeat) for other in self._seats.values()):
            self._end(Aborted("Everyone has left."))
            return
        if isinstance(seat, HumanSeat):
            self._names_of_leavers.append(seat.name)
            self._tell_all(Remark(f"{' and '.join(self._names_of_leavers)} left."))
        if self._break_timer is None:
            if number not in self._tracks:
                self._tell_all(Frame(number, None))
            self._knock_out(number)
        elif self._is_one_side_left:
            self._end(Walkover(next(iter(self._seats))))

    def call_off(self, reason: str) -> None:
        """End the match with no winner, and without anybody having given up."""
        if not self.is_over:
            self._end(Aborted(reason))

    @property
    def _is_one_side_left(self) -> bool:
        first, *others = self._seats
        return all(are_allies(self.teams, first, other) for other in others)

    def _number_of(self, seat: Seat) -> int | None:
        return next((number for number, other in self._seats.items() if other is seat), None)

    def _start_round(self) -> None:
        self._break_timer = None
        self._tracks = {}
        self._games = {}
        self._is_decided_by_goal = False
        self._heights = [0] * len(self._names)
        self._referee = Referee.of(len(self._names), self.setup.seed, self.teams)
        for number, seat in self._seats.items():
            seat.receive(
                self, RoundStart(self.setup, number, self._names, tuple(self._wins), self.teams)
            )
        for number in range(len(self._names)):
            if number not in self._seats:
                self._referee = self._referee.without(number)
                self._tell_all(Frame(number, None))

    def _judge_goal(self) -> None:
        """If a side has won by the goal, end the others' games. It is then the last one left."""
        referee = self._referee
        if not self._goal.is_refereed or self._is_decided_by_goal or referee.winner is not None:
            return
        winner = find_goal_winner(self._goal, self._games, referee)
        if winner is None:
            return
        self._is_decided_by_goal = True
        for number in referee.alive:
            if not are_allies(self.teams, winner, number):
                self._seats[number].receive(self, Action.RESIGN)

    def _knock_out(self, number: int) -> None:
        self._referee = self._referee.without(number)
        if (winner := self._referee.winner) is None:
            alive = self._referee.alive
            if any(isinstance(self._seats[other], HumanSeat) for other in alive):
                self._judge_goal()  # the others may have been waiting for this seat's time to end
            else:
                # Nobody is made to watch bots fight it out: the highest stack loses, in turn.
                highest = max(alive, key=lambda other: self._heights[other])
                self._seats[highest].receive(self, Action.RESIGN)
            return
        if winner in self._seats and winner not in self._tracks:
            # This is answered with the winner's track, and then any teammate is told in turn.
            self._seats[winner].receive(self, Action.WIN)
        else:
            self._end_round(winner)

    def _end_round(self, winner: int) -> None:
        for number in range(len(self._names)):
            if are_allies(self.teams, number, winner):
                self._wins[number] += 1
        is_last = self._wins[winner] >= self.setup.option("rounds") or self._is_one_side_left
        tracks = tuple(self._tracks.get(number) for number in range(len(self._names)))
        result = RoundOver(winner, tuple(self._wins), tracks, is_last)
        if is_last:
            self._end(result)
        else:
            self.setup = replace(self.setup, seed=self._next_seed())
            self._break_timer = asyncio.get_running_loop().call_later(
                BREAK_SECONDS, self._start_round
            )
            self._tell_all(result)

    def _next_seed(self) -> int:
        if self._has_fresh_seeds:
            return fresh_seed()
        return (self.setup.seed + 1) % (MAX_SEED + 1)

    def _end(self, last_message: RoundOver | Walkover | Aborted) -> None:
        self.is_over = True
        self.winner = None if isinstance(last_message, Aborted) else last_message.winner
        if self._break_timer:
            self._break_timer.cancel()
        self._tell_all(last_message)
        if self._on_end:
            self._on_end()

    def _tell_all(self, message: ToSeat, but: Seat | None = None) -> None:
        for seat in list(self._seats.values()):
            if seat is not but:
                seat.receive(self, message)
