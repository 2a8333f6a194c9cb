"""A process in which the bot thinks, so that it never holds up a key."""

import asyncio
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, ParamSpec, TypeVar

from tetris_tui.search.progress import Progress, Search

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

if sys.platform == "win32":
    WINDOWS_FLAGS = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    WINDOWS_FLAGS = 0


def count_usable_cores() -> int:
    """Return how many cores this program may run on, which can be fewer than the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class BotError(Exception):
    """The bot cannot think. The message is for the player."""


class BotProcess:
    """A child process that runs functions. It starts at the first request, and must be closed."""

    def __init__(self, on_close: Callable[["BotProcess"], None]) -> None:
        self.has_stopped = False
        self.is_idle = False
        """Whether it is only kept for later, and may be closed when its place is needed."""
        self._on_close = on_close
        self._process: subprocess.Popen[bytes] | None = None
        self._has_failed = False
        self._error_output = b""
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        # This thread waits on the pipes, for one request at a time.
        self._pipe_thread = ThreadPoolExecutor(1, "process")

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function in the process and return its result, or raise `BotError`."""
        result: T = await self._request((function, args, kwargs))
        return result

    async def search(self, start: Callable[[], Search[T]], tell: Callable[[float], object]) -> T:
        """Run a search in the process, and call `tell` with the share of it that is done.

        Cancelling stops the work, because the process goes on only when it is asked to.
        """
        answer = await self._request((start, (), {}))
        while isinstance(answer, Progress):
            tell(answer.share)
            answer = await self._request(None)
        result: T = answer
        return result

    async def _request(self, request: object) -> Any:
        """Return the process's answer. If there is none, close it and raise `BotError`."""
        if not self.has_stopped:
            pending = self._pipe_thread.submit(self._send_and_wait, request)
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return await asyncio.wrap_future(pending)
            self._has_failed = not self.has_stopped
        self.close()
        raise BotError("The bot's process has stopped.")

    def _send_and_wait(self, request: object) -> Any:
        """Send a request, starting the process if need be, and block until it answers."""
        if self._process is None:
            self._process = _start_worker()
            self._error_reader.start()
        process = self._process
        assert process.stdin and process.stdout
        pickle.dump(request, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)

    def _read_errors(self) -> None:
        """Collect the process's standard error as it comes, so that a full pipe never blocks it."""
        assert self._process and self._process.stderr
        self._error_output = self._process.stderr.read()

    def close(self) -> None:
        """End the process without waiting for it, and give its place back to the pool."""
        if not self.has_stopped:
            self.has_stopped = True
            self._on_close(self)
            if self._process:
                self._process.kill()
            self._pipe_thread.submit(self._reap)
            self._pipe_thread.shutdown(wait=False)

    def _reap(self) -> None:
        """Wait for the process to end. If it failed, log its exit status and traceback."""
        if self._process is None:
            return
        with suppress(OSError), self._process as process:
            process.kill()
            self._error_reader.join()
        if self._has_failed or self._error_output:
            log.error(
                "the bot's process ended with status %s\n%s",
                self._process.wait(),
                self._error_output.decode(errors="replace").rstrip(),
            )


class BotPool:
    """A source of bot processes, with a limit on how many may run at once."""

    def __init__(self, limit: int | None = None, within: "BotPool | None" = None) -> None:
        """Make a pool. A player's pool is `within` their server's, and both limits hold."""
        self._limit = limit
        self._within = within
        self.hired: set[BotProcess] = set()

    @property
    def processes_per_job(self) -> int:
        """The number of processes that one job may take. Under a limit, others want them too."""
        return count_usable_cores() if self._limit is None else 1

    def check_room(self, count: int) -> None:
        """Close idle processes to make room for `count` more, or raise `BotError`."""
        for process in list(self.hired):
            if process.is_idle and not self._has_room(count):
                process.close()
        if self._within:
            self._within.check_room(count)
        if self._limit is None or self._has_room(count):
            return
        if self._within:
            raise BotError(f"Too many bots for one player: the limit is {self._limit}.")
        if count > self._limit:
            raise BotError(f"Too many bots for this server: the limit is {self._limit}.")
        raise BotError(f"All bots are busy (the limit is {self._limit}). Try again soon.")

    def _has_room(self, count: int) -> bool:
        return self._limit is None or len(self.hired) + count <= self._limit

    def hire(self) -> BotProcess:
        """Return a new process, which counts toward the limit until it is closed."""
        self.check_room(1)
        process = BotProcess(self._release)
        self.hired.add(process)
        if self._within:
            self._within.hired.add(process)
        return process

    def _release(self, process: BotProcess) -> None:
        self.hired.discard(process)
        if self._within:
            self._within.hired.discard(process)


def _start_worker() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        # faulthandler prints a traceback even for a crash in C.
        [sys.executable, "-P", "-X", "faulthandler", "-m", "tetris_tui.bot.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        # Out of reach of the terminal's Ctrl+C and Ctrl+Z, and of a console that closes.
        start_new_session=True,
        creationflags=WINDOWS_FLAGS,
    )
