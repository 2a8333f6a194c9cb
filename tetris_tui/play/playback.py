"""A replay that can be shown at any moment, forwards or backwards."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from tetris_tui.bot.levels import LEVELS
from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.game import Game
from tetris_tui.engine.reducer import reduce, unfold
from tetris_tui.formats.figures import Counts
from tetris_tui.formats.imported import AnyReplay, ImportedRound
from tetris_tui.formats.replay.position import Position
from tetris_tui.formats.replay.values import Replay, Result, Track
from tetris_tui.formats.text import per_second
from tetris_tui.rules.setup import Setup
from tetris_tui.training.meter import RECENT, Meter, Sample

_MOVES_PER_KEYFRAME = 64
_BAGS_TAKEN_OVER = 200
"""How many of the other game's bags follow the recorded ones. After them, our dealer deals."""


class _TrackPlayback(ABC):
    """One player's side of a replay, with its figures after each piece."""

    def __init__(
        self,
        setup: Setup,
        start: Game,
        steps: Iterable[tuple[Move, Game]],
        position: Position | None = None,
    ) -> None:
        judges_finesse = setup.played_as.judges_finesse
        meter = Meter(setup, judges_finesse=judges_finesse, position=position)
        game = start
        self.start = start
        self.counts = [meter.counts]
        """The counts after each number of pieces."""
        self.samples: list[Sample] = []
        self.lock_times: list[int] = []
        self.pace = meter.pace
        self.pace_lengths = [len(meter.pace)]
        for cause, after in steps:
            meter.step(cause, game, after)
            if after.tally.pieces > game.tally.pieces:
                self.lock_times.append(after.now)
                self.counts.append(meter.counts)
                self.pace_lengths.append(len(meter.pace))
                self.samples.append(meter.recent[-1])
            game = after
        self.end = game.now

    @abstractmethod
    def at(self, time: int) -> Game:
        """Return the game at that moment."""

    @abstractmethod
    def until(self, time: int) -> Track:
        """Return a track that ends at that moment."""


class _OwnPlayback(_TrackPlayback):
    """A side of one of our replays. Any moment is worked out from the keyframe before it."""

    def __init__(self, replay: Replay, side: int) -> None:
        self._track = replay.tracks[side]
        start = replay.start(side)
        self._times = [at for at, _ in self._track.moves]
        self._keyframes: list[Game] = []
        self._latest = (0, start)
        super().__init__(replay.setup, start, self._steps(start), self._track.position)

    def _steps(self, game: Game) -> Iterator[tuple[Move, Game]]:
        for index, move in enumerate(self._track.timeline):
            if index % _MOVES_PER_KEYFRAME == 0:
                self._keyframes.append(game)
            for cause, after in unfold(game, [move]):
                yield cause, after
                game = after

    def at(self, time: int) -> Game:
        time = max(self.start.now, min(time, self.end))
        count = bisect_right(self._times, time)
        done, game = self._latest
        if game.now > time or not 0 <= count - done <= _MOVES_PER_KEYFRAME:
            done = count - count % _MOVES_PER_KEYFRAME
            game = self._keyframes[count // _MOVES_PER_KEYFRAME]
        for at, move in self._track.moves[done:count]:
            game = reduce(game, move, at)
        game = reduce(game, Action.TICK, time)
        self._latest = (count, game)
        return game

    def until(self, time: int) -> Track:
        moves = self._track.moves[: bisect_right(self._times, time)]
        return replace(self._track, moves=moves, result=Result.of(self.at(time)))


class _ImportedPlayback(_TrackPlayback):
    """A side of another game's replay, whose simulation has kept every moment."""

    def __init__(self, replay: ImportedRound, side: int) -> None:
        self._name = replay.tracks[side].name
        self._run = replay.runs[side]
        self._times = [step.game.now for step in self._run.steps]
        self._last_bag = max(run.steps[-1].bags for run in replay.runs) + _BAGS_TAKEN_OVER
        self._our_rules = replay.setup.start().rules
        super().__init__(replay.setup, replay.start(side), replay.steps(side))

    def at(self, time: int) -> Game:
        game = self._run.steps[bisect_right(self._times, time) - 1].game
        return game if game.is_over else replace(game, now=time)

    def until(self, time: int) -> Track:
        game = self.at(time)
        pieces = game.tally.pieces
        bags_dealt = self._run.steps[bisect_right(self._times, time) - 1].bags
        later_pieces = "".join(islice(self._run.bags(), bags_dealt, self._last_bag))
        if game.piece and game.rules.visible_height > self._our_rules.visible_height:
            game = replace(game, piece=self._our_rules.new_piece(game.piece.kind))
        pace = tuple(self.pace[: self.pace_lengths[pieces]])
        position = Position.of(game, later_pieces, pace, self.counts[pieces])
        return Track(self._name, (), Result.of(game), position=position)


class Playback:
    """Every side of a replay, ready to be shown at any moment."""

    def __init__(self, replay: AnyReplay) -> None:
        """Play through the whole replay once."""
        self.replay = replay
        self._sides = [
            _OwnPlayback(replay, side)
            if isinstance(replay, Replay)
            else _ImportedPlayback(replay, side)
            for side in range(len(replay.tracks))
        ]
        self.begin = self._sides[0].start.now
        self.end = max(side.end for side in self._sides)

    def at(self, time: int) -> list[Game]:
        return [side.at(time) for side in self._sides]

    def counts_after(self, pieces: int) -> tuple[Counts, tuple[Sample, ...]]:
        """Return the first player's counts and latest pieces, after that many pieces."""
        side = self._sides[0]
        pieces -= side.start.tally.pieces
        return side.counts[pieces], tuple(side.samples[max(0, pieces - RECENT) : pieces])

    def next_piece(self, time: int) -> int:
        return next((at for at in self._sides[0].lock_times if at > time), self.end)

    def previous_piece(self, time: int) -> int:
        return next((at for at in reversed(self._sides[0].lock_times) if at < time), self.begin)

    def until(self, time: int) -> Replay:
        """Return the replay of a game that was left at that moment, under rules of our own.

        Raises `ValueError` if an imported position has no place in those.
        """
        setup = self.replay.setup
        if isinstance(self.replay, ImportedRound) and setup.is_match:
            opponent = self._sides[-1]
            pace = per_second(len(opponent.lock_times), opponent.end)
            level = min(LEVELS, key=lambda number: abs(LEVELS[number].pace - pace))
            setup = Setup.of(setup.mode, setup.seed, {**dict(setup.options), "level": level})
        replay = Replay(setup, tuple(side.until(time) for side in self._sides))
        for side in range(len(replay.tracks)):
            replay.start(side)  # this checks the position
        return replay
