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
)
from tetris_tui.play.match.reporter import Reporter
from tetris_tui.play.run import GameRun


class BotSeat:
    """Plays each round of a match with a bot, and exchanges the same messages as a human does."""

    def __init__(self, name: str, bot: Bot, time_source: TimeSource) -> None:
        self.name = name
        self.player: BotPlayer | None = None
        self.continued_run: GameRun | None = None
        """The run to go on with in the next round, in place of a new one."""
        self._bot = bot
        self._time_source = time_source
        self._task: asyncio.Task[None] | None = None

    def receive(self, match: Match, message: ToSeat) -> None:
        match message:
            case RoundStart():
                self.player = self._new_player(match, message)
                self._task = asyncio.ensure_future(self._play(match, message.seat, self.player))
            case Running(is_running, countdown) if self.player:
                self.player.set_running(is_running, countdown)
            case Attack() | Action.WIN | Action.RESIGN if self.player:
                self.player.receive(message)
            case RoundOver() | Walkover() | Aborted():
                self._stop()

    def close(self) -> None:
        self._stop()
        self._bot.close()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    def _new_player(self, match: Match, start: RoundStart) -> BotPlayer:
        config = GameConfig.of(start.setup)
        run = self.continued_run or GameRun(config, time_source=self._time_source)
        self.continued_run = None
        reporter = Reporter(start.seat, run)

        def report_move(before: Game, after: Game) -> None:
            for message in reporter.take_news():
                match.send(self, message)
            if after.is_over:
                match.send(self, run.track(self.name))

        return BotPlayer(run, self._bot, report_move)

    async def _play(self, match: Match, seat: int, player: BotPlayer) -> None:
        await asyncio.sleep(0)  # every seat has heard of the round before it hears from this one
        match.send(self, Frame.of(seat, player.run.game))
        if player.run.game.is_over:  # the bot was already out when the round was saved
            match.send(self, player.run.track(self.name))
        try:
            await player.play()
        except BotError as error:
            match.send(self, Aborted(f"{error} The match is over."))
        except Forfeit as forfeit:
            match.send(self, Remark(str(forfeit)))
            player.receive(Action.RESIGN)
            match.leave(self)


def bot_names(levels: Sequence[int]) -> list[str]:
    """Name bots by their levels: `Bot 3`, and `Bot 3b` for the second of that level."""
    names = []
    for index, level in enumerate(levels):
        earlier = levels[:index].count(level)
        letter = ascii_lowercase[earlier] if earlier else ""
        names.append(f"Bot {level}{letter}")
    return names


def hire_bots(
    bot_pool: BotPool, levels: Sequence[int], time_source: TimeSource = time.perf_counter
) -> list[BotSeat]:
    """Hire a bot of each level. Raises `BotError`, and hires none, if there is no room for all."""
    bot_pool.check_room(len(levels))
    return [
        BotSeat(name, BuiltInBot(bot_pool.hire(), level), time_source)
        for name, level in zip(bot_names(levels), levels, strict=True)
    ]
