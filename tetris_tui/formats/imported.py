"""Another game's replay, as this one knows it once it has been read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from tetris_tui.engine.actions import Action, Move
from tetris_tui.engine.game import Game, Goal
from tetris_tui.engine.ruleset import RuleSet
from tetris_tui.formats.replay.values import Replay, Result, turns_in
from tetris_tui.formats.work_limit import WorkLimit
from tetris_tui.rules.setup import Setup


class SimulatedStep(NamedTuple):
    cause: Action
    game: Game
    bags: int
    """How many have gone into its queue so far."""


class Simulation(NamedTuple):
    """What our simulation makes of one player's keys."""

    final: Game
    steps: list[SimulatedStep]
    bags: Callable[[], Iterator[str]]
    """Deals them again from the first, without end."""
    differences: tuple[str, ...] | None
    """From the file's own figures, in words. None if it has none."""


class Simulate(Protocol):
    def __call__(self, keeps_steps: bool, limit: WorkLimit | None = None) -> Simulation:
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


@dataclass(frozen=True)
class ImportedRound:
    """One round. It can be watched, reviewed and shared as a `Replay` can."""

    source: str
    """The name of the game that it was played in."""
    setup: Setup
    """Of our own kind of game that is most like it."""
    tracks: tuple[ImportedTrack, ...]
    """The player to follow comes first."""

    @cached_property
    def runs(self) -> tuple[Simulation, ...]:
        return tuple(track.run(True) for track in self.tracks)

    def start(self, side: int = 0) -> Game:
        return self.tracks[side].start()

    def steps(self, side: int = 0) -> Iterator[tuple[Move, Game]]:
        return ((it.cause, it.game) for it in self.runs[side].steps)

    def turns(self) -> Iterator[tuple[Game, Game]]:
        return turns_in(self.steps())

    def seen_by(self, side: int) -> "ImportedRound":
        others = (it for index, it in enumerate(self.tracks) if index != side)
        return ImportedRound(self.source, self.setup, (self.tracks[side], *others))


Rounds = tuple[ImportedRound, ...]
"""A whole file, with the players of each round in its own order."""


def place_of(name: str, played: ImportedRound) -> int:
    """A player does not keep one place in the file from round to round."""
    return next((seat for seat, it in enumerate(played.tracks) if it.name == name), 0)


def solo_setup(rules: RuleSet, goal: Goal) -> Setup:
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
