"""What all the players of one server share."""

import asyncio
import gc
from collections.abc import Callable, Coroutine
from pathlib import Path

from tetris_tui.bot.process import BotPool
from tetris_tui.online.lobby import Lobby
from tetris_tui.server.limits import Limits
from tetris_tui.storage.archive import new_worker

_SETTLING_SECONDS = 0.2  # by then, the last writes for a player have let go of them


class Commons:
    def __init__(
        self, database: Path, limits: Limits, daily_seed: Callable[[str], int], *, only_ascii: bool
    ) -> None:
        self.database = database
        self.limits = limits
        self.only_ascii = only_ascii
        self.worker = new_worker()
        self.bot_pool = BotPool(limits.bots)
        self.lobby = Lobby(self.bot_pool, daily_seed)
        self.renamers: dict[int, tuple[str, Callable[[str], None]]] = {}
        """For each player in the lobby: their account, and how to tell them its new name."""
        self.visits: dict[asyncio.Task[None], Callable[[str], None]] = {}
        """Each with the function that ends it, given the words of farewell."""
        self.is_closing = False
        self._departures = 0

    def run(self, visit: Coroutine[None, None, None], end: Callable[[str], None]) -> None:
        self.visits[task := asyncio.ensure_future(visit)] = end
        task.add_done_callback(self._forget)

    def _forget(self, visit: asyncio.Task[None]) -> None:
        del self.visits[visit]
        # An App is a web of cycles. A full collection stops every player for a time that grows
        # with their number, so one is made only when about as many have left as remain.
        self._departures += 1
        if self._departures > len(self.visits):
            self._departures = 0
            asyncio.get_running_loop().call_later(_SETTLING_SECONDS, gc.collect)
