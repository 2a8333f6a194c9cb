"""The messages that one side sends in a session, which may outlive several connections."""

import asyncio
from collections import deque
from collections.abc import Callable
from itertools import islice

from tetris_tui.online.protocol.codec import ProtocolError, encode
from tetris_tui.online.protocol.limits import MAX_UNCONFIRMED_BYTES


class Outbox:
    """Counts the messages that are sent, and keeps each until it is known to have arrived."""

    def __init__(self) -> None:
        self._lines: deque[bytes] = deque()
        self._size = 0
        self._confirmed = 0
        self._written = 0
        self._write: Callable[[bytes], None] | None = None
        self._is_flush_due = False

    @property
    def count(self) -> int:
        """How many messages have been sent in the session."""
        return self._confirmed + len(self._lines)

    @property
    def is_overfull(self) -> bool:
        return self._size > MAX_UNCONFIRMED_BYTES

    def send(self, message: object, question: int | None = None) -> None:
        """Queue a message. Those of one turn of the event loop are written together."""
        line = encode(message, question)
        self._lines.append(line)
        self._size += len(line)
        if not self._is_flush_due:
            self._is_flush_due = True
            asyncio.get_running_loop().call_soon(self.flush)

    def flush(self) -> None:
        """Write the messages that the present connection has not been given yet."""
        self._is_flush_due = False
        if self._write and self._written < self.count:
            data = b"".join(islice(self._lines, self._written - self._confirmed, None))
            self._written = self.count
            self._write(data)

    def confirm(self, count: int) -> None:
        """Forget the session's first `count` messages, which the other side has."""
        while self._confirmed < min(count, self._written):
            self._size -= len(self._lines.popleft())
            self._confirmed += 1

    def connect(self, write: Callable[[bytes], None], received: int) -> None:
        """Go on over a new connection, after the messages that the other side says it has."""
        if not self._confirmed <= received <= self.count:
            raise ProtocolError("a wrong count of the messages that have arrived")
        self._write = write
        self._written = received
        self.flush()

    def disconnect(self) -> None:
        self._write = None
