"""Asking a client whether it is still there, and timing its answers."""

import asyncio
import re
import statistics
import time
from collections import deque
from itertools import pairwise

import asyncssh

from tetris_tui.online.client import Latency

SILENCE = 1.5
"""Seconds with no answer after which a link is taken for dead."""

_LOOKS = 6
_KEPT = 10
_FIRST_PACED = (9, 5)


class Heartbeat:
    def __init__(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection = connection
        self._delays: deque[float] = deque(maxlen=_KEPT)
        self._asking: asyncio.Task[None] | None = None
        version = re.search(
            r"OpenSSH_(\d+)\.(\d+)", connection.get_extra_info("client_version", "")
        )
        self._is_paced = version is not None and (int(version[1]), int(version[2])) >= _FIRST_PACED

    @property
    def link(self) -> Latency:
        if not self._delays:
            return Latency(is_paced=self._is_paced)
        steps = [abs(one - other) for one, other in pairwise(self._delays)] or [0]
        delay, jitter = (round(1000 * statistics.median(it)) for it in (self._delays, steps))
        return Latency(delay, jitter, self._is_paced)

    async def is_alive(self) -> bool:
        """One question is open at a time, however many ask."""
        if self._asking is None or self._asking.done():
            self._asking = asyncio.ensure_future(self._ask())
        for _look in range(_LOOKS):  # in steps, so that a stall of our own uses up only one of them
            answered, _ = await asyncio.wait([self._asking], timeout=SILENCE / _LOOKS)
            if answered:
                return True
        return False

    async def _ask(self) -> None:
        # asyncssh's own keepalive neither times the answer nor tells of a late one.
        sent = time.perf_counter()
        await self._connection._make_global_request(b"keepalive@openssh.com")
        self._delays.append(time.perf_counter() - sent)
