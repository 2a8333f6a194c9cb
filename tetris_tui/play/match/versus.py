"""The part that hosts a match against the bot alone, which can be paused, restarted and saved."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.formats.replay.values import Replay
from tetris_tui.play.bots import ExternalBot
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.bot_seat import BotSeat, hire_bots
from tetris_tui.play.match.match import HumanSeat, Match
from tetris_tui.play.match.match_play import MatchPlay
from tetris_tui.play.match.messages import FromSeat, ToSeat
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Restarter
from tetris_tui.storage.records import GameEntry


class ContinuedGame(NamedTuple):
    """One side of a match that goes on from a save or a replay."""

    run: GameRun
    wins: int


def continue_games(player: Player, config: GameConfig, so_far: Replay) -> list[ContinuedGame]:
    """Run through each side's moves, which takes a while in a long round."""
    # A bot's game runs a little behind its clock. All go on from the same moment.
    now = max(track.result.time for track in so_far.tracks)
    own, *others = (
        replace(track, result=replace(track.result, time=now)) for track in so_far.tracks
    )
    games = [ContinuedGame(player.new_run(config, own), own.wins)]
    for track in others:
        run = GameRun(GameConfig.of(config.setup), track, source=player.time_source)
        games.append(ContinuedGame(run, track.wins))
    return games


class Versus(Restarter):
    _match: Match

    def __init__(
        self,
        player: Player,
        config: GameConfig,
        continued: Sequence[ContinuedGame],
        save_id: int | None,
        outsider: ExternalBot | None = None,
    ) -> None:
        """In a replay that is taken over, a bot takes over each opponent. Raises `BotError`."""
        self._first_wins = [game.wins for game in continued]
        self._save_id = save_id
        levels = [config.setup.option("level")] * max(1, len(continued) - 1)
        if outsider:
            self._bots = [BotSeat(outsider.name, outsider, player.time_source)]
        else:
            self._bots = hire_bots(player.bot_pool, levels, player.time_source)
        self._inbox: asyncio.Queue[ToSeat] = asyncio.Queue()
        self._seat = HumanSeat(player.name, self._inbox.put_nowait)
        self.play = MatchPlay(config, self._inbox, self._send, player.archive.keep)
        """The session's part for the human's side. It goes after this one."""
        if continued:
            self.play.continued = continued[0].run
        for bot, game in zip(self._bots, continued[1:], strict=False):
            bot.continued = game.run

    def opened(self) -> None:
        self._match = Match(self.play.config.setup, [self._seat, *self._bots], self._first_wins)

    def begun(self) -> None:
        self.session.run.save_id, self._save_id = self._save_id, None

    def closed(self) -> None:
        self.play.catch_up()  # a round may have ended a moment ago
        if self._has_progress and not self.session.status.ending:
            is_break = self.play.score.winner is not None
            self.session.player.archive.save(self._next_round() if is_break else self._round())
        self._match.leave(self._seat)
        for bot in self._bots:
            bot.close()

    @property
    def warning(self) -> str:
        has_played = self.session.game.tally.pieces or any(self.play.score.wins)
        is_at_stake = has_played or self.session.run.save_id is not None
        return "This match will end. Its replays stay in Records." if is_at_stake else ""

    def restart(self) -> None:
        self.play.catch_up()
        if self._match.is_over:
            return
        if self.warning and not self.session.game.is_over:
            self.session.player.archive.keep(self._round())
        self._match.leave(self._seat)
        while not self._inbox.empty():
            self._inbox.get_nowait()
        self.play.config, self._first_wins = self.play.config.again(), []
        self.session.show(is_paused=False)
        self.opened()
        self.play.catch_up()

    def _send(self, message: FromSeat) -> None:
        self._match.send(self._seat, message)

    @property
    def _has_progress(self) -> bool:
        return self.session.run.is_begun or any(self.play.score.wins)

    def _round(self) -> GameEntry:
        score = self.play.score
        runs = [self.session.run, *(bot.player.run for bot in self._bots if bot.player)]
        sides = zip(runs, score.names, score.wins, strict=True)
        return self.session.run.entry(*(run.track(name, wins) for run, name, wins in sides))

    def _next_round(self) -> GameEntry:
        score = self.play.score
        run = self.session.player.new_run(replace(self.play.config, setup=self._match.setup))
        return run.entry(*map(run.track, score.names, score.wins))
