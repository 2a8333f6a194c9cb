"""A match against the bot, hosted by its one human. It can be paused, restarted and saved."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.bots import ExternalBot
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.bot_seat import BotSeat, hire_bots
from tetris_tui.play.match.match import HumanSeat, Match
from tetris_tui.play.match.messages import FromSeat
from tetris_tui.play.match.session import MatchSession
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.storage.records import GameEntry, Standing


class ContinuedSide(NamedTuple):
    """One side of a match that goes on from a save or a replay."""

    run: GameRun
    wins: int


class VersusSession(MatchSession):
    """The human's seat, together with the match itself and the bots' seats."""

    match: Match

    def __init__(
        self,
        player: Player,
        config: GameConfig,
        bots: Sequence[BotSeat],
        continued: Sequence[ContinuedSide] = (),
    ) -> None:
        """`continued` has the human's side first, and then each bot's."""
        super().__init__(player, config, asyncio.Queue())
        self.bots = bots
        self._seat = HumanSeat(player.name, self.inbox.put_nowait)
        self._wins_so_far = [side.wins for side in continued]
        if continued:
            self.continued_run = continued[0].run
        for bot, side in zip(bots, continued[1:], strict=False):
            bot.continued_run = side.run

    def open(self) -> None:
        self.match = Match(self.config.setup, [self._seat, *self.bots], self._wins_so_far)
        super().open()

    def send(self, message: FromSeat) -> None:
        self.match.send(self._seat, message)

    def keep_round(self, entry: GameEntry) -> Future[Standing | None]:
        return self.player.storage.games.keep(entry)

    def on_close(self) -> None:
        self.read_inbox()  # a round may have ended a moment ago
        if not self.result and (self.run.is_begun or any(self.score.wins)):
            is_between_rounds = self.score.winner is not None
            entry = self._next_round() if is_between_rounds else self._round_so_far()
            self.player.storage.saves.save(entry)
        self.match.leave(self._seat)
        for bot in self.bots:
            bot.close()

    @property
    def restart_warning(self) -> str:
        if self.game.tally.pieces or any(self.score.wins) or self.run.save_id is not None:
            return "This match will end. Its replays stay in Records."
        return ""

    def restart(self) -> None:
        self.read_inbox()
        if self.match.is_over:
            return
        if self.restart_warning and not self.game.is_over:
            self.player.storage.games.keep(self._round_so_far())
        self.match.leave(self._seat)
        while not self.inbox.empty():
            self.inbox.get_nowait()
        self.config = self.config.again()
        self.is_paused = False
        self.match = Match(self.config.setup, [self._seat, *self.bots])
        self.read_inbox()

    def _round_so_far(self) -> GameEntry:
        runs = [self.run, *(bot.player.run for bot in self.bots if bot.player)]
        sides = zip(runs, self.score.names, self.score.wins, strict=True)
        return self.run.entry(*(run.track(name, wins) for run, name, wins in sides))

    def _next_round(self) -> GameEntry:
        run = self.player.new_run(replace(self.config, setup=self.match.setup))
        return run.entry(*map(run.track, self.score.names, self.score.wins))


async def new_versus_session(
    player: Player, config: GameConfig, so_far: Replay | None, save_id: int | None
) -> VersusSession:
    """Hire the bots for a match: one for each opponent in `so_far`. Raises `BotError`."""
    continued: list[ContinuedSide] = []
    if so_far:
        continued = await player.background.run(partial(_continue_sides, player, config, so_far))
        continued[0].run.save_id = save_id
    if config.opponent and not player.is_remote:
        external = await ExternalBot.start(config.opponent, config.setup)
        bots = [BotSeat(external.name, external, player.time_source)]
    else:
        levels = [config.setup.option("level")] * max(1, len(continued) - 1)
        bots = hire_bots(player.bot_pool, levels, player.time_source)
    return VersusSession(player, config, bots, continued)


def _continue_sides(player: Player, config: GameConfig, so_far: Replay) -> list[ContinuedSide]:
    """Play through each side's moves, which takes a while in a long round."""
    # A bot's game runs a little behind its clock. All sides go on from the same moment.
    now = max(track.result.time for track in so_far.tracks)
    own, *others = (
        replace(track, result=replace(track.result, time=now)) for track in so_far.tracks
    )
    sides = [ContinuedSide(player.new_run(config, own), own.wins)]
    for track in others:
        run = GameRun(GameConfig.of(config.setup), track, time_source=player.time_source)
        sides.append(ContinuedSide(run, track.wins))
    return sides
