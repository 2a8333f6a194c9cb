"""Game time: a stopwatch that counts whole milliseconds, in microseconds."""

import time
from collections.abc import Callable

from tetris_tui.engine.actions import MILLISECOND, SECOND, whole_ms

TimeSource = Callable[[], float]


class Clock:
    """It starts out stopped. Before zero, it is counting down."""

    def __init__(self, at: int = 0, source: TimeSource = time.monotonic) -> None:
        self._source = source
        self._banked = whole_ms(at)
        self._started: float | None = None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    @property
    def now(self) -> int:
        if self._started is None:
            return self._banked
        elapsed = round((self._source() - self._started) * SECOND)
        return self._banked + elapsed // MILLISECOND * MILLISECOND

    def start(self) -> None:
        if self._started is None:
            self._started = self._source()

    def stop(self) -> None:
        self._banked, self._started = self.now, None

    def seconds_until(self, at: int) -> float:
        return max(0, whole_ms(at) - self.now) / SECOND
