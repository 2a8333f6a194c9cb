"""A player's long work on a server, for which they are charged all the time that it takes."""

import asyncio
import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from tetris_tui.background import Background
from tetris_tui.rate_limit import RateLimit

T = TypeVar("T")

_SHARE_OF_A_CORE = 0.1
_BURST_SECONDS = 3.0
_LONGEST_WAIT = 2.0
"""A player who would have to wait longer than this is asked to try again."""


class MeteredBackground(Background):
    """A runner of one job at a time, which starts none until the earlier ones are paid for.

    Python's threads take turns with the event loop, so their time is taken from every player.
    """

    def __init__(self) -> None:
        self._budget = RateLimit(_SHARE_OF_A_CORE, _BURST_SECONDS)
        self._thread = ThreadPoolExecutor(1, "background")
        self._turn = asyncio.Lock()

    async def run(self, work: Callable[[], T]) -> T:
        async with self._turn:
            wait = self._budget.seconds_in_debt()
            if wait > _LONGEST_WAIT:
                # By then the whole burst is back, which a request of several jobs may need.
                wait += _BURST_SECONDS / _SHARE_OF_A_CORE
                raise ValueError(
                    "You have used your share of the server's time for now. "
                    f"Try again in {math.ceil(wait)} seconds."
                )
            await asyncio.sleep(wait)
            return await asyncio.wrap_future(self._thread.submit(self._run_and_charge, work))

    async def wait_for_turn(self) -> None:
        while wait := self._budget.seconds_in_debt():
            await asyncio.sleep(wait)

    @contextmanager
    def charging(self) -> Iterator[None]:
        """Charge for the block's time, even if its work fails or nobody waits for it any more."""
        started = time.thread_time()
        try:
            yield
        finally:
            self._budget.spend(time.thread_time() - started)

    def _run_and_charge(self, work: Callable[[], T]) -> T:
        with self.charging():
            return work()
