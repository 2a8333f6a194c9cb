"""The rounds of another game's replay, in the form in which we watch and review them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Protocol

from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.game import Game, Goal
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.formats.replay.values import Replay, Result, split_into_turns
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.rules.setup import Setup

NO_NAME = "player"
"""The name of a player whom a file does not name."""

OnLock = Callable[[Game, Game], None]
"""Hears of each piece that locks, with the game just before it and just after."""


class SimulatedStep(NamedTuple):
    """One state of a simulated game, with the key that led to it."""

    cause: Action
    game: Game
    bags: int
    """How many bags have gone into the game's queue so far."""


class Simulation(NamedTuple):
    """What our simulation makes of one player's keys."""

    final: Game
    steps: list[SimulatedStep]
    bags: Callable[[], Iterator[str]]
    """A function that deals the game's bags again from the first, without end."""
    differences: tuple[str, ...] | None
    """How the result differs from the file's own figures, in words. None if the file has none."""


class Simulate(Protocol):
    """A function that simulates one player's round."""

    def __call__(
        self, keeps_steps: bool, limit: WorkLimit | None = None, on_lock: OnLock | None = None
    ) -> Simulation:
        """Play one player's keys through. Raise `ValueError` if that passes the limit."""


@dataclass(frozen=True, slots=True)
class ImportedTrack:
    """One player in one round."""

    name: str
    start: Callable[[], Game] = field(repr=False)
    run: Simulate = field(repr=False)
    claimed: Result | None = None
    wins: int = 0
    """The rounds won before this one."""
    identity: str = ""
    """A text that tells this game from any other, however its file was saved."""


@dataclass(frozen=True)
class ImportedRound:
    """One round. It can be watched, reviewed and shared as a `Replay` can."""

    source: str
    """The name of the game that it was played in."""
    setup: Setup
    """The set-up of our own mode that is most like this game."""
    tracks: tuple[ImportedTrack, ...]
    """The player to follow comes first."""
    played_at: int | None = None
    """The date in seconds since 1970, if the file has one."""

    @cached_property
    def runs(self) -> tuple[Simulation, ...]:
        """The simulation of each player, with all its steps."""
        return tuple(track.run(keeps_steps=True) for track in self.tracks)

    def start(self, side: int = 0) -> Game:
        return self.tracks[side].start()

    def steps(self, side: int = 0) -> Iterator[tuple[Move, Game]]:
        """Yield every state of one side, with its cause, from the start."""
        return ((step.cause, step.game) for step in self.runs[side].steps)

    def turns(self) -> Iterator[tuple[Game, Game]]:
        return split_into_turns(self.steps())

    def seen_by(self, side: int) -> "ImportedRound":
        """Return the round with this side's player first."""
        others = (track for index, track in enumerate(self.tracks) if index != side)
        return replace(self, tracks=(self.tracks[side], *others))


Rounds = tuple[ImportedRound, ...]
"""A whole file, with the players of each round in its own order."""


def place_of(name: str, played: Replay | ImportedRound) -> int:
    """Find a player's side in a round, which can change from one round of a file to the next."""
    names = [track.name for track in played.tracks]
    return names.index(name) if name in names else 0


def solo_setup(rules: RuleSet, goal: Goal) -> Setup:
    """Find the set-up of our own mode with this goal, or else of an endless marathon."""
    for mode, options in (
        ("sprint", {"lines": goal.lines}),
        ("dig", {"lines": goal.garbage}),
        ("ultra", {}),
    ):
        try:
            setup = Setup.of(mode, 0, {"rules": rules.name, **options})
        except ValueError:  # more lines than we offer
            continue
        own = setup.start().goal
        if (own.lines, own.garbage, own.time) == (goal.lines, goal.garbage, goal.time):
            return setup
    return Setup.of("marathon", 0, {"rules": rules.name, "endless": True})


AnyReplay = Replay | ImportedRound
