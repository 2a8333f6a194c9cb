"""One game of a joined player: each move is checked, and then run through the reducer."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from tetris_tui.engine.actions import (
    MILLISECOND,
    SECOND,
    Action,
    Attack,
    Handling,
    Move,
    TimedMove,
)
from tetris_tui.engine.reducer import reduce
from tetris_tui.formats.replay.replay_text import read_moves
from tetris_tui.online.protocol.limits import FROZEN_SECONDS
from tetris_tui.play.match.session import LONGEST_FLOAT, MatchSession
from tetris_tui.play.session import Session
from tetris_tui.server.joined.clock_check import ClockCheck, Foul
from tetris_tui.settings.values import FIELDS_BY_NAME

_LONGEST_STOP = FROZEN_SECONDS + 3
"""The seconds for which a clock may stand still, with room for the countdown that follows."""
_MOST_KEYS_A_SECOND = 200
_LATE_DROP = 10 * SECOND
"""A client that is busy may report its time before it makes a drop that is due."""
_HANDLING_NUMBERS = ("das_ms", "arr_ms", "soft_drop_factor", "dcd_ms")
_NO_KEYBOARD = "it had an action that no keyboard makes"
_SILENT_TWICE = "the link went silent for a second time in this round"


class _Owed(NamedTuple):
    """An attack or a win that has been sent to the client, and has not come back in its moves."""

    move: Move
    sent_at: float


class CheckedGame:
    """Plays a client's moves in a session's present run. Each `take_` method can raise `Foul`."""

    def __init__(self, number: int, session: Session, earliest_start: float, now: float) -> None:
        """The game's clock cannot have started before `earliest_start`."""
        self.number = number
        self.session = session
        self._clock = ClockCheck(earliest_start, now + _LONGEST_STOP)
        self._owed: deque[_Owed] = deque()
        self._key_times: deque[int] = deque(maxlen=_MOST_KEYS_A_SECOND)
        self._may_set_handling = True
        self._has_stopped = False
        self._first_silence: float | None = None

    def expect(self, move: Move, now: float) -> None:
        """Note that the client has been sent an attack or a win, to put among its moves."""
        self._owed.append(_Owed(move, now))

    def take_moves(self, words: Sequence[str], now: float) -> None:
        session = self.session
        try:
            moves = list(read_moves(list(words), session.game.now))
        except ValueError:
            raise Foul(_NO_KEYBOARD) from None
        if not moves:
            return
        end, _ = moves[-1]
        self._clock.take_moves(end, now)  # first, so that no false time is ever simulated
        if session.is_paused and end > session.game.now:
            session.resume()
        for at, move in moves:
            if session.game.is_over:
                break
            self._check_move((at, move))
            session.record(move, at, reduce(session.game, move, at))
        if isinstance(session, MatchSession) and session.time_afloat > LONGEST_FLOAT + _LATE_DROP:
            raise Foul("it kept a piece waiting for too long")

    def take_pong(self, ping_sent_at: float) -> None:
        self._clock.take_pong(ping_sent_at)
        # Until its clock runs, a client may still be opening the game's screen.
        has_started = self.session.game.now > 0
        if has_started and self._owed and self._owed[0].sent_at < ping_sent_at:
            raise Foul("it held back garbage")

    def take_stop(self, now: float) -> None:
        """Note that the client has paused a solo game, or has frozen a round."""
        self._may_set_handling = True
        if self.session.can_pause:
            self.session.pause()
        elif self._has_stopped:
            raise Foul(_SILENT_TWICE)
        self._has_stopped = True
        self.take_silence(now)

    def take_silence(self, now: float) -> None:
        """Note that the link is silent, so that the client's clock may be standing still."""
        if self.session.can_pause:
            self.session.run.was_paused = True
            self._clock.allow_stop(math.inf)
            return
        # Each side notices a silence for itself, so one is reported over and over.
        if self._first_silence is None:
            self._first_silence = now
        if now > self._first_silence + _LONGEST_STOP:
            raise Foul(_SILENT_TWICE)
        self._clock.allow_stop(now + _LONGEST_STOP)

    def _check_move(self, timed_move: TimedMove) -> None:
        at, move = timed_move
        match move:
            case Action.TICK:
                pass
            case Attack() | Action.WIN:
                if not self._owed or self._owed.popleft().move != move:
                    raise Foul("it had an attack or a win that was not the server's")
            case Handling():
                if not (self._may_set_handling and _is_within_settings(move)):
                    raise Foul(_NO_KEYBOARD)
                self._may_set_handling = False
            case _:
                keys = self._key_times
                is_flood = len(keys) == _MOST_KEYS_A_SECOND and at - keys[0] < SECOND
                if is_flood or at % MILLISECOND:
                    raise Foul(_NO_KEYBOARD)
                keys.append(at)


def _is_within_settings(handling: Handling) -> bool:
    return all(getattr(handling, name) <= FIELDS_BY_NAME[name].high for name in _HANDLING_NUMBERS)
