"""Searches in a bot's process, so that they hold up no key and count toward a server's limit."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import TypeVar

from tetris_tui.bot.process import BotError, BotPool, BotProcess
from tetris_tui.play.session import Part
from tetris_tui.search.progress import Search

T = TypeVar("T")

_BOT_LINGERS = 20.0


class Searcher:
    """It hires a bot when it needs one, and lets it go when idle. Its owner must close it."""

    def __init__(self, pool: BotPool) -> None:
        self._pool = pool
        self._bot: BotProcess | None = None
        self._dismissal: asyncio.TimerHandle | None = None

    async def find(self, start: Callable[[], Search[T]], tell: Callable[[float], object]) -> T:
        """One at a time: cancel the last first. Raises `BotError`."""
        if self._dismissal:
            self._dismissal.cancel()
        if self._bot is None or self._bot.has_stopped:
            self._bot = self._pool.hire()
        self._bot.is_idle = False
        try:
            return await self._bot.search(start, tell)
        finally:
            self._bot.is_idle = True
            self._dismissal = asyncio.get_running_loop().call_later(_BOT_LINGERS, self.close)

    def close(self) -> None:
        if self._bot:
            self._bot.close()


class Seeker(Part):
    """A part that searches, and shows how far it has got."""

    _searcher: Searcher | None = None
    _seeking: asyncio.Task[None] | None = None

    def closed(self) -> None:
        if self._searcher:
            self._searcher.close()

    def _seek(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """In place of whatever was being sought."""
        self._stop_seeking()
        self._seeking = self.session.spawn(self._guarded(work))

    def _stop_seeking(self) -> None:
        if self._seeking:
            self._seeking.cancel()
        self.session.show(progress=None)

    async def _find(self, start: Callable[[], Search[T]]) -> T:
        self._searcher = self._searcher or Searcher(self.session.player.bot_pool)
        found = await self._searcher.find(start, lambda share: self.session.show(progress=share))
        self.session.show(progress=None)
        return found

    def _had_no_bot(self) -> None:
        """The player has been told why."""

    async def _guarded(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        try:
            await work()
        except BotError as error:
            self.session.player.tell(str(error))
            self.session.show(progress=None)
            self._had_no_bot()
