"""A process in which the bot thinks, so that it never holds up a key."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_LENGTH_BYTES = 4


class ThinkerError(Exception):
    """The bot cannot think. The message is for the player."""


class Thinker:
    """Starts at the first question. Whoever hired it must close it."""

    def __init__(self, on_close: Callable[["Thinker"], None]) -> None:
        self._on_close = on_close
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self.has_stopped = False

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        # Shielded, so that an answer nobody waits for is still read and not taken for the next.
        asking = asyncio.ensure_future(self._ask(pickle.dumps((function, args, kwargs))))
        if (reply := await asyncio.shield(asking)) is None:
            raise ThinkerError("The bot's process has stopped.")
        result: T = pickle.loads(reply)
        return result

    async def _ask(self, question: bytes) -> bytes | None:
        async with self._turn:
            with suppress(OSError, asyncio.IncompleteReadError):
                if self._process is None and not self.has_stopped:
                    self._process = await _start()
                if (process := self._process) and not self.has_stopped:
                    assert process.stdin and process.stdout
                    process.stdin.write(question)
                    length = int.from_bytes(await process.stdout.readexactly(_LENGTH_BYTES))
                    return await process.stdout.readexactly(length)
            self.close()
            return None

    def close(self) -> None:
        self.has_stopped = True
        self._on_close(self)
        process, self._process = self._process, None
        if process:
            process._transport.close()  # type: ignore[attr-defined]  # kills it, and shuts the pipes


class Thinkers:
    """Hands out thinkers, up to a limit."""

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit
        self.hired: set[Thinker] = set()

    def hire(self) -> Thinker:
        if self._limit is not None and len(self.hired) >= self._limit:
            raise ThinkerError(f"All bots are busy (the limit is {self._limit}). Try again soon.")
        thinker = Thinker(self.hired.discard)
        self.hired.add(thinker)
        return thinker


async def _start() -> asyncio.subprocess.Process:
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "tetris_tui.play.thinking"),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,  # out of reach of the terminal's Ctrl+C and Ctrl+Z
    )
