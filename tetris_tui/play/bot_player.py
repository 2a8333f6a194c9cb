"""A bot at a game in real time."""

import asyncio
from collections.abc import Callable

from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.play.bots import Bot
from tetris_tui.play.clock import COUNTDOWN, FIRST_COUNT
from tetris_tui.play.run import GameRun

_SHORTEST_FRAME = 33_000
_MAX_LAG = 250_000
"""After a long thought the bot catches up with the clock by this much, so that its pace holds."""


class BotPlayer:
    """Asks a bot for its keys, and presses each when its time comes."""

    def __init__(self, run: GameRun, bot: Bot, on_move: Callable[[Game, Game], None]) -> None:
        """`on_move` is called with the game before and after each step."""
        self.run = run
        self._bot = bot
        self._on_move = on_move
        self._running = asyncio.Event()
        # The keys were worked out for the game as it is, so time must not pass the next of them.
        self._next_key_at = run.game.now

    def set_running(self, is_running: bool, countdown: int = COUNTDOWN) -> None:
        if is_running:
            self.run.start(countdown)
            self._running.set()
        else:
            self.run.clock.stop()
            self._running.clear()
            self._bot.stop_thinking()

    def receive(self, move: Move) -> None:
        """Apply a move from outside: an attack, or the end of the round."""
        self._apply(move, min(self.run.clock.now, self._next_key_at))

    async def play(self) -> None:
        """Play until the game stops or the task is cancelled. Raises whatever the bot does."""
        try:
            # The bot thinks during the countdown, but not for each of a string of restarts.
            await self._wait_until(self.run.clock.end_of_count(FIRST_COUNT))
            while not (self.run.game.is_over or self.run.game.awaits_ruling):
                await self._play_piece()
        finally:
            self._bot.stop_thinking()

    async def _play_piece(self) -> None:
        run = self.run
        self._next_key_at = run.game.now
        keys = await self._bot.plan(run.config.setup, run.game, run.clock.now - _MAX_LAG)
        for at, action in keys:
            self._next_key_at = at
            await self._tick_until(at)
            await self._wait_until(at)
            self._apply(action, at)

    async def _tick_until(self, end: int) -> None:
        """Let the piece be seen to fall between two keys."""
        while (due := next_due(self.run.game)) is not None:
            frame = max(due, self.run.game.now + _SHORTEST_FRAME)
            if frame >= end:
                return
            await self._wait_until(frame)
            self._apply(Action.TICK, frame)

    async def _wait_until(self, at: int) -> None:
        await self._running.wait()
        while not self.run.game.is_over and (seconds := self.run.clock.seconds_until(at)):
            await asyncio.sleep(seconds)
            await self._running.wait()

    def _apply(self, move: Move, at: int) -> None:
        before = self.run.game
        if not before.is_over:
            at = max(at, before.now)
            self.run.record(move, at, reduce(before, move, at))
            self._on_move(before, self.run.game)
