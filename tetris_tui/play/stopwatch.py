"""Real time, less whatever the process has slept through."""

import time
from collections.abc import Callable

_LONGEST_GAP = 2.0
"""A running game reads the time at least once a second."""


class Stopwatch:
    """A `TimeSource`. Across SIGSTOP or a sleeping laptop, no time passes for a running game."""

    def __init__(
        self,
        fine: Callable[[], float] = time.perf_counter,  # `monotonic` steps by 15.6 ms on Windows
        wall: Callable[[], float] = time.time,  # on Linux and macOS, only this runs in a sleep
    ) -> None:
        self.on_gap: Callable[[], object] | None = None
        """Set while a game runs. Without it, no gap is looked for."""
        self._fine, self._wall = fine, wall
        self._last_fine, self._last_wall = fine(), wall()
        self._skipped = 0.0

    def __call__(self) -> float:
        fine, wall = self._fine(), self._wall()
        if max(fine - self._last_fine, wall - self._last_wall) > _LONGEST_GAP:
            self.skip_gap()
            fine = self._fine()
        self._last_fine, self._last_wall = fine, wall
        return fine - self._skipped

    def skip_gap(self) -> None:
        """Leave out the time since the last reading."""
        if self.on_gap:
            fine = self._fine()
            self._skipped += fine - self._last_fine
            self._last_fine, self._last_wall = fine, self._wall()
            self.on_gap()
