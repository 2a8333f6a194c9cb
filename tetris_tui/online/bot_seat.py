"""The bot as a player in real time: it asks its process for keys, and presses them on the clock."""

import asyncio
import time
from collections.abc import Callable, Sequence
from string import ascii_lowercase

from tetris_tui.bot.planner import plan
from tetris_tui.bot.process import BotError, BotPool, BotProcess
from tetris_tui.engine.actions import Action, Attack, Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import next_due, reduce
from tetris_tui.online.match import Match
from tetris_tui.online.messages import Aborted, Frame, RoundOver, RoundStart, Running, ToSeat, news
from tetris_tui.play.clock import TimeSource
from tetris_tui.play.recording import COUNT_TIME, Recording, Terms

_SHORTEST_FRAME = 33_000
_THINKS_FROM = -2 * COUNT_TIME  # in the countdown, but not for each of a run of restarts


class BotGame:
    """One game. `on_step` hears of every step, with the game before and after it."""

    def __init__(
        self,
        recording: Recording,
        level: int,
        process: BotProcess,
        on_step: Callable[[Game, Game], None],
    ) -> None:
        self.recording = recording
        self.game = recording.start
        self._level = level
        self._thinker = process
        self._on_step = on_step
        self._running = asyncio.Event()
        # The keys were worked out for the game as it is, so time must not pass the next of them.
        self._horizon = self.game.now

    def set_running(self, is_running: bool) -> None:
        if is_running:
            self.recording.clock.start()
            self._running.set()
        else:
            self.recording.clock.stop()
            self._running.clear()

    def take(self, move: Move) -> None:
        """A move from outside: an attack, or the end of the round."""
        self._apply(move, min(self.recording.clock.now, self._horizon))

    async def play(self) -> None:
        """Until the game is over. Raises `BotError` if the process dies."""
        await self._reach(_THINKS_FROM)
        while not self.game.is_over:
            self._horizon = max(self.game.now, self.recording.clock.now)
            for at, action in await self._thinker.run(plan, self.game, self._level, self._horizon):
                self._horizon = at
                while (due := next_due(self.game)) is not None:
                    if (frame := max(due, self.game.now + _SHORTEST_FRAME)) >= at:
                        break
                    await self._apply_on_time(Action.TICK, frame)
                await self._apply_on_time(action, at)

    async def _apply_on_time(self, move: Move, at: int) -> None:
        await self._reach(at)
        self._apply(move, at)

    async def _reach(self, at: int) -> None:
        await self._running.wait()
        while wait := self.recording.clock.seconds_until(at):
            await asyncio.sleep(wait)
            await self._running.wait()

    def _apply(self, move: Move, at: int) -> None:
        if not (before := self.game).is_over:
            self.game = reduce(before, move, self.recording.note(move, max(at, before.now)))
            self._on_step(before, self.game)


class BotSeat:
    def __init__(self, name: str, level: int, process: BotProcess, source: TimeSource) -> None:
        self.name = name
        self.level = level
        self._source = source
        self.process = process
        self.round: BotGame | None = None
        self._task: asyncio.Task[None] | None = None

    def receive(self, match: Match, message: ToSeat) -> None:
        match message:
            case RoundStart():
                self._task = asyncio.ensure_future(self._play(match, self._begin(match, message)))
            case Running(is_running) if self.round:
                self.round.set_running(is_running)
            case Attack() | Action.WIN | Action.RESIGN if self.round:
                self.round.take(message)
            case RoundOver() | Aborted():
                self._stop()

    def close(self) -> None:
        self._stop()
        self.process.close()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def _begin(self, match: Match, start: RoundStart) -> BotGame:
        recording = Recording(Terms.of(start.setup), start.so_far, source=self._source)

        def report(before: Game, after: Game) -> None:
            for message in news(start.seat, before, after):
                match.send(self, message)
            if after.is_over:
                match.send(self, recording.track(self.name, after))

        self.round = BotGame(recording, self.level, self.process, report)
        self._seat = start.seat
        return self.round

    async def _play(self, match: Match, game: BotGame) -> None:
        await asyncio.sleep(0)  # every seat has heard of the round before it hears from this one
        match.send(self, Frame.of(self._seat, game.game))
        if game.game.is_over:  # already out when the round was saved
            match.send(self, game.recording.track(self.name, game.game))
        try:
            await game.play()
        except BotError as error:
            match.send(self, Aborted(f"{error} The match is over."))


def bot_names(levels: Sequence[int]) -> list[str]:
    """`Bot 3`, and `Bot 3b` for the second of a level."""
    letters = ("", *ascii_lowercase[1:])
    return [f"Bot {level}{letters[levels[:n].count(level)]}" for n, level in enumerate(levels)]


def hire_bots(
    bot_pool: BotPool, levels: Sequence[int], source: TimeSource = time.monotonic
) -> list[BotSeat]:
    """All of them, or else `BotError`."""
    bot_pool.check_room(len(levels))
    named = zip(bot_names(levels), levels, strict=True)
    return [BotSeat(name, level, bot_pool.hire(), source) for name, level in named]
