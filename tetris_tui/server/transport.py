"""The `Transport` to a terminal at the far end of an SSH channel."""

import asyncio

import asyncssh

from tetris_tui.rate_limit import RateLimit
from tetris_tui.server.limits import Limits
from tetris_tui.terminal.driver import TransportDriver

_RESIZE_SECONDS = 0.1
_MAX_UNSENT = 4 * 2**20
_SHARE_OF_THE_EVENT_LOOP = 0.15
_BURST_SECONDS = 0.6


class SshTransport:
    """A transport over one SSH channel, whose App has a limited share of the event loop."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], limits: Limits) -> None:
        self.driver: TransportDriver | None = None
        self.share: RateLimit | None = RateLimit(_SHARE_OF_THE_EVENT_LOOP, _BURST_SECONDS)
        self.typed_ahead = b""
        """The input that has come before the App has started."""
        self._channel = channel
        self._limits = limits
        self._has_ended = False
        self._resizing: asyncio.TimerHandle | None = None

    @property
    def size(self) -> tuple[int, int]:
        columns, rows, *_ = self._channel.get_terminal_size()
        return min(columns or 80, self._limits.columns), min(rows or 24, self._limits.rows)

    @property
    def is_oversized(self) -> bool:
        """Whether the window is larger than this server draws."""
        columns, rows, *_ = self._channel.get_terminal_size()
        return columns > self._limits.columns or rows > self._limits.rows

    def open(self, driver: TransportDriver) -> None:
        self.driver = driver
        driver.feed(self.typed_ahead)
        if self._has_ended:
            driver.quit()

    def end(self) -> None:
        """End the App, even one that has not started yet."""
        self._has_ended = True
        if self.driver:
            self.driver.quit()

    def close(self) -> None:
        self.driver = None
        if self._resizing:
            self._resizing.cancel()

    def send(self, data: bytes) -> None:
        write_or_abort(self._channel, data)

    def suspend(self) -> None:
        """Do nothing, since there is no shell to go back to."""

    def resized(self) -> None:
        """Pass on a new size: at most ten times a second, while a window is being dragged."""
        if self.driver and self.share and not self._resizing:
            wait = max(_RESIZE_SECONDS, self.share.seconds_in_debt())
            self._resizing = asyncio.get_running_loop().call_later(wait, self._resize)

    def _resize(self) -> None:
        self._resizing = None
        if self.driver:
            self.driver.resized()


def write_or_abort(channel: asyncssh.SSHServerChannel[bytes], data: bytes) -> None:
    """Write to a channel, and cut off a client that lets too much pile up."""
    if channel.is_closing():
        return
    channel.write(data)
    # A client that grants a huge SSH window and then stops reading never pauses the channel.
    connection = channel.get_connection()
    transport = connection._transport
    if transport and transport.get_write_buffer_size() > _MAX_UNSENT:
        connection.abort()
