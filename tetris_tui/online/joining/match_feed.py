"""Turning what a server says of a match into the messages that a seat's session takes."""

import asyncio
from collections import deque
from collections.abc import Callable

from tetris_tui.engine.actions import SECOND, Action, Attack
from tetris_tui.engine.reducer import reduce
from tetris_tui.engine.referee import TEAMS
from tetris_tui.formats.replay import replay_text
from tetris_tui.formats.replay.values import Result, Track
from tetris_tui.formats.text import label
from tetris_tui.online.protocol import messages
from tetris_tui.online.protocol.codec import ProtocolError
from tetris_tui.online.protocol.view_checks import require
from tetris_tui.online.views import MAX_ROUNDS, MAX_SEATS
from tetris_tui.play.match.frame import Frame
from tetris_tui.play.match.messages import (
    Aborted,
    Remark,
    RoundOver,
    RoundStart,
    ToSeat,
    Walkover,
)
from tetris_tui.play.recording import Recording
from tetris_tui.rate_limit import RateLimit
from tetris_tui.rules.options import from_text
from tetris_tui.rules.setup import Setup

_MAX_ATTACK_ROWS = 9999
_LONGEST_ROUND = 24 * 3600 * SECOND
_MOVES_A_SECOND = 1500
"""More than five opponents make together. Each move costs us a step of the reducer."""
_MOVES_AT_ONCE = 20_000
_MOST_UNREAD = 20_000
"""Messages wait in the inbox only until the match's screen has opened."""


class _OpponentsGame:
    """Another seat's game, which is played here from its moves."""

    def __init__(self, setup: Setup) -> None:
        self.game = setup.start()
        self._recording = Recording()
        self._time = 0

    def play(self, words: tuple[str, ...], limit: RateLimit) -> None:
        try:
            for at, move in replay_text.read_moves(list(words), self._time):
                require(not limit.spend(1), "too many moves at once")
                require(at <= _LONGEST_ROUND, "too long a round")
                self._time = at
                if not self.game.is_over:
                    self.game = reduce(self.game, move, at)
                    self._recording.add(min(at, self.game.now), move)
        except ValueError:
            raise ProtocolError("a move that cannot be read") from None
        require(len(self._recording) <= replay_text.MAX_MOVES // MAX_SEATS, "too long a round")

    def track(self, name: str, wins: int) -> Track | None:
        """Return the game for a replay, or None if its player vanished before its end."""
        if not self.game.is_over:
            return None
        return Track(name, self._recording.moves, Result.of(self.game), wins)


class MatchFeed:
    """Follows one match, checks that its messages come in order, and queues them for the seat."""

    def __init__(self) -> None:
        self.inbox: asyncio.Queue[ToSeat] = asyncio.Queue()
        self.game_numbers: deque[int] = deque()
        """The number of each round that is in the inbox."""
        self.on_message: Callable[[], None] | None = None
        """Set by the seat's session, to be called whenever the inbox has something."""
        self.is_closed = False
        """Whether the player has left the seat."""
        self._round: RoundStart | None = None
        self._is_in_round = False
        self._opponents: dict[int, _OpponentsGame] = {}
        self._moves_limit = RateLimit(_MOVES_A_SECOND, _MOVES_AT_ONCE)

    @property
    def teams(self) -> tuple[str, ...]:
        """The team of each seat, or nothing if everyone plays for themself."""
        return self._round.teams if self._round else ()

    def take(self, message: messages.MatchMessage) -> None:
        """Take the server's next message. Raises `ProtocolError`."""
        if self.is_closed:
            return
        require(self.inbox.qsize() < _MOST_UNREAD, "too much of a match that is not shown")
        if isinstance(message, messages.RoundBegins):
            self.inbox.put_nowait(self._begin_round(message))
        else:
            require(self._round is not None, "news of a match that has not begun")
            self.inbox.put_nowait(self._translate(message))
        if self.on_message:
            self.on_message()

    def _begin_round(self, begins: messages.RoundBegins) -> RoundStart:
        names = tuple(label(name) for name in begins.names)
        require(not self._is_in_round, "a round in the middle of another")
        require(0 <= begins.seat < len(names) <= MAX_SEATS, "a round with wrong seats")
        require(self._round is None or self._round.names == names, "a round with other players")
        has_a_team_each = len(begins.teams) == len(names) and set(begins.teams) == set(TEAMS)
        require(has_a_team_each or not begins.teams, "a round with wrong teams")
        try:
            setup = Setup.of("versus", begins.seed, from_text(begins.options))
        except ValueError:
            raise ProtocolError("a round with an unknown option") from None
        self._round = RoundStart(setup, begins.seat, names, begins.wins, begins.teams)
        self._check_wins(begins.wins)
        self._is_in_round = True
        other_seats = [seat for seat in range(len(names)) if seat != begins.seat]
        self._opponents = {seat: _OpponentsGame(setup) for seat in other_seats}
        self.game_numbers.append(begins.game)
        return self._round

    def _translate(self, message: messages.MatchMessage) -> ToSeat:
        match message:
            case messages.Garbage(rows) if 0 < rows <= _MAX_ATTACK_ROWS:
                require(not self._moves_limit.spend(1), "too many attacks at once")
                return Attack(rows)
            case messages.LastOneLeft():
                return Action.WIN
            case messages.OpponentMoves(seat, words) if seat in self._opponents:
                self._opponents[seat].play(words, self._moves_limit)
                return Frame.of(seat, self._opponents[seat].game)
            case messages.SeatEmpty(seat) if seat in self._opponents:
                return Frame(seat, None)
            case messages.RoundEnds() if self._is_in_round:
                return self._end_round(message)
            case Walkover(winner) if not self._is_in_round:
                self._check_seat(winner)
                return message
            case Remark() | Aborted():
                return message
        raise ProtocolError(f"a {type(message).__name__} that does not fit the match")

    def _end_round(self, ends: messages.RoundEnds) -> RoundOver:
        assert self._round
        self._check_seat(ends.winner)
        self._check_wins(ends.wins)
        self._is_in_round = False
        tracks: list[Track | None] = [None] * len(self._round.names)  # the session adds its own
        for seat, opponent in self._opponents.items():
            tracks[seat] = opponent.track(self._round.names[seat], self._round.wins[seat])
        return RoundOver(ends.winner, ends.wins, tuple(tracks), ends.is_last)

    def _check_seat(self, seat: int) -> None:
        assert self._round
        require(0 <= seat < len(self._round.names), "a winner who has no seat")

    def _check_wins(self, wins: tuple[int, ...]) -> None:
        assert self._round
        has_one_each = len(wins) == len(self._round.names)
        require(has_one_each and all(0 <= won <= MAX_ROUNDS for won in wins), "a wrong score")
