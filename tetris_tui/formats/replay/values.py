"""A replay: a set-up and each player's timed moves, from which the whole game follows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tetris_tui.engine.actions import Action, Move, TimedMove
from tetris_tui.engine.game import Game, Goal
from tetris_tui.engine.reducer import reduce, unfold
from tetris_tui.formats.replay.position import Position
from tetris_tui.rules.setup import Setup

UNFINISHED = "unfinished"


@dataclass(frozen=True, slots=True)
class Result:
    """How one player's game ended."""

    outcome: str
    """An `Outcome`'s value, or UNFINISHED."""
    time: int
    score: int
    lines: int
    pieces: int
    attack: int

    @classmethod
    def of(cls, game: Game) -> "Result":
        outcome = game.outcome.value if game.outcome else UNFINISHED
        return cls(outcome, game.now, game.score, game.lines, game.tally.pieces, game.tally.attack)


def is_decided_by_goal(goal: Goal, results: Iterable[Result]) -> bool:
    """Tell whether a round with these results ended at its goal, and not by a top-out."""
    finishers = sum(1 for result in results if goal.is_met_by(result.lines, result.time))
    # The last one left may hear of their win only after the time is up.
    return goal.is_refereed and finishers >= (1 if goal.lines else 2)


@dataclass(frozen=True, slots=True)
class Track:
    """One player's side of a replay."""

    name: str
    moves: tuple[TimedMove, ...]
    result: Result
    wins: int = 0
    """The rounds of the match that the player won before this one."""
    position: Position | None = None
    """Where the moves begin, if not at the set-up's start."""
    team: str = ""
    """The player's team, if the match was between two teams."""

    @property
    def timeline(self) -> tuple[TimedMove, ...]:
        """The moves, and then the wait until the end."""
        return (*self.moves, (self.end, Action.TICK))

    @property
    def end(self) -> int:
        """The game time of the result, or of the last move if that is later."""
        last = self.moves[-1][0] if self.moves else 0
        return max(last, self.result.time)


@dataclass(frozen=True, slots=True)
class Replay:
    """A whole game or round, which can be played through again."""

    setup: Setup
    tracks: tuple[Track, ...]
    """The track of the player who made the replay comes first."""

    @property
    def result(self) -> Result:
        return self.tracks[0].result

    @property
    def is_decided_by_goal(self) -> bool:
        """Whether this is a round that ended at its goal of lines or of time."""
        results = [track.result for track in self.tracks]
        return is_decided_by_goal(self.setup.start().goal, results)

    def start(self, side: int = 0) -> Game:
        game, position = self.setup.start(), self.tracks[side].position
        return position.put_on(game) if position else game

    def final(self, side: int = 0) -> Game:
        """Play one side's moves through, and return the game at its end."""
        game = self.start(side)
        for at, move in self.tracks[side].timeline:
            game = reduce(game, move, at)
        return game

    def steps(self, side: int = 0) -> Iterator[tuple[Move, Game]]:
        """Yield every state of one side, with its cause, from the start."""
        game = self.start(side)
        yield Action.TICK, game
        yield from unfold(game, self.tracks[side].timeline)

    def turns(self) -> Iterator[tuple[Game, Game]]:
        return split_into_turns(self.steps())

    def seen_by(self, side: int) -> "Replay":
        """Return the replay with this side's player first."""
        others = (track for index, track in enumerate(self.tracks) if index != side)
        return Replay(self.setup, (self.tracks[side], *others))


def split_into_turns(steps: Iterator[tuple[Move, Game]]) -> Iterator[tuple[Game, Game]]:
    """Yield a pair for each piece placed: the game as its turn began, and just after it locked."""
    _, before = next(steps)
    for _, game in steps:
        if game.tally.pieces > before.tally.pieces:
            yield before, game
            before = game
