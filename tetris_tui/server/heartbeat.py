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
"""The seconds with no answer after which a link is taken for dead."""

_WAITING_STEPS = 6
_ROUND_TRIPS_KEPT = 10
_FIRST_OPENSSH_THAT_PACES_KEYS = (9, 5)


class Heartbeat:
    """A sender of keepalive requests over one connection, which remembers their round trips."""

    def __init__(self, connection: asyncssh.SSHServerConnection) -> None:
        self._connection = connection
        self._round_trips: deque[float] = deque(maxlen=_ROUND_TRIPS_KEPT)
        self._request: asyncio.Task[None] | None = None
        self._is_paced = _paces_keys(connection.get_extra_info("client_version", ""))

    @property
    def latency(self) -> Latency:
        """The median round trip, and the median change from one to the next, in milliseconds."""
        if not self._round_trips:
            return Latency(is_paced=self._is_paced)
        changes = [abs(later - earlier) for earlier, later in pairwise(self._round_trips)]
        delay = statistics.median(self._round_trips)
        jitter = statistics.median(changes) if changes else 0
        return Latency(round(1000 * delay), round(1000 * jitter), self._is_paced)

    async def is_alive(self) -> bool:
        """Tell whether the client answers in time. Calls that overlap share one request."""
        if self._request is None or self._request.done():
            self._request = asyncio.ensure_future(self._ask())
        # The wait is in steps, so that a stall of our own uses up only one of them.
        for _step in range(_WAITING_STEPS):
            answered, _ = await asyncio.wait([self._request], timeout=SILENCE / _WAITING_STEPS)
            if answered:
                return True
        return False

    async def _ask(self) -> None:
        # asyncssh's own keepalive neither times the answer nor tells of a late one.
        sent = time.perf_counter()
        await self._connection._make_global_request(b"keepalive@openssh.com")
        self._round_trips.append(time.perf_counter() - sent)


def _paces_keys(client_version: str) -> bool:
    """Tell whether a client, by default, delays keys to hide their timing."""
    openssh = re.search(r"OpenSSH_(\d+)\.(\d+)", client_version)
    if openssh is None:
        return False
    return (int(openssh[1]), int(openssh[2])) >= _FIRST_OPENSSH_THAT_PACES_KEYS
