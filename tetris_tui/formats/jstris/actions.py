"""The bits in which Jstris lists what happened. It records movements, so nothing needs timing."""

import base64
import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from tetris_tui.engine.actions import MILLISECOND

MAX_ACTIONS = 200_000
MAX_HOURS = 3

_WRAP = 4094
_STOP = 4095


class ActionCode(IntEnum):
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
    at: int
    code: ActionCode
    amount: int = 0
    """Rows of garbage, or the direction of a repeat."""
    hole: int = 0


def refusal(what: str) -> ValueError:
    return ValueError(f"this Jstris replay cannot be followed: it has {what}")


def read(text: str) -> list[RecordedAction]:
    letters = "".join(text.replace(" ", "+").split()).rstrip("=")
    if len(letters) * 6 > MAX_ACTIONS * 16:
        raise ValueError(f"the replay is too long: the limit is {MAX_ACTIONS:,} actions")
    if not re.fullmatch("[A-Za-z0-9+/]+", letters) or len(letters) % 4 == 1:
        raise ValueError("the replay is damaged: its actions are not base64")
    found = list(_actions(_Bits(base64.b64decode(letters + "=="))))
    if found and found[-1].at > MAX_HOURS * 3_600_000 * MILLISECOND:
        raise ValueError(f"the replay is too long: the limit is {MAX_HOURS} hours")
    return found


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._bits = "".join([f"{byte:08b}" for byte in data])
        self.left = len(self._bits)

    def take(self, width: int) -> int:
        if width > self.left:
            raise ValueError("the replay is cut short")
        start, self.left = len(self._bits) - self.left, self.left - width
        return int(self._bits[start : start + width], 2)


def _actions(bits: _Bits) -> Iterator[RecordedAction]:
    passed = last = 0
    while bits.left >= 16 and (clock := bits.take(12)) != _STOP:
        passed, last = passed + _WRAP * (clock < last), clock
        at, code = (passed + clock) * MILLISECOND, ActionCode(bits.take(4))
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
            case ActionCode.OTHER if kind := bits.take(4):
                raise refusal(f"a special action (kind {kind})")
            case ActionCode.OTHER:
                passed += bits.take(16)  # a pause
            case _:
                yield RecordedAction(at, code)
