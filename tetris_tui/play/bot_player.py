"""The bot at a game in real time: it asks its mind for keys, and presses them on the clock."""

import asyncio

from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.reducer import next_due
from tetris_tui.play.bots import Bot
from tetris_tui.play.clock import COUNTDOWN, COUNTS
from tetris_tui.play.loop import GameLoop

_SHORTEST_FRAME = 33_000
_MOST_LAG = 250_000
"""After a long thought it catches up with the clock by this much, so that its pace holds."""


class BotPlayer:
    def __init__(self, loop: GameLoop, mind: Bot) -> None:
        self.loop = loop
        self._mind = mind
        self._running = asyncio.Event()
        # The keys were worked out for the game as it is, so time must not pass the next of them.
        self._horizon = loop.game.now

    def set_running(self, is_running: bool, countdown: int = COUNTDOWN) -> None:
        if is_running:
            self.loop.start(countdown)
            self._running.set()
        else:
            self.loop.clock.stop()
            self._running.clear()
            self._mind.stop_thinking()

    def take(self, move: Move) -> None:
        """A move from outside: an attack, or the end of the round."""
        self.loop.apply(move, min(self.loop.clock.now, self._horizon))

    async def play(self) -> None:
        """Play until the game is over or the task is cancelled. Raises what its mind does."""
        try:
            await self._play_pieces()
        finally:
            self._mind.stop_thinking()

    async def _play_pieces(self) -> None:
        loop = self.loop
        # It thinks in the countdown, but not for each of a run of restarts.
        await self._reach(loop.clock.end_of_count(COUNTS))
        while not loop.game.is_over:
            self._horizon, not_before = loop.game.now, loop.clock.now - _MOST_LAG
            for at, action in await self._mind.plan(loop.config.setup, loop.game, not_before):
                self._horizon = at
                while (due := next_due(loop.game)) is not None:
                    if (frame := max(due, loop.game.now + _SHORTEST_FRAME)) >= at:
                        break
                    await self._apply_on_time(Action.TICK, frame)
                await self._apply_on_time(action, at)

    async def _apply_on_time(self, move: Move, at: int) -> None:
        await self._reach(at)
        self.loop.apply(move, at)

    async def _reach(self, at: int) -> None:
        await self._running.wait()
        while not self.loop.game.is_over and (wait := self.loop.clock.seconds_until(at)):
            await asyncio.sleep(wait)
            await self._running.wait()
