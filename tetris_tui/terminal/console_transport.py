"""The `Transport` to this process's Windows console."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

from tetris_tui.rate_limit import RateLimit
from tetris_tui.terminal import console, win32
from tetris_tui.terminal.driver import TransportDriver
from tetris_tui.terminal.own import terminal_size

assert sys.platform == "win32"


class ConsoleTransport:
    """A transport that reads the console in a thread, and passes its input to the event loop."""

    share: RateLimit | None = None
    _driver: TransportDriver

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._console = console.Console(lambda: self._call_in_loop(self._driver.resized))
        self._cleanup = ExitStack()
        self._is_open = False

    @property
    def size(self) -> tuple[int, int]:
        return terminal_size()

    def open(self, driver: TransportDriver) -> None:
        self._driver = driver
        self._is_open = True
        win32.use_fine_timers()
        win32.on_ending(self._end)
        self._cleanup.enter_context(self._console)
        # The event loop cannot wait for a console.
        reader = threading.Thread(target=self._read, name="console", daemon=True)
        reader.start()
        self._cleanup.callback(reader.join, 1)
        self._cleanup.callback(win32.wake_reader)

    def close(self) -> None:
        self._is_open = False
        self._cleanup.close()

    def send(self, data: bytes) -> None:
        """Write to the console. This waits while text is selected there, and the game pauses."""
        try:
            if answers := self._console.write(data.decode()):
                self._call_in_loop(self._driver.feed, answers)
        except OSError:
            self._end()

    def suspend(self) -> None:
        """Do nothing, since Windows has no job control."""

    def _read(self) -> None:
        try:
            while self._is_open:
                if data := self._console.read(None):
                    self._call_in_loop(self._driver.feed, data)
        except OSError:
            self._end()

    def _end(self, status: int = win32.HUNG_UP) -> None:
        self._call_in_loop(self._driver.quit, status)

    def _call_in_loop(self, callback: Callable[..., object], *arguments: object) -> None:
        """Have the event loop make a call. This is safe from any thread."""
        if self._is_open:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(callback, *arguments)
