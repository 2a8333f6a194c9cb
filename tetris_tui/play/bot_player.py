"""The bot at a game in real time: it asks its mind for keys, and presses them on the clock."""

import asyncio

from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.reducer import next_due
from tetris_tui.play.bots import Bot
from tetris_tui.play.clock import COUNTDOWN, COUNTS
from tetris_tui.play.run import GameRun

_SHORTEST_FRAME = 33_000
_MOST_LAG = 250_000
"""After a long thought it catches up with the clock by this much, so that its pace holds."""


class BotPlayer:
    def __init__(self, run: GameRun, mind: Bot) -> None:
        self.run = run
        self._mind = mind
        self._running = asyncio.Event()
        # The keys were worked out for the game as it is, so time must not pass the next of them.
        self._horizon = run.game.now

    def set_running(self, is_running: bool, countdown: int = COUNTDOWN) -> None:
        if is_running:
            self.run.start(countdown)
            self._running.set()
        else:
            self.run.clock.stop()
            self._running.clear()
            self._mind.stop_thinking()

    def take(self, move: Move) -> None:
        """A move from outside: an attack, or the end of the round."""
        self.run.apply(move, min(self.run.clock.now, self._horizon))

    async def play(self) -> None:
        """Play until the game is over or the task is cancelled. Raises what its mind does."""
        try:
            await self._play_pieces()
        finally:
            self._mind.stop_thinking()

    async def _play_pieces(self) -> None:
        run = self.run
        # It thinks in the countdown, but not for each of a run of restarts.
        await self._reach(run.clock.end_of_count(COUNTS))
        while not run.game.is_over:
            self._horizon, not_before = run.game.now, run.clock.now - _MOST_LAG
            for at, action in await self._mind.plan(run.config.setup, run.game, not_before):
                self._horizon = at
                while (due := next_due(run.game)) is not None:
                    if (frame := max(due, run.game.now + _SHORTEST_FRAME)) >= at:
                        break
                    await self._apply_on_time(Action.TICK, frame)
                await self._apply_on_time(action, at)

    async def _apply_on_time(self, move: Move, at: int) -> None:
        await self._reach(at)
        self.run.apply(move, at)

    async def _reach(self, at: int) -> None:
        await self._running.wait()
        while not self.run.game.is_over and (wait := self.run.clock.seconds_until(at)):
            await asyncio.sleep(wait)
            await self._running.wait()
