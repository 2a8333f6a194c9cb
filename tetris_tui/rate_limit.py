"""A token bucket."""

import time


class RateLimit:
    def __init__(self, rate: float, burst: float) -> None:
        """It grows by `rate` a second, up to `burst`."""
        self._rate = rate
        self._burst = self._left = burst
        self._then = time.perf_counter()

    def spend(self, amount: float) -> float:
        """The seconds that it would take to earn back what was overspent; 0 if nothing was."""
        now = time.perf_counter()
        self._left = min(self._burst, self._left + (now - self._then) * self._rate) - amount
        self._then = now
        return max(0.0, -self._left / self._rate)
