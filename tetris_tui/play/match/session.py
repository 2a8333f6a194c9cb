"""One human's side of a match. It knows the other players only by their messages."""

import asyncio
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from dataclasses import replace
from typing import NamedTuple

from tetris_tui.engine.actions import SECOND, Action, Attack, Move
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
)
from tetris_tui.play.match.reporter import Reporter
from tetris_tui.play.player import Player
from tetris_tui.play.run import GameRun
from tetris_tui.play.session import Session
from tetris_tui.play.status import GameResult, MatchScore, MatchState, Opponent, Round
from tetris_tui.storage.records import GameEntry, Standing

LONGEST_FLOAT = 20 * SECOND
"""In a room with no gravity, a piece is dropped after this long, so that nobody stalls a round."""


class _PlayedRound(NamedTuple):
    """The player's own side of a round that has ended."""

    entry: GameEntry
    standing: Future[Standing | None] | None
    figures: Figures
    clears: Counter[str]


class MatchSession(Session):
    """A seat in a match. A subclass says where the match is: here, or in a server's room."""

    state: MatchState

    def __init__(self, player: Player, config: GameConfig, inbox: asyncio.Queue[ToSeat]) -> None:
        """The first round's start must be in the `inbox` by the time that the session opens."""
        super().__init__(player, MatchState(MatchScore((player.name,), (0,), seat=0, rounds=1)))
        self.config = config
        self.inbox = inbox
        self.continued_run: GameRun | None = None
        """The run to go on with in the next round, in place of a new one."""
        self._opponents_games: dict[int, Game] = {}
        self._played_rounds: list[_PlayedRound] = []
        self._remark = ""

    @abstractmethod
    def send(self, message: FromSeat) -> None:
        """Pass a message to the match."""

    def keep_round(self, entry: GameEntry) -> Future[Standing | None] | None:
        """Put a round in the player's records, unless whoever hosts the match does that."""
        return None

    @property
    def score(self) -> MatchScore:
        return self.state.score

    def open(self) -> None:
        self.read_inbox()
        self.start_task(self._listen())

    @property
    def time_afloat(self) -> int:
        """How long the piece in play has waited, where it has no gravity and others wait too."""
        game = self.game
        if self.can_pause or not (game.piece and game.rules.gravity.floats):
            return 0
        return game.now - (game.last_lock.at if game.last_lock else 0)

    def actions_due(self) -> Iterator[Move]:
        yield from super().actions_due()
        if self.time_afloat >= LONGEST_FLOAT:
            yield Action.HARD_DROP

    def on_begin(self) -> None:
        self._reporter = Reporter(self.score.seat, self.run)
        if self.game.awaits_ruling:  # it was saved at its goal, so no move will report it
            self.send(Frame.of(self.score.seat, self.game))

    def on_move(self, before: Game, after: Game) -> None:
        self.report()

    def report(self) -> None:
        """Tell the other seats what has happened in the player's game since the last report."""
        for message in self._reporter.take_news():
            self.send(message)

    def on_game_over(self) -> None:
        self.send(self.run.track(self.score.names[self.score.seat]))

    def on_pause_or_resume(self) -> None:
        self.send(Running(not self.is_paused, self.countdown_length))

    def read_inbox(self) -> None:
        """Handle every message that is waiting, now."""
        while not self.inbox.empty():
            self.receive(self.inbox.get_nowait())

    async def _listen(self) -> None:
        while True:
            self.receive(await self.inbox.get())

    def receive(self, message: ToSeat) -> None:
        """Act on a message from the match."""
        match message:
            case RoundStart():
                self._start_round(message)
            case Attack() | Action.WIN | Action.RESIGN:
                self.apply(message)
            case Frame():
                self._opponents_games[message.seat] = message.put_on(self._first_game)
                self.set_state(self._state_with(self.score))
            case RoundOver():
                self._end_round(message)
            case Walkover(winner):
                self._end_match(self.score._replace(winner=winner))
            case Remark(text):
                self._remark = text
            case Aborted(reason):
                self.set_state(replace(self.state, why_aborted=reason))

    def _start_round(self, start: RoundStart) -> None:
        if not any(start.wins):
            self._played_rounds = []
        history = self.score.history if any(start.wins) else ()
        rounds = start.setup.option("rounds")
        self._first_game = start.setup.start()
        self._opponents_games = {
            seat: self._first_game for seat in range(len(start.names)) if seat != start.seat
        }
        score = MatchScore(
            start.names, start.wins, start.seat, rounds, history=history, teams=start.teams
        )
        self.state = self._state_with(score)
        if run := self.continued_run:
            self.continued_run = None
            self.begin(run, paused=True)
        else:
            run = self.player.new_run(replace(self.config, setup=start.setup))
            self.begin(run, paused=self.is_paused)

    def _end_round(self, over: RoundOver) -> None:
        entry = self.run.entry(*over.tracks_for(self.score.seat))
        figures = Figures.of(self.game, self.run.meter.counts)
        clears = Counter(dict(self.game.tally.clears))
        self._played_rounds.append(_PlayedRound(entry, self.keep_round(entry), figures, clears))

        results = tuple(track.result if track else None for track in over.tracks)
        history = (*self.score.history, Round(over.winner, results))
        score = self.score._replace(wins=over.wins, winner=over.winner, history=history)
        self.set_state(self._state_with(score))
        if over.is_last:
            self._end_match(score)

    def _end_match(self, score: MatchScore) -> None:
        rounds = self._played_rounds
        ranked = [played for played in rounds if played.entry.merit is not None]
        best = max(ranked, key=lambda played: played.entry.merit or 0, default=rounds[-1])
        clears = sum((played.clears for played in rounds), Counter[str]())
        result = GameResult(
            self.game,
            self.run.config,
            rounds[-1].entry,
            Figures.total([played.figures for played in rounds]),
            best.standing,
            score._replace(remark=self._remark),
            best_round=best.entry,
            match_clears=tuple(clears.items()),
            first_standing=rounds[0].standing,
        )
        self.finish(result)

    def _state_with(self, score: MatchScore) -> MatchState:
        opponents = tuple(
            Opponent(
                score.title_of(seat),
                score.wins[seat],
                game,
                score.team_of(seat),
                score.is_own_side(seat),
            )
            for seat, game in self._opponents_games.items()
        )
        return MatchState(score, opponents, self.state.why_aborted)
