"""One game on its clock. Every move goes through here, a human's or a bot's."""

import time
from collections.abc import Callable

from tetris_tui.engine.actions import SECOND, Action, Charge, Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.play.clock import COUNTDOWN, Clock, TimeSource
from tetris_tui.play.config import GameConfig
from tetris_tui.play.recording import Recording
from tetris_tui.storage.records import GameEntry
from tetris_tui.training.meter import Meter

_FASTEST = 10
"""Pieces a second. Anything faster is a paste or a program."""
_BURST = 40
"""So many pieces at that pace are no hiccup of a link."""


class GameRun:
    game: Game
    clock: Clock
    recording: Recording

    def __init__(
        self,
        config: GameConfig,
        so_far: Track | None = None,
        *,
        half_turns: bool = False,
        source: TimeSource = time.perf_counter,
    ) -> None:
        """With `so_far`, the game goes on from the end of that track."""
        self.config = config
        judges = config.setup.played_as.judges_finesse
        self._position = so_far.position if so_far else None
        self.meter = Meter(
            config.setup, judges_finesse=judges, half_turns=half_turns, position=self._position
        )
        self.save_id: int | None = None
        """The saved game that this one continues."""
        self.is_touched = False
        """Whether anybody has pressed a key in it since it was set up."""
        self.is_replayable = True
        self.was_paused = False
        self.on_move: Callable[[Game, Game], None] = lambda before, after: None
        self.show: Callable[[Game], None] = lambda game: None
        """Called before a move is even noted, since a player is waiting to see it."""
        self._source = source
        self._had_a_burst = False
        self._has_run = so_far is not None

        past = Replay(config.setup, (so_far,)) if so_far else None
        self.first = game = past.start() if past else config.setup.start()
        for move, after in past.steps() if past else ():
            self.meter.take(move, game, after)
            game = after
        self.game = game
        self.rewind(game, Recording(so_far.moves if so_far else ()))

    @property
    def is_begun(self) -> bool:
        """Whether the player has put anything into it, now or before it was saved."""
        return self.is_touched or self.save_id is not None

    def start(self, countdown: int = COUNTDOWN) -> None:
        """After a countdown if the mode opens with one, or if a falling piece has been paused."""
        if self._has_run:
            counts_down = not self.game.rules.gravity.floats
        else:
            counts_down = self.config.setup.played_as.has_countdown
        self._has_run = True
        self.clock.start(countdown * counts_down)

    def apply(self, move: Move, at: int | None = None) -> None:
        """At that game time, or else at the clock's."""
        if (before := self.game).is_over:
            return
        at = max(before.now, self.clock.now if at is None else at)
        self.game = after = reduce(before, move, at)
        self.show(after)
        self.recording.add(at, move)
        self.meter.take(move, before, after)
        self.is_touched |= isinstance(move, Action | Charge) and move is not Action.TICK
        if after.last_lock is not before.last_lock and len(recent := self.meter.recent) > _BURST:
            self._had_a_burst |= (at - recent[-1 - _BURST].at) * _FASTEST < _BURST * SECOND
        if after.is_over:
            self.clock.stop()
        self.on_move(before, after)

    def rewind(self, game: Game, recording: Recording | None = None) -> None:
        """Go on from `game`, to which the recorded moves lead. The clock is left stopped."""
        self.meter.take_back(self.game.tally.pieces - game.tally.pieces)
        self.game = game
        self.clock = Clock(game.now, self._source)
        self.recording = recording or Recording()

    def track(self, name: str, wins: int = 0) -> Track:
        return Track(name, self.recording.moves, Result.of(self.game), wins, self._position)

    def entry(self, *tracks: Track) -> GameEntry:
        config = self.config
        replay = Replay(config.setup, tracks)
        why = self._why_off_boards
        return GameEntry(
            replay, config.category, not config.why_unranked, self.save_id, why_off_boards=why
        )

    @property
    def _why_off_boards(self) -> str:
        if not (self.config.setup.played_as.is_timed or self.game.goal.time):
            return ""
        if self.save_id is not None:
            return "it was continued"
        if self.was_paused:
            return "it was paused"
        is_too_fast = (
            self._had_a_burst or self.game.tally.pieces * SECOND > _FASTEST * self.game.now
        )
        return f"over {_FASTEST} pieces a second" * is_too_fast
