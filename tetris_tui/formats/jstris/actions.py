"""The bits in which Jstris lists what happened. It records movements, so nothing needs timing."""

import base64
import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from tetris_tui.engine.actions import MILLISECOND

MAX_ACTIONS = 200_000
MAX_HOURS = 3

_CLOCK_PERIOD = 4094
"""An action's time is in milliseconds, and starts again from 0 after this many."""
_END_MARK = 4095
_CLOCK_BITS = 12
_CODE_BITS = 4
_ACTION_BITS = _CLOCK_BITS + _CODE_BITS
_BITS_A_LETTER = 6
_HOUR = 3_600_000 * MILLISECOND


class ActionCode(IntEnum):
    """Jstris's numbers for the things that can happen."""

    LEFT = 0
    RIGHT = 1
    TO_LEFT_WALL = 2
    TO_RIGHT_WALL = 3
    TURN_LEFT = 4
    TURN_RIGHT = 5
    HALF_TURN = 6
    HARD_DROP = 7
    SOFT_DROP = 8
    FALL = 9
    HOLD = 10
    GARBAGE = 11
    SOLID_ROW = 12
    WARNING_BAR = 13
    REPEAT = 14
    OTHER = 15


class RecordedAction(NamedTuple):
    """One thing that happened, at a game time."""

    at: int
    code: ActionCode
    amount: int = 0
    """The rows of garbage, or the direction of a repeat."""
    hole: int = 0


def refusal(what: str) -> ValueError:
    """Make the error for a sound file that has something which we do not simulate."""
    return ValueError(f"this Jstris replay cannot be followed: it has {what}")


def read(text: str) -> list[RecordedAction]:
    """Read the actions from their base64 text, or raise `ValueError`."""
    letters = "".join(text.replace(" ", "+").split()).rstrip("=")
    if len(letters) * _BITS_A_LETTER > MAX_ACTIONS * _ACTION_BITS:
        raise ValueError(f"the replay is too long: the limit is {MAX_ACTIONS:,} actions")
    if not re.fullmatch("[A-Za-z0-9+/]+", letters) or len(letters) % 4 == 1:
        raise ValueError("the replay is damaged: its actions are not base64")
    actions = list(_read_actions(_BitReader(base64.b64decode(letters + "=="))))
    if actions and actions[-1].at > MAX_HOURS * _HOUR:
        raise ValueError(f"the replay is too long: the limit is {MAX_HOURS} hours")
    return actions


class _BitReader:
    """A reader that takes numbers of any width off the front of some bytes."""

    def __init__(self, data: bytes) -> None:
        self._bits = "".join([f"{byte:08b}" for byte in data])
        self.left = len(self._bits)

    def take(self, width: int) -> int:
        if width > self.left:
            raise ValueError("the replay is cut short")
        start = len(self._bits) - self.left
        self.left -= width
        return int(self._bits[start : start + width], 2)


def _read_actions(bits: _BitReader) -> Iterator[RecordedAction]:
    clock_start = 0
    last_clock = 0
    while bits.left >= _ACTION_BITS:
        clock = bits.take(_CLOCK_BITS)
        if clock == _END_MARK:
            return
        if clock < last_clock:
            clock_start += _CLOCK_PERIOD
        last_clock = clock
        at = (clock_start + clock) * MILLISECOND
        code = ActionCode(bits.take(_CODE_BITS))
        match code:
            case ActionCode.GARBAGE:
                rows, hole = bits.take(5), bits.take(4)
                if hole > 9:
                    raise ValueError("the replay is damaged: a hole is outside the well")
                yield RecordedAction(at, code, rows, hole)
            case ActionCode.REPEAT:
                yield RecordedAction(at, code, 1 if bits.take(1) else -1)
            case ActionCode.WARNING_BAR:
                bits.take(5)
            case ActionCode.SOLID_ROW:
                raise refusal("solid rows, as in a live game")
            case ActionCode.OTHER:
                if kind := bits.take(4):
                    raise refusal(f"a special action (kind {kind})")
                # Kind 0 is a pause. The 12-bit clock runs on through it.
                periods, last_clock = divmod(last_clock + bits.take(16), _CLOCK_PERIOD)
                clock_start += periods * _CLOCK_PERIOD
            case _:
                yield RecordedAction(at, code)
