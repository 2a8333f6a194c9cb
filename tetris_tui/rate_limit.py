"""The rate limiter, for a remote player's keys, chat and share of the server's time."""

import time


class RateLimit:
    """A token bucket: an allowance that starts at `burst` and refills at `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._allowance = burst
        self._refilled_at = time.perf_counter()

    @property
    def allowance(self) -> float:
        """How much can be spent now."""
        self._refill()
        return self._allowance

    @property
    def is_full(self) -> bool:
        return self.allowance >= self._burst

    def spend(self, amount: float) -> float:
        """Spend the amount, even into debt. Return the seconds until any debt is paid off."""
        self._refill()
        self._allowance -= amount
        return max(0.0, -self._allowance / self._rate)

    def try_spend(self, amount: float) -> bool:
        """Spend the amount only if the allowance covers it. Return whether it did."""
        self._refill()
        if self._allowance < amount:
            return False
        self._allowance -= amount
        return True

    def seconds_in_debt(self) -> float:
        """Return the seconds until any debt is paid off."""
        return self.spend(0)

    def _refill(self) -> None:
        now = time.perf_counter()
        earned = (now - self._refilled_at) * self._rate
        self._allowance = min(self._burst, self._allowance + earned)
        self._refilled_at = now
