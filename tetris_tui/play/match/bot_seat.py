"""A bot's seat in a match."""

import asyncio
import time
from collections.abc import Sequence
from string import ascii_lowercase

from tetris_tui.bot.process import BotError, BotPool
from tetris_tui.bot.tbp.client import Forfeit
from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.play.bot_player import BotPlayer
from tetris_tui.play.bots import Bot, BuiltInBot
from tetris_tui.play.clock import TimeSource
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.frame import Frame
from tetris_tui.play.match.match import Match
from tetris_tui.play.match.messages import (
    Aborted,
    Remark,
    RoundOver,
    RoundStart,
    Running,
    ToSeat,
    Walkover,
    news,
)
from tetris_tui.play.run import GameRun


class BotSeat:
    def __init__(self, name: str, mind: Bot, source: TimeSource) -> None:
        self.name = name
        self._source = source
        self._mind = mind
        self.player: BotPlayer | None = None
        self.continued: GameRun | None = None
        """The game to go on with in the next round, in place of a new one."""
        self._task: asyncio.Task[None] | None = None

    def receive(self, match: Match, message: ToSeat) -> None:
        match message:
            case RoundStart():
                self._task = asyncio.ensure_future(self._play(match, self._begin(match, message)))
            case Running(is_running, countdown) if self.player:
                self.player.set_running(is_running, countdown)
            case Attack() | Action.WIN | Action.RESIGN if self.player:
                self.player.take(message)
            case RoundOver() | Walkover() | Aborted():
                self._stop()

    def close(self) -> None:
        self._stop()
        self._mind.close()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def _begin(self, match: Match, start: RoundStart) -> BotPlayer:
        run = self.continued or GameRun(GameConfig.of(start.setup), source=self._source)
        self.continued = None

        def report(before: Game, after: Game) -> None:
            for message in news(start.seat, before, after):
                match.send(self, message)
            if after.is_over:
                match.send(self, run.track(self.name))

        run.on_move = report
        self.player = BotPlayer(run, self._mind)
        self._seat = start.seat
        return self.player

    async def _play(self, match: Match, player: BotPlayer) -> None:
        await asyncio.sleep(0)  # every seat has heard of the round before it hears from this one
        match.send(self, Frame.of(self._seat, player.run.game))
        if player.run.game.is_over:  # already out when the round was saved
            match.send(self, player.run.track(self.name))
        try:
            await player.play()
        except BotError as error:
            match.send(self, Aborted(f"{error} The match is over."))
        except Forfeit as forfeit:
            match.send(self, Remark(str(forfeit)))
            player.take(Action.RESIGN)
            match.leave(self)


def bot_names(levels: Sequence[int]) -> list[str]:
    """`Bot 3`, and `Bot 3b` for the second of a level."""
    letters = ("", *ascii_lowercase[1:])
    return [f"Bot {level}{letters[levels[:n].count(level)]}" for n, level in enumerate(levels)]


def hire_bots(
    bot_pool: BotPool, levels: Sequence[int], source: TimeSource = time.perf_counter
) -> list[BotSeat]:
    """All of them, or else `BotError`."""
    bot_pool.check_room(len(levels))
    named = zip(bot_names(levels), levels, strict=True)
    return [BotSeat(name, BuiltInBot(bot_pool.hire(), level), source) for name, level in named]
