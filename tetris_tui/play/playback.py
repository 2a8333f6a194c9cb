"""A replay that can be shown at any moment, forwards or backwards."""

from bisect import bisect_right
from dataclasses import replace

from tetris_tui.engine.actions import Action
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce, unfold
from tetris_tui.formats.figures import Counts
from tetris_tui.formats.replay import Replay, Result, Track
from tetris_tui.rules.modes import Need
from tetris_tui.rules.setup import Setup
from tetris_tui.training.meter import RECENT, Meter, Sample

_MOVES_A_KEYFRAME = 64


class _Side:
    def __init__(self, setup: Setup, track: Track) -> None:
        start, meter = setup.start(), Meter(setup, judges_finesse=setup.needs(Need.FINESSE))
        self.track = track
        self.counts = [meter.counts]
        """After each number of pieces."""
        self.samples: list[Sample] = []
        self.lock_times: list[int] = []
        self._times = [at for at, _ in track.moves]
        self._keyframes: list[Game] = []
        self._latest = (0, start)
        game = start
        for index, move in enumerate(track.timeline):
            if index % _MOVES_A_KEYFRAME == 0:
                self._keyframes.append(game)
            for cause, after in unfold(game, [move]):
                meter.take(cause, game, after)
                if after.tally.pieces > game.tally.pieces:
                    self.lock_times.append(after.now)
                    self.counts.append(meter.counts)
                    self.samples.append(meter.recent[-1])
                game = after
        self.end = game.now

    def at(self, time: int) -> Game:
        time = min(time, self.end)
        count = bisect_right(self._times, time)
        done, game = self._latest
        if game.now > time or not 0 <= count - done <= _MOVES_A_KEYFRAME:
            done = count - count % _MOVES_A_KEYFRAME
            game = self._keyframes[count // _MOVES_A_KEYFRAME]
        for at, move in self.track.moves[done:count]:
            game = reduce(game, move, at)
        game = reduce(game, Action.TICK, time)
        self._latest = (count, game)
        return game

    def until(self, time: int) -> Track:
        moves = self.track.moves[: bisect_right(self._times, time)]
        return replace(self.track, moves=moves, result=Result.of(self.at(time)))


class Playback:
    def __init__(self, replay: Replay) -> None:
        """Runs the whole replay once."""
        self.replay = replay
        self._sides = [_Side(replay.setup, track) for track in replay.tracks]
        self.end = max(side.end for side in self._sides)

    def at(self, time: int) -> list[Game]:
        return [side.at(time) for side in self._sides]

    def measured(self, pieces: int) -> tuple[Counts, tuple[Sample, ...]]:
        """The first player's counts and latest pieces, after that many."""
        side = self._sides[0]
        return side.counts[pieces], tuple(side.samples[max(0, pieces - RECENT) : pieces])

    def next_piece(self, time: int) -> int:
        return next((at for at in self._sides[0].lock_times if at > time), self.end)

    def previous_piece(self, time: int) -> int:
        return next((at for at in reversed(self._sides[0].lock_times) if at < time), 0)

    def until(self, time: int) -> Replay:
        """The replay of a game that was left at that moment."""
        return Replay(self.replay.setup, tuple(side.until(time) for side in self._sides))
