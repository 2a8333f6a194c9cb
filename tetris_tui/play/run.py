"""One run of a game: the `Game` as it stands, with its clock, its recording and its figures."""

import time

from tetris_tui.engine.actions import SECOND, Action, Charge, Move
from tetris_tui.engine.game import Game
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.play.clock import COUNTDOWN, Clock, TimeSource
from tetris_tui.play.config import GameConfig
from tetris_tui.play.recording import Recording
from tetris_tui.storage.records import GameEntry
from tetris_tui.training.meter import Meter

_FASTEST_PPS = 10
"""Anything faster than this many pieces a second is a paste or a program."""
_BURST_PIECES = 40
"""A link that catches up after a stall brings fewer pieces than this at such a pace."""


class GameRun:
    """A game that a human or a bot is playing. Every move is noted with `record`."""

    game: Game
    clock: Clock
    recording: Recording

    def __init__(
        self,
        config: GameConfig,
        so_far: Track | None = None,
        *,
        half_turns: bool = False,
        time_source: TimeSource = time.perf_counter,
    ) -> None:
        """Set a game up with its clock stopped. With `so_far`, go on from that track's end."""
        self.config = config
        self._position = so_far.position if so_far else config.position
        self.meter = Meter(
            config.setup,
            judges_finesse=config.setup.played_as.judges_finesse,
            half_turns=half_turns,
            position=self._position,
        )
        self.save_id: int | None = None
        """The id of the saved game that this run continues."""
        self.has_key_presses = False
        """Whether anybody has pressed a key since the run was set up."""
        self.is_replayable = True
        self.was_paused = False
        self._time_source = time_source
        self._had_a_burst = False
        self._has_started = so_far is not None

        if so_far:
            self._play_through(Replay(config.setup, (so_far,)))
        else:
            start = config.setup.start()
            self.first_game = self.game = (
                config.position.put_on(start) if config.position else start
            )
        self.rewind(self.game, Recording(so_far.moves if so_far else ()))

    def _play_through(self, replay: Replay) -> None:
        self.first_game = self.game = replay.start()
        for move, after in replay.steps():
            self.meter.record(move, self.game, after)
            self.game = after

    @property
    def is_begun(self) -> bool:
        """Whether the player has put anything into the game, now or before it was saved."""
        return self.has_key_presses or self.save_id is not None

    @property
    def now(self) -> int:
        """The game time at which a move made at this moment takes place."""
        return max(self.game.now, self.clock.now)

    def start(self, countdown: int = COUNTDOWN) -> None:
        """Start the clock, after a countdown if the mode opens with one or a piece is falling."""
        if self._has_started:
            counts_down = not self.game.rules.gravity.floats
        else:
            counts_down = self.config.setup.played_as.has_countdown
        self._has_started = True
        self.clock.start(countdown if counts_down else 0)

    def record(self, move: Move, at: int, after: Game) -> None:
        """Note that `reduce` has made the game `after` from this move at this time."""
        before = self.game
        self.game = after
        self.recording.add(at, move)
        self.meter.record(move, before, after)
        if isinstance(move, Action | Charge) and move is not Action.TICK:
            self.has_key_presses = True
        if after.last_lock is not before.last_lock and self._ends_a_burst(at):
            self._had_a_burst = True
        if after.is_over:
            self.clock.stop()

    def _ends_a_burst(self, at: int) -> bool:
        recent = self.meter.recent
        if len(recent) <= _BURST_PIECES:
            return False
        return _is_too_fast(_BURST_PIECES, at - recent[-1 - _BURST_PIECES].at)

    def rewind(self, game: Game, recording: Recording | None = None) -> None:
        """Go on from `game`, to which the recorded moves lead. The clock is left stopped."""
        self.meter.take_back(self.game.tally.pieces - game.tally.pieces)
        self.game = game
        self.clock = Clock(game.now, self._time_source)
        self.recording = recording or Recording()

    def track(self, name: str, wins: int = 0) -> Track:
        """Return the run so far as one player's track of a replay."""
        return Track(name, self.recording.moves, Result.of(self.game), wins, self._position)

    def entry(self, *tracks: Track) -> GameEntry:
        """Return these tracks as a game that can be kept or saved."""
        return GameEntry(
            Replay(self.config.setup, tracks),
            self.config.category,
            not self.config.why_unranked,
            self.save_id,
            why_off_boards=self._why_off_boards,
        )

    @property
    def _why_off_boards(self) -> str:
        """The reason, if any, why a timed game may not go on a server's leaderboards."""
        if not (self.config.setup.played_as.is_timed or self.game.goal.time):
            return ""
        if self.save_id is not None:
            return "it was continued"
        if self.was_paused:
            return "it was paused"
        if self._had_a_burst or _is_too_fast(self.game.tally.pieces, self.game.now):
            return f"over {_FASTEST_PPS} pieces a second"
        return ""


def _is_too_fast(pieces: int, duration: int) -> bool:
    return pieces * SECOND > _FASTEST_PPS * duration
