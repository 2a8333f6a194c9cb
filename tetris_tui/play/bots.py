"""The two kinds of bot that can take a seat. Neither thinks on the event loop."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol, Self

from tetris_tui.bot.levels import bot_pace
from tetris_tui.bot.planner import plan
from tetris_tui.bot.process import BotProcess
from tetris_tui.bot.tbp.client import TbpClient
from tetris_tui.bot.timing import TimedKeys
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import label
from tetris_tui.rules.setup import Setup

_SECONDS_FOR_A_NAME = 1.5


class Bot(Protocol):
    """Something that chooses a placement, and the keys that lead to it."""

    async def plan(self, setup: Setup, game: Game, not_before: int) -> TimedKeys:
        """Return the keys for the piece in play, none of them before that game time."""

    def stop_thinking(self) -> None:
        """Use no processor time until the next plan is asked for. This must not block."""

    def close(self) -> None: ...


class BuiltInBot:
    """Our own bot, in a process of its own. Its `plan` raises `BotError`."""

    def __init__(self, process: BotProcess, level: int, nodes: int | None = None) -> None:
        self._process = process
        self._level = level
        self._nodes = nodes

    async def plan(self, setup: Setup, game: Game, not_before: int) -> TimedKeys:
        pps = setup.option("pps")
        return await self._process.run(plan, game, self._level, not_before, pps, self._nodes)

    def stop_thinking(self) -> None:
        """Do nothing, because our own bot thinks only when it is asked."""

    def close(self) -> None:
        self._process.close()


class ExternalBot:
    """A program that speaks the Tetris Bot Protocol. Its `plan` raises `Forfeit`."""

    def __init__(self, client: TbpClient) -> None:
        self.name = label(client.name) or "Guest bot"
        self._client = client
        # With one thread, a `stop` cannot overtake the plan before it or the plan after it.
        self._thread = ThreadPoolExecutor(max_workers=1)

    @classmethod
    async def start(cls, command: tuple[str, ...], setup: Setup) -> Self:
        """Start the bot's program, and give it a moment to say its name."""
        client = TbpClient(command, is_bagged=not setup.queue)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.to_thread(client.start), _SECONDS_FOR_A_NAME)
        return cls(client)

    async def plan(self, setup: Setup, game: Game, not_before: int) -> TimedKeys:
        planning = self._thread.submit(self._client.plan, game, bot_pace(setup), not_before)
        return await asyncio.wrap_future(planning)

    def stop_thinking(self) -> None:
        self._thread.submit(self._client.stop_thinking)

    def close(self) -> None:
        threading.Thread(target=self._client.close).start()
