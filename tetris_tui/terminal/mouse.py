"""Mouse reports, in the two forms that xterm defines."""

from enum import Enum, auto
from typing import NamedTuple

# A report's code has two bits for the button, three for modifiers, and then these.
MOTION_BIT = 32
WHEEL_BIT = 64
_FIRST_EXTRA_BUTTON = 128
_OLD_REPORT_OFFSET = 32


class MouseAction(Enum):
    """What the mouse did."""

    PRESS = auto()
    RELEASE = auto()
    DRAG = auto()
    WHEEL_UP = auto()
    WHEEL_DOWN = auto()


class Mouse(NamedTuple):
    """One mouse report. `x` and `y` count from 0, at the top left."""

    action: MouseAction
    x: int
    y: int
    button: int
    """1 to 3 from the left, or 0 if the terminal does not say."""

    @property
    def is_motion(self) -> bool:
        """Whether this is a drag or a turn of the wheel, which come in great numbers."""
        return self.action not in (MouseAction.PRESS, MouseAction.RELEASE)


_WHEEL_ACTIONS = {1: MouseAction.WHEEL_UP, 2: MouseAction.WHEEL_DOWN}


def decode_sgr_mouse_report(parameters: str, final: str) -> Mouse | None:
    """Decode `<code;column;row`, which is followed by M for a press or m for a release."""
    code, column, row = map(int, parameters.removeprefix("<").split(";"))
    return _decode(code, column, row, is_release=final == "m")


def decode_old_mouse_report(report: str) -> Mouse | None:
    """Decode three characters that stand for the code, the column and the row."""
    if not report.isascii():  # past column 95 the bytes are not UTF-8, and the position is lost
        return None
    code, column, row = (ord(character) - _OLD_REPORT_OFFSET for character in report)
    return _decode(code, column, row, is_release=False)


def _decode(code: int, column: int, row: int, *, is_release: bool) -> Mouse | None:
    if column < 1 or row < 1 or not 0 <= code < _FIRST_EXTRA_BUTTON:
        return None
    x, y = column - 1, row - 1
    button = (code + 1) % 4  # xterm counts from 0, and 3 is no button
    if code & WHEEL_BIT:
        if is_release or button not in _WHEEL_ACTIONS:
            return None
        return Mouse(_WHEEL_ACTIONS[button], x, y, 0)
    if code & MOTION_BIT:
        return Mouse(MouseAction.DRAG, x, y, button)
    if is_release or button == 0:
        return Mouse(MouseAction.RELEASE, x, y, button)
    return Mouse(MouseAction.PRESS, x, y, button)
