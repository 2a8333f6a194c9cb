"""The part that plays one human's side of a match. It knows the others only by their messages."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import Action, Attack
from tetris_tui.engine.game import Game
from tetris_tui.formats.figures import Figures
from tetris_tui.play.config import GameConfig
from tetris_tui.play.match.frame import Frame
from tetris_tui.play.match.messages import (
    Aborted,
    FromSeat,
    Remark,
    RoundOver,
    RoundStart,
    Running,
    ToSeat,
    Walkover,
    news,
)
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Part
from tetris_tui.play.status import GameResult, MatchScore, Opponent, Round
from tetris_tui.storage.records import GameEntry, Standing


class _OwnRound(NamedTuple):
    """The player's side of a round that has ended."""

    entry: GameEntry
    standing: Future[Standing | None] | None
    figures: Figures
    clears: Counter[str]


class MatchPlay(Part):
    score: MatchScore

    def __init__(
        self,
        config: GameConfig,
        inbox: asyncio.Queue[ToSeat],
        send: Callable[[FromSeat], None],
        keep: Callable[[GameEntry], Future[Standing | None]] | None = None,
    ) -> None:
        """The first round's start must be in the `inbox` by the time that the session opens."""
        self.config = config
        self.continued: GameRun | None = None
        """The game to go on with in the next round, in place of a new one."""
        self._inbox = inbox
        self._send = send
        self._keep = keep
        self._games: dict[int, Game] = {}
        self._history: tuple[Round, ...] = ()
        self._own_rounds: list[_OwnRound] = []
        self._remark = ""

    def opened(self) -> None:
        self.catch_up()
        self.session.spawn(self._listen())

    def catch_up(self) -> None:
        while not self._inbox.empty():
            self._receive(self._inbox.get_nowait())

    def moved(self, before: Game, after: Game) -> None:
        for message in news(self.score.seat, before, after):
            self._send(message)

    def ended(self) -> None:
        self._send(self.session.run.track(self.score.names[self.score.seat]))

    def paused_or_resumed(self) -> None:
        self._send(Running(not self.session.status.is_paused, self.session.countdown))

    async def _listen(self) -> None:
        while True:
            self._receive(await self._inbox.get())

    def _receive(self, message: ToSeat) -> None:
        match message:
            case RoundStart():
                self._start_round(message)
            case Attack() | Action.WIN:
                self.session.run.apply(message)
            case Frame():
                self._games[message.seat] = message.put_on(self._fresh)
                self._show()
            case RoundOver():
                self._end_round(message)
            case Walkover(winner):
                self.score = self.score._replace(winner=winner)
                self._end_match()
            case Remark(text):
                self._remark = text
            case Aborted(reason):
                self.session.show(aborted=reason)

    def _start_round(self, start: RoundStart) -> None:
        session, self._fresh = self.session, start.setup.start()
        if not any(start.wins):
            self._history, self._own_rounds = (), []
        self.score = MatchScore(start.names, start.wins, start.seat, start.setup.option("rounds"))
        others = (seat for seat in range(len(start.names)) if seat != start.seat)
        self._games = dict.fromkeys(others, self._fresh)
        continued, self.continued = self.continued, None
        run = continued or session.player.new_run(replace(self.config, setup=start.setup))
        session.begin(run, paused=session.status.is_paused or continued is not None)
        self._show()

    def _end_round(self, result: RoundOver) -> None:
        run = self.session.run
        self._history += (
            Round(result.winner, tuple(it.result if it else None for it in result.tracks)),
        )
        self.score = self.score._replace(
            wins=result.wins, winner=result.winner, history=self._history
        )
        entry = run.entry(*result.tracks_of(self.score.seat))
        standing = self._keep(entry) if self._keep else None
        figures, clears = Figures.of(run.game, run.meter.counts), dict(run.game.tally.clears)
        self._own_rounds.append(_OwnRound(entry, standing, figures, Counter(clears)))
        self._show()
        if result.is_last:
            self._end_match()

    def _end_match(self) -> None:
        run, rounds = self.session.run, self._own_rounds
        ranked = [played for played in rounds if played.entry.merit is not None]
        best = max(ranked, key=lambda played: played.entry.merit or 0, default=rounds[-1])
        clears = sum((played.clears for played in rounds), Counter[str]())
        ending = GameResult(
            run.game,
            run.config,
            rounds[-1].entry,
            Figures.total([played.figures for played in rounds]),
            best.standing,
            self.score._replace(remark=self._remark),
            best_round=best.entry,
            match_clears=tuple(clears.items()),
        )
        self.session.show(ending=ending)

    def _show(self) -> None:
        names, wins = self.score.names, self.score.wins
        rivals = tuple(Opponent(names[seat], wins[seat], it) for seat, it in self._games.items())
        self.session.show(match=self.score, rivals=rivals)
