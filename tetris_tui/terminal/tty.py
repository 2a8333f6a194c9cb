"""The `Transport` to this process's own terminal, and the signals that come with one."""

import asyncio
import os
import select
import signal
import sys
import termios
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from tetris_tui.rate_limit import RateLimit
from tetris_tui.terminal import raw
from tetris_tui.terminal.driver import TransportDriver
from tetris_tui.terminal.own import terminal_size
from tetris_tui.terminal.probe import read_answers
from tetris_tui.terminal.questions import ASK_LAST

assert sys.platform != "win32"

_MAX_UNSENT = 256 * 1024
_CLOSING_SECONDS = 1.0
_ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT, signal.SIGQUIT)


class Tty:
    """A transport over standard input and output, on Unix.

    `on_resume` is called at once when the process goes on after it was stopped.
    """

    share: RateLimit | None = None
    _driver: TransportDriver

    def __init__(self, on_resume: Callable[[], None]) -> None:
        self._on_resume = on_resume
        self._loop = asyncio.get_running_loop()
        self._cleanup = ExitStack()
        self._unsent = b""
        self._is_suspended = False
        self._is_ending = False

    @property
    def size(self) -> tuple[int, int]:
        return terminal_size()

    def open(self, driver: TransportDriver) -> None:
        self._driver = driver
        for number in _ENDING_SIGNALS:
            self._loop.add_signal_handler(number, self._end, number)
        self._loop.add_signal_handler(signal.SIGWINCH, driver.resized)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume)
        self._loop.add_signal_handler(signal.SIGTSTP, driver.app.action_suspend_process)
        self._cleanup.enter_context(raw.raw_mode())
        self._loop.add_reader(raw.STDIN, self._read)
        self._cleanup.callback(self._loop.remove_reader, raw.STDIN)

    def close(self) -> None:
        # Until it has read our last output, a terminal that reports releases goes on doing so, and
        # the shell would show them. It answers a question only after that output.
        must_wait = self._driver.report.reports_releases and _foreground_group() == os.getpgrp()
        if must_wait:
            self._unsent += ASK_LAST.encode()
        deadline = time.monotonic() + _CLOSING_SECONDS
        while self._unsent and (remaining := deadline - time.monotonic()) > 0:
            select.select([], [raw.STDOUT], [], remaining)
            self._write()
        self._unsent = b""
        if must_wait:
            with suppress(OSError, EOFError):  # the terminal may be gone
                read_answers(raw.read_input, deadline)
        self._loop.remove_writer(raw.STDOUT)
        self._cleanup.close()

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._write()
        os.sched_yield()  # the terminal may be waiting for this very core
        if self._unsent:
            self._loop.add_writer(raw.STDOUT, self._drain)
            if len(self._unsent) > _MAX_UNSENT:
                self._driver.set_stalled(True)

    def _drain(self) -> None:
        self._write()
        if not self._unsent:
            self._loop.remove_writer(raw.STDOUT)
            self._driver.set_stalled(False)

    def _write(self) -> None:
        """Write as much of the unsent output as the terminal takes now."""
        # A write that blocked would leave signals unanswered. The shell shares the flag,
        # so it is set for the moment of writing only.
        try:
            os.set_blocking(raw.STDOUT, False)
            try:
                written = os.write(raw.STDOUT, self._unsent)
                self._unsent = self._unsent[written:]
            finally:
                os.set_blocking(raw.STDOUT, True)
        except BlockingIOError:
            pass
        except OSError:
            self._unsent = b""
            self._end(signal.SIGHUP)

    def _read(self) -> None:
        try:
            data = os.read(raw.STDIN, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._driver.feed(data)
        else:
            self._loop.remove_reader(raw.STDIN)
            self._end(signal.SIGHUP)

    def _end(self, signal_number: int) -> None:
        """End the App, with the exit status that a shell gives to a process killed so."""
        if not self._is_ending:
            self._is_ending = True
            self._driver.quit(128 + signal_number)

    def suspend(self) -> None:
        self._driver.stop_application_mode()
        self._is_suspended = True
        if os.getpgrp() != os.getpid() and _foreground_group() == os.getpgrp():
            # Started through `make` or a script: the shell waits for those to stop too. One signal
            # stops them and us, since a quick `fg` could come between two and be lost.
            os.killpg(os.getpgrp(), signal.SIGSTOP)
        else:
            self._stop()

    def _stop(self) -> None:
        if self._is_suspended and not self._is_ending:
            os.kill(os.getpid(), signal.SIGSTOP)

    def _resume(self) -> None:
        self._on_resume()
        if _foreground_group() not in (None, os.getpgrp()):
            # After `bg` the process stops again. It waits, in case `kill` has woken it to end it.
            self._loop.call_later(0.1, self._stop)
        elif not self._is_ending:
            self._is_suspended = False
            try:
                self._driver.restart()
            except termios.error:  # a terminal that closes continues its processes too
                self._end(signal.SIGHUP)


def _foreground_group() -> int | None:
    with suppress(OSError):
        return os.tcgetpgrp(raw.STDIN)
    return None
