"""Which keys are down.

Terminals mark repeats as presses, or put a release before each. What comes out of here is always
one press, any number of repeats, and one release; or else a tap.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tetris_tui.terminal.keynames import MODIFIER_KEYS
from tetris_tui.terminal.strokes import Phase, Stroke

T = TypeVar("T")

REPEAT_WAIT = 0.01
"""How long a release waits, where a repeat may follow it at once."""

_LONGEST_REPEAT_DELAY = 1.5
"""After this many seconds a press is no repeat: the key's release was lost."""

_MOST_KEYS = 64
_FEWEST_IN_A_NOTCH = 3


@dataclass(slots=True)
class _Down:
    press: Stroke
    since: float
    last_heard: float
    bounces: bool = False
    """Whether its repeats have come with a release before them."""


class Keyboard:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._down: list[_Down] = []
        self._just_released: _Down | None = None
        self._doubted: list[Stroke] = []

    @property
    def is_waiting(self) -> bool:
        """Whether a release is held back until `flush`."""
        return bool(self._doubted)

    def is_down(self, key: str) -> bool:
        return any(down.press.key == key for down in self._down)

    def follow(self, inputs: Sequence[Stroke | T]) -> list[Stroke | T]:
        """What the strokes of one read really were. Anything else keeps its place among them."""
        waiting: list[Stroke | T] = [*self._doubted, *inputs]
        found: list[Stroke | T] = []
        self._doubted = []
        for item, after in zip(waiting, [*waiting[1:], None], strict=False):
            if not isinstance(item, Stroke):
                found.append(item)
            elif item.phase is not Phase.RELEASE:
                found.append(self._pressed(item))
            elif (down := self._find(item)) is None:
                continue
            elif isinstance(after, Stroke) and (after.phase, after.code) == (
                Phase.REPEAT,
                item.code,
            ):
                down.bounces = True
            elif after is None and down.bounces:
                self._doubted = [item]
            else:
                found.append(self._released(down))
        return found

    def flush(self) -> list[Stroke]:
        doubted, self._doubted = self._doubted, []
        return [self._released(down) for stroke in doubted if (down := self._find(stroke))]

    def forget(self) -> None:
        """For when releases will not be seen, as while another window has the focus."""
        self._down, self._doubted, self._just_released = [], [], None

    def _pressed(self, stroke: Stroke) -> Stroke:
        if stroke.modifiers:
            keys = frozenset(it.press.key for it in self._down if it.press.key in MODIFIER_KEYS)
            stroke = stroke._replace(modifier_keys=keys)
        if stroke.phase is Phase.TAP:
            return stroke
        now, down, released = self._clock(), self._find(stroke), self._just_released
        self._just_released = None
        if down and (stroke.phase is Phase.REPEAT or now - down.last_heard < _LONGEST_REPEAT_DELAY):
            down.last_heard = now
            return down.press._replace(phase=Phase.REPEAT, held_for=now - down.since)
        if down:
            self._down.remove(down)
        down = _Down(stroke, now, now)
        if stroke.phase is Phase.REPEAT and released and released.press.code == stroke.code:
            down = _Down(released.press, released.since, now, bounces=True)  # cut by a slow link
        self._down = [*self._down[-_MOST_KEYS:], down]
        return down.press._replace(phase=stroke.phase, held_for=now - down.since)

    def _released(self, down: _Down) -> Stroke:
        self._down.remove(down)
        self._just_released = down
        return down.press._replace(phase=Phase.RELEASE)

    def _find(self, stroke: Stroke) -> _Down | None:
        """A release has another code if the layout or Num Lock has changed since the press."""
        found = [it for it in self._down if it.press.code == stroke.code]
        if not found and stroke.phase is Phase.RELEASE:
            place = stroke.place or stroke.key
            found = [it for it in self._down if (it.press.place or it.press.key) == place]
        return found[0] if found else None


def is_wheel(inputs: Sequence[object]) -> bool:
    """With the mouse not reported, kitty sends a notch as several taps of an arrow at once."""
    strokes = [it for it in inputs if isinstance(it, Stroke)]
    taps = len(inputs) // 2
    return (
        taps >= _FEWEST_IN_A_NOTCH
        and [it.phase for it in strokes] == [Phase.PRESS, Phase.RELEASE] * taps
        and {it.key for it in strokes} <= {"up", "down"}
    )
