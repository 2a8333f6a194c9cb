"""Searching in a bot's process, which holds up no key and counts toward a server's limit."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Coroutine
from typing import TypeVar

from tetris_tui.bot.process import BotError, BotPool, BotProcess
from tetris_tui.play.player import Player
from tetris_tui.play.session import Session
from tetris_tui.play.status import GameState
from tetris_tui.search.progress import Search

T = TypeVar("T")

_IDLE_SECONDS = 20.0
"""A bot's process is kept for this long after a search, since another often follows."""


class Searcher:
    """Hires a bot when a search needs one, and lets it go when it is idle. It must be closed."""

    def __init__(self, pool: BotPool) -> None:
        self._pool = pool
        self._bot: BotProcess | None = None
        self._idle_timer: asyncio.TimerHandle | None = None

    async def find(
        self, search: Callable[[], Search[T]], on_progress: Callable[[float], object]
    ) -> T:
        """Run a search to its end. Cancel the last one before the next. Raises `BotError`."""
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._bot is None or self._bot.has_stopped:
            self._bot = self._pool.hire()
        self._bot.is_idle = False
        try:
            return await self._bot.search(search, on_progress)
        finally:
            self._bot.is_idle = True
            self._idle_timer = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.close)

    def close(self) -> None:
        if self._bot:
            self._bot.close()


class SearchingSession(Session):
    """A session that asks the search for hints or positions, one job at a time."""

    def __init__(self, player: Player, state: GameState) -> None:
        super().__init__(player, state)
        self._searcher = Searcher(player.bot_pool)
        self._job: asyncio.Task[None] | None = None
        self.cleanup.callback(self._searcher.close)

    @abstractmethod
    def show_progress(self, fraction: float | None) -> None:
        """Show how far a search has got, or with None that none is running."""

    @abstractmethod
    def on_no_bot(self) -> None:
        """React to a job that failed for want of a bot. The player has been told why."""

    def start_job(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        """Run a job in place of the one that is running."""
        self.cancel_job()
        self._job = self.start_task(self._run_job(job))

    def cancel_job(self) -> None:
        if self._job:
            self._job.cancel()
        self.show_progress(None)

    async def find(self, search: Callable[[], Search[T]]) -> T:
        """Run a search for the present job, and show its progress."""
        answer = await self._searcher.find(search, self.show_progress)
        self.show_progress(None)
        return answer

    async def _run_job(self, job: Callable[[], Coroutine[None, None, None]]) -> None:
        try:
            await job()
        except BotError as error:
            self.player.tell(str(error))
            self.show_progress(None)
            self.on_no_bot()
