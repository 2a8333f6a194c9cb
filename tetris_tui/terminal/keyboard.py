"""Keeping track of which keys are down.

Some terminals mark repeats as presses, and some put a release before each repeat. What comes out
of here is always one press, any number of repeats, and one release; or else a tap.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from tetris_tui.terminal.keynames import MODIFIER_KEYS
from tetris_tui.terminal.strokes import Phase, Stroke

T = TypeVar("T")

REPEAT_WAIT = 0.01
"""The seconds for which a release is held back, where a repeat may follow it at once."""

_LONGEST_REPEAT_DELAY = 1.5
"""After this many seconds a press is no repeat: the key's release was lost."""

_MAX_KEYS_DOWN = 64
_MIN_TAPS_PER_WHEEL_NOTCH = 3


@dataclass(slots=True)
class _PressedKey:
    """A key that is down."""

    press: Stroke
    pressed_at: float
    last_seen_at: float
    has_false_releases: bool = False
    """Whether its repeats have come with a release before them."""


class Keyboard:
    """A model of the keys that are down, which corrects the phase of each stroke."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._pressed: list[_PressedKey] = []
        self._just_released: _PressedKey | None = None
        self._delayed_release: Stroke | None = None

    @property
    def is_waiting(self) -> bool:
        """Whether a release is held back until `flush`."""
        return self._delayed_release is not None

    def is_down(self, key: str) -> bool:
        return any(pressed.press.key == key for pressed in self._pressed)

    def track(self, inputs: Sequence[Stroke | T]) -> list[Stroke | T]:
        """Return the inputs of one read with their strokes corrected, and the rest in place."""
        if self._delayed_release:
            inputs = [self._delayed_release, *inputs]
            self._delayed_release = None
        corrected: list[Stroke | T] = []
        for item, following in zip_longest(inputs, inputs[1:]):
            if not isinstance(item, Stroke):
                corrected.append(item)
            elif item.phase is not Phase.RELEASE:
                corrected.append(self._press(item))
            elif (pressed := self._find(item)) is None:
                continue
            elif _is_repeat_of(item, following):
                pressed.has_false_releases = True
            elif following is None and pressed.has_false_releases:
                self._delayed_release = item
            else:
                corrected.append(self._release(pressed))
        return corrected

    def flush(self) -> list[Stroke]:
        """Return the release that was held back, now that no repeat has followed it."""
        release, self._delayed_release = self._delayed_release, None
        pressed = self._find(release) if release else None
        return [self._release(pressed)] if pressed else []

    def forget(self) -> None:
        """Forget every key, for when releases will not be seen, as in another window."""
        self._pressed = []
        self._just_released = None
        self._delayed_release = None

    def _press(self, stroke: Stroke) -> Stroke:
        """Note a tap, a press or a repeat, and return what it really was."""
        if stroke.modifiers:
            keys_down = frozenset(pressed.press.key for pressed in self._pressed)
            stroke = stroke._replace(modifier_keys=keys_down.intersection(MODIFIER_KEYS))
        if stroke.phase is Phase.TAP:
            return stroke

        now = self._clock()
        is_repeat = stroke.phase is Phase.REPEAT
        released, self._just_released = self._just_released, None
        if pressed := self._find(stroke):
            if is_repeat or now - pressed.last_seen_at < _LONGEST_REPEAT_DELAY:
                pressed.last_seen_at = now
                return pressed.press._replace(phase=Phase.REPEAT, held_for=now - pressed.pressed_at)
            self._pressed.remove(pressed)

        if is_repeat and released and released.press.code == stroke.code:
            # A slow link has put a false release and its repeat into different reads.
            pressed = _PressedKey(released.press, released.pressed_at, now, has_false_releases=True)
        else:
            pressed = _PressedKey(stroke, now, now)
        self._pressed = [*self._pressed[-_MAX_KEYS_DOWN:], pressed]
        return pressed.press._replace(phase=stroke.phase, held_for=now - pressed.pressed_at)

    def _release(self, pressed: _PressedKey) -> Stroke:
        self._pressed.remove(pressed)
        self._just_released = pressed
        return pressed.press._replace(phase=Phase.RELEASE)

    def _find(self, stroke: Stroke) -> _PressedKey | None:
        """Find the key that this stroke belongs to, among those that are down."""
        for pressed in self._pressed:
            if pressed.press.code == stroke.code:
                return pressed
        if stroke.phase is Phase.RELEASE:
            # A release has another code if the layout or Num Lock has changed since the press.
            for pressed in self._pressed:
                if (pressed.press.us_key or pressed.press.key) == (stroke.us_key or stroke.key):
                    return pressed
        return None


def _is_repeat_of(stroke: Stroke, other: object) -> bool:
    return isinstance(other, Stroke) and other.phase is Phase.REPEAT and other.code == stroke.code


def is_wheel(inputs: Sequence[object]) -> bool:
    """Tell whether one read is really a notch of the mouse wheel.

    While the mouse is not reported, kitty sends a notch as several taps of an arrow at once.
    """
    strokes = [item for item in inputs if isinstance(item, Stroke)]
    taps = len(inputs) // 2
    return (
        taps >= _MIN_TAPS_PER_WHEEL_NOTCH
        and [stroke.phase for stroke in strokes] == [Phase.PRESS, Phase.RELEASE] * taps
        and all(stroke.key in ("up", "down") for stroke in strokes)
    )
