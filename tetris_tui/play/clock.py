"""The clock of a game. Game time is in microseconds, and moves in whole milliseconds."""

import math
import time
from collections.abc import Callable

from tetris_tui.engine.actions import MILLISECOND, SECOND, whole_ms

TimeSource = Callable[[], float]
"""A function that returns real time, in seconds from any start."""

FIRST_COUNT = 3
COUNTDOWN = 1_350_000
"""The length of a countdown in a room, and elsewhere unless the player has chosen another."""


class Clock:
    """A stopwatch that starts out stopped. Game time stands still during a countdown."""

    def __init__(self, at: int = 0, time_source: TimeSource = time.perf_counter) -> None:
        self._time_source = time_source
        self._stopped_at = whole_ms(at)
        """The game time at which the clock last stood still."""
        self._real_start: float | None = None
        self._countdown_length = 0

    @property
    def is_running(self) -> bool:
        return self._real_start is not None

    @property
    def now(self) -> int:
        return max(self._stopped_at, self._reading)

    @property
    def countdown(self) -> int:
        """The number that the countdown shows: 3, 2 or 1, and 0 once game time passes."""
        time_left = self._stopped_at - self._reading
        if time_left <= 0:
            return 0
        return math.ceil(time_left * FIRST_COUNT / self._countdown_length)

    def end_of_count(self, count: int) -> int:
        """Return the moment at which the countdown leaves that number, for `seconds_until`."""
        return self._stopped_at - (count - 1) * self._countdown_length // FIRST_COUNT

    def seconds_until(self, at: int) -> float:
        return max(0, whole_ms(at) - self._reading) / SECOND

    def start(self, countdown: int = 0) -> None:
        if self._real_start is None:
            self._real_start = self._time_source()
            self._countdown_length = countdown

    def stop(self) -> None:
        self._stopped_at = self.now
        self._real_start = None

    @property
    def _reading(self) -> int:
        """The same time as `now`, except that during a countdown it is still running up to it."""
        if self._real_start is None:
            return self._stopped_at
        elapsed = round((self._time_source() - self._real_start) * SECOND)
        return self._stopped_at - self._countdown_length + elapsed // MILLISECOND * MILLISECOND
