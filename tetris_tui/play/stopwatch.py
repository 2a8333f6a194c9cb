"""Real time, less whatever the process has slept through."""

import time
from collections.abc import Callable

_LONGEST_GAP = 2.0
"""More seconds than this between readings are a gap: a game reads the time every second."""


class Stopwatch:
    """A `TimeSource`. Across SIGSTOP or a sleeping laptop, no time passes for a running game."""

    def __init__(
        self,
        precise: Callable[[], float] = time.perf_counter,  # on Windows, `monotonic` is coarse
        wall: Callable[[], float] = time.time,  # on Linux and macOS, only this runs in a sleep
    ) -> None:
        self.on_gap: Callable[[], object] | None = None
        """Called when a gap is skipped. Gaps are only looked for while this is set."""
        self._precise = precise
        self._wall = wall
        self._last_precise = precise()
        self._last_wall = wall()
        self._skipped = 0.0

    def __call__(self) -> float:
        precise = self._precise()
        wall = self._wall()
        if max(precise - self._last_precise, wall - self._last_wall) > _LONGEST_GAP:
            self.skip_gap()
            precise = self._precise()
        self._last_precise = precise
        self._last_wall = wall
        return precise - self._skipped

    def skip_gap(self) -> None:
        """Leave out the time since the last reading."""
        if self.on_gap:
            precise = self._precise()
            self._skipped += precise - self._last_precise
            self._last_precise = precise
            self._last_wall = self._wall()
            self.on_gap()
