"""Game time: a stopwatch that counts whole milliseconds, in microseconds."""

import time
from collections.abc import Callable

from tetris_tui.engine.actions import MILLISECOND, SECOND, whole_ms

TimeSource = Callable[[], float]

COUNTS = 3
COUNTDOWN = 1_350_000
"""Unless the player has chosen otherwise, and always in a room."""


class Clock:
    """It starts out stopped. Game time stands still in a countdown."""

    def __init__(self, at: int = 0, source: TimeSource = time.perf_counter) -> None:
        self._source = source
        self._banked = whole_ms(at)
        self._started: float | None = None
        self._delay = 0

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def now(self) -> int:
        return max(self._banked, self._reading)

    @property
    def countdown(self) -> int:
        """3, 2 or 1, and 0 once time passes."""
        left = self._banked - self._reading
        return -(-left * COUNTS // self._delay) if left > 0 else 0

    def end_of_count(self, count: int) -> int:
        """The moment at which the countdown leaves that number, for `seconds_until`."""
        return self._banked - (count - 1) * self._delay // COUNTS

    def seconds_until(self, at: int) -> float:
        return max(0, whole_ms(at) - self._reading) / SECOND

    def start(self, countdown: int = 0) -> None:
        if self._started is None:
            self._started = self._source()
            self._delay = countdown

    def stop(self) -> None:
        self._banked, self._started = self.now, None

    @property
    def _reading(self) -> int:
        """The same as `now`, except that it runs up to it through a countdown."""
        if self._started is None:
            return self._banked
        elapsed = round((self._source() - self._started) * SECOND)
        return self._banked - self._delay + elapsed // MILLISECOND * MILLISECOND
