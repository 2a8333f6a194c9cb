"""Where a bot's keys come from. Neither kind thinks on the event loop."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Protocol, Self

from tetris_tui.bot.levels import pace_of
from tetris_tui.bot.planner import plan
from tetris_tui.bot.process import BotProcess
from tetris_tui.bot.tbp.client import TbpClient
from tetris_tui.bot.timing import TimedKeys
from tetris_tui.engine.game import Game
from tetris_tui.formats.text import label
from tetris_tui.rules.setup import Setup

_WAIT_FOR_A_NAME = 1.5


class Bot(Protocol):
    async def plan(self, setup: Setup, game: Game, not_before: int) -> TimedKeys: ...

    def stop_thinking(self) -> None:
        """Use no processor time until the next plan is asked for. This must not block."""

    def close(self) -> None: ...


class BuiltInBot:
    def __init__(self, process: BotProcess, level: int) -> None:
        self._process, self._level = process, level

    async def plan(self, setup: Setup, game: Game, not_before: int) -> TimedKeys:
        """Raises `BotError`."""
        return await self._process.run(plan, game, self._level, not_before, setup.option("pps"))

    def stop_thinking(self) -> None:
        """Do nothing, because our own bot thinks only when it is asked."""

    def close(self) -> None:
        self._process.close()


class ExternalBot:
    def __init__(self, outsider: TbpClient) -> None:
        self.name = label(outsider.name) or "Guest bot"
        self._outsider = outsider
        # With one thread, a `stop` cannot overtake the plan before it or the plan after it.
        self._thread = ThreadPoolExecutor(max_workers=1)

    @classmethod
    async def started(cls, command: tuple[str, ...], setup: Setup) -> Self:
        outsider = TbpClient(command, is_bagged=not setup.queue)
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.to_thread(outsider.meet), _WAIT_FOR_A_NAME)
        return cls(outsider)

    async def plan(self, setup: Setup, game: Game, not_before: int) -> TimedKeys:
        """Raises `Forfeit`."""
        planning = self._thread.submit(self._outsider.plan, game, pace_of(setup), not_before)
        return await asyncio.wrap_future(planning)

    def stop_thinking(self) -> None:
        self._thread.submit(self._outsider.stop_thinking)

    def close(self) -> None:
        threading.Thread(target=self._outsider.close).start()
