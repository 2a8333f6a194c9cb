"""The `Transport` to this process's Windows console."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress

from tetris_tui.rate_limit import RateLimit
from tetris_tui.terminal import console, win32
from tetris_tui.terminal.driver import TransportDriver
from tetris_tui.terminal.own import own_size

assert sys.platform == "win32"


class ConsoleTransport:
    share: RateLimit | None = None
    _driver: TransportDriver

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._console = console.Console(lambda: self._hand_over(self._driver.resized))
        self._opened = ExitStack()
        self._is_open = False

    @property
    def size(self) -> tuple[int, int]:
        return own_size()

    def open(self, driver: TransportDriver) -> None:
        self._driver, self._is_open = driver, True
        win32.use_fine_timers()
        win32.on_ending(self._end)
        self._opened.enter_context(self._console)
        # The event loop cannot wait for a console.
        reader = threading.Thread(target=self._read, name="console", daemon=True)
        reader.start()
        self._opened.callback(reader.join, 1)
        self._opened.callback(win32.wake_reader)

    def close(self) -> None:
        self._is_open = False
        self._opened.close()

    def send(self, data: bytes) -> None:
        """This waits while text is selected in the console. The game then pauses."""
        try:
            if answers := self._console.write(data.decode()):
                self._hand_over(self._driver.feed, answers)
        except OSError:
            self._end()

    def suspend(self) -> None:
        """Windows has no job control."""

    def _read(self) -> None:
        try:
            while self._is_open:
                if data := self._console.read(None):
                    self._hand_over(self._driver.feed, data)
        except OSError:
            self._end()

    def _end(self, status: int = win32.HUNG_UP) -> None:
        self._hand_over(self._driver.quit, status)

    def _hand_over(self, callback: Callable[..., object], *arguments: object) -> None:
        """From any thread."""
        if self._is_open:
            with suppress(RuntimeError):  # the loop has ended
                self._loop.call_soon_threadsafe(callback, *arguments)
