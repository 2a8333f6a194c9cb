"""The modes: each adds options, a goal and a ranking to a rule set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from tetris_tui.engine.actions import SECOND, Action
from tetris_tui.engine.game import Goal
from tetris_tui.engine.ruleset import RuleSet, fixed_level
from tetris_tui.rules.classic import CLASSIC
from tetris_tui.rules.modern import MODERN
from tetris_tui.rules.original import ORIGINAL

RULES_VERSION = 1
"""Raised by any change that makes the same set-up and moves give another game."""


class Ranking(Enum):
    SCORE = auto()
    TIME = auto()
    """Fastest first, among the games that reached their goal."""
    NONE = auto()


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    label: str
    default: int = 0
    low: int = 0
    high: int = 1
    step: int = 1
    splits_ranking: bool = True

    @property
    def is_switch(self) -> bool:
        return (self.low, self.high) == (0, 1)


@dataclass(frozen=True, slots=True)
class Start:
    rules: RuleSet
    goal: Goal = field(default_factory=Goal)
    level: int = 1


@dataclass(frozen=True, slots=True)
class Mode:
    name: str
    summary: str
    start: Callable[[Mapping[str, int]], Start]
    options: tuple[Option, ...] = ()
    ranking: Ranking = Ranking.SCORE
    counts_down: bool = False


_STEADY = replace(MODERN, level=fixed_level)
_VERSUS = replace(_STEADY, beats_a_level=60 * SECOND)
_FLOATING = replace(_STEADY, floats=True)
_DRILL = replace(_FLOATING, previews=0, lacks=frozenset({Action.HOLD}))


def _marathon(options: Mapping[str, int]) -> Start:
    rules = _STEADY if options["fixed_level"] else MODERN
    return Start(rules, Goal(lines=None if options["endless"] else 150), options["level"])


_MODES = (
    Mode(
        "marathon",
        "Clear 150 lines as the pieces fall ever faster",
        _marathon,
        (
            Option("level", "Level", 1, 1, 20),
            Option("endless", "Endless"),
            Option("fixed_level", "Fixed level"),
        ),
    ),
    Mode(
        "sprint",
        "Clear 40 lines as fast as you can",
        lambda options: Start(_STEADY, Goal(lines=options["lines"])),
        (Option("lines", "Lines", 40, 1, 1000, step=10),),
        Ranking.TIME,
        counts_down=True,
    ),
    Mode(
        "ultra",
        "Score all you can in two minutes",
        lambda options: Start(_STEADY, Goal(time=120 * SECOND)),
        counts_down=True,
    ),
    Mode(
        "dig",
        "Race down through rows of garbage",
        lambda options: Start(_STEADY, Goal(garbage=options["lines"], garbage_shown=9)),
        (Option("lines", "Lines", 18, 1, 1000),),
        Ranking.TIME,
        counts_down=True,
    ),
    Mode(
        "classic",
        "NES rules: one preview, no second chances",
        lambda options: Start(CLASSIC, level=options["level"]),
        (Option("level", "Level", 0, 0, 19),),
    ),
    Mode(
        "original",
        "Where it began: a 20 by 15 well and five shapes",
        lambda options: Start(replace(ORIGINAL, gravity=(options["tick"] * 1000,)), level=0),
        (Option("tick", "Tick in ms", 500, 1, 60_000, step=50),),
    ),
    Mode(
        "versus",
        "Bury the bot in garbage before it buries you",
        lambda options: Start(_VERSUS),
        (
            Option("level", "Bot level", 3, 1, 10),
            Option("rounds", "First to", 2, 1, 99, splits_ranking=False),
        ),
        Ranking.TIME,
        counts_down=True,
    ),
    Mode(
        "practice",
        "No gravity, with undo, hints and fumens",
        lambda options: Start(_FLOATING),
        ranking=Ranking.NONE,
    ),
    Mode(
        "finesse",
        "Learn to place each piece with the fewest keys",
        lambda options: Start(_DRILL),
        ranking=Ranking.NONE,
    ),
)

MODES = {mode.name: mode for mode in _MODES}


def mode_named(name: str) -> Mode:
    mode = MODES.get(name.strip().lower()) if isinstance(name, str) else None
    if mode is None:
        raise ValueError(f"unknown mode {name!r:.40}; choose from {', '.join(MODES)}")
    return mode
