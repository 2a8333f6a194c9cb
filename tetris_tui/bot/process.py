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


class BotError(Exception):
    """The bot cannot think. The message is for the player."""


class BotProcess:
    """Starts at the first question. Whoever hired it must close it."""

    def __init__(self, on_close: Callable[["BotProcess"], None]) -> None:
        self.has_stopped = False
        self.is_idle = False
        """Its owner only keeps it in case, so it goes when anyone else needs its place."""
        self._on_close = on_close
        self._process: subprocess.Popen[bytes] | None = None
        self._has_failed = False
        self._error_output = b""
        self._error_reader = threading.Thread(target=self._read_errors, daemon=True)
        self._courier = ThreadPoolExecutor(1, "process")  # waits on the pipes, a question at a time

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = await self._answer((function, args, kwargs))
        return result

    async def search(self, start: Callable[[], Search[T]], tell: Callable[[float], object]) -> T:
        """`tell` hears of its progress. Cancelling stops the work, which goes on only if asked."""
        answer = await self._answer((start, (), {}))
        while isinstance(answer, Progress):
            tell(answer.share)
            answer = await self._answer(None)
        result: T = answer
        return result

    async def _answer(self, question: object) -> Any:
        if not self.has_stopped:
            asked = self._courier.submit(self._ask, question)
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                return await asyncio.wrap_future(asked)
            self._has_failed = not self.has_stopped
        self.close()
        raise BotError("The bot's process has stopped.")

    def _ask(self, question: object) -> Any:
        if self._process is None:
            self._process = _start()
            self._error_reader.start()
        process = self._process
        assert process.stdin and process.stdout
        pickle.dump(question, process.stdin)
        process.stdin.flush()
        return pickle.load(process.stdout)

    def _read_errors(self) -> None:
        """Collect the process's standard error as it comes, so that a full pipe never blocks it."""
        assert self._process and self._process.stderr
        self._error_output = self._process.stderr.read()

    def close(self) -> None:
        if not self.has_stopped:
            self.has_stopped = True
            self._on_close(self)
            if self._process:
                self._process.kill()
            self._courier.submit(self._reap)
            self._courier.shutdown(wait=False)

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
    """Hands out processes, up to a limit."""

    def __init__(self, limit: int | None = None, within: "BotPool | None" = None) -> None:
        """A player's pool is `within` their server's, and both limits hold."""
        self._limit, self._within = limit, within
        self.hired: set[BotProcess] = set()

    @property
    def share(self) -> int:
        """How many one job may take: where there is a limit, others want them too."""
        return min(2, os.cpu_count() or 1) if self._limit is None else 1

    def check_room(self, count: int) -> None:
        if self._limit is not None:
            idle = (it for it in list(self.hired) if it.is_idle)
            while len(self.hired) + count > self._limit and (spare := next(idle, None)):
                spare.close()
        if self._within:
            self._within.check_room(count)
        if self._limit is None or len(self.hired) + count <= self._limit:
            return
        if self._within:
            raise BotError(f"Too many bots for one player: the limit is {self._limit}.")
        if count > self._limit:
            raise BotError(f"Too many bots for this server: the limit is {self._limit}.")
        raise BotError(f"All bots are busy (the limit is {self._limit}). Try again soon.")

    def hire(self) -> BotProcess:
        self.check_room(1)
        process = BotProcess(self._let_go)
        for pool in filter(None, (self, self._within)):
            pool.hired.add(process)
        return process

    def _let_go(self, process: BotProcess) -> None:
        for pool in filter(None, (self, self._within)):
            pool.hired.discard(process)


def _start() -> "subprocess.Popen[bytes]":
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
